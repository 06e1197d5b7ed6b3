"""What follows when the player says that it has been a hard day, and the themes that they rule out."""

import pytest
from driving import ENTER_ALONE

LINE = "It has passed before"
WAYS = {
    "a question": ((), "hard day\none question\n"),
    "just write": ((), "hard day\njust write\n"),
    "a game": ((), "hard day\nthe star\n"),
    "and then leaving": ((), "hard day\n"),
    "the option": (("daily", "--theme", "hard-day"), "/another\n"),
    "the command": (("daily",), "/theme hard-day\n"),
    "a loss": (("play", "a-loss"), ""),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_saying_so_starts_the_quiet_weeks_and_names_a_helpline_once(oracle, way):
    command, typed = WAYS[way]
    assert "Today:" in oracle(now="2026-12-24T20:00").stdout
    assert oracle(*command, typed=typed).stdout.count("findahelpline.com") == 1
    assert "Today:" not in oracle(now="2026-12-28T20:00").stdout
    assert not any("findahelpline" in file.read_text() for file in oracle.journals())


@pytest.fixture
def with_a_star(oracle):
    oracle("play", "star", typed=f"\n{LINE}\n" + ENTER_ALONE, now="2026-11-01T20:00")
    return lambda typed: oracle("daily", "--theme", "hard-day", typed=typed).stdout


def test_the_stars_line_is_shown_only_to_one_who_asks(oracle, with_a_star):
    assert "a line for a bad night" not in oracle("daily").stdout
    assert LINE not in with_a_star("\n")
    assert LINE in with_a_star("yes\n")


def test_words_typed_at_that_question_go_on_the_page(oracle, with_a_star):
    with_a_star("Dad died this morning.\n\n")
    assert oracle.passages("--game", "daily") == ["Dad died this morning."]


@pytest.mark.parametrize("typed", ["throw\n", "yes\nthrow\n"])
def test_the_line_can_be_thrown_away(oracle, with_a_star, typed):
    with_a_star(typed)
    assert "a line for a bad night" not in with_a_star("\n")
    assert oracle.json("journey")["cards"][17]["keepsake"] is None


def test_a_mistyped_theme_is_refused_with_a_suggestion(oracle):
    oracle("config", "lines", "self harm")
    assert "Did you mean illness?" in oracle("config", "lines", "death, ilness", fails=True).stderr
    assert "The themes are" in oracle("config", "lines", "spiders", fails=True).stderr
    assert oracle("config", "lines").stdout == "self harm\n"
    oracle.own_file("prompts/mine.toml", 'prompts = [{ text = "Webs?", themes = ["spiders"] }]')
    oracle("config", "lines", "spiders")


def test_a_theme_that_was_mistyped_in_the_file_is_still_ruled_out(oracle):
    oracle.own_file("config.toml", 'lines = ["ilness"]')
    assert "You have ruled out illness" in oracle("play", "justice").stdout
