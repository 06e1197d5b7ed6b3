"""What can be told of an encrypted library without its key."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from oracle.storage.folder import ENCRYPTED, FolderStore, offloaded_name, present

# None is hidden, since some sync tools skip hidden files. A sync tool's copy of one starts with the same words.
KEY_FILE = "oracle-key.age"
CHECK_FILE = "oracle-key-check.age"
"""Proves a recovery key in an empty library. It is written once that key has been shown."""
OLD_KEY_FILE = "oracle-old-key.age"
"""A key that encrypts nothing new. It is kept for good, since a page that needs it may yet arrive."""
IsJournal = Callable[[str, bytes], bool]
"""Judges a Markdown file by its name and its first bytes."""


def kind_of_key(name: str) -> str:
    """Which of the three key files a file is, or is a copy of. For any other file, nothing."""
    for kind in (CHECK_FILE, KEY_FILE, OLD_KEY_FILE):
        if name.startswith(kind.removesuffix(ENCRYPTED)) and ENCRYPTED in name:
            return kind
    return ""


def key_files(root: Path, kind: str = KEY_FILE) -> list[Path]:
    """A library's key files of one kind: the file of that name first, and then its copies."""
    names = [name for name in FolderStore(root).names_in(root) if kind_of_key(name) == kind]
    return [root / name for name in sorted(names, key=lambda name: name != kind)]


def names_with_offloaded(folder: Path) -> list[str]:
    """The names in a folder, with those of the files that iCloud has taken off this machine."""
    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        return [offloaded_name(name) or name for name in os.listdir(folder)]
    return []


def has_key(root: Path) -> bool:
    """Whether a library has a key file, or the check that is written with one."""
    return any(kind_of_key(name) in (KEY_FILE, CHECK_FILE) for name in names_with_offloaded(root))


def has_old_key(root: Path) -> bool:
    return any(kind_of_key(name) == OLD_KEY_FILE for name in names_with_offloaded(root))


def has_key_in_use(root: Path) -> bool:
    """Whether it has a key file that `decrypt` has not put away. A sync tool may bring such a one back."""
    put_away = set(map(present, key_files(root, OLD_KEY_FILE)))
    return any(present(file) not in put_away for file in key_files(root))


def has_encrypted_pages(root: Path) -> bool:
    return any(name.endswith(ENCRYPTED) and ".md" in name and name[0] != "." for name in _names_in_years(root))


def has_plain_pages(root: Path) -> bool:
    return any(name.endswith(".md") and name[0] != "." for name in _names_in_years(root))


def _names_in_years(root: Path) -> list[str]:
    years = [name for name in FolderStore(root).names_in(root) if name.isdecimal()]
    return [name for year in years for name in names_with_offloaded(root / year)]


def is_encrypted(root: Path) -> bool:
    """Whether a library has a key, or has only encrypted pages while its key is missing or yet to be synced."""
    root = root.expanduser()
    if has_key(root):
        return True
    return not has_old_key(root) and has_encrypted_pages(root) and not has_plain_pages(root)


def has_been_decrypted(root: Path) -> bool:
    """Whether a library that was encrypted when it was opened is plain now. One that has gone is not."""
    if has_key(root) or not FolderStore(root).names_in(root):
        return False
    return has_old_key(root) or not has_encrypted_pages(root)


def journal_names(root: Path) -> list[str]:
    ending = f".md{ENCRYPTED}"
    return sorted(name[: -len(ending)] for name, _ in FolderStore(root).files_ending((ending,), lambda warning: None))
