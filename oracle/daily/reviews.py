"""What a review lays out, and when one is due."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from datetime import date, timedelta
from typing import Literal

from msgspec.structs import replace

from oracle import content
from oracle.daily.ledger import read_ledger, write_ledger
from oracle.journal import by_date
from oracle.journal.all_journals import note_pages
from oracle.journal.entries import Entry
from oracle.journal.format.blocks import Mechanics, Narration
from oracle.journal.library import Journal, Library
from oracle.journal.privacy import quotable
from oracle.journal.prose import sentences_of
from oracle.journal.quotations import source_of
from oracle.play.save import Record
from oracle.text import closing_words, count_words, one_line

Period = Literal["week", "month", "year"]
PERIODS: tuple[Period, ...] = ("week", "month", "year")
GAME = "review"
MOST_LINES = 12
_FEWEST_PAGES = {"week": 3, "month": 6, "year": 20}
_SPAN = re.compile(r"\[Review:(week|month|year)\|(\d{4}-\d\d-\d\d)\|(\d{4}-\d\d-\d\d)\]")
_LAST_ONE_WITHIN = {"week": 60, "month": 200, "year": 800}


class Span(Record):
    period: Period
    first: date
    last: date

    def has(self, day: date) -> bool:
        return self.first <= day <= self.last

    @property
    def line(self) -> str:
        """How a review's journal says what it covers."""
        return f"[Review:{self.period}|{self.first}|{self.last}]"


class Line(Record):
    day: date
    text: str
    source: str = ""
    """The kind of review that it comes by way of, if any."""
    entry: str = ""
    """For its citation."""


def span_for(period: Period, day: date, just_ended: bool = True) -> Span:
    """With `just_ended`, the first days of a week, month or year still belong to the review of the one before."""
    if period == "week":
        return Span(period, day - timedelta(7 if just_ended and day.weekday() == 0 else 6), day)
    first = day.replace(day=1) if period == "month" else day.replace(month=1, day=1)
    if just_ended and (day - first).days < (7 if period == "month" else 31):
        return span_for(period, first - timedelta(1), just_ended=False)
    return Span(period, first, day)


def lines_of(library: Library, span: Span, today: date, asked: Callable[[str], bool]) -> list[Line]:
    """From the shorter reviews where there are any, and otherwise from the days. `asked` knows their question."""
    written = _written_in(library, span)
    lines: list[Line] = []
    covered: list[Span] = []
    for period in PERIODS[: PERIODS.index(span.period)][::-1]:
        for journal, part in _reviews(library, period, span.first, min(today, span.last + timedelta(31))):
            middle = part.first + (part.last - part.first) / 2
            is_covered = any(other.has(middle) for other in covered if other.period != period)
            if not span.has(middle) or is_covered:
                continue
            seen = [replace(answer, day=part.last, source=period) for answer in _answers(journal, asked)]
            if found := [*_kept_in(journal, written), *seen]:
                lines += [line for line in found if line not in lines]
                covered.append(part)
    days = [line for line in written if not any(part.has(line.day) for part in covered)]
    lines = _spread(lines, MOST_LINES - 3 if days else MOST_LINES)
    lines = sorted([*lines, *_from_days(days, MOST_LINES - len(lines))], key=lambda line: line.day)
    return [replace(line, text=closing_words(line.text)) for line in lines]


def last_answer(library: Library, span: Span, today: date, asked: Callable[[str], bool]) -> Line | None:
    """What the latest review of the same kind, and of an earlier time, answered to a question."""
    since = span.first - timedelta(_LAST_ONE_WITHIN[span.period])
    earlier = [journal for journal, part in _reviews(library, span.period, since, today) if part.last < span.last]
    answers = _answers(earlier[-1], asked) if earlier else []
    return answers[-1] if answers else None


