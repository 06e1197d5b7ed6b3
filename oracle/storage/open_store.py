"""Chooses the Store for a folder. A plain library pays for none of the encrypted one's imports."""

from collections.abc import Callable
from pathlib import Path

from oracle.storage.encryption.detect import (
    IsJournal,
    has_encrypted_pages,
    has_key,
    has_old_key,
    has_plain_pages,
    is_encrypted,
)
from oracle.storage.encryption.keyless_store import KeylessStore
from oracle.storage.folder import FolderStore
from oracle.storage.store import Store


def open_store(root: Path, is_journal: IsJournal, warn: Callable[[str], None]) -> Store:
    """The Store for a library. An encrypted one is unlocked here, before anything is shown or changed."""
    disk = FolderStore(root)
    if has_key(disk.root):
        return _unlocked(disk.root, is_journal, warn)
    if has_old_key(disk.root):
        from oracle.storage.encryption.late_files import store_with_late_files

        return store_with_late_files(disk, warn)
    if not has_encrypted_pages(disk.root):
        return disk
    if has_plain_pages(disk.root):
        return KeylessStore(disk.root)
    return _unlocked(disk.root, is_journal, warn)


def asks_for_passphrase(root: Path) -> bool:
    """Whether opening this library would ask for one."""
    if has_old_key(root) and not has_key(root):
        from oracle.storage.encryption.late_files import late_files

        return bool(late_files(FolderStore(root)))
    return is_encrypted(root)


def _unlocked(root: Path, is_journal: IsJournal, warn: Callable[[str], None]) -> Store:
    from oracle.storage.encryption import convert, unlock
    from oracle.storage.encryption.store import EncryptedStore

    store = EncryptedStore(root, unlock.for_sitting(root, warn), warn)
    convert.take_in_latecomers(store, is_journal)
    return store
