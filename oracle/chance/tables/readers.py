"""Reads tables from Markdown, CSV or TSV, plain lines and TOML."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from oracle import files
from oracle.chance.tables import datasworn, rows
from oracle.chance.tables.model import Table, TypedRow, build, read_span
from oracle.errors import OracleError
from oracle.shapes import parse_toml, shaped
from oracle.text import clean, one_line

LIMIT = 5 * files.MEGABYTE
SUFFIXES = (".md", ".markdown", ".csv", ".tsv", ".txt", ".toml", ".json", "")


def read(path: Path) -> list[Table]:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise OracleError(f"{path} is not a kind of table file. Save it as CSV, Markdown, TOML or plain text.")
    text = files.read_text(path, LIMIT)
    name = one_line(clean(path.stem))
    try:
        if suffix == ".json":
            tables = datasworn.read(text)
        elif suffix == ".toml":
            tables = from_toml(name, text)
        elif suffix in (".md", ".markdown"):
            tables = _from_markdown(name, text)
        elif suffix in (".csv", ".tsv") or re.search(r"\S\t+\S", text):
            tables = [_from_delimited(name, text)]
        else:
            tables = [_from_plain(name, text)]
    except (OracleError, csv.Error) as error:
        raise OracleError(f"{path}: {error}") from error
    if not tables:
        raise OracleError(f"{path} has no table or list in it.")
    return tables


def _from_plain(name: str, text: str) -> Table:
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > 2:
        (first, title), (second, _), (third, _) = lines[:3]
        stands_apart = second > first + 1 and third == second + 1
        above_ranges = not title[0].isdecimal() and all(line[0].isdecimal() for _, line in lines[1:])
        if stands_apart or above_ranges or title.startswith("# ") or title.endswith(":"):
            name, lines = title.strip("#: "), lines[1:]
    return rows.from_lines(name, [(number, re.sub(r"^[-*•] ", "", line)) for number, line in lines])


def _from_delimited(name: str, text: str) -> Table:
    # Excel may announce its separator on the first line, and a table copied from a page may come in a fence.
    text = re.sub(r'\A"?sep=."?$|^```\w*$', "", text, flags=re.M)
    grid = max((_split(text, separator) for separator in "\t;,|"), key=_regularity)
    if not grid:
        raise OracleError("It has no rows.")
    width = len(grid[0][1])
    start = next((at for at, (_, cells) in enumerate(grid[:10]) if rows.is_header(cells)), None)
    if start is None and width == 1:
        cells_by_line = {number: cells[0] for number, cells in grid}
        return _from_plain(name, "\n".join(cells_by_line.get(n, "") for n in range(1, grid[-1][0] + 1)))
    if start is None:
        # The first row of several cells is the header, unless it already has a range.
        start = next((at for at, (_, cells) in enumerate(grid) if sum(map(bool, cells)) > 1), 0)
        if _is_ranged(grid[start][1]):
            grid.insert(start, (0, [""] * width))
    title = next(filter(None, grid[0][1])) if start else name
    return rows.from_grid(title, grid[start][1], grid[start + 1 :])


def _split(text: str, separator: str) -> list[rows.Cells]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return rows.tidy([(reader.line_num, cells) for cells in reader])


def _is_ranged(cells: list[str]) -> bool:
    return bool(read_span(cells[0])) and any(cells[1:])


def _regularity(grid: list[rows.Cells]) -> tuple[int, bool, int]:
    """How well a separator fits: rows that start with a range, a header, then rows that it splits, if most."""
    split = [cells for _, cells in grid if any(cells[1:])]
    ranged, has_header = sum(map(_is_ranged, split)), any(map(rows.is_header, split[:10]))
    return ranged, has_header, len(split) if len(split) * 3 > len(grid) * 2 else -len(split)


def _from_markdown(name: str, text: str) -> list[Table]:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    def words(node: SyntaxTreeNode) -> str:
        if node.type in ("softbreak", "hardbreak", "html_inline"):
            return " "
        if node.type == "code_inline":
            return re.sub(r"^dice: *(?:\[\[(.*)\]\]|(.*))$", r"[[\1\2]]", node.content)
        return " ".join(map(words, node.children)) if node.block and node.children else _inline(node)

    def _inline(node: SyntaxTreeNode) -> str:
        return "".join(map(words, node.children)) if node.children else node.content

    def line_of(node: SyntaxTreeNode) -> int:
        return node.map[0] + 1 if node.map else 0

    def items(node: SyntaxTreeNode, parent: str = "") -> Iterator[rows.Line]:
        """A nested item is a row of its own, with its parent's words in front."""
        for item in node.children:
            nested = [child for child in item.children if child.type.endswith("_list")]
            own = one_line(" ".join(words(child) for child in item.children if child not in nested))
            own = parent + re.sub(r"^\[[ xX]\] | \^[\w-]+$", "", own)
            if not nested:
                yield line_of(item), own
            for child in nested:
                yield from items(child, f"{own.rstrip(':')}: ")

    text = _without_obsidian(text)
    tables, heading = [], name
    for node in SyntaxTreeNode(MarkdownIt().enable("table").parse(text)).children:
        if node.type == "heading":
            heading = one_line(words(node)) or name
        elif node.type in ("bullet_list", "ordered_list"):
            tables.append(rows.from_lines(heading, list(items(node))))
        elif node.type == "table":
            lines = [row for part in node.children for row in part.children]
            grid = [(line_of(row), [words(cell) for cell in row.children]) for row in lines]
            # A marker keeps a blank header in place.
            (_, header), *body = rows.tidy([(0, [grid[0][1][0] or "-", *grid[0][1][1:]]), *grid[1:]])
            tables.append(rows.from_grid(heading, [cell.strip("-[]") for cell in header], body))
    if tables or not text.strip():
        return tables
    return [_from_plain(name, text)]


def _without_obsidian(text: str) -> str:
    """Plain Markdown on the same line numbers: no front matter, comments, block ids or callouts."""
    text = re.sub(r"(?s:\A---\n.*?\n---\n|%%.*?%%)", lambda match: "\n" * match[0].count("\n"), text)
    text = re.sub(r"^(?:> ?)+|^\^[\w-]+$", "", text, flags=re.M)
    text = re.sub(r"^\[!\w+\][-+]?(?: (.+))?", lambda match: f"# {match[1]}" if match[1] else "", text, flags=re.M)
    return re.sub(r"(\[\[[^\]|\\\n]*)\|", r"\1\\|", text)


class _TomlRow(msgspec.Struct, forbid_unknown_fields=True):
    text: str
    roll: str | int | None = None
    weight: int = 1
    themes: tuple[str, ...] = ()


class _TomlTable(msgspec.Struct, forbid_unknown_fields=True):
    rows: list[str | _TomlRow]
    name: str = ""
    dice: str = ""


def from_toml(name: str, text: str) -> list[Table]:
    data = parse_toml(text, "it")
    tables = []
    for key, value in ({name: data} if "rows" in data else data).items():
        table = shaped({"rows": value} if isinstance(value, list) else value, _TomlTable, key)
        typed = []
        for number, entry in enumerate(table.rows, 1):
            row = _TomlRow(entry) if isinstance(entry, str) else entry
            span = None if row.roll is None else read_span(str(row.roll))
            if (row.roll is not None and not span) or row.weight < 0:
                raise OracleError(f'{key}, row {number}: give a roll such as "1-3", or a weight of 0 or more.')
            typed.append(TypedRow(f"row {number}", clean(row.text), span, row.weight, row.themes))
        tables.append(build(clean(table.name or key), table.dice, typed))
    return tables
