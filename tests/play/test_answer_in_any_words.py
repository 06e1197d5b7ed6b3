"""Ordinary input that must reach the journal as it was meant."""

import os
import re
import subprocess
from datetime import datetime
from pathlib import Path

import pytest
from driving import COMMAND, Terminal, eventually
from markdown_it import MarkdownIt

from oracle import clock
from oracle.daily import packs
from oracle.stories import external_editor
from oracle.text import count_words

KEYS = "Enter twice ends"


@pytest.mark.parametrize("words", ["£5", "é", "±0 −1", "“Hi”", "Â£5 was the typo", "한국어", "😀"])
def test_utf_8_is_never_misread(oracle, words):
    oracle("write", typed=words.encode())
    assert oracle.passages() == [words]


@pytest.mark.parametrize("data", [b"\xff\xfea\x00b", b"\x89PNG\x00\x00"])
def test_bytes_that_are_no_text_are_refused(oracle, data):
    assert "Save it as UTF-8" in oracle("write", typed=data, fails=True).stderr


def test_no_control_key_swallows_what_is_typed_next(oracle):
    # Ctrl-C and Ctrl-D stop the sitting, and Ctrl-J and Ctrl-M are Enter.
    keys = [chr(ord(letter) - 64) for letter in "@ABEFGHIKLNOPQRSTUVWXYZ\\]^_"]
    terminal = Terminal("play", "free").sees(KEYS)
    for number, key in enumerate(keys):
        terminal.send(f"Begun {key}each word {number}\x05\r\r")
        eventually(lambda: f"each word {number}" in oracle.text(), lambda: repr(key))  # noqa: B023
        terminal.sees("0 words")
    terminal.send("\x03").ends()


@pytest.mark.parametrize("mode", [[], ["--plain"]])
def test_shift_enter_is_a_new_line_and_unknown_keys_are_not_prose(oracle, mode):
    terminal = Terminal(*mode, "play", "free").sees("write>" if mode else KEYS)
    terminal.send("One\x1b[13;2uTwo\x1b[27;2;13~Th\x1b[57399;5ur\x1b[I\x1b[1;9Pee \x1bclear \x1bdays\r\r")
    terminal.sees("And then?").send("/quit\r").ends()
    assert oracle.passages() == ["One\nTwo\nThree clear days"]


def test_plain_mode_at_a_terminal_takes_a_paragraph_of_any_length_and_rubs_out(oracle):
    terminal = Terminal("--plain", "play", "free").sees("write>")
    for _ in range(12):
        terminal.send("wörd " * 100).sees("wörd")
    terminal.send("wrong\x17enx\x7fd\x00\x13\r\rNever\x15Half a thought").sees("Half a thought").send("\x03").ends()
    oracle("resume", typed="\n")
    assert oracle.passages() == ["wörd " * 1200 + "end", "Half a thought"]
    assert b"\x1b" not in terminal.raw


@pytest.mark.parametrize(
    ("typed", "page", "time"),
    [
        ("yesterday 9am", "2026-12-24", "09:00"),
        ("yesterday at 12:05 a.m.", "2026-12-24", "00:05"),
        ("3 March, 9.30pm", "2026-03-03", "21:30"),
        ("2026-03-04T07:40:11+01:00", "2026-03-04", "07:40"),
        ("noon", "2026-12-25", "12:00"),
        ("22 hours ago", "2026-12-24", "23:04"),
        ("yesterday", "2026-12-24", "21:04"),
    ],
)
def test_a_time_in_the_date_is_kept(oracle, typed, page, time):
    oracle("write", "Then.", "--date", typed)
    assert oracle.journals()[0].name == f"{page}-daily.md"
    assert f"> **{time}**" in oracle.text()


def test_a_time_that_cannot_be_used_is_never_dropped_in_silence(oracle):
    assert "not on the clock" in oracle("write", "x", "--date", "yesterday 25:00", fails=True).stderr
    assert "Only the day" in oracle("daily", "--date", "yesterday 9am").stderr


@pytest.mark.parametrize(
    ("name", "text", "count"),
    [
        ("mine.txt", "Describe your kitchen\nWho called?\nWhat broke?\n", 3),
        ("mine.txt", "Describe your kitchen\n\nWho called?\n\nWhat broke?\n", 3),
        ("mine.txt", "- Describe your kitchen\n- Who called?\n", 2),
        ("mine.txt", "# Mine\nDescribe your kitchen\nWho called?\n", 2),
        ("mine.md", "Who called?\n\n- What broke?\n- What held?\n", 3),
        ("mine.md", "Some to try.\n\n-\xa0Who called?\n-\xa0What broke?\n", 2),
        ("mine.txt", "Evening prompts\nWho called?\nWhat broke?\n", 2),
        ("mine.txt", "For the dark months\n===\nWho called?\n", 1),
        ("mine.txt", "For the dark months\n1. Who called?\n2. What broke?\n", 2),
    ],
)
def test_a_pack_loses_only_a_title(oracle, name, text, count):
    assert len(packs.read(oracle.own_file(name, text))) == count


def test_a_thread_keeps_its_capitals(oracle):
    oracle("play", "free", typed="/thread ask Marl in York\n/thread The boat: ask Marl in York\n")
    assert "[Thread:ask Marl in York|Open]" in oracle.text()
    assert "[Thread:The boat|Ask Marl in York]" in oracle.text()


@pytest.mark.parametrize(
    ("text", "words"),
    [("今日は雨が降っていた。", 7), ("我们今天去公园", 4), ("コーヒー and toast", 3), ("오늘은 비가 왔다", 3)],
)
def test_words_are_counted_without_spaces(text, words):
    assert count_words(text) == words


