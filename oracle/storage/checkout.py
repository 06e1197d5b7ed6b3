"""A checkout's journals/ folder, which holds the examples and a link to the player's library.

A player may still have the library itself there, where `git clean` deletes it. Such a library is first gathered into
one folder, and that folder is then moved out. A kill at any step is made good by the next run.
"""

import errno
import filecmp
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from itertools import chain, count
from pathlib import Path

from oracle import files, settings
from oracle.errors import OracleError
from oracle.settings import Settings
from oracle.storage.encryption import detect
from oracle.storage.folder import ENCRYPTED, EXAMPLES, LIBRARY_LINK, FolderStore, offloaded_name
from oracle.storage.store import Locked
from oracle.text import clean

_GATHERED = ".moving"
_DESTINATION = ".moving-to"
_COPIED = ".moved"
_BOOK_MARK = b"\noracle_export: true\n"
_SECOND = "journals-from-checkout"


def settle(current: Settings, named: str) -> Settings:
    """Does what the checkout needs, if this run has to do with one, and gives the settings as they then are.

    `named` is the library that was asked for on this run, if any.
    """
    checkout = os.environ.get("ORACLE_CHECKOUT")
    home = settings.usual_library()
    folder = Path(checkout) / "journals" if checkout else current.library
    if not checkout and not _is_in_a_checkout(folder):
        return current
    if _same(folder, home):
        return current
    if folder.is_symlink():
        # The player has put the library somewhere of their own choosing, and it stays there.
        if not current.journals and not named and _holds_a_library(folder):
            _tell(f'You have a library in {folder.resolve()}. To use it: oracle config journals "{folder.resolve()}"')
        return current
    if not _holds_a_library(folder):
        for second in sorted(home.parent.glob(f"{_SECOND}*")):
            if not named and not _same(second, current.library) and _holds_a_library(second):
                _tell(f'You have a second library. To open it: oracle --journals "{second}"')
    elif _same(folder, os.environ.get("ORACLE_JOURNALS", "")):
        _tell(
            f"Cleaning the checkout would delete your journals in {folder}. Unset ORACLE_JOURNALS, and they move out."
        )
    else:
        current = _move_out(folder, home, current)
    with suppress(OSError):  # A checkout that is read-only, or on a disk without links, does without.
        if not (folder / _GATHERED).exists():
            _remove(folder / _DESTINATION)
            _remove(folder / _COPIED)
        if not _same(folder, current.library):
            _link(folder / LIBRARY_LINK, current.library)
    return current


def _is_in_a_checkout(folder: Path) -> bool:
    return (folder / EXAMPLES[0]).exists() and (folder.parent / "scripts" / "play").exists()


def _tell(message: str) -> None:
    print(clean(message), file=sys.stderr, flush=True)


def _same(folder: Path, other: Path | str) -> bool:
    return bool(other) and folder.resolve() == Path(other).expanduser().resolve()


def _link(link: Path, library: Path) -> None:
    if link.is_symlink() and link.readlink() != library:
        link.unlink()
    if not link.is_symlink():
        link.symlink_to(library, target_is_directory=True)


def _players_own(folder: Path) -> list[Path]:
    stays = ("README.md", *EXAMPLES, _GATHERED, _DESTINATION, _COPIED)
    if not folder.is_dir():
        return []
    found = [path for path in sorted(folder.iterdir()) if path.name not in stays]
    return [path for path in found if not (path.name == LIBRARY_LINK and path.is_symlink())]


def _holds_a_library(folder: Path) -> bool:
    """Whether a folder has a player's writing or saves. Locks, a ledger and stray hidden files do not count."""
    if (folder / _GATHERED).exists():
        return True
    for path in _players_own(folder):
        if path.name == ".oracle":
            if any(file.parent.name != "locks" and file.name != "daily.toml" for file in _files_in(path)):
                return True
            continue
        if offloaded_name(path.name):
            return True
        if not path.name.startswith(".") and any(map(_is_writing, _files_in(path))):
            return True
    return False


def _is_writing(file: Path) -> bool:
    """Whether a file may be the player's writing. A book of the examples is not."""
    if file.is_symlink() or ENCRYPTED in file.name or offloaded_name(file.name):
        return True
    return file.suffix.lower() == ".md" and _BOOK_MARK not in FolderStore(file.parent).read(file, 500)


