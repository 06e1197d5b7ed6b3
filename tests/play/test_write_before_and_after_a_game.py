"""Bookends: a question before a game and one after it, both of which can be passed over."""

from datetime import timedelta

import pytest
from scripted import Story, enter_alone, typing

from oracle.games import catalogue
from oracle.play.player import Reply
from oracle.play.save import Bookends

SUN = ("Warm.", "")
"""The Sun asks for a passage, and then offers it as the keepsake."""


def between_bookends(card, answer):
    game = catalogue.built_in(card)
    game.bookends = Bookends("What has happened?", "Anything else?")
    return Story(game, answer)


def prompts(story):
    return [question.prompt for question in story.player.asked]


@pytest.mark.parametrize("card", ["magician", "sun", "hanged-man", "world", "first-rest"])
def test_enter_passes_over_both_and_leaves_no_trace(card):
    story, alone = between_bookends(card, enter_alone).finish(), Story(card, enter_alone).finish()
    assert story.journal == alone.journal
    first, *rest, last = prompts(story)
    assert (first[:18], rest, last[:14]) == ("What has happened?", prompts(alone), "Anything else?")


def test_the_card_can_wait_after_bad_news_and_asks_again_next_time():
    story = between_bookends("sun", typing("Dad fell.", "2", "He is home.", "1", *SUN, "")).sit()
    assert story.save.status == "waiting" and story.journal.endswith("Dad fell.\n")
    story.now += timedelta(days=9)
    assert story.sit().save.status == "finished"
    assert "since you last wrote here?\n\nHe is home." in story.journal and "Warm." in story.journal


@pytest.mark.parametrize("stop", ["interrupt", "end-of-input"])
def test_stopping_at_the_last_question_still_finishes_the_story_and_keeps_the_words(stop):
    story = between_bookends("sun", typing("", *SUN, Reply("Half a thought", stop=stop))).sit()
    assert (story.save.status, story.save.cut_short) == ("finished", False)
    assert story.journal.count("Half a thought") == story.journal.count("Keepsake") == 1


def test_a_story_that_is_resumed_does_not_ask_the_first_question_again():
    story = between_bookends("sun", typing("Dad fell.", "1")).sit()
    story.player.answer = typing(*SUN, "")
    story.finish()
    assert sum("What has happened" in prompt for prompt in prompts(story)) == story.journal.count("Dad fell.") == 1


def test_undo_at_the_last_question_goes_back_into_the_game():
    story = between_bookends("sun", typing("", *SUN, "/undo", "Hot.", "Good night.")).finish()
    assert story.journal.count("Keepsake") == 1
    assert "*Hot.*" in story.journal and story.journal.endswith("Good night.\n")


def test_a_private_answer_does_not_make_the_next_one_private():
    story = between_bookends("sun", typing(Reply("Dad fell.", command="/private"), "1", *SUN, "")).finish()
    assert story.journal.count("#private") == 1
    assert story.journal.index("#private") < story.journal.index("Warm.") < story.journal.index("Keepsake")
