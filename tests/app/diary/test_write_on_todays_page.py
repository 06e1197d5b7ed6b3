"""The day's page on real days: blank pages, plain prompts, routines and consent."""

import re
from collections import Counter
from datetime import date, timedelta

import pytest
from driving import Terminal

from oracle.daily import packs
from oracle.daily.schedule import ONLY_WHEN_ASKED, PLAIN, PromptSchedule
from oracle.journal.library import Library
from oracle.storage.folder import FolderStore

GRAVE = "Mum died this morning and I was not there."
DAYS = [date(2027, 1, 1) + timedelta(n) for n in range(200)]


def asked(oracle):
    return re.findall(r"(?m)^> \*\*\d\d:\d\d\*\* ?(.*)", oracle.journals()[-1].read_text())


def offers(folder, days, **how):
    schedule = PromptSchedule(Library(folder, print), list, (), "1", **how)
    return [schedule.offer(day) for day in days]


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


def test_there_are_enough_prompts_of_each_kind_and_shape():
    prompts = packs.built_in()
    assert len({prompt.text for prompt in prompts}) == len({prompt.id for prompt in prompts}) == len(prompts) >= 600
    assert sum(prompt.pack in PLAIN for prompt in prompts) >= 220
    lengths = Counter(len(re.findall(r"[.?!…][”\"]?(?: |$)", prompt.text)) for prompt in prompts)
    assert lengths[2] < 0.65 * len(prompts)


@pytest.mark.parametrize(("voice", "least", "most"), [("mixed", 0.4, 0.6), ("plain", 1, 1), ("playful", 0, 0)])
def test_the_voice_tilts_the_days_and_some_themes_wait_to_be_asked(tmp_path, voice, least, most):
    themes = [offer.pack for offer in offers(tmp_path, DAYS, voice=voice)]
    assert least <= sum(theme in PLAIN for theme in themes) / len(themes) <= most
    assert not set(themes) & set(ONLY_WHEN_ASKED)


def test_for_four_weeks_after_a_hard_day_nothing_playful_or_old_comes_unasked(oracle):
    oracle("write", "An old entry that is long enough.", now="2026-06-01T20:00")
    oracle("daily", "--theme", "hard-day", typed="/another\nWords.\n", now="2027-01-01T20:00")
    assert asked(oracle)[0] in [prompt.text for prompt in packs.built_in() if prompt.pack == "hard-day"]
    assert {offer.pack for offer in offers(oracle.library, DAYS[1:29])} == {"today"}
    assert not {offer.pack for offer in offers(oracle.library, DAYS[29:50])} <= set(PLAIN)


def test_the_days_around_a_loss_are_never_offered_back(oracle):
    for day in range(1, 6):
        oracle("write", f"{GRAVE} {day}", now=f"2026-06-0{day}T20:00")
    said = oracle("play", "a-loss", typed="My mum\n", now="2026-06-07T20:00").stdout
    assert not re.search("game|Content warnings", said + oracle.journals()[-1].read_text().replace("\ngame:", ""))
    assert not re.search("Look over|Today:", oracle(now="2026-06-07T21:00").stdout)
    assert look_back_day(oracle) is None


def test_the_evening_gives_back_the_morning_but_nothing_private(oracle):
    oracle("daily", "--routine", "morning", typed="The scan.\n/private\nRing the ward.\n\n\n", now="2026-12-25T07:00")
    said = oracle("daily", "--routine", "Evening", typed="A long day.\n\nI rang twice.\n\n/quit\n").stdout
    assert "“Ring the ward.”" in said
    assert "scan" not in said
    assert asked(oracle)[2:] == ["What happened today?", "Where does that stand tonight?"]
    oracle("daily", "--routine", "evening", typed="The nurse.\n\nThe forms.\n\nNever asked for.\n")
    assert oracle.passages()[-2:] == ["The nurse.", "The forms."]
    assert len(oracle.journals()) == 1


def test_a_routine_of_ones_own_keeps_its_draft_and_its_place(oracle):
    oracle.own_file("routines/Sunday night.md", "# Sunday night\r\n\r\n1. What is packed?\r\n2. What is not?\r\n")
    oracle("daily", "--routine", "sunday-night", typed="Lunch.\n\nThe gym\n/quit\n")
    oracle(typed="Finish your draft\nkit.\n\n")
    assert (asked(oracle), oracle.passages()) == (["What is packed?", "What is not?"], ["Lunch.", "The gym\nkit."])
    assert "Did you mean evening?" in oracle("daily", "--routine", "evning", fails=True).stderr


@pytest.mark.parametrize(
    ("typed", "is_shown"), [("\nWords.\n", False), ("Words, and no choice.\n", False), ("yes\nWords.\n", True)]
)
def test_a_look_back_shows_only_its_date_until_the_player_says_yes(oracle, typed, is_shown):
    oracle("write", GRAVE, now="2026-06-01T20:00")
    day = look_back_day(oracle)
    assert "1 June 2026" in (home := oracle(now=day).stdout)
    said = oracle("daily", typed=typed, now=day).stdout
    assert "Mum" not in home + said.partition("choose> ")[0]
    assert ("Mum" in said) == ("Mum" in oracle.journals()[-1].read_text()) == is_shown
    assert oracle.passages()[-1].startswith("Words")


@pytest.mark.parametrize(
    "typed", [f"{GRAVE} #Private\n", f"{GRAVE}\n/private\n", f"/private\n{GRAVE}\n", f"{GRAVE}\n\n/private\n"]
)
def test_a_private_entry_is_kept_and_never_quoted(oracle, typed):
    oracle("daily", typed=typed)
    assert oracle.text().count(GRAVE) == 1
    assert len(oracle.json("list", "--tag", "private")) == 1
    assert "nothing to lay out" in oracle("review", "week", fails=True).stderr
    assert "Mum" not in oracle("play", "world", typed="2\n" + "\n" * 60).stdout
    assert look_back_day(oracle) is None


def test_private_covers_one_passage_and_a_game_does_not_give_it_back(oracle):
    ruleset = oracle.own_file(
        "echo.toml", 'title = "E"\nsteps = [{id="a", write="A?"}, {id="b", write="B?"}, {say="Said: {a}|{b}"}]'
    )
    assert "Said: |Open." in oracle("play", ruleset, typed="/private\nShut.\n\nOpen.\n\n").stdout
    assert "Said: |" in oracle("play", ruleset, typed="Shut.\n\n/private\nToo.\n\n").stdout.splitlines()


def test_look_backs_can_be_turned_off(oracle):
    oracle("write", GRAVE, now="2026-06-01T20:00")
    day = look_back_day(oracle)
    oracle("config", "look_backs", "off")
    assert "look back" not in oracle("daily", now=day).stdout
    assert look_back_day(oracle) is None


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
