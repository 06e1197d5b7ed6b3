"""Arguments, input and settings that must be taken as they were meant, on any system."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from driving import COMMAND

from oracle.stories import external_editor


@pytest.mark.parametrize("words", ["£5", "é", "±0 −1", "“Hi”", "Â£5 was the typo", "한국어", "😀"])
def test_utf_8_is_never_misread(oracle, words):
    oracle("write", typed=words.encode())
    assert oracle.passages() == [words]


@pytest.mark.parametrize("data", [b"\xff\xfea\x00b", b"\x89PNG\x00\x00"])
def test_bytes_that_are_no_text_are_refused(oracle, data):
    assert "Save it as UTF-8" in oracle("write", typed=data, fails=True).stderr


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


def test_config_keeps_comments_and_the_players_own_spelling(oracle):
    path = oracle.own_file("config.toml", '# Mine\nDice = "virtual"  # for the train\n\n# Not now\nlines = ["death"]\n')
    oracle("config", "dice", "physical")
    oracle("config", "day_starts_at", "4")
    oracle("config", "lines", "--unset")
    assert path.read_text() == '# Mine\nDice = "physical"  # for the train\n\n# Not now\nday_starts_at = "04:00"\n'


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


@pytest.mark.parametrize("option", ["--dat", "--privat", "-p", "—private"])
def test_write_refuses_an_unknown_option(oracle, option):
    assert "nothing was written" in oracle("write", option, "Rain.", fails=True).stderr
    assert not oracle.journals()


def test_write_takes_other_dashes_and_anything_after_two(oracle):
    oracle("write", "-5 degrees", "- had a fall")
    oracle("write", "--", "--dat", "-h")
    assert oracle("write", "-h").stdout.startswith("Usage:")
    assert oracle.passages() == ["-5 degrees - had a fall", "--dat -h"]
