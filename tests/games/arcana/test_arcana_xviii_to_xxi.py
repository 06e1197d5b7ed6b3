"""The mechanisms of cards XVIII to XXI."""

import re
from datetime import date, timedelta

import pytest
from arcana import endings, offered, plays, saying
from scripted import EVENING, Story, at_random, enter_alone

from oracle.games.catalogue import CARDS
from oracle.journal.recall import Memory
from oracle.play.player import Reply

QUESTION = "Will Sam and I still be married?"
BURDEN = "I am a burden"
WORRIES = ["the scan results", "my daughter", "looking after Mum", "sleep"]
PAGES = [Memory(f"Passage {day}.", date(2026, 1, day), f"Game {day}", f"Question {day}?") for day in range(1, 6)]


def writing(passage):
    """Gives this for every passage, and Enter for the rest."""
    return lambda question: passage if question.kind == "write" else ""


def asked(story, phrase):
    return [question for question in story.player.asked if phrase in question.prompt]


def keepsakes(count):
    return {card: f"Kept from card {number}." for number, card in enumerate(CARDS[:count])}


@pytest.mark.parametrize("card", ["moon", "sun", "judgement", "world"])
def test_the_keepsake_is_the_players_own_words_or_a_blank(card):
    for story in plays(card):
        assert re.fullmatch(r"[Ww]ord\d+", offered(story))
    for seed in range(8):
        assert offered(Story(card, enter_alone, seed).finish()) == ""


def night(worries, replies=()):
    names = dict(zip(["worrying you", "What else", "a third", "one more"], worries, strict=False))
    return saying(names | dict(replies), writing("I am frightened. It is so late."))


@pytest.mark.parametrize("count", range(1, 5))
def test_the_moon_takes_up_to_four_worries_and_gives_them_back_the_next_day(count):
    story = Story("moon", night(WORRIES[:count], {"Will you read": "2"})).sit()
    assert (story.save.status, story.save.wait_until) == ("waiting", EVENING.date() + timedelta(1))
    assert not asked(story, "by day")
    story.now += timedelta(hours=11)
    morning = story.finish().journal.partition("*By day*")[2]
    assert re.findall(r"worry:\*\* \*“(.*)”", morning) == WORRIES[:count]
    assert morning.count("You wrote: “I am frightened. It is so late.”") == count
    assert len(set(story.state.values["questions"])) == count


@pytest.mark.parametrize("seed", range(4))
def test_only_the_player_judges_a_worry(seed):
    story = Story("moon", night(WORRIES, {"look by day": ["", "3", "4", "5"]}), seed).finish()
    for look, worry in zip(["Not yet known", "Worse by day", "Less by day", "Gone by day"], WORRIES, strict=True):
        assert f"{look}: “{worry}”" in story.journal
    assert "\nd: " not in story.journal


def test_enter_leaves_the_nights_passages_unread():
    story = Story("moon", night(WORRIES)).finish()
    assert "You wrote" not in story.journal
    assert len(asked(story, "look by day")) == 4


def test_after_midnight_the_morning_is_on_the_same_date():
    story = Story("moon", night(WORRIES, {"midnight": "2", "morning come": [Reply("", stop="interrupt"), "2"]})).sit()
    assert story.save.status == "open" and "By day" not in story.journal
    assert story.sit().save.status == "finished"


def test_with_no_worry_the_moon_does_not_wait():
    assert Story("moon", enter_alone).sit().save.status == "finished"


def test_judgement_hears_three_voices_and_never_needs_forgiveness():
    assert all(len(end.verdicts) == 3 and 0 <= end.breath < 50 for end in endings("judgement"))
    assert {"forgiven" in end.verdicts for end in endings("judgement")} == {True, False}


@pytest.mark.parametrize(("why", "limits"), [("1", [50, 30, 10]), ("2", [40, 10])])
def test_answers_of_twenty_words_use_up_the_breath(why, limits):
    def twenty_words(question):
        return "word " * min(20, question.word_limit) if question.kind == "write" else ""

    story = Story("judgement", saying({"of breath": [why, why, why]}, twenty_words)).finish()
    assert [q.word_limit for q in story.player.asked if q.kind == "write" and q.word_limit] == limits
    assert story.state.values["ending"] == "breathless"
    assert asked(story, "calling you now")


def test_an_apology_is_not_recorded_as_forgiveness():
    journal = Story("judgement", saying({"your judgement": ["1", "6", "6"]})).finish().journal
    assert journal.count("and you said that you were sorry") == 2
    assert "forgive" not in journal.lower()


def test_a_real_person_is_lent_no_invented_words():
    story = Story("judgement", saying({"Call ": "my daughter"})).finish()
    assert [bool(saying) for saying in story.state.values["sayings"]] == [False, True, True]
    assert "**My daughter:** *Met with silence, and left open.*" in story.journal


def test_judgement_offers_deaths_keepsake_beside_a_fresh_answer():
    kept = {"death": "looking after Mum"}
    assert offered(Story("judgement", enter_alone, kept=kept).finish()) == "looking after Mum"
    assert offered(Story("judgement", saying({"calling you now": "sleep"}), kept=kept).finish()) == "sleep"
    assert offered(Story("judgement", saying({"next step": "Ring her"}), kept=kept).finish()) == "Ring her"
    assert "Death" not in Story("judgement", enter_alone).finish().journal


