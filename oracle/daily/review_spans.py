"""The days that a review covers, and when one is due."""

import re
from datetime import date, timedelta
from typing import Literal

from oracle.daily.ledger import read_ledger, write_ledger
from oracle.journal import by_date
from oracle.journal.all_journals import note_pages
from oracle.journal.format.blocks import mechanics_in
from oracle.journal.library import Journal, Library
from oracle.play.save import Record

Period = Literal["week", "month", "year"]
PERIODS: tuple[Period, ...] = ("week", "month", "year")
GAME = "review"
_FEWEST_PAGES = {"week": 3, "month": 6, "year": 20}
_SPAN = re.compile(r"\[Review:(week|month|year)\|(\d{4}-\d\d-\d\d)\|(\d{4}-\d\d-\d\d)\]")
_JUST_ENDED_FOR = {"month": 7, "year": 31}  # Days.


class Span(Record):
    """The days that a review covers."""

    period: Period
    first: date
    last: date

    def has(self, day: date) -> bool:
        return self.first <= day <= self.last

    @property
    def line(self) -> str:
        """How a review's journal says what it covers."""
        return f"[Review:{self.period}|{self.first}|{self.last}]"


def span_for(period: Period, day: date, just_ended: bool = True) -> Span:
    """The week, month or year up to a day. With `just_ended`, a period's first days belong to the one before."""
    if period == "week":
        is_monday = day.weekday() == 0
        days_back = 7 if just_ended and is_monday else 6
        return Span(period, day - timedelta(days_back), day)
    first = day.replace(day=1) if period == "month" else day.replace(month=1, day=1)
    if just_ended and (day - first).days < _JUST_ENDED_FOR[period]:
        return span_for(period, first - timedelta(1), just_ended=False)
    return Span(period, first, day)


def due(library: Library, today: date) -> Span | None:
    """The review to offer today, if any.

    Each is offered once its period is over, on one day only, and the longest first. None follows a hard day.
    """
    ledger = read_ledger(library)
    days = set(by_date.days_with_pages(library))
    if notes := note_pages(library):
        days.update(notes.recent_days())
    if ledger.is_gentle(today):
        return None
    for period in reversed(PERIODS):
        if period == "week":
            span = span_for(period, today - timedelta(today.weekday() + 1))
        else:
            span = span_for(period, today)
        offered = ledger.reviews_offered.get(period, date.min)
        is_time = span.last < today and (offered <= span.last or offered == today)
        has_enough = len(list(filter(span.has, days))) >= _FEWEST_PAGES[period]
        if is_time and has_enough and not _is_reviewed(library, span, today):
            if offered != today:
                ledger.reviews_offered[period] = today
                write_ledger(library, ledger)
            return span
    return None


def _is_reviewed(library: Library, span: Span, today: date) -> bool:
    """Whether a span has had its review. One that was made in its last days will do."""
    nearly_over = span.last - timedelta(2)
    return any(part.last >= nearly_over for _, part in reviews_between(library, span.period, nearly_over, today))


def reviews_between(library: Library, period: Period, first: date, last: date) -> list[tuple[Journal, Span]]:
    """The reviews of one kind that were written between two days, each with what it covers."""
    found = []
    for journal in by_date.dated(library, first, last, lambda name: f"-{GAME}" in name):
        if journal.front.game != GAME:
            continue
        match = _SPAN.search("\n".join(mechanics_in(journal.blocks())))
        if match and match[1] == period:
            try:
                found.append((journal, Span(period, date.fromisoformat(match[2]), date.fromisoformat(match[3]))))
            except ValueError:
                library.warn(f"{journal.path} says that it covers days that are not in the calendar.")
    return found
