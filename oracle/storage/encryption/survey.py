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
    """A library's files, sorted by kind. `scraps` are the half-written files that a crash left."""

    plain: list[Path]
    encrypted: list[Path]
    scraps: list[Path]
    not_ours: list[Path]
    offloaded: list[Path]
    """Files that iCloud has taken off this machine, under the names that they will have again."""


def survey(disk: FolderStore, is_journal: IsJournal, warn: Callable[[str], None], whole: bool = True) -> Survey:
    """Sorts a library's files. Unless it is `whole`, it leaves out the encrypted journals, which are most of them."""
    found = Survey([], [], [], [], [])
    copied_in = _folders(disk, *COPIED_IN)
    hidden = _folders(disk, disk.hidden.name)
    for name, file in _every_file(disk, warn):
        if not whole and name.endswith(f".md{ENCRYPTED}") and not name.startswith("."):
            continue
        path = Path(file)
        scrap = _SCRAP.fullmatch(name)
        offloaded = offloaded_name(name)
        stands_for = offloaded or name
        if scrap:
            stands_for = scrap[1]
        own_name = stands_for.removesuffix(ENCRYPTED)
        is_ours = file.startswith(hidden) or bool(file.startswith(copied_in) and _COPIED_IN_BY_US.fullmatch(own_name))
        if scrap and (is_ours or own_name.endswith(".md") or kind_of_key(stands_for)):
            found.scraps.append(path)
        elif offloaded and (is_ours or ".md" in own_name or kind_of_key(offloaded)):
            found.offloaded.append(path.with_name(offloaded))
        elif name.startswith(".") or kind_of_key(name) or (name in EXAMPLES and path.parent == disk.root):
            continue
        elif _is_ours_encrypted(name, file, copied_in + hidden):
            found.encrypted.append(path)
        elif not name.endswith(ENCRYPTED) and (is_ours or _is_a_journal(disk, path, is_journal)):
            found.plain.append(path)
        else:
            found.not_ours.append(path)
    return found


def _is_a_journal(disk: FolderStore, path: Path, is_journal: IsJournal) -> bool:
    with suppress(OSError):
        return path.name.lower().endswith(".md") and is_journal(path.name, disk.read(path, _HEAD_BYTES))
    return False


def encrypted_files(disk: FolderStore) -> list[Path]:
    """The files that a survey would call encrypted, found without opening any."""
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
    for name, file in disk.every_file(disk.hidden, warn):
        if os.path.dirname(file) != locks:
            yield name, file
