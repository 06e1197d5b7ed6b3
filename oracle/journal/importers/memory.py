"""What has been imported into a library, as fingerprints in .oracle/imported/.

Each file there has a random name and is written once, so two machines that sync never change the same one.
"""

import re
import secrets
from datetime import date, datetime, time
from pathlib import Path, PurePosixPath

import msgspec

from oracle.errors import OracleError
from oracle.journal import photos
from oracle.journal.library import Library
from oracle.text import fingerprint, slug

FORMAT = 1
_END_LETTERS = 12
_OUR_SUFFIX = re.compile(r"(?:-[0-9a-f]{10})+$")


class ImportedEntry(msgspec.Struct, frozen=True, array_like=True):
    """An entry that has been imported."""

    minute: str
    words: str
    source: str
    origin: str
    twins_before: int


class Gone(msgspec.Struct, frozen=True, array_like=True):
    """An entry as it was before it was deleted, edited or moved."""

    minute: str
    words: str
    ends: tuple[str, str]


class _MemoryFile(msgspec.Struct, omit_defaults=True):
    """One file of records."""

    format: int
    imported: list[ImportedEntry] = []
    gone: list[Gone] = []
    private: list[str] = []
    files: list[str] = []


class ImportMemory:
    """All the library's records of imports, and what this import adds to them."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._new = _MemoryFile(FORMAT)
        self.imported: dict[ImportedEntry, None] = {}
        self.gone: list[Gone] = []
        self.private: set[str] = set()
        """The journals and entries that have come in as private."""
        self.files: set[str] = set()
        """The photos and attachments that have come in, each with its entry's time."""
        for name in library.store.names_in(_folder(library)):
            if name.endswith(".toml"):
                self._read(_folder(library) / name)

    def add(self, record: ImportedEntry) -> None:
        if record not in self.imported:
            self.imported[record] = None
            self._new.imported.append(record)

    def add_private(self, key: str) -> None:
        if key not in self.private:
            self.private.add(key)
            self._new.private.append(key)

    def add_file(self, key: str) -> None:
        if key not in self.files:
            self.files.add(key)
            self._new.files.append(key)

    def save(self) -> None:
        if self._new.imported or self._new.private or self._new.files:
            _write(self._library, self._new)
            self._new = _MemoryFile(FORMAT)

    def _read(self, path: Path) -> None:
        try:
            file = self._library.store.read_record(path, _MemoryFile, FORMAT)
        except (OracleError, OSError) as error:
            raise OracleError(
                f"The record of an earlier import cannot be read, so nothing was imported. {error} "
                "Restore that file from a backup. Deleting it also works, but entries that you deleted may come back."
            ) from error
        self.imported |= dict.fromkeys(file.imported)
        self.gone += file.gone
        self.private.update(file.private)
        self.files.update(file.files)


def remember(library: Library, day: date, at: time, text: str) -> None:
    """Records an entry that is about to be deleted, edited or moved, so that no import brings back the old one.

    `day` is that of its page. It takes no lock, so the caller may hold the library's.
    """
    gone = Gone(minute_key(datetime.combine(day, at)), words_key(text), ends_of(text))
    _write(library, _MemoryFile(FORMAT, gone=[gone]))


def minute_key(moment: datetime) -> str:
    return fingerprint(f"{moment.date()} {moment:%H:%M}")


def words_key(text: str) -> str:
    return fingerprint(_essence(text))


def ends_of(text: str) -> tuple[str, str]:
    """A byte for how a text starts, and one for how it ends: enough to tell it after an edit, but not to read it."""
    essence = _essence(text)
    return fingerprint(essence[:_END_LETTERS])[:2], fingerprint(essence[-_END_LETTERS:])[:2]


def journal_key(name: str) -> str:
    return fingerprint(f"journal {name.casefold()}")


def _essence(text: str) -> str:
    """What stays the same when an entry is marked private, or its pictures are found, or a line is set aside."""

    def file_name(link: photos.Link) -> str | None:
        if not link.is_embedded or photos.is_address(link.target):
            return None
        return _OUR_SUFFIX.sub("", slug(_OUR_SUFFIX.sub("", PurePosixPath(link.target).stem))) or "photo"

    without_spaces = re.sub(r"[\s\\]+", "", photos.with_links(text, file_name))
    return re.sub(r"(?i)%%|#private\b", "", without_spaces)


def _folder(library: Library) -> Path:
    return library.hidden / "imported"


def _write(library: Library, file: _MemoryFile) -> None:
    library.store.write_record(_folder(library) / f"{secrets.token_hex(8)}.toml", file)
