"""The store of an encrypted library: each file is kept as NAME.age."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from oracle.errors import OracleError
from oracle.storage.encryption.cache import ReadCache, cache_file
from oracle.storage.encryption.detect import has_been_decrypted
from oracle.storage.encryption.editor_files import PrivateLoans, loans_folder
from oracle.storage.encryption.keyring import Keyring
from oracle.storage.folder import ENCRYPTED, FolderStore
from oracle.storage.store import Damaged, Store


class EncryptedStore(Store):
    """Encrypts all that it writes. It reads plain files too, such as a picture that is not ours."""

    def __init__(self, root: Path, keys: Keyring, warn: Callable[[str], None]) -> None:
        super().__init__(root)
        self.keys = keys
        self.warn = warn
        self.disk = FolderStore(root)
        self.loans = PrivateLoans(loans_folder(self.root), self.claim)
        self.cache = ReadCache(cache_file(self.root), keys)

    def on_disk(self, path: Path) -> Path:
        return path if self._is_plain(path) else encrypted_file(path)

    def address_of(self, file: str) -> str:
        return file.removesuffix(ENCRYPTED)

    def read(self, path: Path | str, most: int = -1) -> bytes:
        file = f"{path}{ENCRYPTED}"
        try:
            encrypted = self.disk.read(file)
        except FileNotFoundError:
            return self.disk.read(path, most)
        data = self.cache.decrypt(encrypted, file)
        return data if most < 0 else data[:most]

    def reading_all(self) -> AbstractContextManager[None]:
        return self.cache.refreshing()

    def exists(self, path: Path) -> bool:
        return self.disk.exists(self.on_disk(path))

    def changed_at(self, path: Path) -> int:
        return self.disk.changed_at(self.on_disk(path))

    def names_in(self, folder: Path) -> list[str]:
        return sorted(set(map(self.address_of, self.disk.names_in(folder))))

    def files_ending(self, suffixes: tuple[str, ...], warn: Callable[[str], None]) -> Iterator[tuple[str, str]]:
        found = self.disk.files_ending((*suffixes, *(suffix + ENCRYPTED for suffix in suffixes)), warn)
        return iter(dict.fromkeys((self.address_of(name), self.address_of(path)) for name, path in found))

    def replace(self, path: Path, data: bytes) -> None:
        self._change(path, lambda existing: data)

    def append(self, path: Path, data: bytes) -> None:
        self._change(path, lambda existing: existing + data)

    def remove_ending(self, path: Path, ending: bytes) -> None:
        self._change(path, lambda existing: existing.removesuffix(ending))

    def delete(self, path: Path) -> None:
        if path.suffix == ".md":
            self.cache.forget()
        self.disk.delete(self.on_disk(path))

    def scraps(self) -> list[Path]:
        return self.disk.scraps()

    def writing(self) -> AbstractContextManager[None]:
        return self.disk.writing()

    def claim(self, name: str) -> AbstractContextManager[None]:
        return self.disk.claim(name)

    def for_keeping_elsewhere(self, data: bytes) -> tuple[bytes, str]:
        if has_been_decrypted(self.root):
            return data, ""
        return self.keys.encrypt(data), ENCRYPTED

    def lend(self, name: str, data: bytes) -> Path:
        return self.loans.lend(name, data)

    def on_loan(self) -> dict[str, Path]:
        """The files that an editor was left with, and that have been taken in."""
        return {name: self.on_disk(self.kept_loan(name)) for name in self.names_in(self.hidden / "editing")}

    def read_loan(self, name: str) -> bytes:
        return self.disk.present(self.loans.file(name)) or self.present(self.kept_loan(name))

    def end_loan(self, name: str) -> None:
        self.loans.end(name)
        self.delete(self.kept_loan(name))

    def kept_loan(self, name: str) -> Path:
        return self.hidden / "editing" / Path(name).name

    @contextmanager
    def editable(self, path: Path) -> Iterator[Path]:
        if self._is_plain(path):
            yield path
            return
        before = self.read(path)
        name = f"{path.stem[:80]}-{os.urandom(3).hex()}.md"
        file = self.loans.lend(name, before, origin=path)
        try:
            yield file
        finally:
            try:
                self._take_edit(path, before, self.disk.present(file))
            except OSError as error:
                self.loans.let_go(name)
                cause = f"Could not save in {self.root}: {error.strerror}."
                raise OracleError(f"{cause} Your changes will be taken in next time, from {file}") from error
            self.loans.end(name)

    def _take_edit(self, path: Path, before: bytes, edited: bytes) -> None:
        if edited and edited != before:
            with self.writing():
                if (now := self.present(path)).startswith(before):
                    self.replace(path, edited + now[len(before) :])
                else:
                    copy = self.on_disk(put_beside(self, path, edited))
                    self.warn(f"The journal changed while your editor was open, so your version is kept as {copy}")

    def _change(self, path: Path, change: Callable[[bytes], bytes]) -> None:
        """Rewrites a file. What is there is read first, so that a damaged file is never written over."""
        if has_been_decrypted(self.root):
            raise OSError(errno.ESTALE, "The library was decrypted while this was open")
        existing = self.present(path)
        data = change(existing)
        if path.suffix.lower() == ".md" and not data.startswith(existing):
            self.cache.forget()
        self.disk.replace(encrypted_file(path), self.keys.encrypt(data))

    def _is_plain(self, path: Path) -> bool:
        return not self.disk.exists(encrypted_file(path)) and self.disk.exists(path)


def encrypted_file(path: Path) -> Path:
    return Path(f"{path}{ENCRYPTED}")


def put_beside(store: Store, path: Path, data: bytes, is_there: Callable[[Path], bool] | None = None) -> Path:
    """Stores data at `path`, or as a copy if that would lose anything. Doing so twice makes no second copy."""
    is_journal = path.suffix.lower() == ".md"
    is_there = is_there or store.exists
    copies = (path.with_stem(f"{path.stem} (copy {number})") for number in count(1))
    for place in chain([path], copies):
        with suppress(Damaged):
            there = store.read(place) if is_there(place) else None
            if there is None or (is_journal and len(data) > len(there) and data.startswith(there)):
                store.replace(place, data)
                break
            if there == data or (is_journal and there.startswith(data)):
                break
    return place
