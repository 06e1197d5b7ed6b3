"""Writes table files, and rolls on them."""

import json
from pathlib import Path

from oracle.chance.source import GivenFaces
from oracle.chance.tables.choices import Choices
from oracle.chance.tables.readers import read_with_faults
from oracle.chance.tables.roller import roll_table
from oracle.chance.tables.shelf import Shelf
from oracle.errors import OracleError


def saved(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return path


def read(path):
    """A file's tables. A fault in any is an error."""
    tables = read_with_faults(path)
    for table in tables:
        if table.fault:
            raise OracleError(table.fault)
    return tables


def understood(name, content):
    """Each table as `dice: low-high text, …` under its name, and the warnings."""
    warnings = []
    shelf = Shelf(list, warnings.append)
    shelved = shelf.beside(saved(name, content))
    shelf.warn_of_faults(shelved)
    tables = [entry.table for entry in shelved if not entry.table.fault]
    shown = {t.name: f"{t.dice}: " + ", ".join(f"{r.low}-{r.high} {r.text}" for r in t.rows) for t in tables}
    assert len(shown) == len(tables)
    return shown, warnings


def rolled(name, faces, added=()):
    """The result, and the warnings. Every face must be used."""
    warnings, source = [], GivenFaces(faces)
    shelf = Shelf(lambda: map(Path, added), warnings.append)
    text = roll_table(shelf, shelf.find_each([name])[0], source, (), Choices()).data["text"]
    source.finish()
    return text, warnings


def oracle_table(path, name, *rows):
    """A Datasworn table with a row for each face. A row is its text, or its fields."""
    fields = [{"text": row} if isinstance(row, str) else row for row in rows]
    numbered = [{"roll": {"min": n, "max": n}} | row for n, row in enumerate(fields, 1)]
    return {"_id": f"oracle_rollable:isles/{path}", "name": name, "dice": f"1d{len(rows)}", "rows": numbered}


def collection(name, *contents):
    return {"name": name, "contents": {str(at): inner for at, inner in enumerate(contents)}}


def package(*collections):
    return {"datasworn_version": "0.1.0", "oracles": collection("", *collections)["contents"]}


ISLES = package(
    collection(
        "Fen Oracles", oracle_table("fen/hazard", "Hazard", "Leeches"), oracle_table("fen/action", "Action", "Wade")
    ),
    collection(
        "High Crag", oracle_table("crag/hazard", "Hazard", "Scree"), oracle_table("crag/bird", "Bird", "Chough")
    ),
)
