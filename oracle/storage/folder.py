"""The ordinary store: a folder of plain files."""

import errno
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import TYPE_CHECKING

from oracle import files
from oracle.storage.store import Locked, Store

if TYPE_CHECKING:
    from filelock import BaseFileLock

ENCRYPTED = ".age"
COPIED_IN = ("photos", "attachments")
"""The folders for what is copied into a library."""
EXAMPLES = ("example-magician.md", "example-requiem.md")
"""The journals that come with a checkout, in its journals/ folder."""
LIBRARY_LINK = "my-library"
"""Beside the examples, a link to the player's library. It is never followed."""
_LOCK_WAIT = 30
_SCRAP_AGE = 600  # Seconds. A younger one may be another terminal's write in progress.


class FolderStore(Store):
    """Keeps each file as it is, at its own path."""

    def read(self, path: Path | str, most: int = -1) -> bytes:
        if most < 0:
            with FileIO(path) as file:
                return file.read()
        # This is most of the time of a listing, and a file object would double it.
        descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        try:
            return os.read(descriptor, most)
        finally:
            os.close(descriptor)

    def exists(self, path: Path) -> bool:
        return os.path.isfile(path)

    def changed_at(self, path: Path) -> int:
        with suppress(FileNotFoundError):
            return os.stat(path).st_mtime_ns
        return 0

    def names_in(self, folder: Path) -> list[str]:
        with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
            return sorted(name for name in os.listdir(folder) if not name.startswith("."))
        return []

    def files_ending(self, suffixes: tuple[str, ...], warn: Callable[[str], None]) -> Iterator[tuple[str, str]]:
        for name, path in self.every_file(self.root, warn):
            if not name.startswith("."):
                if name.lower().endswith(suffixes):
                    yield name, path
            elif offloaded_name(name).lower().endswith(suffixes):
                warn(f"Skipped {Path(path).with_name(offloaded_name(name))}, which is in iCloud until you download it.")

    def markdown_files(self, warn: Callable[[str], None]) -> Iterator[tuple[str, str]]:
        for name, path in self.files_ending((".md", f".md{ENCRYPTED}"), warn):
            if name.endswith(ENCRYPTED):
                warn(f"Skipped what is still encrypted in {os.path.dirname(path)}. `oracle decrypt` opens it.")
            else:
                yield name, path

    def every_file(self, folder: Path, warn: Callable[[str], None]) -> Iterator[tuple[str, str]]:
        """The name and path of each file, hidden or not, outside hidden folders."""
        return self._under(str(folder), set(), warn)

    def replace(self, path: Path, data: bytes) -> None:
        files.replace(path.resolve(), data)  # A journal that is a link stays one.

    def append(self, path: Path, data: bytes) -> None:
        append(path, data)

    def remove_ending(self, path: Path, ending: bytes) -> None:
        remove_tail(path, ending)

    def delete(self, path: Path) -> None:
        path.unlink(missing_ok=True)

    def scraps(self) -> list[Path]:
        found = [*self.hidden.rglob(".*.[0-9]*.tmp"), *self.root.glob("[0-9]*/.*.md.*[0-9].tmp")]
        for folder in COPIED_IN:
            found += (self.root / folder).rglob(".*.[0-9]*.tmp")
        return sorted(path for path in found if time.time() - self.changed_at(path) / 1e9 > _SCRAP_AGE)

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            held = self.lock("write").acquire(timeout=_LOCK_WAIT, poll_interval=0.005)
        except TimeoutError as error:
            message = f"Another oracle has kept the library locked for {_LOCK_WAIT} seconds"
            raise OSError(errno.EBUSY, message) from error
        with held:
            yield

    @contextmanager
    def claim(self, name: str) -> Iterator[None]:
        try:
            held = self.lock(name).acquire(blocking=False)
        except TimeoutError as error:
            raise Locked from error
        with held:
            yield

    def check_is_idle(self) -> None:
        """Raises Locked if a story or an editor is open, in any terminal."""
        for name in self.names_in(self.hidden / "locks"):
            if name != "write.lock":
                with self.claim(name.removesuffix(".lock")):
                    pass

    def lock(self, name: str) -> "BaseFileLock":
        from filelock import FileLock

        files.make_folder(self.hidden / "locks")
        return FileLock(self.hidden / "locks" / f"{name}.lock", mode=0o600)

    def lend(self, name: str, data: bytes) -> Path:
        files.replace(self._loan(name), data)
        return self._loan(name)

    def on_loan(self) -> dict[str, Path]:
        return {path.name: path for path in sorted((self.hidden / "editing").glob("*.md"))}

    def read_loan(self, name: str) -> bytes:
        return present(self._loan(name))

    def end_loan(self, name: str) -> None:
        self._loan(name).unlink(missing_ok=True)

    @contextmanager
    def editable(self, path: Path) -> Iterator[Path]:
        yield path

    def _loan(self, name: str) -> Path:
        # The name comes from a save, which anyone may have edited.
        return self.hidden / "editing" / Path(name).name

    def _under(self, folder: str, seen: set[str], warn: Callable[[str], None]) -> Iterator[tuple[str, str]]:
        """The files below a folder. It follows only links that lead out of the library, and each once."""
        try:
            with os.scandir(folder) as listing:
                entries = list(listing)
        except FileNotFoundError:
            return
        except OSError as error:
            warn(f"Skipped {folder}: {error.strerror}.")
            return
        for entry in entries:
            if entry.is_symlink():
                if entry.name == LIBRARY_LINK and folder == str(self.root):
                    continue
                target = os.path.realpath(entry.path)
                if target in seen or Path(target).is_relative_to(self.root.resolve()):
                    continue
                seen.add(target)
            if entry.is_dir():
                if not entry.name.startswith("."):
                    yield from self._under(entry.path, seen, warn)
            elif entry.is_file() or entry.is_symlink():
                yield entry.name, entry.path


def offloaded_name(name: str) -> str:
    """The NAME in .NAME.icloud, which iCloud leaves in place of a file that it has taken away. Or nothing."""
    return name[1:].removesuffix(".icloud") if name.startswith(".") and name.endswith(".icloud") else ""


def present(path: Path) -> bytes:
    """A file's content, or nothing if there is no such file."""
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""


def append(path: Path, data: bytes) -> None:
    """Adds to a file in place, so that links to it hold and no earlier byte is written again."""
    if not path.exists():
        files.replace(path.resolve(), data)
        return
    with open(path, "ab", buffering=0) as file:
        size = file.tell()
        try:
            while data:
                data = data[file.write(data) :]
            files.sync(file.fileno())
        except BaseException:
            file.truncate(size)
            raise


def remove_tail(path: Path, tail: bytes) -> None:
    with open(path, "r+b") as file:
        file.truncate(file.seek(-len(tail), os.SEEK_END))
        files.sync(file.fileno())
