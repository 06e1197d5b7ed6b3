"""When the player writes, the Requiem's own sentences claim nothing more, and hold for any words in their slots."""

import re
from functools import cache
from itertools import pairwise

import pytest
from driving import ENTER_ALONE
from requiem_measures import logged, scenes_of, told, writer
from scripted import Story, enter_alone

from oracle.games.requiem import things, words
from oracle.games.requiem.story import Thing
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Narration, Passage, Prompt
from oracle.play.player import Notice


def playing(answers, seed=0, sensible=True):
    rest = writer(seed, sensible)

    def answer(question):
        typed = next((typed for pattern, typed in answers.items() if re.search(pattern, question.prompt)), None)
        return rest(question) if typed is None else typed

    return Story("requiem", answer, seed).finish()


@cache
def stories():
    return [playing({}, seed, sensible=seed < 3) for seed in range(8)]


def narration(story):
    return " ".join(told(markdown.parse(story.journal)))


def hints(story):
    return [item.text for item in story.player.shown if isinstance(item, Notice)]


def stretches(lines):
    return [stretch for line in lines if len(stretch := max(re.split(r"\{\w+\}", line), key=len)) > 20]


def test_the_recap_puts_no_words_in_a_mortals_mouth():
    story = stories()[0]
    state = next(state for state, _ in story.states if state.scene and state.scene.goal is not None)
    recap = story.game.recap(state)
    assert "“" not in recap and state.mortals[state.scene.cast[0]].goal in recap


def test_no_stock_situation_spark_opening_or_farewell_meets_a_player_who_writes():
    stock = [situation.text for situation in words.things().situations]
    stock += [*words.faeries().farewells, *words.session(2).openings, *words.session(3).openings]
    for story in stories():
        assert [stretch for stretch in stretches(stock) if stretch in narration(story)] == []
        assert not [hint for hint in hints(story) if hint.startswith("A spark")]
        assert not any(question.default for question in story.player.asked if question.prompt.startswith("Name "))


def test_a_written_scene_left_without_an_ending_gets_no_stock_props():
    def answer(question):
        is_second = question.kind == "write" and story.state.phase == "scenes" and story.state.scene.attempts
        return "" if is_second else rest(question)

    rest = writer(1)
    story = Story("requiem", answer, 1)
    story.finish()
    stock = [text for wonder in words.wonders() for text in (wonder.wondrous, wonder.explained)]
    stock += [mistake.text for mistake in words.faeries().mistakes]
    assert [stretch for stretch in stretches(stock) if stretch in narration(story)] == []


def test_an_epilogue_has_every_goal_that_was_tried():
    for story in stories():
        epilogues = story.journal.partition("Epilogues")[2]
        assert all(m.goals[at] in epilogues for m in story.state.mortals for at in m.goals_won + m.goals_tried)


def test_magic_is_asked_for_by_each_faeries_name_and_never_announced():
    for story in stories():
        names = [faerie.name for faerie in story.states[0][0].faeries]
        for scene in scenes_of(story)[:12]:
            first = [isinstance(block, Passage) for block in scene].index(True)
            question = [block.text for block in scene if isinstance(block, Prompt)][-1]
            assert not any(name in " ".join(told(scene[first:])) for name in names)
            assert all(name in question for name in names if f"@({name})" in logged(scene))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("that the rain would stop", r"wish[^“]*: “that the rain would stop\.”"),
        ("'I wish it would stop.'", r": “I wish it would stop\.”"),
        ('"I wish it would stop," she says.', r"(?<!: )“I wish it would stop,” she says\."),
    ],
)
def test_a_wish_is_told_however_it_is_typed(typed, said):
    story = playing({"^What does .* wish": typed})
    assert len(re.findall(said, narration(story))) == narration(story).count("would stop") == 9
    assert not re.search("“[‘'\"]", story.journal + " ".join(hints(story)))


def test_no_question_needs_an_object_to_be_singular():
    story = playing({"Name an object": "the barbecue tongs"})
    lines = [line for key in ("in_a_goal", "in_the_way") for line in words.wording.variants(f"things.{key}.object")]
    assert "the barbecue tongs" in story.journal
    assert not [line for line in lines if re.search(r"(?:is|does|has) \{thing\}|\{thing\} (?:is|has)|\bit\b", line)]


def test_a_reckoning_has_the_mortal_who_paid():
    met = 0
    for story in stories():
        for (before, _), (after, _) in pairwise(story.states):
            paid = [debt for debt in before.threads if debt not in after.threads and debt.wronged is not None]
            if paid and after.scenes_played > before.scenes_played:
                met += 1
                assert paid[0].wronged in after.scene.cast
        assert not re.search(r"\. (?:What \S+ owes|\S+'s claim on) [^.]*\.", narration(story))
    assert met


@pytest.mark.parametrize("length", "123")
def test_whatever_is_named_comes_back(length):
    for seed in range(8):
        story = playing({"How long": length}, seed, sensible=False)
        assert [thing.name for thing in story.state.things if thing.seen == thing.named] == []


def test_a_secret_is_stated_when_it_is_named_and_quoted_once_when_it_returns():
    for story in stories():
        for secret in (thing.name.rstrip(".") for thing in story.state.things if thing.kind == "secret"):
            assert narration(story).count(secret) == 1
            assert not [hint for hint in hints(story) if secret in hint]
            assert all(sum(secret in question.prompt for question in asked) <= 1 for _, asked in story.states)


@pytest.mark.parametrize(("kind", "since"), [("secret", "told"), ("object", "given away"), ("person", "elsewhere")])
def test_a_fate_is_recalled_in_its_own_word(kind, since):
    assert things.since(Thing(kind, "it", 0, 0, "given")).endswith(since)


def test_the_kept_wonder_returns_and_nothing_is_printed_as_a_blank():
    story = playing({"What does it do": "2"}, 5)
    (kept,) = (wonder for wonder in story.state.wonders if wonder.keeper)
    assert kept.text.split()[0] in story.journal.partition("Epilogues")[2]
    assert story.state.erased and "——" not in story.journal


def test_the_first_session_says_what_its_die_is_for():
    first = stories()[0].journal.partition("The second session")[0]
    assert "1d6" in first and "no dice are needed" not in first


def test_every_passage_of_a_written_story_is_asked_for_as_a_telling():
    """A reply to a question would dangle in the story export, where questions are left out."""
    for story in stories():
        assert [q.prompt for q in story.player.asked if q.kind == "write" and "?" in q.prompt] == []


def test_help_that_was_just_right_is_not_asked_for_beside_a_failure():
    asked = [q.prompt for seed in range(12) for q in playing({}, seed, sensible=False).player.asked]
    failed = [
        prompt for prompt in asked if re.search("not work|goes against|not enough|not won|not manage|fails", prompt)
    ]
    assert any("understands perfectly" in prompt for prompt in failed)
    assert not [
        prompt for prompt in failed if re.search("what was needed|what was meant|where it should|how it knew", prompt)
    ]


def test_a_story_played_on_enter_alone_still_tells_its_magic():
    story = Story("requiem", enter_alone, 2).finish()
    farewells = markdown.parse(story.journal.partition("The Faeries leave")[2].partition("Epilogues")[0])
    assert sum(isinstance(block, Narration) for block in farewells) >= 4


def test_the_story_export_has_no_contents_and_one_kind_of_quotation_mark(oracle):
    oracle("play", "requiem", "--seed", 2, typed=ENTER_ALONE)
    tale = oracle("export", "--style", "story").stdout.partition("\n---\n")[2]
    assert "’s " in tale and not re.search("Contents|['\"]", tale)