def test_a_long_wreath_gives_each_piece_one_line_of_its_menu():
    kept = dict.fromkeys(keepsakes(19), "A long line of my own. " * 6)
    [nearest] = asked(Story("world", enter_alone, kept=kept).finish(), "nearest to you")
    assert len(nearest.options) == 19 and max(map(len, nearest.options)) <= 72


@pytest.mark.parametrize("sealed", ["", QUESTION])
@pytest.mark.parametrize("count", [0, 1, 2, 3, 4, 21])
def test_the_world_lays_out_every_keepsake_and_then_asks_the_question_again(count, sealed):
    for answer in (enter_alone, saying({"open it now": ""}, at_random(count))):
        story = Story("world", answer, kept=keepsakes(count), sealed=sealed).finish()
        before, _, middle = story.journal.partition("*The middle*")
        for card, words in keepsakes(count).items():
            assert f"**{card.title()}, a line:** *“{words}”*" in before
        assert QUESTION not in before
        assert middle.count(f"“{QUESTION}”") == 2 * bool(sealed) == 2 * len(asked(story, QUESTION))
        assert ("envelope" in middle) == bool(sealed)
        assert not re.search(r"[{}]|“”", story.journal)


def test_the_wreath_ties_the_nearest_to_the_furthest_and_takes_in_the_one_left_out():
    choices = saying({"nearest to you": "2", "furthest": "4", "leave out": "2"})
    story = Story("world", choices, kept=keepsakes(5), past=PAGES).finish()
    assert re.findall(r"card (\d)", story.journal.partition("*The wreath*")[2]) == ["1", "4", "2"]
    assert not asked(story, "page here")


@pytest.mark.parametrize(("count", "written"), [(0, 2), (1, 1), (2, 0)])
def test_the_player_writes_what_a_knot_lacks(count, written):
    pieces = Story("world", writing("Today."), kept=keepsakes(count)).finish().state.values["pieces"]
    assert pieces == [*keepsakes(count).values(), *["Today."] * written]


def test_the_question_can_stay_sealed_for_another_day():
    story = Story("world", saying({"open it now": ["2", "1"]}), sealed=QUESTION).sit()
    assert story.save.status == "waiting" and QUESTION not in story.journal + str(story.player.shown)
    story.now += timedelta(1)
    assert QUESTION in story.finish().journal


def test_without_keepsakes_old_pages_come_with_their_game_and_question():
    journal = Story("world", saying({"page here": "2", "into the wreath": "2"}), past=PAGES).finish().journal
    found = re.findall(r"Game (\d), \1 January 2026:.*“Question \1\?” You wrote: “Passage \1\.”", journal)
    assert found == ["1", "5", "2"]


def test_an_old_page_is_shown_only_by_leave_and_can_be_redrawn():
    answer = saying({"page here": ["3", "2", "2", "1"], "into the wreath": ["1", "2"]})
    story = Story("world", answer, past=PAGES).finish()
    assert set(re.findall(r"Passage (\d)", str(story.player.shown))) == {"5", "2"}
    assert set(re.findall(r"Passage (\d)", story.journal)) == {"2"}


@pytest.mark.parametrize("found", range(1, 6))
def test_every_old_page_can_be_read_and_put_back_with_enter(found):
    story = Story("world", saying({"page here": "2"}), past=PAGES[:found]).finish()
    assert len(asked(story, "into the wreath")) == found
    assert "Passage" not in story.journal


def test_enter_shows_no_old_page():
    story = Story("world", enter_alone, past=PAGES).finish()
    assert len(asked(story, "page here")) == 1
    assert "Passage" not in story.journal + str(story.player.shown)


def test_the_world_does_not_call_a_despairing_keepsake_true():
    story = Story("world", enter_alone, kept=dict.fromkeys(keepsakes(2), "A line") | {"star": BURDEN}).finish()
    assert "does not have to match, or to be true" in story.journal.rpartition(BURDEN)[2]
    assert not asked(story, "true")


def test_the_moon_names_a_helpline_once_and_keeps_it_out_of_the_journal():
    story = Story("moon", night([BURDEN, "my drinking"])).finish()
    assert str(story.player.shown).count("findahelpline.com") == 1
    assert "findahelpline" not in story.journal


@pytest.mark.parametrize("seed", range(8))
def test_a_borrowed_voice_is_never_written_down_as_the_players_answer(seed):
    story = Story("judgement", enter_alone, seed).finish()
    values = story.state.values
    for voice, said in zip(values["voices"], values["sayings"], strict=True):
        assert voice.endswith("(borrowed)")
        lines = [line for line in story.journal.splitlines() if said in line]
        assert len(lines) == 2
        assert "somebody else's past" in lines[0] and "(borrowed)" in lines[1]


def test_a_cruel_saying_is_owed_no_apology_and_is_kept_only_as_evidence():
    cruelty = dict.fromkeys(["still hear", "got the laugh", "put it?"], "You are a burden")
    for seed in range(20):
        story = Story("judgement", saying({"Call ": "Dad", "your judgement": "4"} | cruelty), seed).finish()
        verdict = asked(story, "your judgement")[0]
        assert "You are a burden" in verdict.prompt and "sorry" not in str(verdict.options)
        assert "That does not make them true" in story.journal
        assert not asked(story, "Was it true")
