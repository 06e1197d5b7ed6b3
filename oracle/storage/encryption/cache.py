"""One file with all of a large library's short journals, since opening an age file takes longer than searching it.

That file is encrypted, outside the library, and safe to delete. A journal is looked up by its own encrypted bytes,
so a changed or damaged one is never found here.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path

import msgspec
import platformdirs

from oracle import files
from oracle.storage.encryption.keyring import Keyring
from oracle.storage.folder import ENCRYPTED
from oracle.text import fingerprint

FEWEST_FILES = 200
_LONGEST_FILE = 32_000
_MOST_BYTES = 12 * files.MEGABYTE


def cache_file(root: Path) -> Path:
    return platformdirs.user_cache_path("oracle", False) / f"{fingerprint(bytes(root.resolve()))}{ENCRYPTED}"


class ReadCache:
    """Decrypts journals, taking those that it has seen before from the cache."""

    def __init__(self, file: Path, keys: Keyring) -> None:
        self._file = file
        self._keys = keys
        self._known: dict[bytes, bytes] = {}
        self._seen: dict[bytes, bytes] = {}
        self._room = 0

    def decrypt(self, encrypted: bytes, source: str) -> bytes:
        if len(encrypted) > _LONGEST_FILE or not (self._known or self._room):
            return self._keys.decrypt(encrypted, source)
        digest = blake2b(encrypted, digest_size=20).digest()
        data = self._known.get(digest) or self._keys.decrypt(encrypted, source)
        if len(data) < self._room:
            self._seen[digest] = data
            self._room -= len(data)
        return data

    @contextmanager
    def refreshing(self) -> Iterator[None]:
        """Refills the cache with what is read in this block, so that it keeps nothing of a deleted journal."""
        with suppress(OSError, msgspec.DecodeError):
            if not self._known:
                packed = self._keys.decrypt(self._file.read_bytes(), self._file)
                self._known = msgspec.msgpack.decode(packed, type=dict[bytes, bytes])
        self._seen = {}
        self._room = _MOST_BYTES
        try:
            yield
        finally:
            self._room = 0
        with suppress(OSError):
            if len(self._seen) < FEWEST_FILES:
                self.forget()
            elif self._seen.keys() != self._known.keys():
                files.replace(self._file, self._keys.encrypt(msgspec.msgpack.encode(self._seen)))
        self._known = self._seen

    def forget(self) -> None:
        self._known = {}
        with suppress(OSError):
            self._file.unlink()
