"""The mechanisms of cards XIV to XVII."""

import re
import tomllib
from datetime import timedelta

import pytest
from arcana import KEEPSAKE, endings, offered, saying
from scripted import EVENING, Story, at_random, enter_alone

from oracle import content

SENTENCE = "I can be tired and still be kind to my kids"


@pytest.mark.parametrize(
    ("card", "earlier", "asking", "value"),
    [
        ("temperance", "chariot", "on the jug", "motto"),
        ("devil", "empress", "real care", "grown"),
        ("tower", "hermit", "Floor five", "certainty"),
    ],
)
@pytest.mark.parametrize("words", ["stay", SENTENCE, " and ".join([SENTENCE] * 3)])
def test_an_earlier_keepsake_is_taken_up_on_enter_or_replaced(card, earlier, asking, value, words):
    taken = Story(card, enter_alone, kept={earlier: words}).finish()
    assert taken.state.values[value] == words
    assert re.search(f"the {earlier.title()}, on .*“{words}”", taken.journal)
    assert Story(card, saying({asking: "new"}), kept={earlier: words}).finish().state.values[value] == "new"
    assert earlier.title() not in Story(card, enter_alone).finish().journal


def week(pours):
    return saying(
        {"first cup for": "My kids", "And the second": "sleep", "today pour": list(pours), "own measure": SENTENCE}
    )


def test_temperance_takes_one_report_on_each_of_seven_real_days():
    story = Story("temperance", week("2334521"))
    for day in range(1, 7):
        assert story.sit().save.status == "waiting"
        assert len(story.state.values["pours"]) == day
        story.now += timedelta(days=1)
    assert story.sit().save.status == "finished"
    assert "enough time for your kids on four of the seven, and for sleep on three" in story.journal
    assert "\nd: " not in story.journal
    assert offered(story) == SENTENCE


def test_a_missed_day_costs_nothing_in_temperance():
    prompt, late = Story("temperance", week("2334521")).finish(), Story("temperance", week("2334521"))
    while late.sit().save.status == "waiting":
        late.now += timedelta(days=9)
    assert late.now > EVENING + timedelta(days=50)
    assert late.state.values == prompt.state.values


def test_temperance_asks_about_the_pour_that_was_reported_and_reads_each_day_back():
    journal = Story("temperance", week("3333333")).finish().journal
    assert "time that went to your kids" in journal
    assert "having less time for sleep" in journal
    for end in endings("temperance"):
        mixture = end.story.journal.partition("The mixture")[2]
        assert len(end.notes) == 7
        assert all(f"“{words}”" in mixture for words in [*end.notes, end.motto, end.change])


@pytest.mark.parametrize("pour", "234")
def test_a_player_who_pours_for_a_harmful_habit_is_not_asked_to_find_it_more_time(pour):
    cups = {"first cup for": "my drinking", "And the second": "cutting myself", "today pour": pour}
    story = Story("temperance", saying(cups)).finish()
    prompts = [question.prompt for question in story.player.asked if question.kind == "write"]
    assert len(prompts) == 8
    assert not re.findall("How much more|would you keep|made it possible|repeated|enough", " ".join(prompts))


def bargain(face, replies):
    """A visit to the Devil in which every die shows this face."""
    words = saying(replies)
    return Story("devil", lambda question: face if question.kind == "dice" else words(question), physical=True).finish()


def test_enter_goes_without_and_lifts_off_every_chain():
    assert len(bargain("1", {}).state.values["forgone"]) == 5
    assert len(bargain("1", {"Do you sign": "2"}).state.values["returned"]) == 5


@pytest.mark.parametrize("option", [2, 3])
def test_a_player_who_signs_pays_the_price_that_was_shown(option):
    story = bargain("1", {"Do you sign": str(option)})
    offers = [question.options for question in story.player.asked if question.prompt.startswith("Do you sign")]
    assert [f"Sign: {clause}" for clause in story.state.values["clauses"]] == [shown[option - 1] for shown in offers]
    assert all(len(set(shown)) == 3 for shown in offers)
    assert not re.findall("as good as|in your writing|your own words|You had this to say", story.journal)


