"""Dates as people type them."""

import re
from datetime import date, datetime, time
from typing import Any

from oracle.errors import OracleError


def read_date(typed: str, today: date, last: bool = False) -> date:
    """A month or a year alone gives its first day, or with `last` its last. No year means the latest such day."""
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
    found = (
        None if re.fullmatch(r"\d{1,3}", text) else dateparser.parse(text[:100], languages=["en"], settings=preferences)
    )
    if not found:
        raise OracleError(f"{typed} is not a date that I can read. Try 2026-03-03, yesterday or 3 March.")
    return date(found.year, found.month, found.day)


def _numeric(typed: str, first: int, second: int, typed_year: str | None, today: date) -> date:
    month, day = sorted((first, second))
    year = (
        int(typed_year) + 2000 * (len(typed_year) == 2)
        if typed_year
        else today.year - ((month, day) > (today.month, today.day))
    )
    if month != day and day <= 12:
        one, other = date(year, second, first), date(year, first, second)
        raise OracleError(
            f"{typed} is ambiguous: it could be {one.day} {one:%B} or {other.day} {other:%B}. Write {one} or {other}."
        )
    return date(year, month, day)
