"""The names of tables: the one that each is listed under, and the tables that a typed name may mean."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from oracle.chance.tables.model import Table
from oracle.text import slug

BUILT_IN = "built-in"


class Shelved(NamedTuple):
    """A table with its names."""

    key: str
    """The shortest name that means no other table. It grows when another table comes to share it."""
    source: str
    """Its file's name without the ending, or BUILT_IN."""
    table: Table
    spellings: tuple[str, ...]
    """The names that it could be listed under, shortest first."""

    @property
    def full_name(self) -> str:
        """A name that does not depend on what other files there are."""
        return self.spellings[-1]


class Fit(IntEnum):
    """The ways in which a name can fit a table, closest first."""

    SPELLING = 0
    PATH = 1
    TITLE = 2
    HEADING = 3
    BLOCK_ID = 4
    CONTAINER = 5
    PLURAL = 6


def shelve(files: Sequence[tuple[str, list[Table]]]) -> list[Shelved]:
    """Names the tables. It takes each file's name with its tables."""
    entries = [Shelved("", source, table, _spellings(source, table)) for source, tables in files for table in tables]
    names = Names(_with_repeats_numbered(entries))
    return [entry._replace(key=names.shortest_for(entry)) for entry in names.entries]


class Names:
    """An index of some tables, by every name that fits them."""

    def __init__(self, entries: list[Shelved]) -> None:
        self.entries = entries
        self._fits: dict[str, list[tuple[Fit, int]]] = defaultdict(list)
        self._ending_in: dict[str, set[int]] = defaultdict(set)
        self._inside: dict[str, set[int]] = defaultdict(set)
        for at, entry in enumerate(entries):
            for fit, name in _fitting_names(entry):
                self._fits[name].append((fit, at))
            for ending in (*_titles(entry.table), *_id_parts(entry.table)[-1:]):
                self._ending_in[ending].add(at)
            for container in _containers(entry):
                self._inside[container].add(at)

    def meant_by(self, name: str, loosest: Fit = Fit.PLURAL) -> list[Shelved]:
        """The tables that a name could mean.

        Each file offers its own closest fits. So a file that is added can make a name doubtful, but never take it over.
        """
        by_file: dict[Path | None, dict[int, Fit]] = defaultdict(dict)
        for fit, at in sorted(self._all_fits(name), reverse=True):
            if fit <= loosest:
                by_file[self.entries[at].table.file][at] = fit
        offers = {file: _closest(fits) for file, fits in by_file.items()}
        # Ours were there first, so a name of theirs has never loosely meant anything else.
        is_ours = None in offers and offers[None][0] <= Fit.TITLE
        firm, loose = [], []
        for fit, places in offers.values():
            if fit <= Fit.HEADING or (len(places) == 1 and not is_ours):
                firm += places
            else:
                loose += places
        return [self.entries[at] for at in sorted(firm or loose)]

    def numbered_like(self, name: str) -> list[Shelved]:
        """For a name such as `gull-2` that fits nothing, the tables that share the rest of it."""
        match = re.fullmatch(r"(.+)-\d+", name)
        found = self.meant_by(match[1], Fit.TITLE) if match else []
        return found if len(found) > 1 else []

    def shortest_for(self, entry: Shelved) -> str:
        for spelling in entry.spellings:
            found = self.meant_by(spelling)
            if len(found) == 1 and found[0] is entry:
                return spelling
        return entry.full_name

    def _all_fits(self, name: str) -> list[tuple[Fit, int]]:
        wanted, parts = plain(name), _parts(name)
        if not wanted:
            return []
        fits = list(self._fits.get(name.lower(), []))
        # With other punctuation, a listed name is no closer than a title.
        fits += [(max(fit, Fit.TITLE), at) for fit, at in self._fits.get(wanted, [])]
        if len(parts) > 1:
            ending_so = self._ending_in.get(parts[-1], ())
            fits += [(Fit.PATH, at) for at in ending_so if _is_on_path(parts, self.entries[at])]
        fits += [(Fit.CONTAINER, at) for at in self._inside.get(parts[-1], ()) if is_inside(name, self.entries[at])]
        for other_number in (f"{wanted}s", wanted.removesuffix("s")):
            fits += [(Fit.PLURAL, at) for _, at in self._fits.get(other_number, [])]
        return fits


