"""Reading players' files, and writing our own so that a crash leaves the old or the new."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

from oracle.errors import NewerFormat, OracleError
from oracle.shapes import parse_toml, shaped
from oracle.text import clean

T = TypeVar("T")
MEGABYTE = 1_000_000


def read_bytes(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        is_too_big = os.fstat(file.fileno()).st_size > limit  # A pipe has no size until it is read.
        data = b"" if is_too_big else file.read(limit + 1)
    if is_too_big or len(data) > limit:
        raise OracleError(f"{path} is over the limit of {limit / MEGABYTE:g} MB for a file of its kind.")
    return data


def read_text(path: Path, limit: int) -> str:
    return decoded(read_bytes(path, limit), path)


def decoded(data: bytes, source: object) -> str:
    """The text of a file that a player saved in UTF-8, UTF-16 or Windows' Western encoding."""
    from ftfy import guess_bytes

    unreadable = OracleError(f"{source} is not text that can be read. Save it as UTF-8.")
    try:
        text, _ = guess_bytes(data)
    except UnicodeDecodeError as error:
        raise unreadable from error
    if "\0" in text:
        raise unreadable
    return clean(text.removeprefix("\ufeff"))


def read_record(path: Path, shape: type[T], newest_format: int) -> T:
    return record_from(path.read_bytes(), path, shape, newest_format)


def record_from(content: bytes, path: Path, shape: type[T], newest_format: int) -> T:
    """Reads one of our own TOML files, unless a later release wrote it."""
    data = parse_toml(content.decode("utf-8-sig", "replace"), path)
    written_as = data.get("format", 1)
    if isinstance(written_as, int) and written_as > newest_format:
        raise NewerFormat(f"{path} was written by a newer release of oracle. Upgrade to use it.")
    return shaped(data, shape, path)


def write_record(path: Path, record: object) -> None:
    replace(path, record_bytes(record))


def record_bytes(record: object) -> bytes:
    import tomli_w

    return tomli_w.dumps(msgspec.to_builtins(record)).encode("utf-8", "replace")


def make_folder(folder: Path) -> None:
    """Makes a folder and any missing parents, for their owner only."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(0o700, exist_ok=True)
        sync_path(folder.parent)


def private(path: str, flags: int) -> int:
    """An opener for files that only their owner may read."""
    return os.open(path, flags, 0o600)


def replace(path: Path, data: bytes) -> None:
    """Writes a whole file durably, all at once or not at all."""
    make_folder(path.parent)
    partial = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    with _replacing(path, partial), open(partial, "wb", opener=private) as file:
        _fill(file, [data], is_synced=True)
    sync_path(path.parent)


def publish(path: Path, pieces: Iterable[bytes]) -> None:
    """Writes a book all at once or not at all. Nothing tidies where it goes, so a kill must leave no part of it."""
    make_folder(path.parent)
    partial = path.with_name(f".{path.name}.tmp")
    partial.unlink(missing_ok=True)
    is_synced = path.exists()  # Only an earlier book can be lost, and a folder of new ones would take minutes.
    try:
        nameless = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
    except (AttributeError, OSError):
        # Only Linux has files with no name. Elsewhere the book waits in memory until it is whole.
        whole = list(pieces)
        with _replacing(path, partial), open(partial, "xb", opener=private) as file:
            _fill(file, whole, is_synced)
        return
    with _replacing(path, partial), open(nameless, "wb") as file:
        _fill(file, pieces, is_synced)
        # Given any descriptor for a folder, Python follows this link. It makes no other use of it.
        os.link(f"/proc/self/fd/{nameless}", partial, src_dir_fd=nameless)


def rename(old: Path, new: Path) -> None:
    """Renames a file, and waits until the new name is on the disk."""
    old.replace(new)
    sync_path(new.parent)


def sync(descriptor: int) -> None:
    """Waits until what was written is on the disk. On macOS, fsync leaves it in the drive's own memory."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Some network disks do not offer it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_path(path: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def _fill(file: BinaryIO, pieces: Iterable[bytes], is_synced: bool) -> None:
    file.writelines(pieces)
    file.flush()
    if is_synced:
        sync(file.fileno())


@contextmanager
def _replacing(path: Path, partial: Path) -> Iterator[None]:
    """Puts `partial` in the place of `path` if the block ends well, and otherwise removes it."""
    try:
        yield
        with suppress(FileNotFoundError):
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
