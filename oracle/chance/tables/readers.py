"""Opens a table file, and gives it to the reader for its kind. TOML, our own kind, is read here."""

import re
from pathlib import Path

import msgspec

from oracle import files
from oracle.chance.tables import datasworn, foundry, layouts, notes, spreadsheets
from oracle.chance.tables.model import Table, TypedRow, attempt, build, read_span
from oracle.errors import OracleError
from oracle.shapes import parse_toml, shaped
from oracle.text import clean, one_line

LIMIT = 5 * files.MEGABYTE
SUFFIXES = (".md", ".markdown", ".csv", ".tsv", ".txt", ".toml", ".json", "")


def read_with_faults(path: Path) -> list[Table]:
    """Every table in a file, of which at least one is sound."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise OracleError(f"{path} is not a kind of table file. Save it as CSV, Markdown, TOML or plain text.")
    text = files.read_text(path, LIMIT)
    try:
        tables = _tables_in(one_line(clean(path.stem)), suffix, text)
    except OracleError as error:
        raise OracleError(f"{path}: {error}") from error
    if not tables:
        raise OracleError(f"{path} has no table or list in it.")
    tables = [_from_file(table, path) for table in tables]
    if all(table.fault for table in tables):
        raise OracleError("\n".join(table.fault for table in tables[:5]))
    return tables


def _from_file(table: Table, path: Path) -> Table:
    """The table with its file, which any fault or doubt then names."""
    if table.fault:
        table = table._replace(fault=f"{path}: {table.fault}")
    if table.doubt:
        table = table._replace(doubt=f"{path}: {table.doubt}")
    return table._replace(file=path)


def _tables_in(name: str, suffix: str, text: str) -> list[Table]:
    if suffix == ".json":
        return _json_tables(name, text)
    if suffix == ".toml":
        return _toml_tables(name, text)
    if suffix in (".md", ".markdown"):
        return notes.tables_in(name, text)
    if suffix in (".csv", ".tsv") or re.search(r"\S\t+\S", text):
        return spreadsheets.tables_in(name, text)
    return [layouts.from_plain(name, text)]


def _json_tables(name: str, text: str) -> list[Table]:
    try:
        data = msgspec.json.decode(text)
        if isinstance(data, dict) and ("oracles" in data or "datasworn_version" in data):
            return datasworn.tables_in(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise OracleError(f"It is not valid JSON ({error}).") from error
    if documents := list(filter(foundry.is_roll_table, data if isinstance(data, list) else [data])):
        return foundry.tables_in(name, documents)
    raise OracleError("It is neither a Datasworn package, with “oracles”, nor a Foundry RollTable, with “results”.")


class _TomlRow(msgspec.Struct, forbid_unknown_fields=True):
    """A row in a TOML file."""

    text: str
    roll: str | int | None = None
    weight: int = 1
    themes: tuple[str, ...] = ()


class _TomlTable(msgspec.Struct, forbid_unknown_fields=True):
    """A table in a TOML file."""

    rows: list[str | _TomlRow]
    name: str = ""
    dice: str = ""


def from_toml(name: str, text: str) -> list[Table]:
    """The tables in one of our own files, where a fault is an error."""
    tables = _toml_tables(name, text)
    for table in tables:
        if table.fault:
            raise OracleError(table.fault)
    return tables


def _toml_tables(name: str, text: str) -> list[Table]:
    data = parse_toml(text, "it")
    if "rows" in data:
        data = {name: data}
    return [attempt(key, _toml_table, key, value) for key, value in data.items()]


def _toml_table(key: str, value: object) -> Table:
    table = shaped({"rows": value} if isinstance(value, list) else value, _TomlTable, key)
    typed = []
    for number, entry in enumerate(table.rows, 1):
        row = _TomlRow(entry) if isinstance(entry, str) else entry
        span = None if row.roll is None else read_span(str(row.roll))
        if (row.roll is not None and not span) or row.weight < 0:
            raise OracleError(f'{key}, row {number}: give a roll such as "1-3", or a weight of 0 or more.')
        typed.append(TypedRow(f"row {number}", clean(row.text), span, row.weight, row.themes))
    return build(clean(table.name or key), table.dice, typed)
