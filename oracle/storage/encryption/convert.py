"""Turns a library's plain files into encrypted ones, and back. A kill at any step leaves each in one form or both."""

import errno
import os
import re
from collections.abc import Callable
from pathlib import Path

from oracle.storage.encryption import detect
from oracle.storage.encryption.detect import CHECK_FILE, KEY_FILE, IsJournal
from oracle.storage.encryption.keyring import Keyring
from oracle.storage.encryption.store import EncryptedStore, encrypted_file, put_beside
from oracle.storage.encryption.survey import survey
from oracle.storage.folder import ENCRYPTED, FolderStore
from oracle.storage.store import Damaged, Store
from oracle.text import named_or_counted

# A sync tool marks a conflict just before the last suffix, as in "NAME.md (conflicted copy).age".
_MARKED_COPY = re.compile(r"(.+)(\.md|\.toml)(\W.*)\.age")


def encrypt_file(store: EncryptedStore, path: Path) -> Path:
    """Encrypts a file, and gives its address: a copy's, if another version was there. Call it while `writing`."""
    if path.is_symlink() or path.stat().st_nlink > 1:
        store.warn(f"{path} is a link. The same words are still plain in the file that it is linked with.")

    def is_taken(place: Path) -> bool:
        return store.disk.exists(encrypted_file(place)) or (place != path and place.exists())

    data = store.disk.read(path)
    place = put_beside(store, path, data, is_taken)
    _retire(path, data, store, place)
    return place


def decrypt_file(disk: FolderStore, ring: Keyring, file: Path, warn: Callable[[str], None]) -> None:
    data = ring.decrypt(disk.read(file), file)
    place = put_beside(disk, _address(file), data)
    _retire(file, data, disk, place)
    if place != _address(file):
        warn(f"There were two versions of {_address(file).name}. Both are kept: see {place.name}.")


def change_key(disk: FolderStore, ring: Keyring, file: Path) -> None:
    """Puts a file under the first key, all at once."""
    before = file.stat()
    disk.replace(file, ring.encrypt(ring.decrypt(disk.read(file), file)))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def _address(file: Path) -> Path:
    marked = _MARKED_COPY.fullmatch(file.name)
    return file.with_name(f"{marked[1]}{marked[3]}{marked[2]}") if marked else file.with_suffix("")


def _retire(old: Path, data: bytes, store: Store, place: Path) -> None:
    """Removes the old file once the new one has been read back. The file's time is kept, since `last` goes by it."""
    new = store.on_disk(place)
    there = store.read(place)
    if new == old or not there.startswith(data):
        raise OSError(errno.EIO, f"{new} did not read back as it was written, so {old.name} is kept")
    if there == data:
        os.utime(new, ns=(old.stat().st_atime_ns, old.stat().st_mtime_ns))
    old.unlink()


def take_in_latecomers(store: EncryptedStore, is_journal: IsJournal) -> None:
    """Encrypts what has turned up since: plain files, a sync tool's copies, and what an editor left."""
    is_wanted = detect.has_key_in_use(store.root)
    if not is_wanted and detect.has_old_key(store.root):
        store.warn("Decrypting was not finished. Run `oracle decrypt` to finish it, or `oracle encrypt` to undo it.")
    elif not is_wanted:
        store.warn(f"{store.root / KEY_FILE} is missing. `oracle passphrase` makes it again.")
    elif not detect.key_files(store.root, CHECK_FILE):
        store.warn("Encrypting was interrupted. Run `oracle encrypt` to finish it, and to see your recovery key.")
    try:
        if is_wanted and any(_latecomers(store, is_journal)):
            with store.writing():
                _take_in(store, *_latecomers(store, is_journal))
        take_in_loans(store)
    except OSError as error:
        store.warn(f"Some plain files in {store.root} could not be encrypted yet: {error.strerror}.")


def _latecomers(store: EncryptedStore, is_journal: IsJournal) -> tuple[list[Path], list[Path], list[Path]]:
    """The plain files, the encrypted copies that a sync tool has marked, and the plain half-written files."""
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
        names = named_or_counted([path.name for path in plain], "file")
        store.warn(f"Found {names} unencrypted, perhaps from another machine. Now encrypted, with nothing lost.")
    for file in marked:
        try:
            data = store.keys.decrypt(store.disk.read(file), file)
        except Damaged as error:
            store.warn(str(error))
        else:
            _retire(file, data, store, put_beside(store, _address(file), data))


def take_in_loans(store: EncryptedStore) -> None:
    """Keeps whatever was saved by an editor that nothing is waiting for any more."""
    for file, origin in store.loans.abandoned():
        with store.writing():
            place = put_beside(store, origin or store.kept_loan(file.name), store.disk.read(file))
        if origin and place != origin:
            store.warn(f"An editor was left open on {origin.name}. What it saved is kept as {place.name}.")
