"""Encrypted files that reach a library after it has been decrypted, from another machine or from iCloud."""

from collections.abc import Callable
from pathlib import Path

from oracle.errors import OracleError
from oracle.storage.encryption.detect import has_plain_pages
from oracle.storage.encryption.keyless_store import KeylessStore
from oracle.storage.encryption.survey import encrypted_files
from oracle.storage.folder import FolderStore
from oracle.storage.store import Damaged, OtherKey
from oracle.text import counted, fingerprint, named_or_counted

_GIVEN_UP = "would-not-open.txt"


def late_files(disk: FolderStore) -> list[Path]:
    given_up = disk.present(disk.hidden / _GIVEN_UP).decode("ascii", "replace").split()
    return [file for file in encrypted_files(disk) if not given_up or _mark(disk, file) not in given_up]


def store_with_late_files(disk: FolderStore, warn: Callable[[str], None]) -> FolderStore:
    """Decrypts any late files, and gives the library's Store.

    If their key is not here, the library may have been encrypted afresh, and so that Store only reads.
    """
    if not (late := late_files(disk)):
        return disk
    from oracle.storage.encryption import passphrase

    names = named_or_counted([file.name for file in late], "file")
    typed = ""
    try:
        typed = passphrase.from_command() or passphrase.offer(f"Still encrypted: {names}\nPassphrase (Enter skips): ")
        if typed:
            return _take_in(disk, late, typed, warn)
    except OracleError as error:
        warn(str(error))
    except OSError as error:
        warn(f"Some files in {disk.root} could not be decrypted yet: {error.strerror}.")
    warn(f"Still encrypted: {names}. Run `oracle decrypt`, and give the passphrase that the library had.")
    return disk if has_plain_pages(disk.root) else KeylessStore(disk.root)


def _take_in(disk: FolderStore, late: list[Path], typed: str, warn: Callable[[str], None]) -> FolderStore:
    from oracle.storage.encryption import convert, unlock

    ring = unlock.opened_with(disk.root, typed, proofs=late)
    store = disk
    opened = 0
    damaged = []
    with disk.writing():
        for file in filter(disk.exists, late):
            try:
                convert.decrypt_file(disk, ring, file, warn)
                opened += 1
            except OtherKey as error:
                warn(str(error))
                store = KeylessStore(disk.root)
            except Damaged as error:
                warn(str(error))
                damaged.append(file)
        give_up_on(disk, damaged)
    if opened:
        warn(
            f"Found {counted(opened, 'file')} still encrypted, perhaps from another machine. Now plain, like the rest."
        )
    return store


def give_up_on(disk: FolderStore, unopened: list[Path]) -> None:
    """Notes files that would not open, so that only `decrypt` asks for a passphrase on their account again."""
    if unopened:
        marks = set(disk.present(disk.hidden / _GIVEN_UP).split())
        marks.update(_mark(disk, file).encode() for file in unopened)
        disk.replace(disk.hidden / _GIVEN_UP, b"\n".join(sorted(marks)))


def _mark(disk: FolderStore, file: Path) -> str:
    return fingerprint(disk.present(file))
