"""Which of the player's lines a review lays out."""

import math
from collections import defaultdict
from collections.abc import Callable
from datetime import date, timedelta

from msgspec.structs import replace

from oracle import content
from oracle.daily.review_spans import GAME, PERIODS, Span, reviews_between
from oracle.journal import by_date
from oracle.journal.all_journals import note_pages
from oracle.journal.entries import Entry
from oracle.journal.format.blocks import Narration
from oracle.journal.library import Journal, Library
from oracle.journal.privacy import quotable
from oracle.journal.prose import sentences_of
from oracle.journal.quotations import source_of
from oracle.play.save import Record
from oracle.text import closing_words, count_words, one_line

MOST_LINES = 12
_LAST_ONE_WITHIN = {"week": 60, "month": 200, "year": 800}  # Days.


class Line(Record):
    """Some of the player's words, as a review lays them out."""

    day: date
    text: str
    source: str = ""
    """The kind of review that it comes by way of, if any."""
    entry: str = ""
    """For its citation."""


def lines_of(library: Library, span: Span, today: date, asked: Callable[[str], bool]) -> list[Line]:
    """What a review lays out: lines from the shorter reviews where there are any, and otherwise from the days.

    `asked` picks the question whose answer a shorter review passes on.
    """
    written = _written_in(library, span)
    lines: list[Line] = []
    covered: list[Span] = []
    shorter = PERIODS[: PERIODS.index(span.period)]
    for period in reversed(shorter):
        for journal, part in reviews_between(library, period, span.first, min(today, span.last + timedelta(31))):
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
    lines += _from_days(days, MOST_LINES - len(lines))
    lines.sort(key=lambda line: line.day)
    return [replace(line, text=closing_words(line.text)) for line in lines]


def last_answer(library: Library, span: Span, today: date, asked: Callable[[str], bool]) -> Line | None:
    """What the latest review of the same kind, and of an earlier time, answered to a question."""
    since = span.first - timedelta(_LAST_ONE_WITHIN[span.period])
    earlier = [
        journal for journal, part in reviews_between(library, span.period, since, today) if part.last < span.last
    ]
    answers = _answers(earlier[-1], asked) if earlier else []
    return answers[-1] if answers else None


def _written_in(library: Library, span: Span) -> list[Line]:
    """The span's entries that may be quoted, whole, each under the day on which it was written."""

    def may_reach_the_span(name: str) -> bool:
        return span.first.isoformat() <= name or "-daily" not in name

    journals = []
    for journal in by_date.dated(library, date.min, span.last, may_reach_the_span):
        if _is_about_life(journal) and (not journal.is_page or span.has(journal.front.day)):
            journals.append(journal)
    if notes := note_pages(library):
        journals += notes.pages(None, span.has)
    entries = [entry for entry in quotable(journals) if span.has(entry.day)]
    entries.sort(key=lambda entry: (entry.day, entry.moment))
    # By source, so that a sync tool's copy of a page does not count twice.
    return list({line.entry: line for line in map(_line, entries)}.values())


def _answers(review: Journal, asked: Callable[[str], bool]) -> list[Line]:
    return [_line(entry) for entry in quotable([review]) if asked(entry.question)]


def _line(entry: Entry) -> Line:
    return Line(entry.day, sentences_of(entry.text), entry=source_of(entry))


def _is_about_life(journal: Journal) -> bool:
    """Whether a review may draw on a journal. It leaves out fiction, and series, which recall their own words."""
    return journal.front.game not in (GAME, "free", *content.names_in("series")) and "story" not in journal.front.tags


def _kept_in(review: Journal, written: list[Line]) -> list[Line]:
    """The lines that an earlier review kept, so long as each is still in an entry that may be quoted."""
    kept = {}
    for block in review.blocks():
        if isinstance(block, Narration) and block.label:
            quote = block.text.strip("“”").removeprefix("… ")
            for line in written:
                if quote in one_line(line.text):
                    kept[quote] = line
    return list(kept.values())


def _from_days(written: list[Line], room: int) -> list[Line]:
    """Picks lines to fill the room, taking the fullest entry of each day first. No day gets more than its share."""
    by_day = defaultdict[date, list[Line]](list)
    for line in sorted(written, key=lambda line: -count_words(line.text)):
        by_day[line.day].append(line)
    chosen: list[Line] = []
    for rank in range(math.ceil(room / max(1, len(by_day)))):
        chosen += _spread([lines[rank] for lines in by_day.values() if rank < len(lines)], room - len(chosen))
    return sorted(chosen, key=written.index)


def _spread(lines: list[Line], room: int) -> list[Line]:
    """As many of the lines as there is room for, evenly spaced in time."""
    lines = sorted(lines, key=lambda line: line.day)
    if len(lines) <= room:
        return lines
    last = len(lines) - 1
    gaps = max(1, room - 1)
    return [lines[at * last // gaps] for at in range(room)]