def due(library: Library, today: date) -> Span | None:
    """Each is offered once its period is over, on one day only, and the longest first. None follows a hard day."""
    notes, ledger = note_pages(library), read_ledger(library)
    days = {*by_date.days_with_pages(library), *(notes.recent_days() if notes else ())}
    for period in () if ledger.is_gentle(today) else PERIODS[::-1]:
        if period == "week":
            span = span_for(period, today - timedelta(today.weekday() + 1))
        else:
            span = span_for(period, today)
        offered = ledger.reviews_offered.get(period, date.min)
        is_time = span.last < today and (offered <= span.last or offered == today)
        has_enough = sum(map(span.has, days)) >= _FEWEST_PAGES[period]
        if is_time and has_enough and not _is_reviewed(library, span, today):
            if offered != today:
                ledger.reviews_offered[period] = today
                write_ledger(library, ledger)
            return span
    return None


def _is_reviewed(library: Library, span: Span, today: date) -> bool:
    """One that was made in the period's last days will do."""
    nearly_over = span.last - timedelta(2)
    return any(part.last >= nearly_over for _, part in _reviews(library, span.period, nearly_over, today))


def _written_in(library: Library, span: Span) -> list[Line]:
    """Whole entries, each under the day on which it was written."""
    begun = by_date.dated(
        library, date.min, span.last, lambda name: span.first.isoformat() <= name or "-daily" not in name
    )
    journals = [j for j in begun if _is_about_life(j) and (not j.is_page or span.has(j.front.day))]
    if notes := note_pages(library):
        journals += notes.pages(None, span.has)
    entries = sorted((entry for entry in quotable(journals) if span.has(entry.day)), key=lambda e: (e.day, e.moment))
    # By source, so that a sync tool's copy of a page does not count twice.
    return list({line.entry: line for line in map(_line, entries)}.values())


def _answers(review: Journal, asked: Callable[[str], bool]) -> list[Line]:
    return [_line(entry) for entry in quotable([review]) if asked(entry.question)]


def _line(entry: Entry) -> Line:
    return Line(entry.day, sentences_of(entry.text), entry=source_of(entry))


def _reviews(library: Library, period: Period, first: date, last: date) -> list[tuple[Journal, Span]]:
    """Those written between two days, and not empty."""
    found = []
    for journal in by_date.dated(library, first, last, lambda name: f"-{GAME}" in name):
        blocks = journal.blocks() if journal.front.game == GAME else []
        match = _SPAN.search("\n".join(line for b in blocks if isinstance(b, Mechanics) for line in b.lines))
        if match and match[1] == period:
            try:
                found.append((journal, Span(period, date.fromisoformat(match[2]), date.fromisoformat(match[3]))))
            except ValueError:
                library.warn(f"{journal.path} says that it covers days that are not in the calendar.")
    return found


def _is_about_life(journal: Journal) -> bool:
    """And not part of a series, which gives its words back in its own time."""
    return journal.front.game not in (GAME, "free", *content.names_in("series")) and "story" not in journal.front.tags


def _kept_in(review: Journal, written: list[Line]) -> list[Line]:
    """Only while each is still in its own entry, and that entry may be quoted."""
    quotes = [b.text.strip("“”").removeprefix("… ") for b in review.blocks() if isinstance(b, Narration) and b.label]
    return list({quote: line for quote in quotes for line in written if quote in one_line(line.text)}.values())


def _from_days(written: list[Line], room: int) -> list[Line]:
    """The fullest entry of each day first. No day gets more than its share of the room."""
    by_day = defaultdict[date, list[Line]](list)
    for line in sorted(written, key=lambda line: -count_words(line.text)):
        by_day[line.day].append(line)
    chosen: list[Line] = []
    for rank in range(math.ceil(room / max(1, len(by_day)))):
        chosen += _spread([lines[rank] for lines in by_day.values() if rank < len(lines)], room - len(chosen))
    return sorted(chosen, key=written.index)


def _spread(lines: list[Line], room: int) -> list[Line]:
    lines = sorted(lines, key=lambda line: line.day)
    return lines if len(lines) <= room else [lines[at * (len(lines) - 1) // max(1, room - 1)] for at in range(room)]
