"""Asks the player for whatever it takes to open a library's keys."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from oracle.errors import OracleError
from oracle.storage.encryption import keys, passphrase
from oracle.storage.encryption.detect import KEY_FILE, OLD_KEY_FILE, has_key, has_old_key, key_files
from oracle.storage.encryption.keyring import Keyring
from oracle.storage.encryption.keys import Key
from oracle.storage.folder import present
from oracle.text import counted, listed


def for_sitting(root: Path, warn: Callable[[str], None]) -> Keyring:
    """Opens the keys for a command that reads or writes journals, and warns of any that need attention."""
    ring = unlock(root, will_write=True)
    found = key_files(root)
    if len(found) > 1:
        warn(
            f"This library has {len(found)} key files, as happens when two machines each encrypt it: "
            f"{listed(file.name for file in found)}. Run `oracle encrypt` to bring every page under one key."
        )
        question = "The other key's passphrase or recovery key (Enter skips): "
        if not passphrase.command():
            _ask_until(ring, question, lambda: len(ring.keys) >= len(found) or not ring.unopened(KEY_FILE))
    elif ring.key_file and keys.cost_of(present(ring.key_file)) < keys.LEAST_COST:
        warn("Your passphrase is stored in a way that is quick to guess at. Run `oracle passphrase` to mend that.")
    return ring


def unlock(root: Path, may_be_piped: bool = False, will_write: bool = False, proofs: Iterable[Path] = ()) -> Keyring:
    """Asks for the passphrase or recovery key, and gives the keys that it opens.

    `proofs` are files, besides the library's pages, by which a recovery key may be recognised.
    """
    if (printed := passphrase.from_command()) is not None:
        return opened_with(root, printed, will_write, proofs)
    question = "Passphrase: "
    if not key_files(root) and not has_old_key(root):
        question = f"{KEY_FILE} is missing. Recovery key: "
    mistakes_allowed = passphrase.TRIES - 1 if sys.stdin.isatty() else 0
    for _ in range(mistakes_allowed):
        typed = passphrase.ask(question, may_be_piped)
        try:
            return opened_with(root, typed, will_write, proofs)
        except OracleError as error:
            print(error, file=sys.stderr)
    return opened_with(root, passphrase.ask(question, may_be_piped), will_write, proofs)


def opened_with(root: Path, typed: str, will_write: bool = False, proofs: Iterable[Path] = ()) -> Keyring:
    ring = Keyring(root)
    recovery_key = keys.key_from(typed)
    known = [*ring.checks(), *proofs]
    if recovery_key and not any(map(recovery_key.opens, known)):
        if not will_write or not _is_stray(recovery_key, ring):
            known += ring.pages()
    ring.open_with(typed, known, key_files(root) or ring.unopened(OLD_KEY_FILE))
    if ring.opened and not key_files(root) and has_key(root):
        # An old key is the library's own only if `decrypt` was stopped as it put that key away.
        ring.keys.sort(key=lambda key: not any(map(key.opens, ring.checks())))
        if not any(map(ring.key.opens, ring.checks())):
            raise ring.missing()
    return ring


def _is_stray(key: Key, ring: Keyring) -> bool:
    """Whether a recovery key is not that of the one key file. Words under it would be lost to the passphrase."""
    return len(key_files(ring.root)) == 1 and any(map(key.is_wrong_for, ring.checks()))


def ask_for_the_rest(ring: Keyring, wanted: list[Path]) -> None:
    """Asks for more keys, when `encrypt` or `decrypt` has files that need one which is not open yet."""
    if locked := [file for file in wanted if ring.lacks_key_for(file)]:
        question = f"Another key is needed for {counted(len(locked), 'file')}. Its passphrase or recovery key"
        _ask_until(
            ring,
            f"{question} (Enter skips): ",
            lambda: not any(map(ring.lacks_key_for, locked)),
            locked,
            may_be_piped=not passphrase.command(),
        )


def _ask_until(
    ring: Keyring, question: str, is_done: Callable[[], bool], locked: Iterable[Path] = (), may_be_piped: bool = False
) -> None:
    mistakes = 0
    while mistakes < passphrase.TRIES and not is_done():
        if not (typed := passphrase.offer(question, may_be_piped)):
            return
        proofs = [*locked, *ring.checks(), *ring.pages()]
        try:
            ring.open_with(typed, proofs, ring.unopened(KEY_FILE) + ring.unopened(OLD_KEY_FILE))
        except OracleError as error:
            mistakes += 1
            print(error, file=sys.stderr)
