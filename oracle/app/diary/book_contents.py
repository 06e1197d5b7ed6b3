"""Chooses what goes in a book, for `export` and for `book`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from oracle.app.context import Context
from oracle.errors import OracleError
from oracle.journal.all_journals import everything
from oracle.journal.entries import Entry
from oracle.journal.format.tags import PRIVATE, key_of
from oracle.journal.library import Journal
from oracle.journal.picks import Omission, Picker, in_order
from oracle.journal.selection import Hidden, Selection, Tagged
from oracle.text import counted, listed

_BOOK_SUFFIXES = (".md", ".html", ".htm", ".pdf", ".json")


class Contents(NamedTuple):
    """What goes in a book."""

    selection: Selection
    names: Sequence[str] = ()
    is_journey: bool = False
    sitting: str = ""
    has_private: bool = False
    left_out: Sequence[str] = ()
    """The ids of entries."""


class _Named(Tagged):
    """Entries that are left out by their ids, and so take their quotations with them as a tag would."""

    def __init__(self, ids: Sequence[str]) -> None:
        super().__init__("")
        self._ids = set(ids)
        self.not_found = set(ids)

    def may_be_in(self, raw: str) -> bool:
        return True

    def holds_for(self, entry: Entry) -> bool:
        self.not_found.discard(entry.id)
        return entry.id in self._ids

    def holds_for_all(self, shared_tags: object) -> bool:
        return False


def journals_for(context: Context, contents: Contents) -> tuple[list[Journal], int]:
    """The journals, cut down to what is wanted and may be shown, and how many entries were left out."""
    picker, candidates = _picker_and_candidates(context, contents)
    if contents.sitting:
        journals = _one_sitting(context, picker, candidates, contents)
    else:
        journals = picker.journals(candidates)
    if not journals and picker.left_out:
        raise OracleError(f"Nothing is left to export. {left_out_notice(picker.left_out, contents)}")
    if not journals:
        raise OracleError("No journals match." if any(contents.selection) else "There are no journals to export.")
    if contents.is_journey or contents.names:
        return journals, picker.left_out
    return in_order(journals), picker.left_out


def entries_for(context: Context, contents: Contents) -> tuple[list[Entry], int]:
    """The entries of those journals, oldest first, and how many were left out."""
    picker, candidates = _picker_and_candidates(context, contents)
    return picker.entries(candidates), picker.left_out


def left_out_notice(count: int, contents: Contents) -> str:
    tags, reasons = contents.selection.not_tags, []
    if not contents.has_private:
        tags = tuple(tag for tag in tags if key_of(tag) != PRIVATE)
        if not tags and not contents.left_out:
            return (
                f"Left out {counted(count, 'private entry', 'private entries')}. For a backup, add --include-private."
            )
        reasons.append("as private")
    if tags:
        reasons.append(f"tagged {listed(tags, 'or')}")
    if contents.left_out:
        reasons.append("named with --leave-out")
    comma = "" if contents.has_private else ","
    return f"Left out {counted(count, 'entry', 'entries')}{comma} {' or '.join(reasons)}."


def _picker_and_candidates(context: Context, contents: Contents) -> tuple[Picker, list[Journal]]:
    selection, named = contents.selection, _Named(contents.left_out)
    conditions: list[Tagged] = [named] if contents.left_out else []
    conditions += selection.unwanted
    if not contents.has_private:
        conditions.append(Hidden())
    omission = Omission(conditions)
    candidates = everything(context.library, seen=omission.look_at)
    if named.not_found:
        raise OracleError(
            f"No entry has the id {min(named.not_found)}, so it would leave nothing out. "
            "An id changes when its entry is edited, and `oracle read` shows it."
        )
    if contents.is_journey:
        candidates = _journey(context, selection)
    elif contents.names:
        found = (_journal(context, name) for name in contents.names)
        candidates = list({journal.file: journal for journal in found}.values())
    return Picker(selection, omission), candidates


def _journal(context: Context, name: str) -> Journal:
    try:
        return context.journal(name)
    except OracleError as error:
        if Path(name).suffix.lower() not in _BOOK_SUFFIXES:
            raise
        from shlex import quote

        raise OracleError(
            f"{name} is not one of your journals. To write the book to that file, put -o before it: -o {quote(name)}"
        ) from error


def _journey(context: Context, selection: Selection) -> list[Journal]:
    from oracle.app.stories.journey_progress import Journey
    from oracle.games.journey import wording

    if not (journals := Journey(context, selection.until).journals()):
        raise OracleError(wording("nothing"))
    return journals


def _one_sitting(context: Context, picker: Picker, journals: list[Journal], contents: Contents) -> list[Journal]:
    """Of the story that was last written in, if there are several."""
    from oracle.journal.export.sittings import rows_of_sitting

    which = contents.sitting
    if not re.fullmatch(r"last|[1-9]\d{0,4}", which.lower()):
        raise OracleError(f"--sitting takes last or a number from 1, and not {which}.")
    selected = {journal.file for journal in Picker(contents.selection, Omission([])).journals(journals)}
    journals = [journal for journal in journals if journal.file in selected]
    if not journals:
        return []
    stories = [journal for journal in journals if not journal.is_page] or journals
    latest = max(reversed(stories), key=lambda journal: context.library.store.changed_at(journal.path))
    part = picker.pick(latest, rows_of_sitting(latest, int(which) if which.isdecimal() else -1)).journal
    return [part] if part else []
