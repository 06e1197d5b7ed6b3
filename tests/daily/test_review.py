"""Reviews of a week, a month and a year."""

import re
from datetime import date, timedelta

import pytest

from oracle.daily.review_spans import span_for
from oracle.text import closing_words


def live(oracle, first, count):
    for day in (date.fromisoformat(first) + timedelta(n) for n in range(count)):
        oracle("write", f"It was day {day:%j}.", now=f"{day}T20:00")


def laid_out(said):
    return re.findall(r"(?m)^\d+\) \w+ \d+ \w+: (.*)", said.partition("choose> ")[0])


def test_a_week_lays_out_its_lines_keeps_only_those_chosen_and_the_next_asks_what_came_of_it(oracle):
    live(oracle, "2027-02-27", 16)
    said = oracle("review", "week", typed="2\n6\nI am tired.\n\nRing Ana.\n\n", now="2027-03-07T21:00").stdout
    assert laid_out(said) == [f"It was day {number:03}." for number in range(60, 67)]
    (review,) = oracle.json("list", "--game", "review")
    assert (review["title"], review["status"]) == ("The week to 7 March 2027", "finished")
    assert re.findall(r"was day (\d+)", oracle("show", review["id"]).stdout) == ["061", "066"]
    said = oracle("review", "week", typed="\nBetter.\n\nI rang.\n\n\n", now="2027-03-14T21:00").stdout
    assert "“Ring Ana.”" in said
    assert (
        "What has become of that?\n\nI rang." in oracle.journals()[-2].read_text() + oracle.journals()[-1].read_text()
    )


def test_a_month_draws_on_its_weeks_reviews_and_a_year_on_its_months(oracle):
    live(oracle, "2027-03-01", 9)
    oracle("review", "week", typed="2\n3\nI am tired.\n\n\n", now="2027-03-07T21:00")
    page = oracle.library / "2027" / "2027-03-04-daily.md"
    page.write_text(page.read_text().replace("063.", "063. #private"))
    said = oracle("review", "month", typed="1\n\nA heavy month.\n\n\n", now="2027-04-02T21:00").stdout
    assert laid_out(said) == ["It was day 061.", "I am tired.", "It was day 067.", "It was day 068."]
    live(oracle, "2027-05-01", 1)
    said = oracle("review", "year", now="2028-01-03T21:00").stdout
    assert laid_out(said) == ["It was day 061.", "A heavy month.", "It was day 121."]


def test_a_long_time_is_spread_over_twelve_lines_and_a_review_can_be_taken_up_again(oracle):
    live(oracle, "2026-11-01", 30)
    lines = laid_out(oracle("review", "month", "--date", "November", typed="1\n\nHalf a\n/quit\n").stdout)
    assert (len(lines), lines[0], lines[-1]) == (12, "It was day 305.", "It was day 334.")
    oracle("review", "month", "--date", "November", typed="thought.\n\n\n")
    assert oracle.passages("--game", "review") == ["Half a\nthought."]


def test_home_offers_each_review_on_one_day_only(oracle):
    offered = {}
    for day in (date(2027, 3, 1) + timedelta(n) for n in range(36)):
        if found := re.search(r"\d\) Look over (.*)", oracle(now=f"{day}T19:00").stdout):
            offered[f"{day:%d %b}"] = found[1]
        live(oracle, day.isoformat(), 1)
    weeks = dict.fromkeys(["08 Mar", "15 Mar", "22 Mar", "29 Mar", "05 Apr"], "last week")
    assert offered == weeks | {"01 Apr": "March"}
    live(oracle, "2027-04-06", 5)
    oracle(typed="Look over\n\n\n\n", now="2027-04-14T20:00")
    assert "Look over" not in oracle(now="2027-04-14T21:00").stdout
    assert [review["title"] for review in oracle.json("list", "--game", "review")] == ["The week to 11 April 2027"]


@pytest.mark.parametrize(
    ("period", "today", "first", "last"),
    [
        ("week", "2027-03-08", "2027-03-01", "2027-03-08"),
        ("month", "2027-03-07", "2027-02-01", "2027-02-28"),
        ("month", "2027-03-08", "2027-03-01", "2027-03-08"),
        ("year", "2027-01-31", "2026-01-01", "2026-12-31"),
        ("year", "2026-12-25", "2026-01-01", "2026-12-25"),
    ],
)
def test_which_days_a_review_covers(period, today, first, last):
    span = span_for(period, date.fromisoformat(today))
    assert (span.first.isoformat(), span.last.isoformat()) == (first, last)


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("Short. Whole.", "Short. Whole."),
        (
            "We went on and on. " * 5 + "Then Dr. Rao said that it was benign.",
            "… Then Dr. Rao said that it was benign.",
        ),
        (
            "We went on. " * 5 + "She asked whether I would stay for the night. I said no.",
            "… She asked whether I would stay for the night. I said no.",
        ),
        ("word " * 30 + "end", "… " + "word " * 9 + "end"),
    ],
)
def test_a_quotation_is_whole_sentences_from_the_end_with_its_cut_marked(text, quoted):
    assert closing_words(text, 50) == quoted


def test_a_crowded_day_does_not_fill_the_review(oracle):
    for number in range(8):
        oracle("write", f"A long and busy Monday, part {number}.", now="2027-03-01T08:00")
    for day in range(2, 8):
        oracle("write", "Little.", now=f"2027-03-0{day}T20:00")
    shown = oracle("review", "week", now="2027-03-07T22:00").stdout
    assert (shown.count("Mon 1 Mar:"), shown.count("Little.")) == (2, 6)


def test_a_review_quotes_only_prose(oracle):
    oracle(
        "write", "## Log\n\nWe **swam** at [[Places/Lido|the lido]].\n\n- [ ] Milk\n\nmood:: 3\n\n```\ncode\n```\n#swim"
    )
    oracle("write", "- [x] Only a task")
    assert re.findall(r"\d\) Fri 25 Dec: (.*)", oracle("review", "week").stdout) == ["We swam at the lido."]
