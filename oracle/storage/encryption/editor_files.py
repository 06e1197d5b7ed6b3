"""Plain files for an editor, in a private folder outside an encrypted library."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, suppress
from pathlib import Path

import platformdirs

from oracle import files
from oracle.storage.folder import present
from oracle.storage.store import Locked
from oracle.text import fingerprint

_ORIGIN = ".origin"


def loans_folder(root: Path) -> Path:
    return platformdirs.user_state_path("oracle", False) / "editing" / fingerprint(bytes(root.resolve()))


def follow_move(old_root: Path, new_root: Path) -> None:
    """Moves what an editor was left with along with its library, so that it is still taken in."""
    for folder in sorted(loans_folder(old_root).glob("*.md")):
        origin = Path(os.fsdecode(present(folder / _ORIGIN)))
        if origin.is_relative_to(old_root):
            files.replace(folder / _ORIGIN, bytes(new_root / origin.relative_to(old_root)))
        files.make_folder(loans_folder(new_root))
        files.rename(folder, loans_folder(new_root) / folder.name)


class PrivateLoans:
    """The plain files that are lent to an editor. Each has its own folder, so that swap files go with it."""

    def __init__(self, folder: Path, claim: Callable[[str], AbstractContextManager[None]]) -> None:
        self._folder = folder
        self._claim = claim
        self._held: dict[str, ExitStack] = {}

    def file(self, name: str) -> Path:
        name = f"{Path(name).stem}.md"  # It may come from a save, which anyone may have edited.
        return self._folder / name / name

    def lend(self, name: str, data: bytes, origin: Path | None = None) -> Path:
        """Makes such a file. `origin` is the journal that it is a copy of."""
        file = self.file(name)
        self._held.setdefault(name, ExitStack()).enter_context(self._claim(f"editing-{file.name}"))
        if origin:
            files.replace(file.with_name(_ORIGIN), bytes(origin))
        files.replace(file, data)
        return file

    def end(self, name: str) -> None:
        shutil.rmtree(self.file(name).parent, ignore_errors=True)
        self.let_go(name)

    def let_go(self, name: str) -> None:
        if name in self._held:
            self._held.pop(name).close()

    def abandoned(self) -> Iterator[tuple[Path, Path | None]]:
        """Each file that nothing is waiting for any more, and its origin. It is removed when the next is asked for."""
        for folder in sorted(self._folder.glob("*.md")):
            with suppress(Locked), self._claim(f"editing-{folder.name}"):
                if (file := folder / folder.name).exists():
                    origin = present(folder / _ORIGIN).decode("utf-8", "surrogateescape")
                    yield file, Path(origin) if origin else None
                self.end(folder.name)
