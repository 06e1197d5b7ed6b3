"""Adds to journals. Bytes that are already there are never rewritten."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from oracle import files
from oracle.clock import long_date
from oracle.journal import front_matter, markdown
from oracle.journal.blocks import Heading
from oracle.journal.escaping import closer_for
from oracle.journal.front_matter import FrontMatter
from oracle.journal.library import Library, decode


def lock(library: Library, name: str) -> BaseFileLock:
    files.make_folder(library.hidden / "locks")
    return FileLock(library.hidden / "locks" / f"{name}.lock", mode=0o600)


@contextmanager
def writing(library: Library) -> Iterator[None]:
    """Held by whoever is changing any journal in the library."""
    try:
        with lock(library, "write").acquire(timeout=30, poll_interval=0.005):
            yield
    except Timeout as error:
        raise OSError(errno.EBUSY, "Another oracle has kept the library locked for 30 seconds") from error


def head(front: FrontMatter) -> str:
    return front_matter.render(front) + markdown.render([Heading("title", front.title)])


def page_front(day: date, created: datetime) -> FrontMatter:
    return FrontMatter(long_date(day), "daily", created, day, ("oracle", "daily"))


def present(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""


def addition(existing: bytes, text: str, front: FrontMatter) -> str:
    """What to append so that `text` stands clear of whatever a hand edit left at the end."""
    if not existing:
        return head(front) + text
    if b"\0" in existing[:100]:
        raise OSError(errno.EILSEQ, "The journal is no longer UTF-8 text. Save it as UTF-8 in your editor")
    return "\n" * (not existing.endswith(b"\n")) + closer_for(decode(existing)) + text


def append(path: Path, data: bytes) -> None:
    """Durable, and whole or absent. Call it while `writing`."""
    if not path.exists():
        files.replace(path.resolve(), data)
        return
    with open(path, "ab", buffering=0) as file:
        size = file.tell()
        try:
            while data:
                data = data[file.write(data) :]
            os.fsync(file.fileno())
        except BaseException:
            file.truncate(size)
            raise


def remove_tail(path: Path, tail: bytes) -> None:
    """For undo. Call it while `writing`, having checked that the file ends with `tail`."""
    with open(path, "r+b") as file:
        file.truncate(file.seek(-len(tail), os.SEEK_END))
        os.fsync(file.fileno())


def add_to_page(library: Library, day: date, text: str, now: datetime) -> Path:
    path = library.page_for(day)
    with writing(library):
        append(path, addition(present(path), text, page_front(day, now)).encode())
    return path
