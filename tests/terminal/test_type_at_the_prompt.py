"""The real prompt, in a pseudo-terminal."""

import re
import signal

import pytest
from driving import AWKWARD, Terminal, eventually

KEYS = "Enter twice ends"


def saves(oracle):
    return "".join(path.read_text() for path in oracle.library.glob(".oracle/saves/*.toml"))


def test_a_paste_is_never_split_or_obeyed(oracle):
    pasted = f"{AWKWARD}\n\n\nA second paragraph.\n/quit"
    terminal = Terminal("daily").sees(KEYS).paste(pasted.replace("\n", "\r") + "\x1b[31m").send("\r\r")
    assert terminal.sees("That is saved").sees("0 words").send("\x04").ends() == 0
    assert oracle.passages() == [pasted]


@pytest.mark.parametrize("stop", ["\x03", "\x04", signal.SIGHUP, signal.SIGKILL])
def test_resume_gives_the_same_question_dice_and_draft(oracle, stop):
    oracle("play", "kingdoms", typed="Pell\nA portrait.\n\nA reason.\n\n\n\n1\n")
    terminal = Terminal("resume").sees(KEYS).send("Half a thought").sees("3 words")
    before = re.search("●.*Half a thought", terminal.screen, re.S)[0]
    if stop == signal.SIGKILL:
        eventually(lambda: "Half a thought" in saves(oracle))
    terminal.send(stop) if isinstance(stop, str) else terminal.child.kill(stop)
    terminal.child.wait()
    again = Terminal("resume").sees("3 words")
    assert before in again.screen
    assert b"Where you left off" in again.raw
    again.send(", finished.\r\r").sees("Number, then Enter").send("\x03").ends()
    assert oracle.passages()[-1] == "Half a thought, finished."


def test_a_draft_on_the_days_page_survives_a_kill(oracle):
    terminal = Terminal("daily").sees(KEYS).send("Not yet said")
    eventually(lambda: "Not yet said" in saves(oracle))
    terminal.child.kill(signal.SIGKILL)
    terminal.child.wait()
    Terminal("resume").sees("│ Not yet said").send("\x04").ends()
    assert oracle.passages() == ["Not yet said"]


def test_words_wrap_whole_at_50_columns_and_arrows_move_by_row(oracle):
    words = "The extraordinarily patient heron stood absolutely motionless underneath the crumbling aqueduct"
    terminal = Terminal("daily", columns=50).sees(KEYS).send(words).sees("11 words")
    rows = [row[2:] for row in terminal.screen.splitlines() if row.startswith("│ ")]
    assert (len(rows), " ".join(rows)) == (3, words)
    terminal.send("\x1b[A\x1b[Aone ").sees("12 words").send("\x04").ends()
    assert oracle.passages()[0].index("one ") < len(rows[0])


def test_tab_completes_and_a_mistyped_command_is_kept_to_correct(oracle):
    terminal = Terminal("play", "free").sees(KEYS).send("/rol d6\r").sees("Did you mean /roll?")
    terminal.send("\x15/table compl").sees("/table compl").send("\t").sees("/table complications").send("\r").sees("→")
    terminal.sees("0 words").send("One.\x1b\rTwo.\r/done\r").ends()
    assert "tbl: complications" in oracle.text()
    assert oracle.passages() == ["One.\n\nTwo."]


def test_the_call_leaves_no_trace_on_the_screen(oracle):
    terminal = Terminal("play", "fool").sees("Number, then").send("\r").sees("Call it").sees("Number, then")
    terminal.send("tails\r").sees(KEYS).send("\x1b[A\x03").ends()
    assert b"tails" not in terminal.raw
    assert terminal.screen.count("Tails") == terminal.screen.count("Heads") == 1


def test_no_color_is_honoured():
    def colours(**env):
        terminal = Terminal(env=env).sees("Number, then")
        terminal.send("\x03").child.wait()
        return re.findall(rb"\x1b\[(?:\d+;)*3[0-8](?:;\d+)*m", terminal.raw)

    assert colours()
    assert not colours(NO_COLOR="1")


def test_a_story_cannot_be_played_twice_but_a_page_takes_two_writers(oracle):
    playing = Terminal("play", "free").sees(KEYS)
    assert "being played in another terminal" in oracle("resume", fails=True).stderr
    first, second = Terminal("daily").sees(KEYS), Terminal("daily").sees(KEYS)
    for terminal, words in ((first, "One"), (second, "Two"), (playing, "Three")):
        terminal.send(f"{words}\x04").ends()
    assert sorted(oracle.passages()) == ["One", "Three", "Two"]


def test_a_command_never_joins_on_to_a_draft(oracle):
    terminal = Terminal("play", "sun").sees(KEYS).send("Half\r/status\r").sees("Journal ").sees("1 word")
    terminal.send("more\x03").sees("Saved").child.wait()
    Terminal("resume").sees("2 words").send("/done\r").ends()
    assert oracle.passages() == ["Half\nmore"]


def test_a_mistyped_private_is_replaced_by_typing_it_again(oracle):
    terminal = Terminal("daily").sees(KEYS).send("/privte\r").sees("Did you mean /private?").send("/private\r")
    terminal.sees("What you type here is private").send("A secret.\r\r").sees("That is saved").send("\x04").ends()
    assert oracle.passages("--include-private") == ["A secret.\n\n#private"]
