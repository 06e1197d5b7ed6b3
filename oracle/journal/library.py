"""A library, which is the folder of journals, and the journals that it has now."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple, Protocol

from oracle.clock import day_of
from oracle.errors import OracleError
from oracle.journal.format import front_matter, markdown
from oracle.journal.format.blocks import Block
from oracle.journal.format.front_matter import FrontMatter
from oracle.storage.encryption.detect import kind_of_key
from oracle.storage.folder import COPIED_IN
from oracle.storage.open_store import open_store
from oracle.storage.store import Damaged, Store
from oracle.text import clean, fold, one_line

EXPORT_MARK = "oracle_export: true"
_MOST_HELD = 8_000_000
NAMED_LIKE_OURS = re.compile(r"\d{4}-\d\d-\d\d-(daily|\d{4}-[\w-]+)\.md")


class Vault(Protocol):
    """A folder of the player's own notes, in which their pictures are looked for."""

    def __hash__(self) -> int: ...

    def picture(self, target: str, note: Path) -> tuple[Path, bytes] | None:
        """The file that a link in a note means, and its content."""


class Journal(NamedTuple):
    """One Markdown file: a story, or a day's page. Its body is read when it is needed."""

    id: str
    file: str
    front: FrontMatter
    held: str
    """Its body, if that came with the front matter and there was room to keep it."""
    store: Store
    day_starts_at: int
    """Its library's `day_starts_at`."""
    vault: Vault | None = None
    """Where it is, if it is one of the player's notes that is only shown as a page."""

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def on_disk(self) -> Path:
        return self.path if self.vault else self.store.on_disk(self.path)

    @property
    def is_page(self) -> bool:
        return self.front.is_page

    @property
    def key(self) -> str:
        """What it is known by wherever it is moved. A sync tool's copy of it has the same."""
        if self.vault:
            return f"{self.front.day}-note"
        return _key(self.front.story) if self.front.story else self.front.day.isoformat()

    def raw(self) -> str:
        """Its tags and its body as the file has them, for quick tests."""
        return " ".join([*self.front.tags, self.held or self._body_on_disk()])

    def body(self) -> str:
        return clean(self.held or self._body_on_disk())

    def blocks(self) -> list[Block]:
        return markdown.parse(self.body())

    def _body_on_disk(self) -> str:
        parts = front_matter.split(decode(self.store.read(self.file)))
        if not parts:
            raise OracleError(f"{self.path} changed while it was being read. Try again.")
        return parts[1]


def _key(story: str) -> str:
    """A story's name, with only letters, digits and hyphens. It comes from front matter, which anyone may edit."""
    return re.sub(r"[\W_]+", "-", story)


def decode(data: bytes) -> str:
    text = data.decode("utf-8", "replace").removeprefix("\ufeff")
    return text.replace("\r\n", "\n") if b"\r" in data else text


