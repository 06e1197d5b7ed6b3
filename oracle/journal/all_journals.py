"""All that there is to read: the library's journals, and the player's notes if they have named a folder of them."""

from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING

from oracle.journal.library import Journal, Library

if TYPE_CHECKING:
    from oracle.journal.note_pages import NotePages


def note_pages(library: Library) -> "NotePages | None":
    if not library.notes:
        return None
    from oracle.journal.note_pages import NotePages

    return NotePages(library, library.notes)


def everything(
    library: Library,
    containing: Callable[[str], bool] | None = None,
    takes_day: Callable[[date], bool] = lambda day: True,
    seen: Callable[[Journal], None] | None = None,
) -> list[Journal]:
    """The journals and the notes, oldest first. The two tests only spare some reading, and are not exact."""
    journals = library.journals(containing, seen)
    if notes := note_pages(library):
        for page in notes.pages(containing, takes_day):
            journals.append(page)
            if seen:
                seen(page)
        journals.sort(key=lambda journal: (journal.front.day, journal.front.created))
    return journals
