"""The tables within reach: ours, the player's own, and any file that they name."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from oracle import content
from oracle.chance.tables.choices import Choices
from oracle.chance.tables.model import Table
from oracle.chance.tables.names import BUILT_IN, Names, Shelved, is_inside, is_titled, shelve
from oracle.errors import OracleError, nearest
from oracle.text import slug

MOST_WORDS = 20

Found = tuple[Table, list[Table]]
"""A table, and all those of its file, which its references try first."""


class _NameMatch(NamedTuple):
    """The tables that a name fits, the tables that were searched, and the file or collection named before it."""

    name: str
    entries: list[Shelved]
    among: list[Shelved]
    outer: str = ""


class Shelf:
    """Finds tables by name. The player's files are read when they are first needed."""

    def __init__(self, own_files: Callable[[], Iterable[Path]], warn: Callable[[str], None]) -> None:
        self._own_files = own_files
        self._read: dict[tuple[Path, int, int], list[Shelved]] = {}
        self.warn = warn

    @cached_property
    def built_in(self) -> list[Shelved]:
        from oracle.chance.tables.readers import from_toml

        sources = [content.source(f"tables/{name}.toml") for name in content.names_in("tables")]
        return shelve([(BUILT_IN, [table for source in sources for table in from_toml("", source)])])

    @cached_property
    def with_faults(self) -> list[Shelved]:
        from oracle.chance.tables.readers import read_with_faults

        files = [(BUILT_IN, [entry.table for entry in self.built_in])]
        for path in self._own_files():
            try:
                files.append((path.stem, read_with_faults(path)))
            except (OracleError, OSError) as error:
                self.warn(str(error))
        return shelve(files)

    @cached_property
    def tables(self) -> list[Shelved]:
        return _sound(self.with_faults)

    @cached_property
    def names(self) -> Names:
        return Names(self.with_faults)

    def find(self, name: str, within: str = "", choices: Choices | None = None) -> list[Table]:
        """The table of that name, or all in a file or a collection. `file#name` or `within` picks one from a file."""
        match = self._match_within(name, within) if within else self._match(name)
        if not match:
            raise self._unknown(name, within)
        if self._is_container(match):
            return [entry.table for entry in self._contents(match)]
        return [self._one(match, choices or Choices())[0]]

    def find_each(self, typed: Sequence[str], choices: Choices | None = None) -> list[Found]:
        """A table for each name in what was typed. Words that make one name together are taken so."""
        pair = typed
        if len(typed) == 1:
            pair = re.split(r"(?:(?<=\.md)|(?<=\.toml)|(?<=\.json)) +", typed[0], maxsplit=1)
        whole = self._match_within(*pair) if len(pair) == 2 else None
        whole = whole or self._match(" ".join(typed))
        matches = [whole] if whole else self._parted(typed)
        return [self._one(match, choices or Choices()) for match in matches]

    def beside(self, file: Path) -> list[Shelved]:
        """A file's tables, with the faulty ones. It is read again only if it has changed."""
        from oracle.chance.tables.readers import read_with_faults

        status = file.stat()
        version = (file, status.st_mtime_ns, status.st_size)
        if version not in self._read:
            self._read[version] = shelve([(file.stem, read_with_faults(file))])
        return self._read[version]

    def warn_of_faults(self, entries: Iterable[Shelved]) -> None:
        for entry in entries:
            if problem := entry.table.fault or entry.table.doubt:
                self.warn(problem)

    def _in_file(self, name: str) -> list[Shelved]:
        path = os.path.expanduser(name) if name.startswith("~/") else name
        return self.beside(Path(path)) if os.path.isfile(path) else []

    def _match(self, name: str) -> _NameMatch | None:
        file, _, within = name.rpartition("#")
        if file and os.path.isfile(os.path.expanduser(file)):
            return self._match_within(file, within) if within else self._match(file)
        if os.path.isfile(name) and slug(name) == name.lower() and (found := self.names.meant_by(name)):
            names = ", ".join(entry.full_name for entry in found)
            raise OracleError(f"{name} could mean a file here or a table. Name one of them: ./{name}, {names}.")
        if in_file := self._in_file(name):
            return _NameMatch(name, in_file, in_file)
        if found := self.names.meant_by(name):
            return _NameMatch(name, found, self.with_faults)
        return self._match_within(file, within) if file else None

    def _match_within(self, outer: str, name: str) -> _NameMatch | None:
        in_file = self._in_file(outer)
        found = Names(in_file or self._inside(outer)).meant_by(name)
        return _NameMatch(name, found, in_file or self.with_faults, outer) if found else None

    def _inside(self, outer: str) -> list[Shelved]:
        return [entry for entry in self.with_faults if is_inside(outer, entry)]

    def _parted(self, typed: Sequence[str]) -> list[_NameMatch]:
        # From the shell, each argument is whole. In play, there is one line to cut.
        words = list(typed) if len(typed) > 1 else re.findall(r"[^\s,+]+", typed[0]) or list(typed)
        if len(words) > MOST_WORDS:
            raise OracleError(f"Name the tables in {MOST_WORDS} words at most.")
        matches, outer = [], ""
        while words:
            match, outer, words = self._first(words, outer)
            matches.append(match)
        return matches

    def _first(self, words: list[str], outer: str) -> tuple[_NameMatch, str, list[str]]:
        """The longest name at the start, the file or collection in which later names are tried first, and the rest."""
        for end in range(len(words), 0, -1):
            name, rest = " ".join(words[:end]), words[end:]
            for cut in range(end - 1, 0, -1):
                if match := self._match_within(" ".join(words[:cut]), " ".join(words[cut:end])):
                    return match, " ".join(words[:cut]), rest
            if match := (self._match_within(outer, name) if outer else None) or self._match(name):
                if rest and len(match.entries) > 1 and (self._in_file(name) or self._inside(name) == match.entries):
                    raise self._unknown(name, " ".join(rest))
                return match, outer, rest
        raise self._unknown(" ".join(words), "")

    def _one(self, match: _NameMatch, choices: Choices) -> Found:
        name = f"{match.outer} {match.name}".strip()
        if self._is_container(match):
            table = choices.one_inside(name, self._contents(match)).table
        else:
            # A faulty table keeps its claim on the name, or a slip in one file would hand the name to another.
            table = choices.meaning(name, match.entries).table
            if table.fault:
                raise OracleError(table.fault)
            self.warn_of_faults(entry for entry in match.among if entry.table.file == table.file)
        return table, [entry.table for entry in match.among if entry.table.file == table.file]

    def _is_container(self, match: _NameMatch) -> bool:
        """Whether the name is that of a file or a collection, and not of a table."""
        if self._in_file(match.name) and not match.outer:
            return True
        are_inside = all(is_inside(match.name, entry) and not is_titled(match.name, entry) for entry in match.entries)
        return are_inside and len(match.entries) > 1

    def _contents(self, match: _NameMatch) -> list[Shelved]:
        """The sound tables of a file or a collection."""
        entries = _sound(match.entries)
        if not entries:
            raise OracleError(match.entries[0].table.fault)
        files = {entry.table.file for entry in match.entries}
        self.warn_of_faults(entry for entry in match.among if entry.table.file in files)
        return entries

    def _unknown(self, name: str, within: str) -> OracleError:
        if not within and "#" in name:
            name, _, within = name.rpartition("#")
        if within and (inside := self._in_file(name) or self._inside(name) or self.names.meant_by(name)):
            self.warn_of_faults(inside)
            return OracleError(f"{name} has no table called {within}. It has {_keys(_sound(inside))}.")
        if alike := self.names.numbered_like(name):
            return OracleError(f"There is no table called {name}. It could mean {_keys(alike)}.")
        hint = nearest(slug(name), (entry.key for entry in self.tables))
        return OracleError(f"There is no table or file called {name}.{hint or ' `oracle table list` names them.'}")


def _sound(shelved: list[Shelved]) -> list[Shelved]:
    return [entry for entry in shelved if not entry.table.fault]


def _keys(shelved: list[Shelved]) -> str:
    return ", ".join(entry.key for entry in shelved)