class Library:
    """Lists and finds the journals in a folder. Every file is read and written through its `store`."""

    def __init__(
        self, root: Path, warn: Callable[[str], None], day_starts_at: int = 0, notes: Path | None = None
    ) -> None:
        self.store = open_store(root, is_journal, warn)
        self.root = self.store.root
        self.warn = warn
        self.day_starts_at = day_starts_at
        """Minutes after midnight. Writing before then counts as the evening before."""
        self.notes = notes
        """A folder of the player's own notes, which is read along with the library and never changed."""

    @property
    def hidden(self) -> Path:
        return self.store.hidden

    @property
    def photos(self) -> Path:
        return self.root / "photos"

    @property
    def attachments(self) -> Path:
        return self.root / "attachments"

    def day_of(self, moment: datetime) -> date:
        """The day whose page a moment belongs on."""
        return day_of(moment, self.day_starts_at)

    def path_for(self, name: str) -> Path:
        """Where a new journal goes. Its name starts with its date."""
        return self.root / name[:4] / f"{name}.md"

    def page_for(self, day: date) -> Path:
        return self.path_for(f"{day.isoformat()}-daily")

    def journals(
        self, containing: Callable[[str], bool] | None = None, seen: Callable[[Journal], None] | None = None
    ) -> list[Journal]:
        """All the journals, oldest first.

        `containing` sees a file's raw text, and spares the parsing of those that it turns down.
        `seen` is given each while its body is at hand, which spares a large library from being read twice.
        """
        with self.store.reading_all():
            files = list(self.store.markdown_files(self.warn))
            names = Counter(name for name, _ in files)
            found = []
            room = _MOST_HELD
            for name, path in files:
                if not (parts := self._parts(path, containing)):
                    continue
                journal = Journal(self._id_of(name, path, names[name]), path, *parts, self.store, self.day_starts_at)
                if seen:
                    seen(journal)
                room -= len(journal.held)
                found.append(journal if room > 0 else journal._replace(held=""))
        return sorted(found, key=lambda journal: (journal.front.day, journal.front.created, journal.id))

    def _id_of(self, name: str, path: str, namesakes: int) -> str:
        """A journal's id: its file's name, or its path if another has that name and it is not in its year's folder."""
        if namesakes > 1 and path != str(self.path_for(name[:-3])):
            name = os.path.relpath(path, self.root)
        return one_line(clean(name)[:-3])

    def stories(self, names: Collection[str]) -> dict[str, list[Path]]:
        """The files that hold each of these stories, whatever they are called now."""
        found: dict[str, list[Path]] = {}
        if not names:
            return found
        wanted = re.compile("|".join(map(re.escape, names)))
        for journal in self.journals(lambda text: bool(wanted.search(text, 0, front_matter.HEAD_BYTES))):
            if journal.front.story in names:
                found.setdefault(journal.front.story, []).append(journal.path)
        return found

    def pages_by_day(self) -> defaultdict[date, list[Journal]]:
        """Each day's pages, under whatever names they have now."""
        pages = defaultdict(list)
        for journal in self.journals():
            if journal.is_page:
                pages[journal.front.day].append(journal)
        return pages

    def journal_at(self, path: Path) -> Journal | None:
        parts = self._parts(str(path), None) if self.store.exists(path) else None
        if not parts:
            return None
        return Journal(clean(path.stem), str(path.absolute()), *parts, self.store, self.day_starts_at)

    def check(self, path: Path) -> None:
        """Warns if a hand edit has left a journal unreadable."""
        self.journal_at(path)

    def is_precious(self, path: Path) -> bool:
        """Whether a file is a key, a photo, an attachment, a save, or a journal, even one unreadable or unwritten."""
        if kind_of_key(path.name) or kind_of_key(path.resolve().name):
            return True
        path = Path(self.store.address_of(str(path)))
        if NAMED_LIKE_OURS.fullmatch(path.name) and path.resolve() == self.path_for(path.stem).resolve():
            return True
        folders = [self.hidden, *(self.root / name for name in COPIED_IN)]
        if any(path.resolve().is_relative_to(folder.resolve()) for folder in folders):
            return True
        if path.name.endswith(".md.age"):  # One that this store cannot open.
            return True
        return self.store.exists(path) and is_journal(path.name, self.store.read(path, front_matter.HEAD_BYTES))

    def find(self, name: str) -> Journal:
        """The journal with this id or path, or an unambiguous part of either. `last` is the latest changed."""
        name = self.store.address_of(name)
        if len(name) < 250 and (journal := self.journal_at(Path(name)) or self.journal_at(self.root / name)):
            return journal
        journals = self.journals()
        if name.lower() == "last" and journals:
            return max(reversed(journals), key=lambda journal: self.store.changed_at(journal.path))
        matches = [journal for journal in journals if journal.id == name]
        if not matches:
            matches = [journal for journal in journals if fold(name) in fold(str(journal.path.relative_to(self.root)))]
        if not matches:
            raise OracleError(f"No journal in {self.root} matches {name}. `oracle list` shows them all.")
        if len(matches) > 1:
            latest = ", ".join(journal.id for journal in matches[-5:])
            raise OracleError(f"{name} matches {len(matches)} journals. Name one, such as: {latest}.")
        return matches[0]

    def _parts(self, path: str, containing: Callable[[str], bool] | None) -> tuple[FrontMatter, str] | None:
        """The front matter, and the body unless the file is too long to have been read whole."""
        try:
            data = self.store.read(path, front_matter.HEAD_BYTES)
            is_whole = len(data) < front_matter.HEAD_BYTES
            if containing and not is_whole:
                data, is_whole = self.store.read(path), True
            text = decode(data)
            if _is_export(text):
                return None
            if "oracle_format" not in text:
                if _looks_like_ours(os.path.basename(path), text):
                    raise OracleError("it looks like a journal, but is not UTF-8 text with our front matter")
                return None
            if containing and not containing(text):
                return None
            parts = front_matter.split(text)
            if parts and "\ufffd" in text and not _is_utf8(self.store.read(path)):
                self.warn(f"{path} was saved in another encoding, so some letters are misread. Save it as UTF-8.")
        except Damaged as error:
            self.warn(str(error))
            return None
        except (OracleError, OSError) as error:
            self.warn(f"Skipped {path}: {getattr(error, 'strerror', None) or error}.")
            return None
        if parts and not is_whole:
            return parts[0], ""
        return parts


def is_journal(name: str, head: bytes) -> bool:
    """Whether a file is a journal, even one that cannot be read as it stands."""
    text = decode(head)
    return not _is_export(text) and ("\noracle_format" in text or _looks_like_ours(name, text))


def _is_utf8(data: bytes) -> bool:
    return data.decode("utf-8", "replace").encode() == data


def _looks_like_ours(name: str, text: str) -> bool:
    """Whether a file has a journal's name, or front matter that has been saved as UTF-16."""
    return bool(NAMED_LIKE_OURS.fullmatch(name)) or "\0".join("oracle_format") in text


def _is_export(text: str) -> bool:
    """Whether a file's front matter says that it is a book of ours."""
    return EXPORT_MARK in text[:500] and bool(re.match(rf"---\n(?:(?!---).*\n)*{EXPORT_MARK}\n", text))
