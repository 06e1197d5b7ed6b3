"""What the rest of the program may ask of a library's files."""

import errno
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TypeVar

from oracle import files

T = TypeVar("T")


class Locked(Exception):
    """Raised when another process holds a claim."""


class Damaged(OSError):
    """Raised when a file is there, and cannot be decrypted."""

    _TROUBLE = "is damaged. It has been left as it is: restore it from a backup, or move it out of the library"

    def __init__(self, file: Path | str) -> None:
        super().__init__(errno.EBADMSG, f"{file} {self._TROUBLE}")

    def __str__(self) -> str:
        return f"{self.strerror}."


class OtherKey(Damaged):
    """Raised when none of the keys that are open is the file's."""

    _TROUBLE = (
        "needs another key, and has been left as it is. If this folder is synced, let that finish. "
        "`oracle encrypt` and `oracle decrypt` ask for that key's passphrase"
    )


class NoKey(OSError):
    """Raised in place of writing plain text, while some pages are encrypted and their key is missing."""

    def __init__(self) -> None:
        super().__init__(
            errno.EACCES,
            "Nothing is written while this library has encrypted pages and no key for them. "
            "If its folder is synced, let that finish. Otherwise give your recovery key to `oracle encrypt` or "
            "`oracle decrypt`, or move the files that end in .age out of the library",
        )


class Store(ABC):
    """Reads, changes and locks the files of one library.

    Paths here are addresses, such as 2026/2026-12-25-daily.md under `root`.
    A store may keep that content under another name or in another form, so callers never open a path themselves.
    """

    def __init__(self, root: Path) -> None:
        self.root = root.expanduser().absolute()

    @property
    def hidden(self) -> Path:
        """Where saves and locks live."""
        return self.root / ".oracle"

    # Reading

    @abstractmethod
    def read(self, path: Path | str, most: int = -1) -> bytes:
        """The content, or its first `most` bytes. Raises FileNotFoundError if there is none."""

    @abstractmethod
    def exists(self, path: Path) -> bool: ...

    @abstractmethod
    def changed_at(self, path: Path) -> int:
        """When a file was last changed, in nanoseconds, or 0 if it is gone."""

    @abstractmethod
    def names_in(self, folder: Path) -> list[str]:
        """A folder's files and folders, in order, without hidden ones."""

    @abstractmethod
    def files_ending(self, suffixes: tuple[str, ...], warn: Callable[[str], None]) -> Iterator[tuple[str, str]]:
        """The name and path of each file with one of these endings, at any depth, outside hidden folders."""

    # Changing. Each change is durable, and whole or absent.

    @abstractmethod
    def replace(self, path: Path, data: bytes) -> None: ...

    @abstractmethod
    def append(self, path: Path, data: bytes) -> None:
        """Adds to the end of a file. Call it while `writing`."""

    @abstractmethod
    def remove_ending(self, path: Path, ending: bytes) -> None:
        """Takes bytes off the end of a file. Call it while `writing`, having checked that it ends so."""

    @abstractmethod
    def delete(self, path: Path) -> None: ...

    @abstractmethod
    def scraps(self) -> list[Path]:
        """Half-written files that a crash left behind, which `delete` takes."""

    # Locking

    @abstractmethod
    def writing(self) -> AbstractContextManager[None]:
        """The library's lock, held by whoever is changing any journal."""

    @abstractmethod
    def claim(self, name: str) -> AbstractContextManager[None]:
        """A lock by name, which raises Locked instead of waiting."""

    # An editor needs a real file of plain text.

    @abstractmethod
    def lend(self, name: str, data: bytes) -> Path:
        """Makes a plain file for an editor. It outlasts a crash."""

    @abstractmethod
    def on_loan(self) -> dict[str, Path]:
        """The files that have been lent to an editor, by name."""

    @abstractmethod
    def read_loan(self, name: str) -> bytes: ...

    @abstractmethod
    def end_loan(self, name: str) -> None: ...

    @abstractmethod
    def editable(self, path: Path) -> AbstractContextManager[Path]:
        """A whole journal as a plain file for an editor. Changes to it are kept."""

    # What a store of plain files has no need to change

    def on_disk(self, path: Path) -> Path:
        """The file that a player would find."""
        return path

    def address_of(self, file: str) -> str:
        """The reverse of `on_disk`."""
        return file

    def reading_all(self) -> AbstractContextManager[None]:
        """A block within which every journal is read, so that a store can make that quicker."""
        return nullcontext()

    def for_keeping_elsewhere(self, data: bytes) -> tuple[bytes, str]:
        """The content as it may be written outside the library, and what to add to its name. It may raise NoKey."""
        return data, ""

    # What follows from the rest

    def markdown_files(self, warn: Callable[[str], None]) -> Iterator[tuple[str, str]]:
        return self.files_ending((".md",), warn)

    def present(self, path: Path) -> bytes:
        """The content, or nothing."""
        try:
            return self.read(path)
        except FileNotFoundError:
            return b""

    def read_record(self, path: Path, shape: type[T], newest_format: int) -> T:
        return files.record_from(self.read(path), path, shape, newest_format)

    def write_record(self, path: Path, record: object) -> None:
        self.replace(path, files.record_bytes(record))
