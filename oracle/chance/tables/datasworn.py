"""Reads the oracle tables of a Datasworn package, the Ironsworn ecosystem's JSON."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from oracle.chance.tables.model import FollowUp, Slot, Table, Template, TypedRow, attempt, build
from oracle.shapes import shaped
from oracle.text import clean, one_line

_PLACEHOLDER = re.compile(r"\{\{(text[23]?|result)[:>]([^{}]+)\}\}")


class _DataswornRoll(msgspec.Struct):
    """A further roll that a row calls for."""

    oracle: str | None = None
    dice: str | None = None
    # The makers' packages always state it. In one typed by hand, the rolls are made.
    auto: bool = True
    duplicates: str = "reroll"
    number_of_rolls: int = 1


class _DataswornRange(msgspec.Struct):
    """A row's range in format 0.1."""

    min: int
    max: int


class _Texts(msgspec.Struct):
    """The columns of a row, or of its template."""

    text: str | None = None
    text2: str | None = None
    text3: str | None = None

    def by_name(self) -> dict[str, str]:
        return {name: text for name in ("text", "text2", "text3") if (text := getattr(self, name))}


class _DataswornRow(_Texts):
    """A row as Datasworn stores it."""

    # Format 0.0 has min and max on the row; 0.1 has them under `roll`.
    min: int | None = None
    max: int | None = None
    roll: _DataswornRange | None = None
    oracle_rolls: list[_DataswornRoll] | None = None
    template: _Texts | None = None


class _DataswornTable(msgspec.Struct):
    """A table as Datasworn stores it."""

    name: str
    rows: list[_DataswornRow]
    dice: str = "1d100"


def tables_in(package: dict[str, Any]) -> list[Table]:
    oracles = [_placed(data, parents) for data, parents in _walk(package.get("oracles"), ())]
    # Since format 0.1, a table such as Pay the Price is inside its move.
    in_moves = [_placed(data, ("Moves", *parents[1:])) for data, parents in _walk(package.get("moves"), ())]
    return oracles + in_moves


def _walk(node: Any, parents: tuple[str, ...]) -> Iterator[tuple[dict[str, Any], tuple[str, ...]]]:
    if isinstance(node, dict):
        if "rows" in node:
            yield node, parents
        else:
            name = node.get("name")
            for child in node.values():
                yield from _walk(child, (*parents, name) if isinstance(name, str) else parents)


def _placed(data: dict[str, Any], parents: tuple[str, ...]) -> Table:
    own = one_line(clean(str(data.get("name", "A table"))))
    collections = [one_line(clean(parent)).removesuffix(" Oracles") for parent in parents]
    if len(collections) > 1 and collections[-1] == own:
        collections.pop()
    path = (*collections, own)
    table = attempt("/".join(path), _table, "/".join(path), data)
    # "Table A" means nothing without its collection's name.
    name = own
    if re.fullmatch(r"Table \w", own):
        name = one_line(clean(f"{''.join(parents[-1:])}: {own}"))
    return table._replace(name=name, id=str(data.get("_id", "")), path=path if parents else ())


def _table(title: str, data: dict[str, Any]) -> Table:
    table = shaped(data, _DataswornTable, title)
    rows = []
    for number, row in enumerate(table.rows, 1):
        low, high = (row.roll.min, row.roll.max) if row.roll else (row.min, row.max)
        if low is None or high is None:
            continue
        texts = {name: _plain(text) for name, text in row.by_name().items()}
        template = _template(row)
        in_template = {piece.table for piece in template if isinstance(piece, Slot)}
        follow_ups = tuple(
            FollowUp(roll.oracle or "", roll.number_of_rolls, roll.duplicates == "reroll", roll.dice or "")
            for roll in row.oracle_rolls or ()
            if roll.auto and roll.oracle not in in_template
        )
        text = "; ".join(texts.values())
        rows.append(TypedRow(f"row {number}", text, (low, high), 1, (), follow_ups, template, tuple(texts.items())))
    return build(title, table.dice, rows)


def _template(row: _DataswornRow) -> Template:
    if not row.template:
        return ()
    text = "; ".join(map(_plain, (row.by_name() | row.template.by_name()).values()))
    first, *rest = _PLACEHOLDER.split(text)
    pieces: list[str | Slot] = [first]
    for column, table, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        words = table.rpartition("/")[2].replace("_", " ").title()
        pieces += [Slot(table, words, column.replace("result", "text")), after]
    return tuple(pieces)


def _plain(markdown: str) -> str:
    text = re.sub(r"\[([^\]]*)\]\([^)]*\)|\{\{table\w*[:>][^{}]*\}\}", r"\1", clean(markdown))
    text = re.sub(r"\s*\n\s*[-*] +", "; ", re.sub(r"\A\s*[-*] +", "", text))
    text = re.sub(r"(__|\*\*)(.+?)\1", r"\2", text)
    return re.sub(r"(?<!\w)([*_])(\S.*?)\1(?!\w)", r"\2", text)
