"""The saves in a library: which stories are under way, and where their journals are."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path

from oracle import files
from oracle.errors import NewerFormat, OracleError
from oracle.journal.library import Journal, Library
from oracle.play.save import FORMAT, Save, Status


class Busy(OracleError):
    """The story is being played in another terminal."""


class Stories:
    def __init__(self, library: Library) -> None:
        self.library = library
        self._under_way = library.hidden / "saves"
        self.editing = library.hidden / "editing"
        self._finished = library.hidden / "finished"

    def unfinished(self) -> list[Save]:
        """The latest played first. A story whose journal has been deleted is left out."""
        saves = [save for save in self._saves_in(self._under_way) if save.status != "finished" or save.pending]
        found = [save for save in saves if self.locate(save) or save.page]
        return sorted(found, key=lambda save: (save.played, self._stored_at(save)), reverse=True)

    def late_edits(self, saves: list[Save]) -> list[Path]:
        """Passages that an editor saved after it had been given up on."""
        awaited = [save.editing_file for save in saves if save.editing]
        return sorted(path for path in self.editing.glob("*.md") if path.name not in awaited)

    def games_finished(self) -> set[str]:
        saves = (*self._saves_in(self._finished), *self._saves_in(self._under_way))
        return {save.game for save in saves if save.status == "finished" and not save.cut_short}

    def statuses(self, journals: list[Journal], today: date) -> list[Status]:
        saved = {self.library.root / save.journal: save.status for save in self.unfinished()}
        todays_page = self.library.page_for(today)
        return [saved.get(journal.path, "open" if journal.path == todays_page else "finished") for journal in journals]

    def is_finished(self, story: str) -> bool:
        return self._finished_file(story).exists()

    def load(self, story: str) -> Save:
        for path in (self._file(story), self._finished_file(story)):
            if path.exists():
                return self._read(path)
        raise OracleError(
            f"The save for {story} is missing from {self._under_way}, so it cannot be resumed. "
            "Its journal can still be read and exported."
        )

    def store(self, save: Save) -> None:
        files.write_record(self._file(save.id), save)

    def put_away(self, save: Save) -> None:
        """Keeps a finished story's save out of the way of every start-up."""
        if not save.page:
            if not save.reopens:
                save.scenes, save.ruleset = [], ""
            files.write_record(self._finished_file(save.id), save)
        self._file(save.id).unlink(missing_ok=True)

    def names_from(self, base: str) -> Iterator[str]:
        return (base if number == 1 else f"{base}-{number}" for number in count(1))

    def is_taken(self, name: str) -> bool:
        places = (self._file(name), self._finished_file(name), self.library.path_for(name))
        return any(map(os.path.lexists, places))

    def interrupted(self, name: str) -> Save | None:
        """The save that a sitting on a day's page left behind. One that cannot be read is set aside."""
        if not self._file(name).exists():
            return None
        try:
            return self._read(self._file(name))
        except NewerFormat:
            raise
        except OracleError as error:
            aside = self._file(name).replace(self._file(name).with_suffix(".unreadable"))
            self.library.warn(f"{error} It is now {aside}")
            return None

    def reopen(self, save: Save) -> None:
        if save.status == "finished":
            save.status, save.reopens = "open", False
            self.store(save)
            self._finished_file(save.id).unlink(missing_ok=True)

    @contextmanager
    def claim(self, name: str) -> Iterator[None]:
        """Held for a whole sitting."""
        from filelock import Timeout

        from oracle.journal.appending import lock

        try:
            held = lock(self.library, self._file(name).stem).acquire(blocking=False)
        except Timeout as error:
            raise Busy(f"{name} is being played in another terminal. Finish or /quit there first.") from error
        with held:
            yield

    def locate(self, save: Save) -> Path | None:
        """The story's journal, following it if it has been moved or renamed."""
        path = self.library.root / save.journal
        if path.exists():
            return path
        if save.page:
            return None
        copies = [j.path for j in self.library.journals(lambda text: save.id in text) if j.front.story == save.id]
        if not copies:
            return None
        path = max(copies, key=lambda copy: copy.stat().st_mtime_ns)
        self.repoint(save, path)
        return path

    def repoint(self, save: Save, path: Path) -> None:
        root = self.library.root
        save.journal = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()

    def _file(self, story: str) -> Path:
        # A story's name comes from front matter, which anyone may have edited.
        return self._under_way / f"{Path(story).name}.toml"

    def _finished_file(self, story: str) -> Path:
        return self._finished / self._file(story).name

    def _stored_at(self, save: Save) -> int:
        """Settles the order of two stories played in the same second."""
        with suppress(FileNotFoundError):  # Finished just now in another terminal.
            return self._file(save.id).stat().st_mtime_ns
        return 0

    def _read(self, path: Path) -> Save:
        try:
            return files.read_record(path, Save, FORMAT)
        except OracleError as error:
            raise type(error)(
                f"A save cannot be opened. {error} Its journal can still be read and exported."
            ) from error

    def _saves_in(self, folder: Path) -> Iterator[Save]:
        for path in sorted(folder.glob("*.toml")):
            try:
                save = self._read(path)
            except FileNotFoundError:
                continue  # Finished just now in another terminal.
            except (OracleError, OSError) as error:
                self.library.warn(str(error))
            else:
                # A sync tool's conflicted copy has another file name.
                if save.id == path.stem:
                    yield save
