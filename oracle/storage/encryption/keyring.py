"""All of a library's keys that the player has opened."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from oracle.errors import OracleError
from oracle.storage.encryption import keys
from oracle.storage.encryption.detect import CHECK_FILE, KEY_FILE, OLD_KEY_FILE, key_files, names_with_offloaded
from oracle.storage.encryption.keys import Key, TooBusy
from oracle.storage.folder import ENCRYPTED, FolderStore, present
from oracle.storage.store import Damaged, OtherKey


class Keyring:
    """The open keys. The first encrypts, and any decrypts. An old key is opened only when some file needs it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.keys: list[Key] = []
        self.phrases: list[str] = []
        self.opened: dict[Path, Key] = {}
        """The key that each key file has been found to hold."""
        self._tried: set[tuple[Path, str]] = set()

    @property
    def key(self) -> Key:
        return self.keys[0]

    @property
    def key_file(self) -> Path | None:
        """The file that holds the first key. It is not known if that key was given as a recovery key."""
        return next((file for file in key_files(self.root) if self.opened.get(file) == self.key), None)

    def add(self, key: Key, file: Path | None = None) -> None:
        if key not in self.keys:
            self.keys.append(key)
        if file:
            self.opened[file] = key

    def encrypt(self, data: bytes) -> bytes:
        return self.key.encrypt(data)

    def decrypt(self, data: bytes, source: Path | str) -> bytes:
        for key in self.every_key():
            with suppress(OtherKey):
                return key.decrypt(data, source)
        raise OtherKey(source)

    def lacks_key_for(self, file: Path) -> bool:
        return all(key.is_wrong_for(file) for key in self.every_key())

    def every_key(self) -> Iterator[Key]:
        yield from list(self.keys)
        while key := self._next_old_key():
            yield key

    def open_with(self, typed: str, proofs: list[Path], candidates: list[Path]) -> None:
        """Takes a recovery key that opens one of `proofs`, or the passphrase of any of the `candidates`."""
        if (key := keys.key_from(typed)) and any(map(key.opens, proofs)):
            self.add(key)
            return
        troubles: list[OracleError] = []
        for file in candidates:
            try:
                if key := keys.unlock(present(file), typed, file):
                    self.add(key, file)
                self._tried.add((file, typed))
            except OracleError as error:
                troubles.append(error)
        if any(file in self.opened for file in candidates):
            self.phrases.append(typed)
            return
        if keys.looks_like_a_key(typed):
            raise OracleError("That is not this library's recovery key. Check each letter.")
        if not candidates:
            raise self.missing()
        busy = [error for error in troubles if isinstance(error, TooBusy)]
        if busy:
            raise busy[0]
        if len(troubles) == len(candidates):
            raise troubles[0]
        raise OracleError("That passphrase is wrong. The recovery key works in its place.")

    def missing(self) -> OracleError:
        file = self.root / KEY_FILE
        if KEY_FILE in names_with_offloaded(self.root):
            return OracleError(f"{file} is in iCloud, and not on this machine. Download it, or give your recovery key.")
        return OracleError(
            f"{file} is missing. If this folder is synced, let that finish. "
            "Otherwise restore it from a backup, or give your recovery key to `oracle passphrase`."
        )

    def unopened(self, kind: str) -> list[Path]:
        """Key files that another passphrase might open."""
        found = [file for file in key_files(self.root, kind) if file not in self.opened]
        if kind == OLD_KEY_FILE:
            return [file for file in found if keys.cost_of(present(file))]
        return found

    def pages(self) -> list[Path]:
        found = FolderStore(self.root).files_ending((f".md{ENCRYPTED}",), lambda warning: None)
        return [Path(path) for _, path in found]

    def checks(self) -> list[Path]:
        return key_files(self.root, CHECK_FILE)

    def open_old_keys(self) -> None:
        """Opens every old key that the passphrases given so far will open."""
        while self._next_old_key():
            pass

    def _next_old_key(self) -> Key | None:
        """Opens one more old key, if it can. Those under a newer key come before those under a passphrase."""
        waiting = [file for file in key_files(self.root, OLD_KEY_FILE) if file not in self.opened]
        contents = {file: self._unwrapped(file) for file in waiting}
        for file, content in contents.items():
            if key := keys.key_from(content.decode("ascii", "replace")):
                self.add(key, file)
                return key
        for file, content in contents.items():
            for phrase in self.phrases:
                if keys.cost_of(content) and (file, phrase) not in self._tried:
                    self._tried.add((file, phrase))
                    with suppress(OracleError):
                        if key := keys.unlock(content, phrase, file):
                            self.add(key, file)
                            return key
        return None

    def _unwrapped(self, file: Path) -> bytes:
        content = present(file)
        for key in self.keys:
            with suppress(Damaged):
                return key.decrypt(content, file)
        return content
