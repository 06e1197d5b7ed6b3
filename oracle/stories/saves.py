"""The saves in a library: which stories are under way, and where their journals are."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path

from oracle.errors import NewerFormat, OracleError
from oracle.journal.by_date import page_of
from oracle.journal.library import Journal, Library
from oracle.play.save import FORMAT, Record, Save, Status
from oracle.play.wording import wording
from oracle.storage.store import Damaged, Locked
from oracle.text import fingerprint, listed, named_or_counted


class Busy(OracleError):
    """Raised when a story is being played in another terminal."""


class _Lost(Record):
    """Stories whose journals were looked for in vain, and are not looked for again unasked."""

    stories: list[str] = []


class Stories:
    """Loads, stores, lists and locks the saves of one library."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._store = library.store
        self.under_way = library.hidden / "saves"
        self.finished = library.hidden / "finished"
        self._lost_file = library.hidden / "lost.toml"

    def unfinished(self) -> list[Save]:
        """The stories that can go on, the latest played first. One whose journal has been deleted is left out."""
        saves = []
        for _, save in self.in_folder(self.under_way):
            has_more_to_do = save.status != "finished" or save.pending
            if has_more_to_do and not self.is_superseded(save):
                saves.append(save)
        self._follow_moves([save for save in saves if not save.page])
        found = [save for save in saves if save.page or self._store.exists(self.library.root / save.journal)]
        return sorted(found, key=lambda save: (save.played, self._store.changed_at(self.file(save.id))), reverse=True)

    def is_superseded(self, save: Save) -> bool:
        """Whether the story has been finished since, as when a sync tool brings back another machine's older save."""
        if save.status == "finished" or not self.is_finished(save.id):
            return False
        with suppress(OracleError, OSError):
            finished = self._read(self.finished_file(save.id))
            return not finished.reopens or finished.played > save.played
        return False

    def strays(self) -> list[tuple[Path, Save]]:
        """Saves that no story goes on from: a sync tool's conflicted copies, and those that are superseded."""
        return [
            (path, save)
            for path, save in self.in_folder(self.under_way, copies=True)
            if save.id != path.stem or self.is_superseded(save)
        ]

    def late_edits(self, saves: list[Save]) -> list[Path]:
        """Passages that an editor saved after it had been given up on."""
        awaited = [save.editing_file for save in saves if save.editing]
        return [path for name, path in self._store.on_loan().items() if name not in awaited]

    def games_finished(self) -> set[str]:
        saves = (*self.in_folder(self.finished), *self.in_folder(self.under_way))
        return {save.game for _, save in saves if save.status == "finished" and not save.cut_short}

    def statuses(self, journals: list[Journal], today: date) -> list[Status]:
        self._forget_lost({journal.front.story for journal in journals})
        saved = {self.library.root / save.journal: save.status for save in self.unfinished()}
        saved.setdefault(page_of(self.library, today), "open")
        return [saved.get(journal.path, "finished") for journal in journals]

    def is_finished(self, story: str) -> bool:
        return self._store.exists(self.finished_file(story))

    def load(self, story: str) -> Save:
        for path in (self.file(story), self.finished_file(story)):
            if self._store.exists(path):
                save = self._read(path)
                return self._read(self.finished_file(story)) if self.is_superseded(save) else save
        raise OracleError(
            f"The save for {story} is missing from {self.under_way}, so it cannot be resumed. "
            "Its journal can still be read and exported."
        )

    def store(self, save: Save) -> None:
        self._store.write_record(self.file(save.id), save)

    def put_away(self, save: Save) -> None:
        """Keeps a finished story's save out of the way of every start-up."""
        if not save.page:
            save.shed_prose()
            self._store.write_record(self.finished_file(save.id), save)
        self._store.delete(self.file(save.id))

    def set_aside(self, story: str, replacement: Save | None = None) -> Path:
        """Keeps the save under way as a stray, so that nothing in it is lost, and gives its new path."""
        data = self._store.read(self.file(story))
        aside = self.file(f"{story} (set aside {fingerprint(data)})")
        self._store.replace(aside, data)
        if replacement:
            self.store(replacement)
        else:
            self._store.delete(self.file(story))
        return aside

    def journal_of(self, save: Save) -> bytes:
        path = self.locate(save)
        return self._store.present(path) if path else b""

    def names_from(self, base: str) -> Iterator[str]:
        """The names that a new story might have: the base, and then the base with 2, 3 and so on."""
        return (base if number == 1 else f"{base}-{number}" for number in count(1))

    def is_taken(self, name: str) -> bool:
        places = (self.file(name), self.finished_file(name), self.library.path_for(name))
        return any(map(self._store.exists, places))

    def interrupted(self, name: str) -> Save | None:
        """The save that a sitting on a day's page left behind. One that cannot be read is set aside."""
        if not self._store.exists(self.file(name)):
            return None
        try:
            return self._read(self.file(name))
        except NewerFormat:
            raise
        except Damaged as error:
            self.library.warn(str(error))
            raise Busy(str(error)) from error  # It may not be moved, so the sitting takes another name.
        except OracleError as error:
            aside = self.file(name).with_suffix(".unreadable")
            self._store.replace(aside, self._store.read(self.file(name)))
            self._store.delete(self.file(name))
            self.library.warn(f"{error} It is now {aside}")
            return None

    def reopen(self, save: Save) -> None:
        if save.status == "finished":
            save.open()
            self.store(save)
            self._store.delete(self.finished_file(save.id))

    @contextmanager
    def claim(self, name: str) -> Iterator[None]:
        """Locks a story against other terminals. It is held for a whole sitting."""
        with ExitStack() as held:
            try:
                held.enter_context(self._store.claim(self.file(name).stem))
            except Locked as error:
                raise Busy(f"{name} is being played in another terminal. Finish or /quit there first.") from error
            yield

    def locate(self, save: Save) -> Path | None:
        """The story's journal, following it if it has been moved or renamed."""
        path = self.library.root / save.journal
        if self._store.exists(path):
            return path
        if save.page:
            path = page_of(self.library, save.page)
            self.repoint(save, path)
            return path if self._store.exists(path) else None
        return self._follow(save, self.library.stories([save.id]).get(save.id, []))

    def repoint(self, save: Save, path: Path) -> None:
        if path.is_relative_to(self.library.root):
            path = path.relative_to(self.library.root)
        save.move_to(path.as_posix())

    def _follow_moves(self, saves: list[Save]) -> None:
        """Finds the journals that have been moved or renamed, with one search of the library."""
        missing = [save for save in saves if not self._store.exists(self.library.root / save.journal)]
        lost = self._lost()
        sought = [save for save in missing if save.id not in lost]
        found = self.library.stories([save.id for save in sought])
        for save in sought:
            if self._follow(save, found.get(save.id, [])):
                with suppress(Busy, OSError), self.claim(save.id):
                    current = self.load(save.id)
                    current.move_to(save.journal)
                    self.store(current)
        if gone := [save.id for save in sought if save.id not in found]:
            names = named_or_counted(gone, "story", "stories")
            self.library.warn(wording("leftovers.journal_gone", stories=names))
        self._note_lost({save.id for save in missing if save.id not in found}, lost)

    def _follow(self, save: Save, copies: list[Path]) -> Path | None:
        """Points a save at the likeliest of the files that hold its story, and gives that file.

        A sync tool's copy has the old name with something added, or says that it is a conflict.
        """
        old_name = Path(save.journal).stem
        renamed = [
            path for path in copies if not path.stem.startswith(old_name) and "conflict" not in path.stem.lower()
        ]
        moved = [path for path in copies if path.stem == old_name]
        path = max(moved or renamed or copies, key=self._store.changed_at, default=None)
        if path:
            self.repoint(save, path)
            if others := [other.name for other in copies if other != path]:
                self.library.warn(
                    wording("leftovers.several_copies", chosen=path, others=listed(others), title=save.title)
                )
            elif "conflict" in path.stem.lower():
                self.library.warn(wording("leftovers.only_a_copy", chosen=path, title=save.title))
        return path

    def _lost(self) -> set[str]:
        with suppress(OracleError, OSError):
            return set(self._store.read_record(self._lost_file, _Lost, FORMAT).stories)
        return set()

    def _note_lost(self, now: set[str], before: set[str]) -> None:
        with suppress(OSError):
            if now != before:
                self._store.write_record(self._lost_file, _Lost(sorted(now)))

    def _forget_lost(self, found: set[str]) -> None:
        lost = self._lost()
        self._note_lost(lost - found, lost)

    def file(self, story: str) -> Path:
        # A story's name comes from front matter, which anyone may have edited.
        return self.under_way / f"{Path(story).name}.toml"

    def finished_file(self, story: str) -> Path:
        return self.finished / self.file(story).name

    def _read(self, path: Path) -> Save:
        try:
            return self._store.read_record(path, Save, FORMAT)
        except OracleError as error:
            raise type(error)(
                f"A save cannot be opened. {error} Its journal can still be read and exported."
            ) from error

    def in_folder(self, folder: Path, copies: bool = False) -> Iterator[tuple[Path, Save]]:
        """The saves in a folder that can be read. With `copies`, a sync tool's conflicted copies come too."""
        for name in self._store.names_in(folder):
            if not name.endswith(".toml"):
                continue
            path = folder / name
            try:
                save = self._read(path)
            except FileNotFoundError:
                continue  # Finished just now in another terminal.
            except (OracleError, OSError) as error:
                self.library.warn(str(error))
            else:
                # A sync tool's conflicted copy has another file name.
                if copies or save.id == path.stem:
                    yield path, save
