"""Which old entries are offered back, and which prompts come unasked."""

import re
from collections import Counter
from datetime import date, timedelta

import pytest

from oracle.daily import packs
from oracle.daily.schedule import ONLY_WHEN_ASKED, PLAIN, PromptSchedule
from oracle.journal.library import Library

GRAVE = "Mum died this morning and I was not there."
DAYS = [date(2027, 1, 1) + timedelta(n) for n in range(200)]


def asked(oracle):
    return re.findall(r"(?m)^> \*\*\d\d:\d\d\*\* ?(.*)", oracle.journals()[-1].read_text())


def offers(folder, days, **how):
    schedule = PromptSchedule(Library(folder, print), list, (), "1", **how)
    return [schedule.offer(day) for day in days]


def look_back_day(oracle):
    return next((f"{day}T21:00" for day in DAYS[:60] if "A look back" in oracle(now=f"{day}T21:00").stdout), None)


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


def test_look_backs_can_be_turned_off(oracle):
    oracle("write", GRAVE, now="2026-06-01T20:00")
    day = look_back_day(oracle)
    oracle("config", "look_backs", "off")
    assert "look back" not in oracle("daily", now=day).stdout
    assert look_back_day(oracle) is None
