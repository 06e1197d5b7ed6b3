"""Dates and times as people type them."""

from datetime import date, datetime

import pytest
from scripted import EVENING

from oracle import clock
from oracle.errors import OracleError
from oracle.journal.typed_dates import read_date


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("2026-3-4", "2026-03-04"),
        ("Yesterday", "2026-12-24"),
        ("3 March", "2026-03-03"),
        ("March 3rd, 2025", "2025-03-03"),
        ("25 December", "2026-12-25"),
        ("31 December", "2025-12-31"),
        ("last Monday", "2026-12-21"),
        ("13/04/2026", "2026-04-13"),
        ("04/13/26", "2026-04-13"),
        ("2025", "2025-01-01"),
    ],
)
def test_dates_in_words(typed, day):
    assert read_date(typed, EVENING.date()).isoformat() == day


def test_until_a_month_means_its_last_day():
    assert read_date("February 2026", EVENING.date(), last=True) == date(2026, 2, 28)


@pytest.mark.parametrize(
    ("typed", "reason"), [("03/04/2026", "3 April or 4 March"), ("2026-02-30", "not a day"), ("soonish", "not a date")]
)
def test_dates_that_cannot_be_known(typed, reason):
    with pytest.raises(OracleError, match=reason):
        read_date(typed, EVENING.date())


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
