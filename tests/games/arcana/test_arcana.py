"""The twenty rulesets: each is sound, and ends."""

import re

import pytest
from arcana import offered, plays
from scripted import Story, enter_alone

from oracle import content
from oracle.games import catalogue
from oracle.play.player import Notice

CARDS = content.names_in("arcana")
THEMES = content.Wording("guide").variants("themes")


@pytest.mark.parametrize("card", CARDS)
def test_it_is_sound_and_plays_to_its_end(card):
    about = catalogue.from_players_file(card, content.source(f"arcana/{card}.toml"), card).about
    assert about.rules and about.summary and 1 <= about.minutes <= 20
    assert set(about.warnings) <= set(THEMES)
    blank = [Story(card, enter_alone, seed).finish() for seed in range(8)]
    wary = [Story(card, enter_alone, lines=THEMES).finish(), Story(card, lambda question: "/veil").finish()]
    for story in [*plays(card), *blank, *wary]:
        assert not [item for item in story.player.shown if isinstance(item, Notice) and item.is_problem]
        assert not re.findall(r".*(?:[{}]|“\.?”| [,.](?:\s|\*)).*", story.journal)
        assert "not the ruleset of the Major Arcana zine" in story.journal
    assert len({story.journal for story in blank}) > 3


@pytest.mark.parametrize("game", ["fool", "magician", "requiem", "kingdoms"])
def test_the_other_games_end_with_every_theme_ruled_out_or_every_prompt_veiled(game):
    assert "passed over" not in Story(game, enter_alone, lines=THEMES).finish().journal
    assert "(veiled)" in Story(game, lambda question: "/veil").finish().journal


@pytest.mark.parametrize("card", [*catalogue.CARDS[2:10], *catalogue.CARDS[14:18]])
def test_the_keepsake_is_the_players_own_words_or_a_blank(card):
    for story in plays(card):
        assert re.fullmatch(r"[Ww]ord\d+", offered(story))
    for seed in range(8):
        assert offered(Story(card, enter_alone, seed).finish()) == ""
