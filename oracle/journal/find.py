"""Finds the journal that a player means: by its name, its title or its date."""

import re
from contextlib import suppress
from datetime import date

from oracle.date_formats import long_date
from oracle.errors import OracleError
from oracle.journal.all_journals import everything
from oracle.journal.library import Journal, Library
from oracle.journal.titles import title_of
from oracle.journal.typed_dates import read_date
from oracle.text import fold, one_line


def find(library: Library, name: str, today: date) -> Journal:
    try:
        return library.find(name)
    except OracleError as by_name:
        journals = everything(library)
        is_numeric = not re.search(r"[^\W\d]", name)
        found = [journal for journal in journals if journal.id == name]
        if not found and not is_numeric:
            found = _titled(journals, name)
        if not found:
            found = _dated(journals, name, today)
        if not found:
            raise
        if len(found) > 1:
            latest = ", ".join(journal.id for journal in found[-5:])
            raise OracleError(f"{name} matches {len(found)} journals. Name one, such as: {latest}.") from by_name
        return found[0]


def _titled(journals: list[Journal], name: str) -> list[Journal]:
    """The journals with this title, or else those that have it as part of theirs."""
    wanted = fold(one_line(name))
    part = re.compile(rf"(?<!\w){re.escape(wanted)}")
    whole = []
    partly = []
    for journal in journals:
        title = title_of(journal)
        if title == long_date(journal.front.day):
            continue
        if fold(title) == wanted:
            whole.append(journal)
        elif part.search(fold(title)):
            partly.append(journal)
    return whole or partly


def _dated(journals: list[Journal], name: str, today: date) -> list[Journal]:
    """The day's page, or if it has none, the stories begun on that day."""
    day = None
    try:
        day = read_date(name, today)
    except OracleError as error:
        if "ambiguous" in str(error):
            raise
    with suppress(OracleError):
        if not day or day != read_date(name, today, last=True):
            return []
    on_the_day = [journal for journal in journals if journal.front.day == day]
    if day and not on_the_day:
        raise OracleError(f"No journal is dated {long_date(day)}. `oracle list` shows them all.")
    pages = [journal for journal in on_the_day if journal.is_page]
    return [page for page in pages if not page.vault] or pages or on_the_day
