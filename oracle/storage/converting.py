"""Turns a library's plain files into encrypted ones, and back. A kill at any step leaves each in one form or both."""

import errno
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from oracle.storage.encrypted import EncryptedStore, encrypted_file, put_beside
from oracle.storage.folder import ENCRYPTED, FolderStore
from oracle.storage.signs import CHECK_FILE, KEY_FILE, OLD_KEY_FILE, IsJournal
from oracle.storage.store import Store
from oracle.text import counted, listed

_HEAD_BYTES = 16_384
_OUR_PHOTO = re.compile(r"(?:.+-[0-9a-f]{10}|day-one-.*)(?: \(.*\))?\.\w+")
_SCRAP = re.compile(r"\.(.+)\.\d+\.tmp")
# A sync tool marks a conflict just before the last suffix, as in "NAME.md (conflicted copy).age".
_MARKED_COPY = re.compile(r"(.+)(\.md|\.toml)(\W.*)\.age")


class Survey(NamedTuple):
    plain: list[Path]
    encrypted: list[Path]
    scraps: list[Path]
    not_ours: list[Path]


def survey(disk: FolderStore, is_journal: IsJournal, warn: Callable[[str], None], whole: bool = True) -> Survey:
    """Unless it is `whole`, the journals that are encrypted already are left out, since most are."""
    found, hidden = Survey([], [], [], []), str(disk.hidden)
    copies = (str(disk.root / "photos"), str(disk.root / "attachments"))
    for name, file in _every_file(disk, warn):
        if not whole and name.endswith(f".md{ENCRYPTED}") and not name.startswith("."):
            continue
        path, scrap = Path(file), _SCRAP.fullmatch(name)
        own_name = (scrap[1] if scrap else name).removesuffix(ENCRYPTED)
        is_ours = file.startswith(hidden + os.sep) or (str(path.parent) in copies and _OUR_PHOTO.fullmatch(own_name))
        if scrap and (is_ours or own_name.endswith(".md") or scrap[1] in (KEY_FILE, CHECK_FILE)):
            found.scraps.append(path)
        elif name.startswith(".") or name in (KEY_FILE, CHECK_FILE, OLD_KEY_FILE):
            continue
        elif name.endswith(ENCRYPTED):
            (found.encrypted if is_ours or ".md" in name.lower() else found.not_ours).append(path)
        else:
            with suppress(OSError):
                is_ours = is_ours or (name.lower().endswith(".md") and is_journal(name, disk.read(path, _HEAD_BYTES)))
            (found.plain if is_ours else found.not_ours).append(path)
    return found


def _every_file(disk: FolderStore, warn: Callable[[str], None]) -> Iterator[tuple[str, str]]:
    yield from disk.every_file(disk.root, warn)
    locks = str(disk.hidden / "locks")
    yield from (pair for pair in disk.every_file(disk.hidden, warn) if os.path.dirname(pair[1]) != locks)


def encrypt_file(store: EncryptedStore, path: Path) -> Path:
    """Gives its new address, which is a copy's if another version was there. Call it while `writing`."""
    if path.is_symlink() or path.stat().st_nlink > 1:
        store.warn(f"{path} is a link. The same words are still plain in the file that it is linked with.")
    data = store.disk.read(path)
    place = put_beside(store, path, data, lambda place: store.disk.exists(encrypted_file(place)) or _taken(path, place))
    _retire(path, data, store, place)
    return place


def _taken(path: Path, place: Path) -> bool:
    return place != path and place.exists()


def decrypt_file(store: EncryptedStore, file: Path) -> Path:
    data = store.key.decrypt(store.disk.read(file), file)
    place = put_beside(store.disk, _address(file), data)
    _retire(file, data, store.disk, place)
    return place


def _address(file: Path) -> Path:
    marked = _MARKED_COPY.fullmatch(file.name)
    return file.with_name(f"{marked[1]}{marked[3]}{marked[2]}") if marked else file.with_suffix("")


def _retire(old: Path, data: bytes, store: Store, place: Path) -> None:
    """The old file goes only when the new one has been read back. `last` goes by a file's time, so that is kept."""
    new, there = store.on_disk(place), store.read(place)
    if new == old or not there.startswith(data):
        raise OSError(errno.EIO, f"{new} did not read back as it was written, so {old.name} is kept")
    if there == data:
        os.utime(new, ns=(old.stat().st_atime_ns, old.stat().st_mtime_ns))
    old.unlink()


def take_in_latecomers(store: EncryptedStore, is_journal: IsJournal) -> None:
    """Plain files from another machine, a sync tool's copies, and whatever an editor was left with."""
    if not (store.root / KEY_FILE).exists():
        store.warn(f"{store.root / KEY_FILE} is missing. `oracle passphrase` makes it again.")
    elif not (store.root / CHECK_FILE).exists():
        store.warn("Encrypting was interrupted. Run `oracle encrypt` to finish it, and to see your recovery key.")
    try:
        if any(_latecomers(store, is_journal)):
            with store.writing():
                _take_in(store, *_latecomers(store, is_journal))
        take_in_loans(store)
    except OSError as error:
        store.warn(f"Some plain files in {store.root} could not be encrypted yet: {error.strerror}.")


def _latecomers(store: EncryptedStore, is_journal: IsJournal) -> tuple[list[Path], list[Path], list[Path]]:
    found = survey(store.disk, is_journal, store.warn, whole=False)
    marked = [file for file in found.encrypted if _MARKED_COPY.fullmatch(file.name)]
    return found.plain, marked, [scrap for scrap in found.scraps if f"{ENCRYPTED}." not in scrap.name]


def _take_in(store: EncryptedStore, plain: list[Path], marked: list[Path], scraps: list[Path]) -> None:
    for scrap in scraps:
        store.disk.delete(scrap)
    for path in plain:
        if (place := encrypt_file(store, path)) != path:
            store.warn(f"A plain {path.name} differed from the encrypted one. Both are kept: see {place.name}.")
    if plain:
        names = listed(path.name for path in plain) if len(plain) < 4 else counted(len(plain), "file")
        store.warn(f"Found {names} unencrypted, perhaps from another machine. Now encrypted, with nothing lost.")
    for file in marked:
        if store.key.opens(file):
            data = store.key.decrypt(store.disk.read(file), file)
            _retire(file, data, store, put_beside(store, _address(file), data))
        else:
            store.warn(f"{file} is damaged, or was encrypted with another key. It has been left as it is.")


def take_in_loans(store: EncryptedStore) -> None:
    for file, origin in store.loans.abandoned():
        with store.writing():
            place = put_beside(store, origin or store.kept_loan(file.name), store.disk.read(file))
        if origin and place != origin:
            store.warn(f"An editor was left open on {origin.name}. What it saved is kept as {place.name}.")


def discard_key(root: Path, is_still_needed: bool) -> None:
    """The key goes last, so that the passphrase works for as long as the library is encrypted."""
    if is_still_needed:
        put_beside(FolderStore(root), root / OLD_KEY_FILE, FolderStore(root).present(root / KEY_FILE))
    (root / CHECK_FILE).unlink(missing_ok=True)
    (root / KEY_FILE).unlink(missing_ok=True)
