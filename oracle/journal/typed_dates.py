"""Dates as people type them."""

import re
from datetime import date, datetime, time, timedelta
from typing import Any

from oracle.date_formats import day_and_month
from oracle.errors import OracleError

_TIME = (
    r"(?:\bat |\b|(?<=\d)t)(?:(?P<hour>\d\d?)(?:[:.](?P<minute>[0-5]\d))? ?(?P<half>[ap])\.?m\b\.?"
    r"|(?P<of_24>\d\d?):(?P<past>[0-5]\d)(?::\d\d(?:\.\d+)?)?(?:z|[-+]\d\d:?\d\d)?|(?P<noon>noon|midday)|midnight)"
)


def read_date(typed: str, today: date, last: bool = False) -> date:
    """The day that some words name. With no year, it is the latest such day.

    A month or a year alone gives its first day, or with `last` its last.
    """
    text = typed.strip().lower()
    try:
        if match := re.fullmatch(r"(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)|(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text):
            return date(*(int(part) for part in match.groups() if part))
        if match := re.fullmatch(r"(\d\d?)[-/. ](\d\d?)(?:[-/. ](\d{4}|\d\d)|\.)?", text):
            return _numeric(typed, int(match[1]), int(match[2]), match[3], today)
    except ValueError as error:
        raise OracleError(f"{typed} is not a day in the calendar.") from error
    import dateparser

    edge = "last" if last else "first"
    preferences: Any = {
        "RELATIVE_BASE": datetime.combine(today, time(23, 59)),
        "PREFER_DATES_FROM": "past",
        "PREFER_DAY_OF_MONTH": edge,
        "PREFER_MONTH_OF_YEAR": edge,
    }
    text = re.sub(r"^last (?=\w+day$)", "", text)
    found = None
    if not re.fullmatch(r"\d{1,3}", text):
        found = dateparser.parse(text[:100], languages=["en"], settings=preferences)
    if not found:
        raise OracleError(f"{typed} is not a date that I can read. Try 2026-03-03, yesterday or 3 March.")
    return date(found.year, found.month, found.day)


def split_time(typed: str, now: datetime) -> tuple[str, time | None]:
    """The words that name the day, and the time of day if one was given."""
    text = typed.strip().lower()
    if ago := re.fullmatch(r"(\d{1,4}|an?) (hour|minute)s? ago", text):
        count = int(ago[1]) if ago[1].isdecimal() else 1
        unit = timedelta(hours=1) if ago[2] == "hour" else timedelta(minutes=1)
        moment = now - count * unit
        return moment.date().isoformat(), moment.time()
    match = re.search(_TIME, text)
    if not match:
        return typed, None
    typed_hour = int(match["hour"] or match["of_24"] or 0)
    hour = 12 if match["noon"] else hour_of_24(typed_hour, match["half"] or "")
    if hour is None:
        raise OracleError(f"{typed} has a time that is not on the clock. Try 9am or 21:30.")
    minute = int(match["minute"] or match["past"] or 0)
    return f"{text[: match.start()]} {text[match.end() :]}".strip(", "), time(hour, minute)


def hour_of_24(hour: int, half: str) -> int | None:
    """An hour by the 24-hour clock, or None if there is no such hour. `half` is a, p or nothing."""
    if not half:
        return hour if hour <= 23 else None
    if hour > 12:
        return None
    return hour % 12 + 12 if half == "p" else hour % 12


def _numeric(typed: str, first: int, second: int, typed_year: str | None, today: date) -> date:
    """The day that two numbers name, in whichever order. It refuses if either could be the month."""
    month, day = sorted((first, second))
    if not typed_year:
        is_still_to_come = (month, day) > (today.month, today.day)
        year = today.year - 1 if is_still_to_come else today.year
    elif len(typed_year) == 2:
        year = 2000 + int(typed_year)
    else:
        year = int(typed_year)
    if month != day and day <= 12:
        one, other = date(year, second, first), date(year, first, second)
        raise OracleError(
            f"{typed} is ambiguous: it could be {day_and_month(one)} or {day_and_month(other)}. Write {one} or {other}."
        )
    return date(year, month, day)