@pytest.mark.parametrize("term", ["3*4", '"Paid"', '"no dogs"', "very good", "*very* good"])
def test_search_finds_asterisks_and_quotes_and_shows_them_as_typed(oracle, term):
    oracle("write", typed := 'Paid 3*4 pounds. The *very* good sign said "no dogs".')
    assert [match["text"] for match in oracle.json("search", term)[0]["matches"]] == [typed]
    assert oracle.json("search", "34") == []


@pytest.mark.parametrize("kind", ["md", "html", "json"])
def test_a_long_journal_is_exported_whole(oracle, kind):
    oracle("write", "word " * 8000 + "The very end.")
    assert "The very end." in oracle("export", "--format", kind).stdout


@pytest.mark.parametrize("left_open", ["```", "~~~~ py", "<!--"])
def test_what_a_hand_edit_leaves_open_swallows_nothing(oracle, left_open):
    oracle("write", "One.")
    oracle.journals()[0].write_text(f"{oracle.text()}\n{left_open}\nmine")
    oracle("write", "Two.")
    assert MarkdownIt().render(oracle.text()).endswith("<p>Two.</p>\n")


def test_a_title_with_surrogate_escapes(oracle):
    oracle("write", "One.")
    oracle.journals()[0].write_text(oracle.text().replace("title: Friday", 'title: "\\ud83d\\ude00 \\ud800"\nwas: ', 1))
    assert oracle.json("list")[0]["title"] == "😀 �"


def test_a_save_whose_time_has_no_offset_is_damaged_and_no_more(oracle):
    oracle("play", "free")
    oracle("play", "hermit")
    save = next(oracle.library.glob(".oracle/saves/*free.toml"))
    save.write_text(re.sub(r"(played = .*)\+01:00", r"\1", save.read_text()))
    home = oracle()
    assert "A save cannot be opened" in home.stderr
    assert "Continue The Hermit" in home.stdout


@pytest.mark.parametrize(
    ("closed", "code", "said"), [(0, 0, "Journal:"), (1, 1, "output is closed"), (2, 0, "Journal:")]
)
def test_a_closed_standard_stream(closed, code, said):
    run = subprocess.run(
        [*COMMAND, "play", "free"], input="", capture_output=True, text=True, preexec_fn=lambda: os.close(closed)
    )
    assert run.returncode == code
    assert said in run.stdout + run.stderr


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


def test_config_keeps_comments_and_the_players_own_spelling(oracle):
    path = oracle.own_file("config.toml", '# Mine\nDice = "virtual"  # for the train\n\n# Not now\nlines = ["death"]\n')
    oracle("config", "dice", "physical")
    oracle("config", "day_starts_at", "4")
    oracle("config", "lines", "--unset")
    assert path.read_text() == '# Mine\nDice = "physical"  # for the train\n\n# Not now\nday_starts_at = "04:00"\n'


def test_htm_means_html(oracle):
    oracle("write", "One.")
    oracle("export", "-o", "book.HTM")
    assert Path("book.HTM").read_text().startswith("<!doctype html>")


def test_arguments_are_not_expanded_on_windows(oracle, monkeypatch):
    from oracle.cli import main

    asked = {}
    monkeypatch.setattr(main.cli, "main", lambda **how: asked.update(how))
    main.main()
    assert asked["windows_expand_args"] is False


@pytest.mark.parametrize(
    ("editor", "line"),
    [
        (
            '"C:\\Program Files\\Notepad++\\notepad++.exe" -nosession',
            '"C:\\Program Files\\Notepad++\\notepad++.exe" -nosession',
        ),
        ("code --wait", '"C:\\bin\\code.CMD" --wait'),
    ],
)
def test_the_editors_command_line_on_windows(monkeypatch, editor, line):
    monkeypatch.setattr(external_editor.shutil, "which", {"code": "C:\\bin\\code.CMD"}.get)
    assert external_editor._windows_line(editor, Path("salt&vinegar.md")) == f'{line} "salt&vinegar.md"'


def test_a_time_before_1970_where_the_system_knows_no_offset():
    class OnWindows(datetime):
        def astimezone(self):
            if self.year < 1970:
                raise OSError(22, "Invalid argument")
            return super().astimezone()

    moment = clock.with_offset(OnWindows(1968, 2, 29, 7, 40))
    assert (moment.isoformat()[:16], moment.utcoffset()) == (
        "1968-02-29T07:40",
        datetime(2000, 2, 29).astimezone().utcoffset(),
    )


@pytest.mark.parametrize("option", ["--dat", "--privat", "-p", "—private"])
def test_write_refuses_an_unknown_option(oracle, option):
    assert "nothing was written" in oracle("write", option, "Rain.", fails=True).stderr
    assert not oracle.journals()


def test_write_takes_other_dashes_and_anything_after_two(oracle):
    oracle("write", "-5 degrees", "- had a fall")
    oracle("write", "--", "--dat", "-h")
    assert oracle("write", "-h").stdout.startswith("Usage:")
    assert oracle.passages() == ["-5 degrees - had a fall", "--dat -h"]


@pytest.mark.parametrize("command", [("daily",), ("daily", "--routine", "evening"), ("--plain", "daily")])
def test_ctrl_c_on_the_days_page_puts_the_words_on_it(oracle, command):
    terminal = Terminal(*command).sees("write>" if "--plain" in command else "0 words")
    terminal.send("Tonight I wrote this.").sees("wrote this.").send("\x03").ends()
    assert oracle.passages() == ["Tonight I wrote this."]
    assert not oracle.saves()
