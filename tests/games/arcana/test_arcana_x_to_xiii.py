"""The mechanisms of cards X to XIII."""

import re
import tomllib

import pytest
from arcana import endings, plays
from scripted import Story, enter_alone, typing

from oracle import content

LABELS = {
    "wheel-of-fortune": "what helped",
    "justice": "the rule you would be judged by",
    "hanged-man": "what you saw upside down",
    "death": "what you would make room for",
}
TRUE_ANSWERS = ["my drinking", "my medication", "ringing my sponsor", "lunch", "cutting myself", "I am a burden"]
LONG_LINE = "When I am the last one home I knock twice on the wall, and whoever is still awake knocks back"


def answering(replies):
    """The reply whose key is in the question, or Enter. A list is used up in turn."""

    def answer(question):
        reply = next((reply for part, reply in replies.items() if part in question.prompt), "")
        return (reply.pop(0) if reply else "") if isinstance(reply, list) else reply

    return answer


def always(words, choice=""):
    return lambda question: choice if question.kind == "choose" else words


def ruleset(card):
    return tomllib.loads(content.source(f"arcana/{card}.toml"))


def everything_said(story):
    asked = [line for question in story.player.asked for line in (question.prompt, *question.options)]
    return "\n".join([story.journal, *asked, *map(str, story.player.shown)])


def offer(story):
    [question] = [q for q in story.player.asked if q.prompt.startswith("Your keepsake")]
    return question.default


@pytest.mark.parametrize("card", LABELS)
def test_it_ends_with_one_keepsake_and_offers_no_stock_words(card):
    for story in plays(card):
        assert story.journal.count(f"Keepsake, {LABELS[card]}") == 1
        assert story.player.asked[-1].prompt.startswith("Your keepsake")
        assert re.fullmatch(r"([Ww]ord\d+)?", offer(story))
    assert not offer(Story(card, enter_alone).finish())


def test_justice_takes_up_the_emperors_law_on_enter_unless_it_is_written_over():
    kept = {"emperor": LONG_LINE}
    assert f"under your name: “{LONG_LINE}.”" in Story("justice", enter_alone, kept=kept).finish().journal
    assert "under your name: “Sleep.”" in Story("justice", answering({"law book": "sleep"}), kept=kept).finish().journal


@pytest.mark.parametrize("card", LABELS)
def test_no_earlier_keepsake_is_mentioned_if_there_is_none(card):
    assert "you kept" not in Story(card, enter_alone).finish().journal


@pytest.mark.parametrize(
    ("card", "earlier"), [("hanged-man", "wheel-of-fortune"), ("death", "hierophant"), ("wheel-of-fortune", "strength")]
)
def test_an_earlier_keepsake_is_shown_once_and_enter_does_not_take_it_up(card, earlier):
    story = Story(card, enter_alone, kept={earlier: "a bottle of vodka"}).finish()
    assert story.journal.count("a bottle of vodka") == 1
    assert not [question for question in story.player.asked if "vodka" in str(question)]


@pytest.mark.parametrize("now", range(1, 6))
def test_a_player_at_the_bottom_of_the_wheel_is_told_once_of_help_outside_the_journal(now):
    story = Story("wheel-of-fortune", always("my drinking", str(now))).finish()
    assert everything_said(story).count("findahelpline.com") == (1 if now == 4 else 0)
    assert "findahelpline" not in story.journal and "same again" not in story.journal


def test_the_wheel_goes_once_round_from_where_the_die_says():
    stations = ["Rising", "The top", "Falling", "The bottom"]
    for end in endings("wheel-of-fortune"):
        headings = re.findall(rf"^#+ .*?({'|'.join(stations)})", end.story.journal, re.M)
        assert headings == (stations * 2)[end.spin - 1 : end.spin + 3]
        assert all(end.years[:4])


@pytest.mark.parametrize("now", range(4))
def test_the_wheel_gives_back_the_station_where_the_player_is_now(now):
    def answer(question):
        if question.kind == "choose":
            return str(now + 1)
        return "my kids" if "Back then" in question.prompt else f"line {len(story.player.asked)}"

    story = Story("wheel-of-fortune", answer)
    values = story.finish().state.values
    assert f"next to “{values['years'][now]}”. Of that time you wrote: “{values['accounts'][now]}”" in story.journal
    assert offer(story) == "my kids"


def test_the_wheel_asks_nothing_about_a_year_left_blank():
    story = Story("wheel-of-fortune", enter_alone).finish()
    assert story.journal.count("You ride past.") == 4 and "Back then" not in story.journal


def test_the_wheel_lays_strengths_words_beside_what_helped():
    story = Story("wheel-of-fortune", answering({"What helped,": "Early nights"}), kept={"strength": "Wait."}).finish()
    assert offer(story) == "Early nights" and "“Wait.”" in story.journal


def test_justice_keeps_a_fair_reading_of_a_law_that_stands():
    story = Story("justice", answering({"ask of a friend": "Ask him first"}), kept={"emperor": LONG_LINE})
    assert offer(story.finish()) == "Ask him first"
    assert not offer(Story("justice", enter_alone, kept={"emperor": "Never stop for lunch"}).finish())


