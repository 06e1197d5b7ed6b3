"""Finds the table that a row refers to."""

import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from oracle.chance.tables.choices import Choices
from oracle.chance.tables.foundry import ID_PREFIX
from oracle.chance.tables.model import Table
from oracle.chance.tables.names import Fit, Shelved
from oracle.chance.tables.shelf import Shelf
from oracle.errors import OracleError
from oracle.text import slug


class Links:
    """Follows references. One that could mean tables of several other files is settled by `choices`."""

    def __init__(self, shelf: Shelf, beside: list[Table], choices: Choices) -> None:
        self._shelf = shelf
        self._choices = choices
        self._by_file = {beside[0].file: beside} if beside else {}

    def by_id(self, table_id: str, origin: Table, name: str = "") -> Table | None:
        """The table with a Datasworn or Foundry id. Foundry may leave ids out, so its tables are also known by name."""
        found = self._nearest(name or table_id, origin, lambda table: table.id == table_id != ID_PREFIX)
        if found:
            return found
        if table_id.startswith(ID_PREFIX):
            return self._nearest(name, origin, lambda table: table.id.startswith(ID_PREFIX) and table.name == name)
        return _first(_nearly(table_id, self._beside(origin))) or self.by_link(table_id, origin)

    def by_link(self, link: str, origin: Table, is_a_roll: bool = False) -> Table | None:
        """The table of `Its name`, `Note#Heading` or `Note#^id`. Only a roll or a block id opens another note."""
        note, *parts = re.split(r"#\^?|\^", link)
        if not parts:
            return _first(_titled(note, self._beside(origin))) or self._on_the_shelf(note)
        tables = self._in_note(note.strip().removesuffix(".md"), origin, may_open=is_a_roll or "^" in link)
        if "^" in link:
            return _first([table for table in tables if table.id.lower() == f"^{parts[-1].strip().lower()}"])
        return _first(_titled(parts[-1], tables))

    def _nearest(self, name: str, origin: Table, fits: Callable[[Table], bool]) -> Table | None:
        """A table that fits, from the same file if there is one."""
        if beside := _first(list(filter(fits, self._beside(origin)))):
            return beside
        return self._chosen(name, [entry for entry in self._shelf.with_faults if fits(entry.table)])

    def _on_the_shelf(self, name: str) -> Table | None:
        """A table by a name of its own or its heading, since the links in a row need not mean tables at all."""
        names = self._shelf.names
        return self._chosen(name, names.meant_by(name, Fit.HEADING) or names.numbered_like(name))

    def _chosen(self, name: str, entries: list[Shelved]) -> Table | None:
        if not entries:
            return None
        return _first([self._choices.meaning(name, entries).table])

    def _beside(self, origin: Table) -> list[Table]:
        if origin.file not in self._by_file:
            shelved = [entry.table for entry in self._shelf.with_faults if entry.table.file == origin.file]
            self._by_file[origin.file] = shelved
        return self._by_file[origin.file]

    def _in_note(self, note: str, origin: Table, may_open: bool) -> list[Table]:
        stem = slug(PurePosixPath(note).name)
        file = _note_file(note, origin.file) if note and may_open and origin.file else None
        if file and file != origin.file:
            self._by_file[file] = [entry.table for entry in self._shelf.beside(file)]
            return self._by_file[file]
        if not note or (origin.file and stem == slug(origin.file.stem)):
            return self._beside(origin)
        return [entry.table for entry in self._shelf.with_faults if slug(entry.source) == stem]


def _note_file(note: str, origin: Path) -> Path | None:
    """The file of a linked note, as Obsidian finds it: beside the note that links to it, or anywhere in their vault."""
    near = origin.parent / f"{note}.md"
    if "/" not in note and len(note.encode()) < 250 and near.is_file():
        return near
    vault = next((folder for folder in origin.absolute().parents if (folder / ".obsidian").is_dir()), None)
    ending = f"/{note.lstrip('./')}.md".casefold()
    notes = [path for path in vault.rglob("*.md") if path.as_posix().casefold().endswith(ending)] if vault else []
    return min(notes, key=lambda path: (".trash" in path.parts, len(path.parts), path), default=None)


def _nearly(table_id: str, tables: list[Table]) -> list[Table]:
    """The one table that is a collection deeper than the id says, as in Starforged's templates for faction names."""
    collection, _, name = table_id.rpartition("/")
    deeper = re.compile(rf"{re.escape(collection)}/[^/]+/{re.escape(name)}")
    found = [table for table in tables if deeper.fullmatch(table.id)]
    return found if len(found) == 1 else []


def _titled(name: str, tables: list[Table]) -> list[Table]:
    wanted = slug(name) or name
    by_name = [table for table in tables if name == table.id or wanted in map(slug, (table.name, table.title))]
    return by_name or [table for table in tables if wanted == slug(table.heading)]


def _first(tables: list[Table]) -> Table | None:
    if tables and tables[0].fault:
        raise OracleError(tables[0].fault)
    return tables[0] if tables else None
