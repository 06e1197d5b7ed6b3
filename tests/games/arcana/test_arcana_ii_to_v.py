"""The mechanisms of cards II to V."""

import re
import tomllib

import pytest
from arcana import KEEPSAKE, endings, offered, plays, saying
from scripted import Story, at_random, enter_alone

from oracle import content
from oracle.journal.format.blocks import Narration
from oracle.play.player import Clear

CARDS = ["high-priestess", "empress", "emperor", "hierophant"]
SENTENCE = "I can be tired and still be kind to my kids"
TRUE_ANSWERS = ["my daughter", "My kids", "sleep", "looking after Mum", "Sam and I will still be married"]
HARD_ANSWERS = ["my drinking", "my medication", "ringing my sponsor", "lunch", "cutting myself", "I am a burden"]
DYING = r"(?i)\b(die|died|dying|death\w*|your life|last words)\b"


def asked(story, phrase):
    return [question for question in story.player.asked if phrase in question.prompt]


def test_the_high_priestess_is_one_optional_passage_and_a_line():
    story = Story("high-priestess", saying({"stands for what you know": "The tap was running"})).finish()
    assert [question.kind for question in story.player.asked] == ["write", "text", "text"]
    assert "\nd: " not in story.journal
    assert offered(story) == "The tap was running"


@pytest.mark.parametrize("words", TRUE_ANSWERS)
def test_the_empress_offers_a_bed_that_you_named_whatever_the_weather_did(words):
    stories = [Story("empress", saying({"the third, for": words}), seed).finish() for seed in range(8)]
    assert {offered(story) for story in stories} == {words}
    assert any(story.state.values["heights"][2] == 0 for story in stories)


def test_the_empress_speaks_of_your_kids_and_never_as_the_subject():
    for seed in range(12):
        beds = {"What do you care for": "My kids", "second bed for": "My kids", "the third, for": "My kids"}
        journal = Story("empress", saying(beds | {KEEPSAKE: ""}, at_random(seed)), seed).finish().journal
        story = journal.partition("Keepsake")[0]
        assert "My kids" not in story
        assert set(re.findall(r"(\w+) your kids", story)) <= {"For", "for", "to", "of", "with", "about"}


@pytest.mark.parametrize("words", TRUE_ANSWERS)
def test_the_emperor_may_make_a_law_from_what_the_empress_grew(words):
    def second_law(story):
        return next(question.prompt for question in story.player.asked if "second law" in question.prompt)

    taken = Story("emperor", enter_alone, kept={"empress": words}).finish()
    assert re.search(f"the Empress, on .*“{words}”", taken.journal)
    assert words.split()[-1] in second_law(taken)
    fresh = Story("emperor", saying({"Where will you start": "2"}), kept={"empress": words}).finish()
    alone = Story("emperor", enter_alone).finish()
    assert second_law(fresh) == second_law(alone)
    assert "Empress" not in alone.journal


def test_the_emperors_keepsake_is_the_heirs_law_and_an_offered_law_must_be_reworded():
    for end in endings("emperor"):
        assert offered(end.story) == end.laws[end.kept].capitalize()
    assert offered(Story("emperor", saying({"same law yourself": SENTENCE})).finish()) == SENTENCE


def test_an_heir_who_is_several_people_stays_out_of_the_verbs():
    journal = Story("emperor", saying({"name for the child": "My kids"})).finish().journal
    assert journal.count("My kids") == 1
    assert "says your heir" in journal


@pytest.mark.parametrize("law", [SENTENCE, " and ".join([SENTENCE] * 3)])
def test_the_hierophant_may_make_a_custom_of_the_emperors_law(law):
    taken = Story("hierophant", enter_alone, kept={"emperor": law}).finish()
    assert re.search(f"the Emperor, on .*“{law}”", taken.journal)
    assert law in taken.state.values["first"]
    fresh = Story("hierophant", saying({"What is the custom": "we knock twice"}), kept={"emperor": law}).finish()
    assert offered(fresh) == "We knock twice"
    assert "Emperor" not in Story("hierophant", enter_alone).finish().journal


def test_the_hierophant_invents_no_reason_for_a_real_custom():
    story = Story("hierophant", saying({"What is the custom": "We ring Mum on Sundays"})).finish()
    assert "founder's reason" not in story.journal


@pytest.mark.parametrize("stance", "12")
def test_the_hierophant_clears_the_screen_between_generations_and_wipes_nothing_unread(stance):
    story = Story("hierophant", enter_alone)
    seen_at_an_answer = set()

    def answer(question):
        seen_at_an_answer.add(len(story.player.shown))
        return stance if "is about to be" in question.prompt else ""

    story.player.answer = answer
    shown, values = story.finish().player.shown, story.state.values
    clears = [at for at, item in enumerate(shown) if isinstance(item, Clear)]
    assert len(clears) == values["generation"] + bool(values["houses"])
    for at in clears:
        unread = shown[max(seen for seen in seen_at_an_answer if seen <= at) : at]
        assert not [item for item in unread if isinstance(item, Narration)]


