"""The player's folder of notes, shown as days' pages. They are read where they lie, and never changed or copied."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

import msgspec

from oracle import files
from oracle.clock import with_offset
from oracle.errors import OracleError
from oracle.journal import append
from oracle.journal.entries import entries_in
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Block, Heading, Passage, Prompt
from oracle.journal.importers import memory, notes
from oracle.journal.importers.incoming import IncomingEntry
from oracle.journal.importers.note_dates import NameParts
from oracle.journal.importers.vault import NOTE_LIMIT, NoteFolder
from oracle.journal.library import Journal, Library
from oracle.text import clean, fingerprint, one_line

_RECENT = timedelta(days=400)  # Enough for the review of a year.
_ANNIVERSARIES_AHEAD = 14
_OTHERS_MARKED = 30


class _Marked(msgspec.Struct):
    """A note that a look back can read without listing the folder."""

    name: str
    reading: NameParts
    neighbours: list[str]


class _Bookmarks(msgspec.Struct):
    """A little about the folder, so that the first question need not wait for all of it. It holds no prose."""

    folder: str = ""
    recent: list[date] = []
    marked: dict[date, _Marked] = {}


class NotePages:
    """Reads a folder of notes as pages, and keeps a few bookmarks in the library for the day's first question."""

    def __init__(self, library: Library, folder: Path) -> None:
        self._library = library
        self._folder = folder
        self._file = library.hidden / "notes.json"

    def pages(self, containing: Callable[[str], bool] | None, takes_day: Callable[[date], bool]) -> list[Journal]:
        """The notes as pages. `containing` sees each one's text, and spares the parsing of those that it turns down."""
        if not self._folder.is_dir():
            self._library.warn(f"Your notes folder, {self._folder}, is not there, so its notes are left out.")
            return []
        vault = NoteFolder(self._folder)
        wanted = (note for note in notes.dated_notes(vault) if note.day is None or takes_day(note.day))
        return [page for page in self._read(vault, wanted, containing) if takes_day(page.front.day)]

    def recent_days(self) -> list[date]:
        return self._bookmarks().recent

    def marked_days(self) -> list[date]:
        return list(self._bookmarks().marked)

    def marked_page(self, day: date) -> list[Journal]:
        if not (marked := self._bookmarks().marked.get(day)):
            return []
        vault = NoteFolder(self._folder, may_be_searched=False)
        neighbours = tuple(vault.folder / name for name in marked.neighbours)
        note = notes.Note(vault.folder / marked.name, Path(marked.name), marked.reading, neighbours)
        if not note.path.is_relative_to(vault.folder):
            return []
        return self._read(vault, [note], None, warns=False)

    def refresh_bookmarks(self, today: date, keeping: date | None = None) -> None:
        """Marks the coming anniversaries, and a few other notes that change from day to day."""
        vault = NoteFolder(self._folder)
        by_day = {note.day: note for note in notes.dated_notes(vault) if note.day}
        ahead = {f"{today + timedelta(days):%m-%d}" for days in range(_ANNIVERSARIES_AHEAD)}
        days = sorted(by_day, key=lambda day: fingerprint(f"{today} {day}"))[:_OTHERS_MARKED]
        days += [day for day in by_day if f"{day:%m-%d}" in ahead or day == keeping]

        def name(path: Path) -> str:
            return str(path.relative_to(vault.folder))

        marked = {}
        for day in days:
            note = by_day[day]
            marked[day] = _Marked(name(note.path), note.reading, [name(path) for path in note.neighbours])
        recent = [day for day in by_day if today - _RECENT <= day <= today]
        bookmarks = _Bookmarks(str(self._folder), recent, marked)
        if bookmarks != self._bookmarks():
            with suppress(OSError, UnicodeError):
                self._library.store.replace(self._file, msgspec.json.encode(bookmarks))

    def _bookmarks(self) -> _Bookmarks:
        with suppress(OSError, msgspec.DecodeError):
            bookmarks = msgspec.json.decode(self._library.store.read(self._file), type=_Bookmarks)
            if bookmarks.folder == str(self._folder):
                return bookmarks
        return _Bookmarks()

    def _read(
        self,
        vault: NoteFolder,
        wanted: Iterable[notes.Note],
        containing: Callable[[str], bool] | None,
        warns: bool = True,
    ) -> list[Journal]:
        found: list[tuple[notes.Note, list[IncomingEntry]]] = []
        for note in wanted:
            try:
                text = files.read_text(note.path, NOTE_LIMIT)
                if not containing or containing(text):
                    found.append((note, notes.read_note(vault, note, text)))
            except (notes.EmptyNote, notes.NotANote):
                continue
            except (OracleError, OSError) as error:
                # A note with no date at all is some other kind of note.
                if warns and (note.reading.days or note.reading.problem):
                    self._library.warn(f"Skipped {note.path}: {getattr(error, 'strerror', None) or error}.")
        imported = self._imported() if found else set()
        pages = []
        for note, entries in found:
            by_day: dict[date, list[IncomingEntry]] = {}
            for entry in entries:
                if _identity(entry) not in imported and not self._is_on_its_page(entry):
                    by_day.setdefault(entry.moment.date(), []).append(entry)
            pages += [self._page(vault, note, day, of_the_day) for day, of_the_day in by_day.items()]
        return pages

    def _imported(self) -> set[tuple[str, str]]:
        """The entries that were imported. They are the library's now, even if made private or deleted there."""
        remembered = memory.ImportMemory(self._library)
        imported = {(record.minute, record.words) for record in remembered.imported}
        return imported | {(gone.minute, gone.words) for gone in remembered.gone}

    def _is_on_its_page(self, entry: IncomingEntry) -> bool:
        page = self._library.journal_at(self._library.page_for(entry.moment.date()))
        there = entries_in(page) if page else []
        return any(memory.words_key(other.text) == memory.words_key(entry.text) for other in there)

    def _page(self, vault: NoteFolder, note: notes.Note, day: date, entries: list[IncomingEntry]) -> Journal:
        front = append.page_front(day, with_offset(entries[0].moment))
        blocks: list[Block] = [Heading("title", front.title)]
        for entry in entries:
            blocks += [Prompt(f"{entry.moment:%H:%M}", entry.marks), Passage(entry.text)]
        name = one_line(clean(note.name.with_suffix("").as_posix()))
        return Journal(f"notes/{name}", str(note.path), front, markdown.render(blocks), self._library.store, 0, vault)


def _identity(entry: IncomingEntry) -> tuple[str, str]:
    return memory.minute_key(entry.moment), memory.words_key(entry.text)
