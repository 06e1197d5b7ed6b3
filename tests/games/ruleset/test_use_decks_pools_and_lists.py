"""Decks, pools, numbered prompts, limited lists, and the starters that use them."""

import re

import pytest
from driving import ENTER_ALONE, ROOT
from scripted import Story, enter_alone, typing

from oracle.errors import OracleError
from oracle.games import catalogue
from oracle.games.ruleset.card_words import meant_by


def game(steps, header=""):
    return catalogue.from_players_file("mine", f'title = "Mine"\n{header}\nsteps = [{steps}]', "mine.toml")


def prompts(story):
    return [question.prompt for question in story.player.asked if question.kind == "write"]


def out_of_the_deck(story):
    return story.save.scenes[-1].kit["decks"]["playing"]


def problems(story):
    return [item.text for item in story.player.shown if getattr(item, "is_problem", False)]


# Cards

CARDS = """status = "{drawn('kings')} kings"
tables.t = [
    {card="any", text="plain"}, {card="hearts", text="suit"}, {card="kings", text="rank"},
    {card="Kh", text="own"}, {card="jacks", text="again", shuffle=true},
]"""
DEALING = '{id="c", deal="playing", table="t"}, {id="w", write="{c_text}"}, {when="w != \'stop\'", next="c"}'


@pytest.mark.parametrize(
    ("words", "deck", "codes"),
    [
        ("Kings", "playing", "Ks Kh Kd Kc"),
        ("Ks", "playing", "Ks"),
        ("sixes", "playing", "6s 6h 6d 6c"),
        ("1", "playing", "As Ah Ad Ac"),
        ("10♥", "playing", "10h"),
        ("red 2–3", "playing", "2h 3h 2d 3d"),
        ("face cards of clubs", "playing", "Jc Qc Kc"),
        ("Ace of Spades, 2c and black queens", "playing", "As 2c Qs Qc"),
        ("the tower", "tarot", "M16 M16r"),
        ("The Tower, reversed", "tarot", "M16r"),
        ("upright knights", "tarot", "KnWa KnCu KnSw KnPe"),
        ("7", "majors", "M7 M7r"),
    ],
)
def test_cards_are_named_as_people_name_them(words, deck, codes):
    assert meant_by(words, deck) == set(codes.split())


@pytest.mark.parametrize(("words", "deck"), [("joker", "playing"), ("red spades", "playing"), ("11", "tarot")])
def test_words_that_name_no_card_are_refused(words, deck):
    with pytest.raises(OracleError, match="names no card"):
        meant_by(words, deck)


def test_a_cards_own_prompt_comes_before_its_ranks_and_its_ranks_before_its_suits():
    answers = ("king of hearts", "", "Kc", "", "4♥", "", "two of clubs", "stop")
    story = Story(game(DEALING, CARDS), typing(*answers), physical=True).finish()
    assert prompts(story) == ["own", "rank", "suit", "plain"]
    assert story.player.asked[-1].status == "2 kings"
    facts = [story.state.values[f"c{suffix}"] for suffix in ("", "_rank", "_suit", "_number", "_left")]
    assert facts == ["Two of Clubs", "Two", "Clubs", 2, 48]


def test_a_second_table_can_be_read_for_the_same_card():
    steps = '{id="c", deal="tarot"}, {id="way", turn_to="c", table="t"}, {id="w", write="{way_text}"}'
    tables = 'tables.t = [{card="upright", text="up"}, {card="reversed", text="down"}]'
    for typed, prompt in (("3 of cups", "up"), ("the sun reversed", "down")):
        assert prompts(Story(game(steps, tables), typing(typed, ""), physical=True).finish()) == [prompt]


def test_no_card_comes_twice_until_the_deck_is_out():
    steps = '{id="c", deal="playing", add="seen"}, {when="len(seen) < 53", next="c"}'
    story = Story(game(steps), enter_alone).finish()
    assert len(set(story.state.values["seen"][:52])) == 52
    assert (story.journal.count("shuffled afresh"), story.state.values["c_left"]) == (1, 51)


def test_the_deck_is_the_one_that_draw_and_shuffle_use():
    story = Story(game(DEALING, CARDS.replace(", shuffle=true", "")), typing("/draw 50", "", "/shuffle")).sit()
    assert len(set(re.findall(r"\w+ of (?:Spades|Hearts|Diamonds|Clubs)", story.journal))) == 52
    assert [question.status for question in story.player.asked[-2:]] == ["4 kings", "0 kings"]


