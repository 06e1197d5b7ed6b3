"""The tables within reach: ours, the player's own, and any file that they name."""

from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from oracle import content
from oracle.chance.tables.model import Table
from oracle.errors import OracleError, nearest
from oracle.text import slug


class Shelved(NamedTuple):
    key: str
    source: str
    table: Table


class Shelf:
    def __init__(self, own_files: Callable[[], Iterable[Path]], warn: Callable[[str], None]) -> None:
        self._own_files = own_files
        self._warn = warn

    @cached_property
    def built_in(self) -> list[Shelved]:
        from oracle.chance.tables.readers import from_toml

        sources = [content.source(f"tables/{name}.toml") for name in content.names_in("tables")]
        return _shelve("built-in", [table for source in sources for table in from_toml("", source)], set())

    @cached_property
    def tables(self) -> list[Shelved]:
        from oracle.chance.tables.readers import read

        shelved = list(self.built_in)
        for path in self._own_files():
            try:
                shelved += _shelve(path.stem, read(path), {entry.key for entry in shelved})
            except (OracleError, OSError) as error:
                self._warn(str(error))
        return shelved

    def find(self, name: str, within: str = "") -> list[Shelved]:
        """The tables that a name or a file stands for. `file#name` or `within` picks one from a file."""
        return self._look_up(name, within)[0]

    def find_one(self, name: str, within: str = "") -> tuple[Table, list[Table]]:
        """A table, and the others from its file, which its references try first."""
        found, among = self._look_up(name, within)
        if len(found) > 1:
            raise OracleError(f"{name} holds {len(found)} tables. Name one of them: {_keys(found)}.")
        return found[0].table, [entry.table for entry in among if entry.source == found[0].source]

    def _look_up(self, name: str, within: str) -> tuple[list[Shelved], list[Shelved]]:
        """What was asked for, and the tables among which it was found."""
        if not within and "#" in name and Path(name.rpartition("#")[0]).expanduser().is_file():
            name, _, within = name.rpartition("#")
        in_file = self.in_file(name)
        found = in_file or _called(name, self.tables)
        if not found:
            hint = nearest(slug(name), (entry.key for entry in self.tables))
            raise OracleError(f"There is no table or file called {name}.{hint or ' `oracle table list` names them.'}")
        picked = _called(within, found) if within else found
        if not picked:
            raise OracleError(f"{name} has no table called {within}. It has {_keys(found)}.")
        return picked, in_file or self.tables

    def named(self, name: str) -> Table | None:
        return next((e.table for e in self.tables if slug(name) == e.key or name == e.table.id), None)

    def in_file(self, name: str) -> list[Shelved]:
        from oracle.chance.tables.readers import read

        path = Path(name).expanduser() if name.startswith("~/") else Path(name)
        return _shelve(path.stem, read(path), set()) if len(name) < 250 and path.is_file() else []


def _shelve(source: str, tables: list[Table], taken: set[str]) -> list[Shelved]:
    """Gives each table a key that no other has."""
    shelved = []
    for table in tables:
        key = slug(table.name) or "table"
        key = base = f"{slug(source)}-{key}" if key in taken else key
        number = 1
        while key in taken:
            number += 1
            key = f"{base}-{number}"
        taken.add(key)
        shelved.append(Shelved(key, source, table))
    return shelved


def _called(name: str, shelved: list[Shelved]) -> list[Shelved]:
    wanted = slug(name)
    return (
        [entry for entry in shelved if wanted == entry.key or name == entry.table.id]
        or [entry for entry in shelved if wanted in (slug(entry.table.name), slug(entry.source))]
        or [entry for entry in shelved if entry.key in (f"{wanted}s", wanted.removesuffix("s"))]
    )


def _keys(shelved: list[Shelved]) -> str:
    return ", ".join(entry.key for entry in shelved)
