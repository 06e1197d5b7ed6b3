"""The day's page: with its prompt or blank, wherever it has been moved."""

import re
from datetime import date, timedelta

import pytest
from driving import Terminal

from oracle.storage.folder import FolderStore

GRAVE = "Mum died this morning and I was not there."
DAYS = [date(2027, 1, 1) + timedelta(n) for n in range(200)]


def asked(oracle):
    return re.findall(r"(?m)^> \*\*\d\d:\d\d\*\* ?(.*)", oracle.journals()[-1].read_text())


def look_back_day(oracle):
    return next((f"{day}T21:00" for day in DAYS[:60] if "A look back" in oracle(now=f"{day}T21:00").stdout), None)


@pytest.mark.parametrize(
    ("words", "typed"),
    [
        (["daily", "--no-prompt"], f"{GRAVE}\n"),
        ([], f"Just write\n{GRAVE}\n"),
        (["daily"], f"/skip\n{GRAVE}\n"),
        (["daily", "--card"], f"{GRAVE}\n/skip\n"),
    ],
)
def test_a_blank_page_files_nothing_under_a_prompt_and_stays_blank_that_day(oracle, words, typed):
    oracle(*words, typed=typed)
    again = oracle("daily", typed="Later.\n").stdout
    assert GRAVE in again.partition("write> ")[0]
    assert (oracle.passages(), asked(oracle)) == ([GRAVE, "Later."], ["", ""])
    assert "> *" not in oracle.text().replace("> **21", "")
    assert "Today:" not in oracle().stdout


def test_with_prompts_off_one_comes_only_when_asked_for(oracle):
    oracle("config", "prompts", "off")
    assert "Today:" not in oracle(typed="\nOne.\n").stdout
    oracle("daily", "--theme", "today", typed="Two.\n")
    assert [bool(question) for question in asked(oracle)] == [False, True]


def test_a_prompt_is_put_once_a_day(oracle):
    oracle("write", "Before.")
    for words in ("Answer.\n", "More.\n"):
        oracle("daily", typed=words)
    assert [bool(question) for question in asked(oracle)] == [False, True, False]


@pytest.mark.parametrize("mode", [[], ["--plain"]])
def test_enter_twice_can_be_a_paragraph_break(oracle, mode):
    oracle("config", "passage_ends", "Ctrl+D")
    terminal = Terminal(*mode, "daily", "--no-prompt").sees("write>" if mode else "Ctrl-D ends")
    terminal.send("One.\r\rTwo.\r\x04").sees("That is saved").sees("write>" if mode else "0 words").send("\x04").ends()
    oracle("daily", typed="A script's\n\npassages.\n")
    assert oracle.passages() == ["One.\n\nTwo.", "A script's", "passages."]


def test_edit_on_an_empty_line_opens_the_page(oracle):
    oracle("write", "The herron.")
    oracle.process("daily", "--no-prompt", typed="/edit\nMore.\n", env={"EDITOR": "sed -i s/herron/heron/"})
    assert oracle.passages() == ["The heron.", "More."]


def test_help_fits_80_by_24(oracle):
    screen = (
        Terminal("daily").sees("0 words").send("/help\r").sees("/commands").sees("keeps your").sees("0 words").screen
    )
    assert screen.index("Commands") < screen.index("/skip") < screen.index("/commands")


def test_private_covers_one_passage_and_a_game_does_not_give_it_back(oracle):
    ruleset = oracle.own_file(
        "echo.toml", 'title = "E"\nsteps = [{id="a", write="A?"}, {id="b", write="B?"}, {say="Said: {a}|{b}"}]'
    )
    assert "Said: |Open." in oracle("play", ruleset, typed="/private\nShut.\n\nOpen.\n\n").stdout
    assert "Said: |" in oracle("play", ruleset, typed="Shut.\n\n/private\nToo.\n\n").stdout.splitlines()


@pytest.mark.parametrize("name", ["Family/The day.md", "archive/2026-06-01-daily.md"])
def test_a_page_is_followed_when_it_is_renamed_or_moved(oracle, name):
    oracle("write", GRAVE, now="2026-06-01T20:00")
    (oracle.library / name).parent.mkdir()
    moved = oracle.journals()[0].rename(oracle.library / name)
    oracle("write", "More.", now="2026-06-01T21:00")
    assert GRAVE in oracle("daily", "--date", "1 June", typed="Still more.\n").stdout
    assert not oracle.journals()
    assert oracle.passages(moved) == [GRAVE, "More.", "Still more."]
    assert "Mum" in oracle("daily", typed="yes\n", now=look_back_day(oracle)).stdout


@pytest.mark.parametrize("words", [[], ["daily"], ["daily", "--routine", "evening"], ["review", "week"]])
def test_the_first_question_reads_only_a_few_pages(oracle, monkeypatch, words):
    for days in range(60):
        oracle("write", "One more day like the others.", "--date", date(2026, 12, 24) - timedelta(days))
    opened, read = set(), FolderStore.read
    monkeypatch.setattr(
        FolderStore, "read", lambda store, path, most=-1: opened.add(str(path)) or read(store, path, most)
    )
    assert "> " in oracle(*words).stdout
    assert sum(path.endswith(".md") for path in opened) <= 9