def test_the_empress_has_too_little_care_and_harvests_what_lived():
    for end in endings("empress"):
        tended = [len(re.split(", | and ", beds)) for beds in re.findall(r"tends? the (.*)", end.story.journal)]
        expected = [2, 2, 2, 2]
        if end.rested_in >= 0:
            expected[end.rested_in : end.rested_in + 2] = [1, 3]
        assert tended == expected
        assert end.harvest == [crop for crop, height in zip(end.crops, end.heights, strict=True) if height]
    assert len({end.lived for end in endings("empress")}) > 1


def test_the_empress_asks_once_a_season_and_never_in_the_same_words():
    for story in plays("empress"):
        menus = [question.prompt for question in story.player.asked if question.kind == "choose"]
        assert len(menus) == len(set(menus)) <= 5


def test_the_emperor_pays_for_a_law_or_cracks_it():
    for end in endings("emperor"):
        assert end.treasury == max(0, 10 - sum(end.paid))
        assert [stone.count("ord") - 1 for stone in end.stones] == end.cracks
        assert end.heeded == (end.succession <= 4 + end.paid[end.wish] - 2 * end.cracks[end.wish])


def test_the_hierophants_first_and_last_versions_stand_together():
    garbled = [end for end in endings("hierophant") if end.changes]
    assert garbled
    for end in garbled:
        closing = end.story.journal.rpartition("\n### ")[2]
        assert end.first in closing and end.version in closing


def test_whichever_veil_is_drawn_the_player_hears_that_a_secret_can_be_told():
    stories = [Story("high-priestess", enter_alone, seed).finish() for seed in range(80)]
    veils = tomllib.loads(content.source("arcana/high-priestess.toml"))["tables"]["veils"]
    assert len({story.state.values["veil"] for story in stories}) == len(veils)
    for story in stories:
        assert "tell a person" in str(story.player.shown)
        assert "tell a person" not in story.journal
        assert not re.search("no further|mouth shut|to yourself|too early to tell", story.journal)


@pytest.mark.parametrize("words", HARD_ANSWERS)
def test_the_empress_neither_rations_a_need_nor_makes_time_for_a_craving(words):
    beds = dict.fromkeys(["What do you care for", "second bed for", "the third, for"], words)
    for seed in range(10):
        journal = Story("empress", saying(beds, at_random(seed)), seed).finish().journal
        assert "nobody goes short" in journal.partition("*Winter*")[0]
        assert not re.search("make time for|marked for|how would you begin|no help from you|likes that", journal)


def test_a_bed_named_on_enter_is_the_empresss_and_not_yours():
    for seed in range(8):
        story = Story("empress", saying({"second bed for": "my choir"}), seed).finish()
        assert re.findall(r"(You name|The Empress names) the", story.journal) == [
            "The Empress names",
            "You name",
            "The Empress names",
        ]
        assert not re.search("for your (?!choir)", story.journal)
        assert offered(story) == "my choir"


def keeping_every_law(question):
    return str(next(at for at, option in enumerate(question.options, 1) if option.startswith("Keep")))


@pytest.mark.parametrize("law", HARD_ANSWERS)
def test_the_ruler_lives_through_every_ending_and_is_still_wanted(law):
    journals = []
    for seed in range(10):
        for ruling in (keeping_every_law, enter_alone, at_random(seed)):

            def answer(question, ruling=ruling):
                if "your ruling" in question.prompt:
                    return ruling(question)
                return "" if question.kind == "choose" else law

            story = Story("emperor", answer, seed).finish()
            assert not re.search(DYING, story.journal + str(story.player.asked) + story.game.about.rules)
            assert re.search("comes to dinner|to ask you things|comes to fetch you", story.journal)
            journals.append(story.journal)
    for ending in (
        "That law cost you",
        "face up in the bridge",
        "never broke a law",
        "take rubbings",
        "Children climb",
    ):
        assert any(ending in journal for journal in journals), ending


def test_enter_never_abdicates_and_the_menu_says_what_abdicating_costs():
    stories = [Story("emperor", enter_alone, seed).finish() for seed in range(8)]
    offers = [q.options[-1] for story in stories for q in asked(story, "your ruling") if "abdicate" in str(q.options)]
    assert set(offers) == {"Keep the law, and abdicate (the reign ends here)"}
    assert not any(story.state.values["abdicated"] for story in stories)


def test_on_enter_alone_the_heir_pins_up_no_advice():
    assert "your advice" not in Story("emperor", enter_alone).finish().journal
    story = Story("emperor", lambda question: "Ask first" if question.kind == "write" else "").finish()
    assert "your advice: “Ask first" in story.journal


def test_the_hierophants_founder_is_invented_and_is_not_the_player():
    story = Story("hierophant", enter_alone).finish()
    assert "leave your own habits out" in str(story.player.shown)
    founding = story.journal.partition("*The founder*")[2].partition("###")[0]
    assert "The founder seals" in founding
    assert not re.search(r"\bYou\b", founding)
