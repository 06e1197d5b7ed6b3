"""Sorts a library's files by what encrypting or decrypting it should do with each."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from oracle.storage.encryption.detect import IsJournal, kind_of_key
from oracle.storage.folder import COPIED_IN, ENCRYPTED, EXAMPLES, FolderStore, offloaded_name

_HEAD_BYTES = 16_384
# In a vault, the player's own notes may keep files in folders of the same names as ours.
_COPIED_IN_BY_US = re.compile(r"(?:.+-[0-9a-f]{10}|day-one-.*)(?: \(.*\))?(?:\.\w+)?")
_SCRAP = re.compile(r"\.(.+)\.\d+\.tmp")


class Survey(NamedTuple):
    plain: list[Path]
    encrypted: list[Path]
    scraps: list[Path]
    not_ours: list[Path]
    offloaded: list[Path]
    """Files that iCloud has taken off this machine, under the names that they will have again."""


def survey(disk: FolderStore, is_journal: IsJournal, warn: Callable[[str], None], whole: bool = True) -> Survey:
    """Unless it is `whole`, the journals that are encrypted already are left out, since most are."""
    found, copied_in, hidden = Survey([], [], [], [], []), _folders(disk, *COPIED_IN), _folders(disk, disk.hidden.name)
    for name, file in _every_file(disk, warn):
        if not whole and name.endswith(f".md{ENCRYPTED}") and not name.startswith("."):
            continue
        path, scrap = Path(file), _SCRAP.fullmatch(name)
        own_name = (scrap[1] if scrap else offloaded_name(name) or name).removesuffix(ENCRYPTED)
        is_ours = file.startswith(hidden) or bool(file.startswith(copied_in) and _COPIED_IN_BY_US.fullmatch(own_name))
        if scrap and (is_ours or own_name.endswith(".md") or kind_of_key(scrap[1])):
            found.scraps.append(path)
        elif offloaded_name(name) and (is_ours or ".md" in own_name or kind_of_key(offloaded_name(name))):
            found.offloaded.append(path.with_name(offloaded_name(name)))
        elif name.startswith(".") or kind_of_key(name) or (name in EXAMPLES and path.parent == disk.root):
            continue
        elif name.endswith(ENCRYPTED):
            (found.encrypted if _is_ours_encrypted(name, file, copied_in + hidden) else found.not_ours).append(path)
        else:
            with suppress(OSError):
                is_ours = is_ours or (name.lower().endswith(".md") and is_journal(name, disk.read(path, _HEAD_BYTES)))
            (found.plain if is_ours else found.not_ours).append(path)
    return found


def encrypted_files(disk: FolderStore) -> list[Path]:
    """The same as a survey's, without opening any file."""
    folders = _folders(disk, *COPIED_IN, disk.hidden.name)
    found = _every_file(disk, lambda warning: None)
    return [Path(file) for name, file in found if _is_ours_encrypted(name, file, folders)]


def _is_ours_encrypted(name: str, file: str, our_folders: tuple[str, ...]) -> bool:
    if not name.endswith(ENCRYPTED) or name.startswith("."):
        return False
    return ".md" in name.lower() or file.startswith(our_folders)


def _folders(disk: FolderStore, *names: str) -> tuple[str, ...]:
    return tuple(f"{disk.root / name}{os.sep}" for name in names)


def _every_file(disk: FolderStore, warn: Callable[[str], None]) -> Iterator[tuple[str, str]]:
    yield from disk.every_file(disk.root, warn)
    locks = str(disk.hidden / "locks")
    yield from (pair for pair in disk.every_file(disk.hidden, warn) if os.path.dirname(pair[1]) != locks)
