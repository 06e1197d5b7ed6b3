"""The one gate for old words. Whatever quotes them gets them from here, and so never sees hidden or sealed ones."""

from collections.abc import Iterable

from oracle.journal.entries import Entry, entries_in, is_sealed
from oracle.journal.library import Journal
from oracle.journal.picks import Omission, Picker
from oracle.journal.prose import sentences_of
from oracle.journal.selection import Hidden, Selection


def open_parts(journals: Iterable[Journal]) -> list[Journal]:
    """Copies of the journals without their hidden entries, or the lines that quote those. A sealed one is left out."""
    journals = list(journals)
    picked = Picker(Selection(), Omission([Hidden()], journals)).journals(journals)
    return [journal for journal in picked if journal.front.game != "fool" or not is_sealed(journal, journal.blocks())]


def quotable(journals: Iterable[Journal]) -> list[Entry]:
    """The journals' answers that may be quoted, and have sentences in them."""
    entries = (entry for journal in open_parts(journals) for entry in entries_in(journal))
    return [entry for entry in entries if entry.prompt and sentences_of(entry.text)]
