"""Finds journals by their dates without reading the whole library, even when they have been renamed or moved."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

from oracle.journal.library import NAMED_LIKE_OURS, Journal, Library

_SLACK = timedelta(days=2)  # For time zones, and days that start late.


def page_of(library: Library, day: date) -> Path:
    """Where the day's page is now, or else where it would go."""
    usual = library.page_for(day)
    if library.store.exists(usual):
        return usual
    pages = dated(library, day, day, lambda name: name == usual.name)
    return next((journal.path for journal in pages if journal.is_page), usual)


def dated(library: Library, first: date, last: date, is_wanted: Callable[[str], bool]) -> list[Journal]:
    """The journals dated between two days, oldest first.

    A file with one of our names is judged by that name. Any other is read only if it was changed late enough.
    """
    # A journal was last changed on or after its own day, whatever it has been called since.
    since_1970 = first - date(1970, 1, 1)
    oldest = min(time.time(), since_1970.total_seconds()) - _SLACK.total_seconds()
    start, end = first.isoformat(), last.isoformat()
    found = []
    for name, path in library.store.markdown_files(library.warn):
        if NAMED_LIKE_OURS.fullmatch(name):
            may_be = start <= name[:10] <= end and is_wanted(name)
        else:
            may_be = library.store.changed_at(Path(path)) / 1e9 >= oldest
        journal = library.journal_at(Path(path)) if may_be else None
        if journal and first <= journal.front.day <= last:
            found.append(journal)
    return sorted(found, key=lambda journal: (journal.front.day, journal.front.created, len(journal.id)))


def days_with_pages(library: Library, among_renamed: Callable[[list[str]], list[str]] = lambda paths: []) -> list[date]:
    """The days that have a page, going by file names. `among_renamed` picks other files to be read too."""
    days = set()
    renamed = []
    for name, path in library.store.markdown_files(library.warn):
        if not NAMED_LIKE_OURS.fullmatch(name):
            renamed.append(path)
        elif name.endswith("-daily.md"):
            with suppress(ValueError):
                days.add(date.fromisoformat(name[:10]))
    for path in among_renamed(sorted(renamed)):
        journal = library.journal_at(Path(path))
        if journal and journal.is_page:
            days.add(journal.front.day)
    return sorted(days)