def test_cards_are_shuffled_back_by_a_row_or_by_name():
    story = Story(game(DEALING, CARDS), typing("Js", "", "Ks", "stop"), physical=True).finish()
    assert out_of_the_deck(story) == ["Ks"]
    assert "Shuffled back into the deck: Jack of Spades." in story.journal
    steps = '{id="a", deal="playing"}, {id="b", deal="playing"}, {id="c", deal="playing"}, {shuffle="{a}, red"}'
    assert out_of_the_deck(Story(game(steps), typing("2c", "3h", "4s"), physical=True).finish()) == ["4s"]


def test_a_card_from_another_deck_is_refused_and_one_typed_twice_counts_once():
    story = Story(game(DEALING, CARDS), typing("the tower", "Ks", "", "Ks", "stop"), physical=True).finish()
    assert problems(story) == ["This game uses the playing deck. Name a card from that."]
    assert story.player.asked[-1].status == "1 kings"
    assert "already been drawn" in str(story.player.shown)


# Pools

POOL = '{id="lost", pool="oil"}, {id="w", write="{lost} {oil}"}, {when="oil", next="lost"}'


def test_with_real_dice_a_pool_asks_only_for_its_ones():
    answers = ("1 4 4", "31", "4", "", "none", "", "26", "")
    story = Story(game(POOL, "values.oil = 30"), typing(*answers), physical=True).finish()
    assert story.player.asked[0].prompt.startswith("Roll 30d6 (Oil). How many show 1?")
    assert problems(story) == ["Type only how many, from 0 to 30."] * 2
    assert prompts(story) == ["4 26", "0 26", "26 0"]
    assert "d: Oil 30d6 -> Lost 4, leaving 26" in story.journal


def test_undo_does_not_ask_for_a_count_again_and_reroll_does():
    answers = ("4", "One.", "3", "/undo", "Two.", "/reroll", "5")
    story = Story(game(POOL, "values.oil = 30"), typing(*answers), physical=True).sit()
    assert prompts(story) == ["4 26", "3 23", "4 26", "3 23", "5 21"]


def test_a_pool_loses_the_dice_that_show_its_faces_and_can_be_empty():
    steps = '{id="a", pool="n", sides=10, lose_on="9+"}, {id="b", pool="none"}'
    story = Story(game(steps, "values = {n=200, none=0}"), enter_alone).finish()
    (faces,) = [[die.face for die in item.dice] for item in story.player.shown if hasattr(item, "dice")]
    assert set(faces) == {9, 10} and 25 < len(faces) < 55
    assert [story.state.values[name] for name in "abn"] == [len(faces), 0, 200 - len(faces)]


# Numbered prompts

NUMBERED = """values = {at=1, move=0}
tables.t = [
    {roll=1, text="1a"}, {roll=1, text="1b"}, {roll=1, text="1c"}, {roll=2, text="2a", themes=["loss"]},
    {roll=2, text="2b"}, {roll=5, text="5a"}, {roll=9, text="9a"},
]"""
MOVING = """{id="at", turn_to="at + move", table="t"}, {id="w", write="{at_text} {at} {at_visit}"},
{when="not at_last", id="move", roll="d10-d6", next="at"}"""


def test_each_visit_has_its_own_prompt_and_the_ends_hold():
    moves = [("3", "3"), ("2", "1"), ("1", "6"), ("4", "4"), ("3", "1"), ("10", "1")]
    answers = [typed for dice in moves for typed in ("", *dice)]
    story = Story(game(MOVING, NUMBERED), typing(*answers, ""), physical=True).finish()
    assert prompts(story) == ["1a 1 1", "1b 1 2", "2a 2 1", "1c 1 3", "2b 2 2", "5a 5 1", "9a 9 1"]
    assert "Number 1 has no prompt left" in story.journal


def test_a_visit_that_the_player_has_ruled_out_gives_way_to_the_next():
    story = Story(game(MOVING, NUMBERED), typing("", "2", "1"), lines=["loss"], physical=True).sit()
    assert prompts(story) == ["1a 1 1", "2b 2 2"]


def test_undo_and_resuming_use_up_no_visit():
    story = Story(game(MOVING, NUMBERED), typing("One.", "1", "1", "/undo", "Again."), physical=True).sit().sit()
    assert prompts(story) == ["1a 1 1", "1b 1 2", "1a 1 1", "1b 1 2", "1b 1 2"]