def _files_in(path: Path) -> Iterator[Path]:
    """Every file at or below a path. A link counts as a file, and is not followed."""
    if _is_folder(path):
        for inner in sorted(path.iterdir()):
            yield from _files_in(inner)
    else:
        yield path


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _move_out(folder: Path, home: Path, current: Settings) -> Settings:
    from filelock import FileLock

    from oracle.storage.encryption import cache, editor_files

    try:
        files.make_folder(home.parent)
        with FileLock(home.parent / "moving.lock", mode=0o600):
            if not _holds_a_library(folder):  # Another terminal has just moved it.
                return settings.load()
            FolderStore(folder).check_is_idle()
            gathered = _gather(folder)
            if not (folder / _DESTINATION).exists():  # Both halves of an interrupted move must go to one place.
                files.replace(folder / _DESTINATION, bytes(_place_for(gathered, home)))
            place = Path(os.fsdecode((folder / _DESTINATION).read_bytes()))
            if _same(folder, current.library):
                settings.change("journals", None if place == home else str(place))
                current = settings.salvage()
            editor_files.follow_move(folder, place)
            cache.cache_file(folder).unlink(missing_ok=True)
            is_joined = _holds_a_library(place) and not _is_copied(gathered, place)
            with FolderStore(place).writing() if is_joined else nullcontext():
                _merge(gathered, place)
    except Locked as error:
        raise OracleError("oracle is open in another terminal. Finish or /quit there first.") from error
    except OSError as error:
        raise OracleError(
            f"Your journals in {folder} could not be moved to {home}: {error.strerror or error}. "
            "Nothing is lost. When that is mended, ./scripts/play goes on with the move."
        ) from error
    _tell(f"Your journals have moved from {folder} to {place}, where cleaning the checkout cannot delete them.")
    if is_joined:
        _tell("They have joined the journals that were there. If both had a page for one day, both pages are kept.")
    if not _same(place, current.library):
        _tell(f'They are apart from your library in {current.library}. To open them: oracle --journals "{place}"')
    return current


def _gather(folder: Path) -> Path:
    gathered = folder / _GATHERED
    if not gathered.exists():
        _remove(folder / _DESTINATION)
        files.make_folder(gathered)
    for path in _players_own(folder):
        for link in filter(Path.is_symlink, list(_files_in(path))):
            _anchor(link, folder)
        _merge(path, gathered / path.name)
    return gathered


def _anchor(link: Path, folder: Path) -> None:
    """Makes a link absolute if it leads out of the library, so that it still works from its new place."""
    target = Path(os.path.normpath(link.parent.resolve() / link.readlink()))
    if not link.readlink().is_absolute() and not target.is_relative_to(folder.resolve()):
        new = link.with_name(f".{link.name}.link")
        new.unlink(missing_ok=True)
        new.symlink_to(target)
        files.rename(new, link)


def _place_for(gathered: Path, home: Path) -> Path:
    """Where a library is to go. Two plain ones are joined, but an encrypted one is kept apart."""

    def has_room(place: Path) -> bool:
        if not _holds_a_library(place):
            return True
        return not _has_secrets(place) and not _has_secrets(gathered)

    later = (home.with_name(f"{_SECOND}-{number}") for number in count(2))
    return next(filter(has_room, chain([home, home.with_name(_SECOND)], later)))


def _has_secrets(library: Path) -> bool:
    return detect.has_key(library) or detect.has_encrypted_pages(library)


def _is_copied(source: Path, place: Path) -> bool:
    return all(_is_twin(file, place / file.relative_to(source)) for file in _files_in(source))


def _is_twin(file: Path, other: Path) -> bool:
    if file.is_symlink():
        return other.is_symlink() and file.readlink() == other.readlink()
    return other.is_file() and not other.is_symlink() and filecmp.cmp(file, other, shallow=False)


def _merge(source: Path, place: Path) -> None:
    """Moves a file or a folder. What is already there is never written over: the newcomer takes another name."""
    for number in count(1):
        if not os.path.lexists(place):
            _move(source, place)
            return
        if _is_copied(source, place) and _is_folder(source) == place.is_dir():
            _discard(source)
            return
        # Another program's folder, such as .git, would be spoilt by a mixture of two.
        is_ours = source.name in (".oracle", _GATHERED) or not source.name.startswith(".")
        if _is_folder(source) and place.is_dir() and is_ours:
            for inner in sorted(source.iterdir()):
                _merge(inner, place / inner.name)
            source.rmdir()
            return
        mark = "from checkout" if number == 1 else f"from checkout {number}"
        place = place.with_name(f"{source.stem} ({mark}){source.suffix}")


def _move(source: Path, place: Path) -> None:
    try:
        files.rename(source, place)
        return
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
    # It is on another disk, where the copy takes its name only once it is whole.
    copy = place.with_name(f".{place.name}.arriving")
    _remove(copy)
    try:
        _copy(source, copy)
        if not _is_copied(source, copy):
            raise OSError(errno.EIO, f"The copy of {source.name} did not read back as it was written")
        files.rename(copy, place)
    finally:
        _remove(copy)
    _discard(source)


def _copy(source: Path, copy: Path) -> None:
    if _is_folder(source):
        copy.mkdir(0o700)
        for inner in source.iterdir():
            _copy(inner, copy / inner.name)
    else:
        shutil.copy2(source, copy, follow_symlinks=False)
    if not copy.is_symlink():
        files.sync_path(copy)


def _discard(source: Path) -> None:
    """Removes what has been copied. A whole library is renamed first, so that half of it is never moved again."""
    if source.name == _GATHERED:
        _remove(source.with_name(_COPIED))
        files.rename(source, source.with_name(_COPIED))
    else:
        _remove(source)


def _remove(path: Path) -> None:
    if _is_folder(path):
        shutil.rmtree(path)
    elif os.path.lexists(path):
        path.unlink()
