from datetime import date, timedelta

import pytest

from oracle.chance.cards import deck
from oracle.daily import packs
from oracle.daily.schedule import ONLY_WHEN_ASKED, PromptSchedule
from oracle.journal.library import Library

NEW_YEAR = date(2027, 1, 1)


def prompt_in(said):
    return said.partition("\nwrite> ")[0].splitlines()[-1]


def test_a_year_of_daily_use(oracle):
    asked, looks_back = [], 0
    schedule = PromptSchedule(Library(oracle.library, print), list, (), "1")
    for days in range(366):
        day = NEW_YEAR + timedelta(days)
        agreed = "yes\n" if schedule.offer(day).is_look_back else ""
        said = oracle("daily", typed=f"{agreed}On day {days} I saw a heron.\n", now=f"{day}T21:00").stdout
        if "A look back" in said:
            looks_back += 1
            assert int(said.split("“On day ")[1].split()[0]) <= days - 14
        else:
            asked.append(prompt_in(said))
    assert len(asked) == len(set(asked))
    assert 30 <= looks_back <= 75
    assert "365 days written in 2027" in oracle("calendar", 2027).stdout


def test_nothing_repeats_until_all_are_used_even_when_prompts_are_added(tmp_path):
    ours = [prompt for prompt in packs.built_in() if prompt.pack not in ONLY_WHEN_ASKED]
    added, offered = [packs.DailyPrompt(f"new/{n}", "new", f"New {n}?") for n in range(5)], []
    schedule = PromptSchedule(Library(tmp_path, print), list, (), None)
    for days in range(len(ours) + len(added) + 1):
        if days == 100:
            schedule = PromptSchedule(Library(tmp_path, print), lambda: added, (), None)
        offered.append(schedule.offer(NEW_YEAR + timedelta(days)).id)
    assert sorted(offered[:-1]) == sorted(prompt.id for prompt in ours + added)
    assert offered[-1] == offered[0]


def test_lines_keep_heavy_prompts_away(tmp_path):
    schedule = PromptSchedule(Library(tmp_path, print), list, ("loss", "regret"), None)
    assert any("loss" in prompt.themes for prompt in packs.built_in() if prompt.pack == "thresholds")
    assert not any({"loss", "regret"} & set(schedule.another(NEW_YEAR, "thresholds").themes) for _ in range(40))


def test_few_prompts_open_with_think_of_a():
    assert sum(prompt.text.startswith("Think of a") for prompt in packs.built_in()) <= 15


def test_the_prompt_stays_all_day_until_another_is_asked_for(oracle):
    first = prompt_in(oracle("daily").stdout)
    assert first in oracle(now="2026-12-25T23:59+01:00").stdout
    oracle("daily", typed="/another\n")
    assert prompt_in(oracle("daily").stdout) == prompt_in(oracle("daily").stdout) != first
    assert not oracle.journals()


def test_the_page_has_rules_too(oracle):
    assert "one page and one prompt" in oracle("rules", "daily").stdout


def test_the_card_of_the_day(oracle):
    oracle("daily", "--card", "--seed", 1, typed="An answer.\n")
    (card,) = [card for card in deck("tarot") if f"**{card.name}:** *{card.upright}*" in oracle.text()]
    assert f"{card.question}\n\nAn answer." in oracle.text()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("boats.txt", "My boats\r\n\r\nWhich oar?\r\nWhich sail?\r\n"),
        ("boats.md", "---\na: b\n---\n# Boats\n\nSome prompts.\n\n- Which oar?\n- [ ] Which\n  sail?\n"),
        ("Boats.toml", 'prompts = ["Which oar?", { text = "Which sail?" }]'),
    ],
)
def test_a_pack_of_ones_own(oracle, name, text):
    oracle.own_file(f"prompts/{name}", text)
    assert {prompt_in(oracle("daily", "--theme", "boats").stdout) for _ in range(3)} == {"Which oar?", "Which sail?"}


def test_an_earlier_day_and_the_small_hours(oracle):
    oracle("daily", "--date", "3 March", typed="Late.\n")
    oracle("config", "day_starts_at", "4am")
    oracle("write", "Still up.", now="2026-12-26T01:30+01:00")
    assert [path.name for path in oracle.journals()] == ["2026-03-03-daily.md", "2026-12-25-daily.md"]
    assert "has not come yet" in oracle("daily", "--date", "2027-01-01", fails=True).stderr


def test_a_look_back_can_be_declined(oracle):
    oracle("write", "The first frost took all the basil.", now="2025-01-01T20:00")
    days = (f"{NEW_YEAR + timedelta(n)}T21:00" for n in range(200))
    day = next(day for day in days if "A look back" in oracle("daily", now=day).stdout)
    oracle("daily", typed="\nSomething else.\n", now=day)
    assert "basil" not in oracle.journals()[-1].read_text()
    assert oracle.passages()[-1] == "Something else."


def test_plain_lines_that_start_like_markup_are_still_prompts(oracle):
    path = oracle.own_file("prompts/mine.txt", "Who?\n1999. What then?\n#1 thing you love?\n- Why?\n")
    assert [prompt.text for prompt in packs.read(path)] == ["Who?", "1999. What then?", "#1 thing you love?", "Why?"]


def test_a_month_is_not_a_day(oracle):
    assert "more than one day" in oracle("write", "x", "--date", "March", fails=True).stderr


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