# Limited lists


def test_a_list_over_its_limit_must_lose_an_item_and_blanks_take_no_room():
    steps = (
        '{id="m", ask="?", add="kept"}, {id="gone", strike="Which?", from="kept", limit=2}, {when="not gone", next="m"}'
    )
    story = Story(game(steps), typing("the quay", "", "Ida's {laugh}", "frost", "2")).finish()
    assert story.player.asked[-1].options == ["the quay", "Ida's {laugh}", "frost"]
    assert (story.state.values["kept"], story.state.values["gone"]) == (["the quay", "frost"], "Ida's {laugh}")
    assert "Struck out: Ida's {laugh}" in story.journal


@pytest.mark.parametrize(("items", "limit", "left"), [("'a', 'b', 'c'", "", 2), ("'a', 'b', 'c'", "1", 1), ("", "", 0)])
def test_one_is_struck_without_a_limit_and_as_many_as_need_be_with_one(items, limit, left):
    steps = f'{{id="gone", strike="?", from="kept", limit="{limit}"}}'
    assert len(Story(game(steps, f"values.kept = [{items}]"), enter_alone).finish().state.values["kept"]) == left


# No repeats

TWO_TABLES = 'tables = {one=["rain", "sun"], two=["rain", "sun"]}'
TWO_DRAWS = '{id="a", draw="one"}, {id="b", draw="two"}, {id="w", write="{a} {b}"}, {id="c", draw="one"}'


def test_each_table_remembers_its_own_rows():
    ends = [Story(game(TWO_DRAWS, TWO_TABLES), enter_alone, seed).finish().state.values for seed in range(16)]
    assert {values["a"] == values["b"] for values in ends} == {True, False}
    assert all(values["a"] != values["c"] for values in ends)


def test_rows_that_read_alike_and_do_different_things_both_come_up():
    tables = 'tables.t = [{text="", set={n=1}}, {text="", set={n=2}}]'
    steps = '{id="a", draw="t", set={first="n"}}, {id="b", draw="t"}, {say="{first + n}"}'
    assert "*3*" in Story(game(steps, tables), enter_alone).finish().journal


def test_a_story_saved_with_one_memory_for_all_tables_plays_on():
    story = Story(game(TWO_DRAWS, TWO_TABLES), typing())
    del story.save.scenes[0].state["tables_apart"]
    assert {step.value for step in story.sit().save.scenes[0].steps if step.kind == "chance"} == {"rain", "sun"}
    story.player.answer = enter_alone
    assert not problems(story.finish())
    assert len(set(prompts(story))) == 1


# The starters


@pytest.mark.parametrize("kind", ["cards", "numbered"])
def test_a_starter_is_short_is_ours_and_plays_on_when_its_files_are_gone(oracle, kind):
    oracle("ruleset", "new", "Cards Prompts", "--kind", kind)
    written = list((oracle.settings / "rulesets").iterdir())
    ruleset = (oracle.settings / "rulesets" / "cards-prompts.toml").read_text()
    assert len([line for line in ruleset.splitlines() if line and not line.startswith("#")]) < 40
    assert "ready to play" in oracle("ruleset", "check", "cards-prompts").stdout
    oracle("play", "cards-prompts", typed="Begun.\n\n")
    for path in written:
        path.unlink()
    assert "This story is finished" in oracle("resume", typed=ENTER_ALONE).stdout
    assert "An original game by the oracle project" in oracle.text()
    assert not re.search("[{}]|“”", oracle.text())


def test_a_starter_writes_over_no_prompts(oracle):
    mine = oracle.own_file("rulesets/tide-prompts.csv", "mine")
    assert "already there" in oracle("ruleset", "new", "Tide", "--kind", "cards", fails=True).stderr
    assert (mine.read_text(), list(mine.parent.iterdir())) == ("mine", [mine])


@pytest.mark.parametrize("title", ["The Long Night", "The Towpath"])
def test_the_manuals_games_pass_the_check_and_play(oracle, title):
    page = (ROOT / "docs" / "rulesets.md").read_text()
    oracle.own_file("towpath.csv", re.search(r"```csv\n(.*?)```", page, re.S)[1])
    path = oracle.own_file("game.toml", re.search(f'```toml\n(title = "{title}".*?)```', page, re.S)[1])
    oracle("ruleset", "check", path)
    said = oracle("play", path, typed=ENTER_ALONE).stdout
    assert "This story is finished" in said and "fault" not in said
