"""The store of a library that has plain pages, encrypted pages, and no key for those."""

from pathlib import Path
from typing import NoReturn

from oracle.storage.folder import FolderStore
from oracle.storage.store import NoKey


class KeylessStore(FolderStore):
    """Reads the plain pages, and changes nothing. The key may be on its way, and new words belong under it."""

    def replace(self, path: Path, data: bytes) -> NoReturn:
        raise NoKey

    def append(self, path: Path, data: bytes) -> NoReturn:
        raise NoKey

    def remove_ending(self, path: Path, ending: bytes) -> NoReturn:
        raise NoKey

    def delete(self, path: Path) -> NoReturn:
        raise NoKey

    def writing(self) -> NoReturn:
        raise NoKey

    def claim(self, name: str) -> NoReturn:
        raise NoKey

    def lend(self, name: str, data: bytes) -> NoReturn:
        raise NoKey

    def editable(self, path: Path) -> NoReturn:
        raise NoKey

    def for_keeping_elsewhere(self, data: bytes) -> NoReturn:
        raise NoKey
