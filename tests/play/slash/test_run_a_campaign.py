"""People, threads and clocks in a story that runs for weeks."""

import re

import pytest
from driving import ENTER_ALONE, Terminal

SHEET = "/set iron 3, momentum 2 (-6..10)\n"


def said(oracle, typed, *words, **how):
    return oracle("play", "free", *words, typed=typed, **how).stdout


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


def test_a_thread_keeps_its_capitals(oracle):
    oracle("play", "free", typed="/thread ask Marl in York\n/thread The boat: ask Marl in York\n")
    assert "[Thread:ask Marl in York|Open]" in oracle.text()
    assert "[Thread:The boat|Ask Marl in York]" in oracle.text()


def test_a_roll_that_waits_for_real_dice_outlasts_a_kill(oracle):
    terminal = (
        Terminal("--plain", "play", "free", "--dice", "physical").sees("write>").send("/roll 2d6\r").sees("dice>")
    )
    terminal.child.kill(9)
    terminal.child.wait()
    oracle("resume", typed="3 4\n")
    assert "2d6" in oracle.text()


def test_a_long_run_of_rolls_does_not_swell_the_save_and_can_be_undone(oracle):
    sizes = []
    for words in (["play", "free"], ["resume"], ["resume"]):
        oracle(*words, typed="/roll 2d6\n" * 44)
        sizes.append(next(oracle.library.glob(".oracle/saves/*")).stat().st_size)
    assert sizes[2] < sizes[0] * 1.5
    oracle("resume", typed="/undo\n" * 9)
    assert oracle.text().count("d: 2d6") == 44 * 3 - 8
