"""Weeks of free play: a title, a sheet, action rolls, names, and finding one's place again."""

import json
import re
from fractions import Fraction
from itertools import product

import pytest
from driving import ENTER_ALONE, Terminal

SHEET = "/set iron 3, momentum 2 (-6..10)\n"


def said(oracle, typed, *words, **how):
    return oracle("play", "free", *words, typed=typed, **how).stdout


def test_a_title_is_used_everywhere(oracle):
    said(oracle, "/title The Iron Debt\nOne.\n\n")
    assert oracle.json("list")[0]["title"] == "The Iron Debt"
    assert "Continue The Iron Debt" in oracle().stdout
    assert oracle("resume", "iron debt").stdout.startswith("The Iron Debt.")
    assert "# The Iron Debt" in oracle("export", "last").stdout
    assert '"title": "Free play"' not in oracle("export", "--format", "json").stdout
    browser = Terminal("browse").sees("q quit")
    assert "Free play ━" not in browser.sees("The Iron Debt ━").screen
    browser.send("q").child.wait()
    oracle("resume", typed="/title Paid\n/undo\n")
    assert oracle.json("list")[0]["title"] == "The Iron Debt"
    assert "called by its date" in oracle("daily", typed="/title Mine\n").stdout


@pytest.mark.parametrize("edited", ["# First", "title: First", "First\n"])
def test_the_later_of_a_hand_edit_and_a_given_title_wins(oracle, edited):
    said(oracle, "/title First\n")
    oracle.journals()[0].write_text(oracle.text().replace(edited, edited.replace("First", "By hand")))
    assert "Continue By hand" in oracle().stdout
    assert oracle("resume", typed="/title Last\n").stdout.startswith("By hand.")
    assert oracle.json("list")[0]["title"] == "Last"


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


@pytest.fixture
def weeks(oracle):
    first = """/person Sadia Venn: wants the ring
/person Old Venn
/place The Old Mill: burnt
/thread Who gave Sadia the ring?
/thread Mend the axe
Sadia waits at the old mill.

An old dog barks at Venn.

Sadia is really my sister. #private

"""
    said(oracle, SHEET + first, now="2026-03-01T20:00")
    second = "/scene The ford\n/person sadia: lied\n/thread axe: done, badly\nSadia Venn throws it in.\n\n"
    oracle("resume", typed=f"{second}/set momentum -1\n/roll 2d6\n/done\n", now="2026-03-22T20:00")
    return lambda typed="": oracle("resume", "free", typed=typed, now="2026-03-29T20:00").stdout


def test_who_gives_notes_and_passages_with_their_dates(weeks):
    assert re.findall(r"(?m)^\d+ March.*", weeks("/who sadia\n/who mill\n")) == [
        "1 March 2026: wants the ring",
        "22 March 2026: lied",
        "1 March 2026: Sadia waits at the old mill.",
        "22 March 2026: Sadia Venn throws it in.",
        "1 March 2026: burnt",
        "1 March 2026: Sadia waits at the old mill.",
    ]


def test_search_keeps_to_the_story_and_leaves_no_trace(weeks, oracle):
    oracle("write", "Another dog throws.")
    before = oracle("export").stdout
    screen = weeks("/search VENN throws\n/search another\n")
    assert re.findall(r"(?m)^\d+ March.*", screen) == ["22 March 2026: The ford: Sadia Venn throws it in."]
    assert "Nothing in this story has another" in screen
    assert oracle("export").stdout == before


def test_resuming_opens_with_the_sheet_the_open_threads_and_the_last_lines(weeks):
    screen = weeks()
    assert re.search(r"momentum 1 .*Thread: Who gave.*Sadia Venn throws it in\.\nd: 2d6", screen, re.S)
    assert screen.count("d: 2d6") == 1
    assert "axe" not in screen
    assert "sister" not in screen


def test_kingdoms_has_it_all_too(oracle):
    oracle("play", "kingdoms", typed=f"{ENTER_ALONE}/done\n")
    oracle("resume", "kingdoms", typed="/title Pell's Errand\n/set gold 3\nI ride out.\n\n")
    assert re.search("Pell's Errand.*gold 3.*I ride out", oracle("resume").stdout, re.S)


@pytest.mark.parametrize(
    ("typed", "people"),
    [
        ("/person Marl: x\n2\n", ["Marl Venn", "Marl Roe: x", "Anna"]),
        ("/person Roe: x\n1\n", ["Marl Venn", "Marl Roe: x", "Anna"]),
        ("/person Ann: x\n\n", ["Marl Venn", "Marl Roe", "Anna", "Ann: x"]),
        ("/forget ann\n", ["Marl Venn", "Marl Roe"]),
    ],
)
def test_part_of_a_name_finds_its_match_or_asks(oracle, typed, people):
    said(oracle, f"/person Marl Venn\n/person Marl Roe\n/person Anna\n{typed}")
    assert re.findall("Person: (.*)", oracle("resume", typed="/status\n").stdout) == people


