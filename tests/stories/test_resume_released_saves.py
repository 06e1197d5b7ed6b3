"""Each library in fixtures/ was saved by a release, with every game stopped in mid-story. Both are in format 1.

Every later release must open and finish them. Never regenerate one: add a new library beside it.
"""

import json
import re
import shutil
import tomllib

import pytest
from driving import ENTER_ALONE, FIXTURES

from oracle.games import catalogue
from oracle.games.catalogue import CARDS

SAVES = sorted(FIXTURES.glob("library-*/saves/*.toml"))


def without_title(text):
    return re.sub(r"(?m)^(?:title:|#) .*", "", text, count=2)


def copy_story(oracle, save):
    (oracle.library / ".oracle" / "saves").mkdir(parents=True)
    (oracle.library / "2026").mkdir()
    shutil.copy(save, oracle.library / ".oracle" / "saves")
    shutil.copy(save.parents[1] / "journals" / f"{save.stem}.txt", oracle.library / "2026" / f"{save.stem}.md")


@pytest.mark.parametrize("card", ["tower", "hanged-man", "chariot", "emperor", "strength", "devil"])
def test_a_story_under_way_starts_again_under_the_mended_rules(oracle, card):
    (save,) = (save for save in SAVES if "library-2" in save.parts and save.stem.endswith(card))
    copy_story(oracle, save)
    assert "rules have changed" in oracle("resume").stdout
    assert tomllib.loads(oracle.saves()[0].read_text())["ruleset"] == catalogue.built_in(card).source
    assert "An unfinished thought" in oracle.passages()
    assert "rules have changed" not in oracle("resume").stdout


def test_a_series_that_was_only_reworded_goes_on_in_its_new_words(oracle):
    (save,) = (save for save in SAVES if save.stem.endswith("a-decision"))
    copy_story(oracle, save)
    assert "starts again" not in oracle("resume", typed="\n").stdout
    assert tomllib.loads(oracle.saves()[0].read_text())["ruleset"] == catalogue.built_in("a-decision").source


def test_every_game_has_a_save():
    assert {save.stem.split("-", 4)[-1] for save in SAVES} >= {*catalogue.built_in_ids(), "daily", "my-well"}


@pytest.mark.parametrize("save", SAVES, ids=lambda save: f"{save.parents[1].name}/{save.stem}")
def test_it_opens_and_finishes_with_every_word_kept(oracle, save):
    story = save.stem
    copy_story(oracle, save)
    before = oracle.text()
    # These two have no ending for Enter to reach.
    enters = ENTER_ALONE[:10] if story.endswith(("-free", "-daily")) else ENTER_ALONE[:250]
    for day in range(1, 9):
        said = oracle("resume", story, typed=f"{enters}/done\n", now=f"2027-01-0{day}T20:00+01:00").stdout
        # The Requiem's scenes had other steps, and the arcana have been mended.
        if day > 1 or not story.endswith((*CARDS[2:], "requiem")):
            assert "starts again" not in said
        if json.loads(oracle("list", "--json", now="2027-02-01T20:00").stdout)[0]["status"] == "finished":
            break
    else:
        pytest.fail("it never finished")
    # Only a title that was given in play may change what was there.
    assert without_title(oracle.text()).startswith(without_title(before))
    assert "An unfinished thought" in oracle.text()


def test_an_encrypted_library_opens(oracle, monkeypatch):
    shutil.copytree(FIXTURES / "library-2" / "encrypted", oracle.library)
    (oracle.library / "hidden").rename(oracle.library / ".oracle")
    monkeypatch.setenv("ORACLE_PASSPHRASE_COMMAND", "echo open sesame")
    oracle("resume", typed="/done\n")
    assert sorted(oracle.passages()) == ["An unfinished thought", "Locked away.", "The lamp was lit."]
