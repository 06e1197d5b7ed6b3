"""The store of a library that has plain pages, encrypted pages, and no key for those."""

from contextlib import AbstractContextManager
from pathlib import Path

from oracle.storage.folder import FolderStore
from oracle.storage.store import NoKey


class KeylessStore(FolderStore):
    """It reads the plain pages, and changes nothing. The key may be on its way, and new words belong under it."""

    def replace(self, path: Path, data: bytes) -> None:
        raise NoKey

    def append(self, path: Path, data: bytes) -> None:
        raise NoKey

    def remove_ending(self, path: Path, ending: bytes) -> None:
        raise NoKey

    def delete(self, path: Path) -> None:
        raise NoKey

    def writing(self) -> AbstractContextManager[None]:
        raise NoKey

    def claim(self, name: str) -> AbstractContextManager[None]:
        raise NoKey

    def lend(self, name: str, data: bytes) -> Path:
        raise NoKey

    def editable(self, path: Path) -> AbstractContextManager[Path]:
        raise NoKey

    def for_keeping_elsewhere(self, data: bytes) -> tuple[bytes, str]:
        raise NoKey