@pytest.mark.parametrize("plea", ["1", "2"])
def test_justice_never_calls_a_stock_rule_the_players(plea):
    story = Story("justice", answering({"Will you be judged": plea})).finish()
    assert f"from an older judge: “{story.state.values['maxim']}.”" in story.journal
    assert not re.search("your (name|rule|page)|you meant it\\.", everything_said(story))
    assert not offer(story)


@pytest.mark.parametrize(("line", "cases"), [("death", {3, 5}), ("illness", {7, 11})])
def test_justice_warns_of_death_and_illness_and_keeps_them_from_a_player_who_rules_them_out(line, cases):
    assert line in ruleset("justice")["warnings"]
    stories = [Story("justice", enter_alone, seed, lines=[line]).finish() for seed in range(60)]
    assert {story.state.values["case"] for story in stories} == set(range(1, 13)) - cases
    assert not [story for story in stories if "still visits the family" in story.journal]


def test_justice_reaches_every_ending():
    assert len({(end.convicted, end.recanted) for end in endings("justice")}) == 4


def test_justice_weighs_evidence_only_after_it_is_placed():
    story = Story("justice", lambda q: typing()(q) if q.kind == "dice" else "", physical=True).sit()
    assert story.state.values["side"] and not story.state.values["weights"]
    for end in endings("justice"):
        assert end.struck or end.guilt - end.innocence == sum(end.weights)
    assert {end.defied for end in endings("justice")} == {True, False}


def test_justice_has_twelve_cases_each_with_its_own_evidence():
    justice = ruleset("justice")
    draws = {step["when"]: step["draw"] for step in justice["steps"] if step.get("as") == "evidence"}
    tables = {draws[f"case == {case['set']['case']}"] for case in justice["tables"]["cases"]}
    assert len(tables) == len(justice["tables"]["cases"]) >= 12
    assert all(len({row["phrase"]["exhibit"] for row in justice["tables"][table]}) >= 6 for table in tables)


@pytest.mark.parametrize(("plea", "better", "kept"), [("1", "", "Ask first"), ("2", "Listen", "Listen"), ("2", "", "")])
def test_justice_never_keeps_a_rule_that_was_taken_back(plea, better, kept):
    replies = {"law book": "Ask first", "Will you be judged": plea, "should the rule have been": better}
    assert offer(Story("justice", answering(replies)).finish()) == kept


def test_the_hanged_man_shows_a_thing_a_day_for_three_days():
    for end in endings("hanged-man"):
        assert len(re.findall(r"^## \w+ 2[567] December", end.story.journal, re.M)) == 3
        assert len(end.unseen) == 1
        assert offer(end.story) == end.insight != ""


def test_the_hanged_man_comes_back_from_every_ending_and_gives_nothing_away():
    assert {end.ending for end in endings("hanged-man")} == {"shown", "turned"}
    for end in endings("hanged-man"):
        assert f"You climb down, and tie your boot. {end.restart}" in end.story.journal
    text = str(ruleset("hanged-man"))
    assert not re.findall(r"(?i)\b(?:death|die|dead|last word|last time|give up|let go|let it fall|knot|rope)\b", text)


def test_enter_takes_the_hanged_mans_unseen_thing_to_another_person():
    assert "Who would you trust with a look at the retort" in Story("hanged-man", enter_alone).finish().journal


def test_the_hanged_man_quotes_typed_things_and_calls_the_rest_borrowed():
    story = Story("hanged-man", answering({"The role:": "I am a burden"})).finish()
    assert re.findall("“(.*?)”", story.journal.partition("The first day")[2]) == ["I am a burden"]
    for thing in ("memento", "plan", "retort"):
        assert f"the {thing}: {story.state.values[thing]} (borrowed)." in story.journal


def test_death_takes_three_of_five_and_saving_one_costs_another():
    for end in endings("death"):
        assert (len(end.standing), len(end.released + end.uprooted)) == (2, 3)
        assert (len(end.saved), len(end.grown)) == (len(end.uprooted), len(end.released))
        assert offer(end.story) == end.wanted not in end.grown


@pytest.mark.parametrize("words", TRUE_ANSWERS)
@pytest.mark.parametrize(("choice", "ending"), [("1", "renewed"), ("2", "guarded")])
def test_death_never_takes_or_saves_anything_that_the_player_typed(words, choice, ending):
    story = Story("death", always(words, choice), kept={"hierophant": words}).finish()
    values = story.state.values
    row = {*values["standing"], *values["released"], *values["uprooted"]}
    assert len(row) == 5 and row <= set(ruleset("death")["tables"]["seeds"])
    assert values["ending"] == ending
    assert not [q for q in story.player.asked[:-1] if words in q.prompt or words in str(q.options)]


def test_death_counts_before_anything_is_asked():
    assert Story("death", typing()).sit().player.asked[0].prompt.startswith("Does Death take")


def test_death_reaches_every_ending():
    assert {end.ending for end in endings("death")} == {"renewed", "changed", "guarded"}


def test_death_quotes_no_dealt_habit_as_the_players_words():
    story = Story("death", enter_alone).finish()
    quotations = " ".join(re.findall("“(.*?)”", everything_said(story)))
    assert not [habit for habit in ruleset("death")["tables"]["seeds"] if habit in quotations]
    assert f"In this story you are {story.state.values['gardener']}" in story.journal


def test_death_names_no_new_growth_for_the_player():
    story = Story("death", enter_alone).finish()
    assert story.journal.count("You leave the label blank.") == 3 and not story.state.values["grown"]
