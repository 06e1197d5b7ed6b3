"""`oracle book`."""

import os
import re
import shlex
from pathlib import Path

import pytest
from driving import ENTER_ALONE, photo_bytes
from scripted import ScriptedPlayer, enter_alone

from oracle.app.context import Context, Options
from oracle.app.diary.book import make_book


@pytest.fixture
def diary(oracle):
    oracle("write", "Frost on the weir. #walks", now="2026-01-05T09:00")
    oracle("write", "A row with Sam about the boiler.", now="2026-02-05T09:00")
    oracle("write", "What the doctor said. #private #health", now="2026-03-05T09:00")
    oracle("write", "Swifts are back. #walks", now="2026-05-05T09:00")
    return oracle


def made(oracle, *answers):
    said = oracle("book", typed="".join(f"{answer}\n" for answer in answers)).stdout
    return said, Path(re.search("Your book is at (.*)", said)[1])


def first_words(path):
    return re.findall("Frost|A row|What the|Swifts", path.read_text("utf-8"))


def test_enter_all_the_way_makes_a_markdown_book_and_replaces_nothing(diary):
    said, path = made(diary, ENTER_ALONE)
    assert (path.name, first_words(path)) == ("journals-2026.md", ["Frost", "A row", "Swifts"])
    assert "Left out as private: 1 entry." in said and "doctor" not in said
    assert made(diary, ENTER_ALONE)[1].name == "journals-2026-2.md"


@pytest.mark.parametrize(
    ("answers", "kept"),
    [
        (["dates", "nonsense", "February", "April", "", "", ""], ["A row"]),
        (["tag", "walks", "", "", ""], ["Frost", "Swifts"]),
        (["", "row", "Frost", "Frost", "", "Mine", ""], ["Frost", "Swifts"]),
        (["starred", "tag", "Back", "tag", "", "Back", "", "", "", "Back", "Swifts", "", "", ""], ["Frost", "A row"]),
    ],
)
def test_the_command_that_it_gives_makes_the_same_book(diary, answers, kept):
    said, path = made(diary, *answers)
    assert first_words(path) == kept and "health" not in said
    before = path.read_text("utf-8")
    path.unlink()
    diary(*shlex.split(re.search("again: oracle (.*)", said)[1]))
    assert path.read_text("utf-8") == before


def test_an_entry_that_is_left_out_takes_its_look_back_with_it(diary):
    with diary.journals()[-1].open("a") as page:
        page.write(
            "\n> **On 5 February 2026 you wrote:** *“A row with Sam about the boiler.”*\n\n> **09:05** Now?\n\nFine.\n"
        )
    assert "Sam" in made(diary, ENTER_ALONE)[1].read_text("utf-8")
    assert "Sam" not in made(diary, "", "row", ENTER_ALONE)[1].read_text("utf-8")


def test_a_name_a_dedication_and_a_dragged_photo_go_on_the_cover(diary):
    Path("my weir.jpg").write_bytes(photo_bytes())
    extras = ["First", "name", "Ada", "dedication", "For Sam", "photo", "gone.jpg", r"my\ weir.jpg", ""]
    said, path = made(diary, "", "", "Walks", *extras, "web")
    assert re.search("Walks.*Ada.*data:image/jpeg.*For Sam", path.read_text("utf-8"), re.S)
    assert "--cover 'my weir.jpg'" in said


def test_stopping_makes_nothing(diary):
    for typed in ("Not now\n", "\n/quit\n", "\n\n"):
        diary("book", typed=typed)
    assert not list(Path().glob("*.md"))


@pytest.mark.parametrize("given", ["2026-12-25-2104-sun", "journey"])
def test_the_end_of_a_story_skips_the_first_question(diary, given):
    diary("play", "sun", typed="Warm hands.\n\n\n")
    context = Context(Options(os.environ["ORACLE_JOURNALS"]))
    context.player = ScriptedPlayer(enter_alone)
    make_book(context, given)
    (path,) = Path().glob("*.md")
    assert "Warm hands." in path.read_text("utf-8") and first_words(path) == []
    assert len(context.player.asked) == 3


def test_every_menu_fits_a_small_screen_has_a_way_back_and_keeps_a_sealed_entry_shut(oracle):
    oracle("play", "fool", typed="\n\nUnder the cooker.\n\n\n", now="2025-12-01T09:00")
    for day in range(1, 20):
        oracle("write", f"Day{day} {'長い一日 ' * 30}#tag{day}", now=f"2026-01-{day:02}T09:00")
    answers = ["story", "Back", "tag", "More", "Back", "", "More", "Earlier", "Find", "day19", "2", "", "", "First"]
    answers += ["pages", "A4", "", ""]
    context = Context(Options(os.environ["ORACLE_JOURNALS"]))
    context.player = ScriptedPlayer(lambda question: answers.pop(0))
    make_book(context)
    for menu in (question for question in context.player.asked if question.options):
        assert len(menu.options) <= 12 and len(menu.prompt) <= 60
        assert all(len(option) + len(re.findall("[長い一日]", option)) <= 52 for option in menu.options)
        assert {"Back", "Not now", "That is all"} & set(menu.options)
        assert "cooker" not in "".join(menu.options)
    assert re.findall("Day1[89]", Path("journals-2025-2026.md").read_text("utf-8")) == ["Day18"]
