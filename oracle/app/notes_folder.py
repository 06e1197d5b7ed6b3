"""The `notes` setting: a folder of the player's own notes that is read along with the library."""

from pathlib import Path

from oracle.app.context import Context
from oracle.date_formats import short_date
from oracle.errors import OracleError
from oracle.journal.all_journals import note_pages
from oracle.text import counted


def check_folder(typed: str) -> None:
    if not Path(typed).expanduser().is_dir():
        raise OracleError(f"There is no folder called {typed}, so nothing was changed.")


def summary(context: Context) -> str:
    """What is in the folder that has just been named."""
    notes = note_pages(context.library)
    days = sorted({page.front.day for page in notes.pages(None, lambda day: True)}) if notes else []
    refresh_bookmarks(context)
    if not days:
        return "It has no dated notes yet that are not in your library. Name each for its day, such as 2026-03-18.md."
    return f"It has notes for {counted(len(days), 'day')}, from {short_date(days[0])} to {short_date(days[-1])}."


def refresh_bookmarks(context: Context) -> None:
    """Updates what the library knows of the notes. It is slow, so call it once nobody is waiting."""
    if notes := note_pages(context.library):
        from oracle.daily.ledger import read_ledger

        offer = read_ledger(context.library).days.get(context.today().isoformat())
        notes.refresh_bookmarks(context.today(), keeping=offer.page if offer else None)