@cache
def plain(name: str) -> str:
    """A name as it is compared: a slug of any length."""
    return "-".join(filter(None, map(slug, re.split(r"[\s/_-]+", name))))


def is_inside(name: str, entry: Shelved) -> bool:
    """Whether the name is that of the table's file, or of a collection around it."""
    return _in_order(_parts(name), _containers(entry))


def is_titled(name: str, entry: Shelved) -> bool:
    return plain(name) in _titles(entry.table)


def _spellings(source: str, table: Table) -> tuple[str, ...]:
    files = [slug(source)]
    if table.file:
        files.append(f"{slug(source)}-{slug(table.file.suffix) or 'file'}")
    if not table.path:
        title = slug(table.name) or "table"
        return (title, *(f"{file}-{title}" for file in files))
    path = [slug(part) or "table" for part in table.path]
    endings = ["/".join(path[start:]) for start in reversed(range(len(path) - 1))] or path
    return (*endings, *(f"{file}/{ending}" for file in files for ending in endings))


def _with_repeats_numbered(entries: list[Shelved]) -> list[Shelved]:
    """Tables that not even their file tells apart are `-no-1`, `-no-2` and so on."""
    totals = Counter(entry.full_name for entry in entries)
    seen: Counter[str] = Counter()
    numbered = []
    for entry in entries:
        spellings = entry.spellings
        if totals[entry.full_name] > 1:
            seen[entry.full_name] += 1
            spellings += tuple(f"{spelling}-no-{seen[entry.full_name]}" for spelling in spellings)
        numbered.append(entry._replace(spellings=spellings))
    return numbered


def _fitting_names(entry: Shelved) -> set[tuple[Fit, str]]:
    table = entry.table
    names = {(Fit.SPELLING, spelling) for spelling in entry.spellings}
    names |= {(Fit.TITLE, plain(spelling)) for spelling in entry.spellings}
    for title in (table.name, *table.path[-1:]):
        names |= {(Fit.TITLE, plain(title)), (Fit.TITLE, plain(f"{entry.source} {title}"))}
    if table.heading:
        names |= {(Fit.HEADING, plain(table.heading)), (Fit.HEADING, plain(f"{entry.source} {table.heading}"))}
    if table.id:
        names.add((Fit.SPELLING, table.id.lower()))
    if table.id.startswith("^"):
        names.add((Fit.BLOCK_ID, plain(table.id)))
    return names


def _closest(fits: dict[int, Fit]) -> tuple[Fit, list[int]]:
    best = min(fits.values())
    return best, [at for at, fit in fits.items() if fit == best]


def _titles(table: Table) -> set[str]:
    titles = [table.name, *table.path[-1:]]
    if table.id.startswith("^"):
        titles.append(table.id)
    return set(map(plain, titles))


def _parts(name: str) -> list[str]:
    return [plain(part).removesuffix("-oracles") for part in name.split("/")]


def _id_parts(table: Table) -> list[str]:
    return [plain(part) for part in re.split("[/:]", table.id)]


def _containers(entry: Shelved) -> list[str]:
    return [plain(part).removesuffix("-oracles") for part in (entry.source, *entry.table.path[:-1])]


def _is_on_path(parts: list[str], entry: Shelved) -> bool:
    """Whether the parts lead to the table by the titles of its collections, or are the end of its Datasworn id."""
    if parts[-1] in _titles(entry.table) and _in_order(parts[:-1], _containers(entry)):
        return True
    return _id_parts(entry.table)[-len(parts) :] == parts


def _in_order(parts: list[str], among: list[str]) -> bool:
    rest = iter(among)
    return all(part and part in rest for part in parts)
