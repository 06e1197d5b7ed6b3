"""/set, and the sheet's names in rolls."""

import json
import re
from fractions import Fraction
from itertools import product

import pytest
from driving import Terminal

SHEET = "/set iron 3, momentum 2 (-6..10)\n"


def said(oracle, typed, *words, **how):
    return oracle("play", "free", *words, typed=typed, **how).stdout


@pytest.mark.parametrize(
    ("typed", "logged"),
    [
        ("momentum -4", "|momentum -2 (was 2)]"),
        ("Mom −9", "|momentum -6 (was 2)]\n=> Momentum is at its lowest, -6."),
        ("momentum+8", "|momentum 10 (was 2)]\n=> Momentum is at its highest, 10."),
        ("momentum = -4", "|momentum -4 (was 2)]"),
        ("momentum 5; IRON: 1", "|momentum 5 (was 2)|iron 1 (was 3)]"),
        ("edge 2 heart -1 hit points 4/5", "|edge 2|heart -1|hit points 4 (0..5)]"),
        ("momentum 2 (0 to 5), gold 3 (0..)", "|momentum 2 (0..5)|gold 3 (0..)]"),
        ("test iron + d6, vow iron vs 2d10", "|test: iron + d6|vow: iron vs 2d10]"),
        ("hit back max(d6, d8)+iron", "|hit back: max(d6, d8)+iron]"),
    ],
)
def test_the_sheet_is_changed_and_logged(oracle, typed, logged):
    said(oracle, SHEET)
    oracle("resume", typed=f"/set {typed}\n")
    assert "[PC:Sheet|iron 3|momentum 2 (-6..10)]" in oracle.text()
    assert oracle.text().endswith(f"[PC:Sheet{logged}\n```\n")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("/set edge 2, iron", "Set numbers with"),
        ("/set edge 2, d6 3", "means something in a roll"),
        ("/set edge 2, x 1 (5..0)", "lowest"),
        ("/set edge 2, iron d6", "another kind"),
        ("/set edge 2, strike d6+wits", "no wits on your sheet"),
        ("/set edge 2, loop d6+loop", "no loop on your sheet"),
        ("/roll d6+irn vs 2d10", "Did you mean iron?"),
        ("/set edge 2, momentom -1", "Did you mean momentum?"),
        ("/roll +iron", "no dice in it"),
        ("/roll d20 vs 15", "two challenge dice"),
    ],
)
def test_a_refusal_changes_nothing(oracle, typed, message):
    screen = said(oracle, f"{SHEET}{typed}\n/status\n")
    assert message in screen
    assert "Sheet: iron 3, momentum 2 (-6..10)\n" in screen


@pytest.mark.parametrize(
    ("roll", "line"),
    [
        ("d6+Iron vs 2d10", "iron d6+3=7 [4] vs 2d10 [2, 9] -> Weak hit"),
        ("d6+hex+dex vs 2d10 # Curse", "Curse d6-2+1=3 [4] vs 2d10 [2, 9] -> Weak hit"),
        ("strike+3", "strike, iron d6+3+3=10 [4] vs 2d10 [2, 9] -> Strong hit"),
        ("2*harm vs 2d10", "harm 2*(d6+1)=10 [4] vs 2d10 [2, 9] -> Strong hit"),
    ],
)
def test_names_work_in_rolls_with_real_dice(oracle, roll, line):
    names = "/set hex -2, dex 1, strike d6+iron vs 2d10, harm d6+1\n"
    said(oracle, f"{SHEET}{names}/roll {roll}\n4\n2 9\n", "--dice", "physical")
    assert f"d: {line}\n" in oracle.text()


def test_a_named_roll_follows_the_sheet_and_a_clock_is_a_progress_track(oracle):
    typed = "/set strike d6+iron vs 2d10\n/set iron +1\n/roll strike\n/clock My Vow 6/10\n/roll vow vs 2d10\n"
    assert "strong hit: 45%" in said(oracle, f"{SHEET}{typed}/odds strike\n")
    assert re.search(r"d6\+4=.*Vow 6 vs 2d10", oracle.text(), re.S)


def test_action_rolls_for_scripts(oracle):
    roll = oracle.json("roll", "d6+9", "vs", "2d10", "--faces", "6,10,3")
    assert (roll["total"], roll["outcome"], roll["match"]) == (10, "weak hit", False)
    assert "outcome" not in oracle.json("roll", "d6")


@pytest.mark.parametrize("score", ["d6+2", "d6+7", "d6-4"])
def test_the_odds_of_an_action_roll_are_those_of_every_throw(oracle, score):
    faces = ",".join(f"{a},{b},{c}" for a, b, c in product(range(1, 7), range(1, 11), range(1, 11)))
    lines = oracle("roll", f"{score} vs 2d10", "--times", 600, "--faces", faces, "--json").stdout.splitlines()
    results = [roll["outcome"] for roll in map(json.loads, lines)] + ["match"] * "".join(lines).count('"match": true')
    chances = oracle.json("odds", f"{score} vs 2d10")["outcomes"]
    assert {name: Fraction(chance) * 600 for name, chance in chances.items()} == {
        name: results.count(name) for name in ("strong hit", "weak hit", "miss", "match")
    }


def test_the_toolbar_has_the_sheet_and_up_recalls_commands_of_another_evening(oracle):
    said(oracle, f"{SHEET}/roll 3d4\n/note A secret\n")
    terminal = Terminal("resume").sees("iron 3, momentum 2")
    terminal.send("/roll 18d6\r").sees("│ /roll 18d6").sees("18d6=")
    assert len(re.findall("(?m)^ *╭─╮", terminal.screen)) == 1
    terminal.send("\x1b[A\x1b[A\x1b[A\x1b[B\r").send("One\rTwo\x1b[A!").sees("│ One!").send("\x04").ends()
    assert oracle.text().count("d: 3d4") == 2
    assert oracle.passages()[-1] == "One!\nTwo"