@pytest.mark.parametrize(
    ("face", "choices", "ending"),
    [
        ("6", {}, "untested"),
        ("1", {}, "unsigned"),
        ("1", {"Do you sign": "2"}, "free"),
        ("1", {"Do you sign": "2", "chain come off": "2"}, "bargained"),
        ("1", {"Do you sign": ["2", "1", "1", "1", "1"], "chain come off": "2"}, "bound"),
    ],
)
def test_nothing_that_the_player_types_is_won_gone_without_or_signed_away(face, choices, ending):
    def true_answers(question):
        return {"dice": face, "choose": ""}.get(question.kind, "vodka instead of lunch")

    values = Story("devil", saying(choices, true_answers), physical=True).finish().state.values
    assert values["ending"] == ending
    assert "vodka" not in str([values[name] for name in ("earned", "forgone", "chains", "clauses")])


def test_the_devil_takes_a_clause_for_every_failure_bought_back():
    for end in endings("devil"):
        assert len(end.earned + end.forgone + end.chains) == 5
        assert sorted(end.kept + end.returned) == sorted(end.chains)
        assert len(end.clauses) == len(end.chains)
        assert offered(end.story) == end.terms
    assert len({end.ending for end in endings("devil")}) > 2


def test_the_devil_bids_without_a_die_and_only_for_something_named():
    bid = Story("devil", enter_alone, kept={"empress": "my daughter"}).finish().journal.partition("The bid")[2]
    assert "clean page: “my daughter”" in bid
    assert "1d6" not in bid
    assert "clean page" not in Story("devil", enter_alone).finish().journal


def test_the_towers_pool_shrinks_from_the_top_down():
    journal = Story("tower", enter_alone).finish().journal
    assert re.findall(r"The (\w+) floor", journal) == ["fifth", "fourth", "third", "second", "first"]
    for end in endings("tower"):
        pools = [
            re.findall(r"\d", faces.split("[")[-1])
            for faces in re.findall(r"\d+d6=(\d+(?: \[.*?\])?)", end.story.journal)
        ]
        assert len(pools[0]) == 12
        for at, following in enumerate(pools[1:]):
            assert len(following) - sum(face > "2" for face in pools[at]) in (0, 1)


def descent(survivors, *choices, replies=()):
    """A tower with so many dice left after each strike, and the options that start with these words."""
    survivors, choices, words = list(survivors), list(choices), saying(dict(replies), at_random(0))

    def answer(question):
        if question.kind == "dice":
            left = survivors.pop(0)
            return " ".join("6" * left + "1" * (question.handful[1] - left))
        if question.kind == "choose":
            wanted = choices.pop(0)
            return str(next(at for at, option in enumerate(question.options, 1) if option.startswith(wanted)))
        return "" if question.prompt.startswith(KEEPSAKE) else words(question)

    story = Story("tower", answer, physical=True).finish()
    return story, story.state.values["floors"]


@pytest.mark.parametrize(
    ("survivors", "choices"),
    [
        ([9, 9, 1, 2, 3], ["Let", "Carry", "Let it go", "Let", "Let", "Let"]),
        ([9, 9, 9, 9, 9], ["Let", "Carry", "Carry", "Let", "Let"]),
        ([9, 9, 0], ["Let", "Carry"]),
    ],
    ids=["slipped", "put down", "thrown"],
)
def test_the_player_writes_about_a_chosen_stone_that_is_lost(survivors, choices):
    story, floors = descent(survivors, *choices)
    states = [state.values for state, _ in story.states]
    assert any(now["lost"] == floors[3] and now["remark"] in (now["lament"], now["leaving"]) for now in states)
    assert offered(story) != floors[3]


