"""Reads the oracle tables of a Datasworn package, the Ironsworn ecosystem's JSON."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from oracle.chance.tables.model import FollowUp, Table, TypedRow, build
from oracle.errors import OracleError
from oracle.shapes import shaped
from oracle.text import clean


class _Roll(msgspec.Struct):
    oracle: str | None = None
    dice: str | None = None
    duplicates: str = "reroll"
    number_of_rolls: int = 1


class _Span(msgspec.Struct):
    min: int
    max: int


class _Row(msgspec.Struct):
    text: str
    text2: str | None = None
    text3: str | None = None
    # Format 0.0 has min and max on the row; 0.1 has them under `roll`.
    min: int | None = None
    max: int | None = None
    roll: _Span | None = None
    oracle_rolls: list[_Roll] | None = None


class _Table(msgspec.Struct):
    name: str
    rows: list[_Row]
    dice: str = "1d100"
    id: str = msgspec.field(name="_id", default="")


def read(text: str) -> list[Table]:
    try:
        package = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise OracleError(f"It is not valid JSON ({error}).") from error
    if not isinstance(package, dict) or "oracles" not in package:
        raise OracleError("It is not a Datasworn package: it has no “oracles”.")
    found = [(shaped(data, _Table, "A table"), parent) for data, parent in _walk(package["oracles"], "")]
    return [_table(table, parent) for table, parent in found]


def _walk(node: Any, parent: str) -> Iterator[tuple[object, str]]:
    if isinstance(node, dict):
        if "rows" in node:
            yield node, parent
        else:
            name = node.get("name")
            for child in node.values():
                yield from _walk(child, name if isinstance(name, str) else parent)


def _table(table: _Table, parent: str) -> Table:
    rows = []
    for number, row in enumerate(table.rows, 1):
        low, high = (row.roll.min, row.roll.max) if row.roll else (row.min, row.max)
        if low is not None and high is not None:
            text = "; ".join(_plain(part) for part in (row.text, row.text2, row.text3) if part)
            follow_ups = tuple(
                FollowUp(roll.oracle or "", roll.number_of_rolls, roll.duplicates == "reroll", roll.dice or "")
                for roll in row.oracle_rolls or ()
            )
            rows.append(TypedRow(f"row {number}", text, (low, high), follow_ups=follow_ups))
    # "Table A" means nothing without its collection's name.
    name = f"{parent}: {table.name}" if re.fullmatch(r"Table \w", table.name) else table.name
    return build(clean(name), table.dice, rows, table.id)


def _plain(markdown: str) -> str:
    text = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", clean(markdown))
    return re.sub(r"(__|\*\*)(.+?)\1", r"\2", text)
