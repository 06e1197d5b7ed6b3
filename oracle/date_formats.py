"""The ways in which a date is written out."""

from datetime import date, datetime

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def long_date(day: date) -> str:
    """Friday 25 December 2026"""
    return f"{weekday(day)} {short_date(day)}"


def weekday(day: date) -> str:
    return _WEEKDAYS[day.weekday()]


def short_date(day: date) -> str:
    """25 December 2026"""
    return f"{day.day} {month_and_year(day)}"


def brief_date(day: date) -> str:
    """Fri 25 Dec"""
    return f"{weekday(day)[:3]} {day.day} {month_name(day)[:3]}"


def day_and_month(day: date) -> str:
    """25 December"""
    return f"{day.day} {month_name(day)}"


def month_and_year(day: date) -> str:
    """December 2026"""
    return f"{month_name(day)} {day.year}"


def month_name(day: date) -> str:
    return _MONTHS[day.month - 1]


def date_and_time(moment: datetime) -> str:
    """2026-12-25 21:04"""
    return f"{moment:%Y-%m-%d %H:%M}"


def sitting_date(moment: datetime, with_offset: bool) -> str:
    """Friday 25 December 2026, 21:04 (UTC+01:00), which is how a journal heads a sitting."""
    words = f"{long_date(moment.date())}, {moment:%H:%M}"
    return f"{words} (UTC{moment.isoformat()[19:]})" if with_offset else words


def read_sitting_date(heading: str, usual: datetime) -> datetime:
    """The reverse of `sitting_date`. A heading with no offset has that of `usual`. Raises ValueError."""
    words, _, offset = heading.removesuffix(")").partition(" (UTC")
    offset = offset or f"{usual:%z}"
    return datetime.strptime(f"{words} {offset}", "%A %d %B %Y, %H:%M %z")


def read_short_date(text: str) -> date:
    """The reverse of `short_date`. Raises ValueError."""
    return datetime.strptime(text, "%d %B %Y").date()