@pytest.mark.parametrize(
    ("survivors", "choices", "floor"),
    [
        ([9, 9, 9, 9, 1], ["Let", "Let", "Let", "Let", "Prop"], 1),
        ([9, 1], ["Let", "Prop", "Let", "Let", "Let"], 4),
        ([9, 9, 9, 9, 1], ["Let", "Let", "Let", "Carry", "Prop", "Let"], 2),
    ],
    ids=["the heaviest", "high up", "slipping"],
)
def test_propping_up_the_ceiling_is_always_enough_and_costs_the_treasure(survivors, choices, floor):
    story, floors = descent(survivors, *choices)
    assert story.state.values["ending"] == "carried"
    assert story.state.values["carried"] == floors[floor - 1]
    assert f"{story.state.values['treasure']} is under the great beam" in story.journal.lower()


def test_the_prop_is_not_offered_when_it_is_not_needed():
    story, _ = descent([9] * 5, *["Let"] * 5)
    assert not [option for question in story.player.asked for option in question.options if "Prop" in option]


DESCENTS = [
    ([9] * 5, ["Let"] * 4 + ["Carry"], "carried"),
    ([9, 9, 9, 9, 1], ["Let"] * 4 + ["Prop"], "carried"),
    ([9] * 5, ["Let"] * 5, "empty"),
    ([9, 0], ["Carry"], "thrown"),
]


@pytest.mark.parametrize(("survivors", "choices", "ending"), DESCENTS)
def test_everybody_gets_out_of_the_tower_and_no_stone_becomes_the_keepsake(survivors, choices, ending):
    story, _ = descent(survivors, *choices, replies={"Floor ": "I am a burden", "next door": ""})
    assert story.state.values["ending"] == ending
    assert f"{story.state.values['keeper']} got out" in story.journal
    everything = story.journal + str([question.options for question in story.player.asked])
    assert not re.findall(r"\b(?:dies|die here|dead|death|headstone|diggers|it holds)\b", everything)
    assert offered(story) == ""


def test_a_player_who_carries_out_a_belief_questions_it_and_then_writes_the_keepsake():
    replies = {"Floor ": "I am a burden", "next door": SENTENCE}
    story, _ = descent([9] * 5, "Let", "Let", "Let", "Let", "Carry", replies=replies)
    assert "“I am a burden”. Getting it down the stairs has not made it true" in story.journal
    assert "someone you love" in story.player.asked[-3].prompt
    assert offered(story) == SENTENCE


def test_a_floor_left_blank_is_the_masons_and_is_not_asked_about_as_the_players_belief():
    story, floors = descent([9] * 5, "Let", "Let", "Let", "Let", "Carry", replies={"Floor ": ""})
    for floor in floors:
        assert f"The mason cuts one from the pattern book: “{floor}”" in story.journal
        assert story.journal.count(floor) == story.journal.count(f"“{floor}”")
    hearsay = tomllib.loads(content.source("arcana/tower.toml"))["tables"]["hearsay"]
    assert all(question in story.journal for question in hearsay)


def test_the_star_keeps_one_line_and_says_that_it_will_ask_before_showing_it():
    story = Story("star", saying({"Now the line": SENTENCE})).finish()
    assert [question.kind for question in story.player.asked] == ["write", "text", "text"]
    assert "ask on a hard day whether you want to see it, and you can throw it away" in str(story.player.shown)
    assert offered(story) == SENTENCE


@pytest.mark.parametrize(("choice", "is_taken"), [("", False), ("2", True)])
def test_the_star_shows_the_towers_words_only_when_asked(choice, is_taken):
    story = Story("star", saying({"Where will you start": choice}), kept={"tower": SENTENCE}).finish()
    assert (SENTENCE in str(story.player.shown) + str(story.player.asked)) == is_taken
    assert ("those words" in story.player.asked[1].prompt) == is_taken