def test_a_passage_typed_past_that_question_is_kept(oracle):
    said(oracle, "/person Anna\n/person Ann\nThe two of them had never met before.\n\n")
    assert "[N:Ann]" in oracle.text()
    assert oracle.passages() == ["The two of them had never met before."]


def test_clocks_are_set_and_say_when_they_run_out(oracle):
    screen = said(oracle, "/clock Health 4/5\n/clock Health 3\n/clock Tide 2/6\n/clock tide -4\n/status\n")
    assert "Clock: Health 3/5" in screen
    assert screen.count("Tide: the clock is empty") == 1


def test_only_open_threads_are_drawn(oracle):
    states = ["forsaken", "fulfilled", "Complete!", "failed", "nearly done"]
    said(oracle, "".join(f"/thread {name}: {state}\n" for name, state in zip("ABCDE", states, strict=True)) + "/pick\n")
    assert "one of 1 -> [Thread:E|Nearly done]" in oracle.text()


@pytest.mark.parametrize(
    ("asked", "odds"),
    [
        ("small chance: is it?", "remote"),
        ("Sure thing: is it?", "almost-certain"),
        ("is it? (probably not)", "unlikely"),
        ("almost certain is she armed?", "almost-certain"),
        ("likely - is she armed?", "likely"),
        ("Is there a boat, very likely", "almost-certain"),
        ("Even the dog is asleep?", "even"),
        ("Remote villages are safe?", "even"),
        ("Marl: is he lying?", "even"),
        ("even: one thing: is it?", "even"),
        ("at 10:30 is it open?", "even"),
    ],
)
def test_odds_in_other_words(oracle, asked, odds):
    assert oracle.json("ask", asked)["odds"] == odds


@pytest.mark.parametrize(
    "asked",
    [
        "Unlikly: is it?",
        "iffy: is it?",
        "Unsure: is it?",
        "Remot: is it?",
        "is it? certian",
        "unlikly is it?",
        "Fat chance: is it?",
        "75%: is it?",
        "is it? likley",
    ],
)
def test_unknown_odds_are_never_rolled_as_even(oracle, asked):
    assert "almost-certain, likely, even, unlikely, remote" in oracle("ask", asked, fails=True).stderr
    assert oracle.json("ask", asked, "--odds", "remote")["question"] == asked


def test_the_toolbar_has_the_sheet_and_up_recalls_commands_of_another_evening(oracle):
    said(oracle, f"{SHEET}/roll 3d4\n/note A secret\n")
    terminal = Terminal("resume").sees("iron 3, momentum 2")
    terminal.send("/roll 18d6\r").sees("│ /roll 18d6").sees("18d6=")
    assert len(re.findall("(?m)^ *╭─╮", terminal.screen)) == 1
    terminal.send("\x1b[A\x1b[A\x1b[A\x1b[B\r").send("One\rTwo\x1b[A!").sees("│ One!").send("\x04").ends()
    assert oracle.text().count("d: 3d4") == 2
    assert oracle.passages()[-1] == "One!\nTwo"


def test_undo_names_the_command_and_passes_over_a_stray_enter(oracle):
    screen = said(oracle, f"{SHEET}/set iron -1\n\n/undo\n")
    assert "Sheet" not in screen.partition("Taken back: /set iron -1")[2] != ""
    assert "iron 2" not in oracle.text()


def test_words_are_kept_apart_and_whole_around_a_commands_own_question(oracle):
    terminal = Terminal("play", "free", "--dice", "physical").sees("Where does it begin?")
    terminal.send("/roll d6\r").sees("type the face").send("4\r").sees("D6=4")
    terminal.send("It bites\r/reroll\r").sees("Faces, then Enter").send("1\r").sees("D6=1")
    terminal.send("No, it glances off.\r\r/person Anna - a smith\r").sees("Anna: a smith")
    terminal.send("/person Ann\r").sees("Which do you mean").send("They have never met.\x03").ends()
    oracle("resume", typed="\n")
    assert oracle.passages() == ["It bites\nNo, it glances off.", "They have never met."]


@pytest.mark.parametrize(
    "asked",
    [
        "Treasure: is it still there?",
        "Sven: is he lying?",
        "Lily: is she home?",
        "Chancellor: does she know?",
        "Seven are coming?",
        "events are moving?",
        "Is it there? Measure twice",
    ],
)
def test_a_word_that_only_looks_like_odds_is_part_of_the_question(oracle, asked):
    answer = oracle.json("ask", asked)
    assert (answer["question"], answer["odds"]) == (asked, "even")


def test_a_story_has_one_title_everywhere_and_undo_gives_back_the_last(oracle, tmp_path):
    said(oracle, "/title First\nWords.\n\n/title The Iron: Debt\n")
    assert oracle.text().startswith("---\ntitle: 'The Iron: Debt'\n") and "\n# The Iron: Debt\n" in oracle.text()
    assert oracle("show").stdout.startswith("The Iron: Debt\n")
    oracle("export", "-o", "one/")
    assert "title: 'The Iron: Debt'\n" in next((tmp_path / "one").iterdir()).read_text()
    oracle("resume", typed="/undo\n")
    assert "Iron" not in oracle.text() and "\n# First\n" in oracle.text()
