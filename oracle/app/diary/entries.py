"""Finds an entry by its id, and stars it."""

import re
from contextlib import suppress
from datetime import date, timedelta

from oracle.app.context import Context
from oracle.app.rewrite import rewriting
from oracle.errors import OracleError
from oracle.journal import line_edits
from oracle.journal.entries import Entry
from oracle.journal.picks import picked_entries, picker_for
from oracle.journal.selection import Selection

ID = re.compile(r"(?:(\d{4}-\d\d-\d\d)-)?([0-9a-f]{6})")
LAST = "last"


def find(context: Context, name: str) -> Entry:
    """The entry with this id, the id's last six characters, or `last`. It wins over a sync tool's copies of it."""
    typed = name.strip().lower()
    found: list[Entry] = []
    if typed == LAST:
        everything = picker_for(context.library, Selection()).entries(context.library.journals())
        found = [entry for entry in everything[-50:] if entry.id == everything[-1].id]
    elif match := ID.fullmatch(typed):
        found = [entry for entry in picked_entries(context.library, _around(match[1])) if entry.id.endswith(match[2])]
    if not found:
        raise OracleError(f"No entry has the id {name}. `oracle read` shows each entry's id.")
    if len({entry.id for entry in found}) > 1:
        raise OracleError(f"More than one entry's id ends in {name}. Give the whole id, with its date.")
    return min(found, key=lambda entry: len(entry.journal.path.name))


def is_an_id(context: Context, name: str) -> bool:
    """Whether a name is an entry's id. Six letters such as "facade" may be part of a journal's name instead."""
    match = ID.fullmatch(name.strip().lower())
    if not match:
        return False
    return bool(match[1]) or not any(match[2] in journal.id for journal in context.library.journals())


def _around(day: str | None) -> Selection:
    """An id's day and those on either side, since a change to day_starts_at may have moved its entry."""
    with suppress(ValueError, OverflowError):
        named = date.fromisoformat(day or "")
        return Selection(since=named - timedelta(1), until=named + timedelta(1))
    return Selection()


def star(context: Context, entry: Entry, is_starred: bool = True) -> None:
    if entry.starred != is_starred:
        with rewriting(context, [entry.journal]) as rewrite:
            before = context.library.store.read(entry.journal.path)
            rewrite.replace(entry.journal, before, line_edits.with_star(before, entry, is_starred))
