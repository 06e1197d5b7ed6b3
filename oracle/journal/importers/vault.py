"""A folder of notes, and the vault around it, from which alone its pictures and its template are taken."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PurePosixPath

import msgspec

from oracle import files
from oracle.errors import OracleError
from oracle.journal import photos
from oracle.journal.importers import properties, templates
from oracle.text import PASSAGE_LIMIT

NOTE_LIMIT = PASSAGE_LIMIT * 4
_SIGNS_OF_A_ROOT = (".obsidian", "logseq/config.edn", "_resources")  # Obsidian's, Logseq's and Joplin's.

Skip = Callable[[Path, str], None]


class _DailyNotes(msgspec.Struct):
    """The settings of Obsidian's own daily notes."""

    template: str = ""


class _PeriodicNotes(msgspec.Struct):
    """The settings of its Periodic Notes plugin."""

    daily: _DailyNotes = msgspec.field(default_factory=_DailyNotes)


class NoteFolder:
    """Finds the files that a folder's notes link to, and their template. It looks at nothing until it is asked."""

    def __init__(self, folder: Path, may_be_searched: bool = True) -> None:
        self.folder = folder.resolve()
        self._may_be_searched = may_be_searched
        self._likely_lines: dict[Path, frozenset[str]] = {}

    @cached_property
    def root(self) -> Path:
        for place in (self.folder, *self.folder.parents):
            if any(os.path.exists(place / sign) for sign in _SIGNS_OF_A_ROOT):
                return place
        return self.folder

    def find(self, target: str, note: Path) -> Path | None:
        """The file that a link in a note means. macOS may spell an accent in its name differently from the link."""
        spellings = dict.fromkeys([target, unicodedata.normalize("NFC", target), unicodedata.normalize("NFD", target)])
        for name in spellings:
            for path in (note.parent / name, self.root / name.lstrip("/")):
                if self._holds(path):
                    return path.resolve()
        named = self._by_name.get(_comparable(PurePosixPath(target.replace("\\", "/")).name), [])
        # Of files with one name, Obsidian takes the one that the link's own folders name, or else the nearest.
        ending = f"/{_comparable(target)}"
        named = [path for path in named if _comparable(path.as_posix()).endswith(ending)] or named
        nearest = min(named, key=lambda path: len(Path(os.path.relpath(path, note.parent)).parts), default=None)
        return nearest.resolve() if nearest and self._holds(nearest) else None

    def picture(self, target: str, note: Path) -> tuple[Path, bytes] | None:
        path = self.find(target, note)
        return (path, files.read_bytes(path, photos.LIMIT)) if path else None

    @cached_property
    def template(self) -> list[re.Pattern[str]]:
        """The lines of the template that Obsidian has been told to start each daily note with."""
        settings = self.root / ".obsidian"
        names = []
        lines = []
        with suppress(OSError, OracleError, msgspec.DecodeError, RecursionError):
            text = files.read_text(settings / "daily-notes.json", NOTE_LIMIT)
            names.append(msgspec.json.decode(text, type=_DailyNotes).template)
        with suppress(OSError, OracleError, msgspec.DecodeError, RecursionError):
            text = files.read_text(settings / "plugins" / "periodic-notes" / "data.json", NOTE_LIMIT)
            names.append(msgspec.json.decode(text, type=_PeriodicNotes).daily.template)
        for name in filter(None, names):
            if path := self.find(f"{name.removesuffix('.md')}.md", self.root / "note"):
                lines += templates.lines_of(_body(path))
        return lines

    def likely_template_lines(self, note: Path) -> frozenset[str]:
        if note not in self._likely_lines:
            self._likely_lines[note] = templates.likely_lines(_body(note))
        return self._likely_lines[note]

    def _holds(self, path: Path) -> bool:
        return os.path.isfile(path) and path.resolve().is_relative_to(self.root)

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        if self._may_be_searched:
            for path in files_under(self.root):
                found.setdefault(_comparable(path.name), []).append(path)
        return found


def files_under(folder: Path, skip: Skip = lambda path, why: None) -> Iterator[Path]:
    """Every file that is not hidden. `skip` is told of whatever else may hold a note."""
    try:
        with os.scandir(folder) as listing:
            found = sorted(listing, key=lambda entry: entry.name)
    except OSError as error:
        skip(folder, error.strerror or "it cannot be opened")
        return
    for entry in found:
        path = folder / entry.name
        if stub := re.fullmatch(r"\.(.+)\.icloud", entry.name):
            skip(folder / stub[1], "it is in iCloud, and not on this machine. Download it, and import again")
        elif entry.name.startswith("."):
            continue
        elif entry.is_file():
            yield path
        elif not entry.is_dir(follow_symlinks=False):
            skip(path, "it is a link to a folder, or to nothing")
        elif entry.name == "logseq" and (path / "config.edn").exists():
            skip(path, "it holds Logseq's settings and backups")
        else:
            yield from files_under(path, skip)


def _body(note: Path) -> str:
    try:
        return properties.split(files.read_text(note, NOTE_LIMIT))[1]
    except (OracleError, OSError):
        return ""  # Whoever reads it as a note says what is wrong.


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
