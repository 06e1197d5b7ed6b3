"""Reads a table of prompts from a CSV or Markdown file, and copies its rows into the ruleset that names it."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import msgspec

from oracle.chance.rows import Cells, from_csv, from_markdown, tidy, unwrapped, without_asides
from oracle.chance.tables.model import read_span
from oracle.errors import OracleError, nearest
from oracle.games.ruleset import columns
from oracle.games.ruleset.format import RulesetRow
from oracle.shapes import parse_toml
from oracle.text import clean, fold, slug

_FILE = re.compile(r"(.+?\.(?:csv|tsv|md|markdown))(?:#(.+))?", re.I)
_NO_SEPARATOR = "\x1f"


class PromptFile(NamedTuple):
    """The rows that a file gives to one of a ruleset's tables."""

    table: str
    file: str
    rows: list[RulesetRow]
    unused: list[str]
    """The headings of the columns that were left out."""


class _Grid(NamedTuple):
    """The rows of one table in a file, and the Markdown heading above it."""

    title: str
    rows: list[Cells]


def gathered(source: str, file: str, open_file: Callable[[str], str]) -> tuple[str, list[PromptFile]]:
    """The ruleset's text with rows in place of each file's name, so that a story needs nothing else."""
    data = parse_toml(source, file)
    tables, steps = data.get("tables"), data.get("steps")
    if not isinstance(tables, dict) or not any(isinstance(rows, str) for rows in tables.values()):
        return source, []
    dealt_from = []
    if isinstance(steps, list):
        dealt_from = [step.get("table") for step in steps if isinstance(step, dict) and "deal" in step]
    found = []
    for table, named in tables.items():
        if isinstance(named, str):
            try:
                found.append(_read(table, named, open_file, table in dealt_from))
            except OracleError as error:
                raise OracleError(f"{file}: table “{table}”, in {named}: {error}") from error
    for read in found:
        tables[read.table] = [{key: v for key, v in msgspec.to_builtins(row).items() if v} for row in read.rows]
    return msgspec.toml.encode(data).decode(), found


def _read(table: str, named: str, open_file: Callable[[str], str], is_dealt: bool) -> PromptFile:
    match = _FILE.fullmatch(clean(named).strip())
    if not match:
        raise OracleError("a table is a list of rows in [square brackets], or the name of a .csv, .tsv or .md file.")
    name, heading = match.groups()
    if name.lower().endswith("sv"):
        found = [_Grid("", _csv_rows(open_file(name)))]
    else:
        found = list(_markdown_grids(open_file(name)))
    titles = [grid.title for grid in found if grid.title]
    found = [grid for grid in found if grid.rows and (not heading or slug(grid.title) == slug(heading))]
    if heading and not found:
        raise OracleError(f"no table has that heading.{nearest(heading, map(str.lower, titles))}")
    rows: list[RulesetRow] = []
    unused: list[str] = []
    for grid in found:
        header, body = columns.split_header(grid.rows)
        layout = columns.columns_of(header, body)
        by_visit = sorted(_rows(grid.title, header, body, layout, is_dealt), key=lambda pair: pair[0])
        more = [row for _, row in by_visit]
        if {(row.span, row.card) for row in rows} & {(row.span, row.card) for row in more}:
            example = f", as in “{name}#{titles[0]}”" if titles else ""
            raise OracleError(f"it has several tables. Name the heading of the one that you want{example}.")
        rows += more
        unused += [header[at] for at in layout.unused if header[at]]
    if not rows:
        raise OracleError("it has no table with rows in it.")
    return PromptFile(table, named, rows, list(dict.fromkeys(unused)))


def _csv_rows(text: str) -> list[Cells]:
    """The rows, split at the separator that makes most of them telling. With none, a line is one cell."""
    text = unwrapped(text)
    splits = {separator: from_csv(text, separator) for separator in ",;\t|"}
    telling = {separator: sum(_is_telling(cells) for _, cells in rows) for separator, rows in splits.items()}
    best = max(telling, key=telling.__getitem__)
    if telling[best]:
        return from_csv(text, best, strict=True)
    if any(len(rows) > 2 and all(len(cells) > 1 and all(cells) for _, cells in rows) for rows in splits.values()):
        raise OracleError("it has no headings that can be read. Put “Prompt” at the top of the column of prompts.")
    try:
        return from_csv(re.sub(r"[,;\t]+$", "", text, flags=re.M), _NO_SEPARATOR, strict=True)
    except OracleError:  # A plain list may have a line that opens with speech.
        return tidy([(number, [line]) for number, line in enumerate(text.split("\n"), 1)])


def _markdown_grids(text: str) -> Iterator[_Grid]:
    title = ""
    for block in from_markdown(without_asides(text)):
        if block.fault:
            raise OracleError(block.fault)
        if block.kind == "heading":
            title = block.text
        elif block.kind == "table":
            yield _Grid(title, tidy(block.rows))


def _is_telling(cells: list[str]) -> bool:
    """Whether a line looks as if it has been split at the right places."""
    return any(cells[1:]) and (columns.is_header(cells) or columns.is_key(cells[0]))


def _rows(
    title: str, header: list[str], body: list[Cells], layout: columns.Columns, is_dealt: bool
) -> Iterator[tuple[int, RulesetRow]]:
    """Each row, with the visit that the file gives it, or 0."""
    by_suit = {at: header[at] for at in layout.further if columns.is_suit(header[at])}
    has_cards = is_dealt or bool(by_suit) or any(columns.is_card_heading(header[at]) for at in layout.keys)
    key = ""
    for line, cells in body:
        extras = {name: cells[at] for name, at in layout.extras.items()}
        # A blank continues the row above, as a merged cell does.
        key = _key(line, header, cells, layout.keys) or key
        number, order = key, extras.get("visit", "")
        if has_cards:
            number = ""
        elif lettered := columns.LETTERED.fullmatch(key):
            number, order = lettered[1], lettered[2].lower()
        if layout.keys and not key:
            raise OracleError(f"line {line} has no {'card' if has_cards else 'number'}. Fill it in.")
        if number and not read_span(number):
            raise OracleError(
                f"line {line}: “{key}” is not a number, such as 4 or 1-3. "
                "If a spreadsheet has made it a date, format the column as text."
            )
        texts = [(" ".join(filter(None, (cells[at] for at in layout.texts))), "")]
        texts += [(cells[at], by_suit.get(at, "")) for at in layout.further]
        if not any(text for text, _ in texts):
            raise OracleError(f"line {line} has no prompt. Write one, or remove the line.")
        for text, suit in texts:
            if text:
                row = _row(text, extras)
                row.roll = number
                row.card = _card(key, suit or title) if has_cards else ""
                yield _visit(line, order), row


def _key(line: int, header: list[str], cells: list[str], keys: list[int]) -> str:
    key = " ".join(filter(None, (cells[at].removesuffix(".0") for at in keys)))
    # A blank suit could mean every suit, or the one above.
    if key and any(columns.plain(header[at]).startswith("suit") and not cells[at] for at in keys):
        raise OracleError(f"line {line} has no suit. Fill it in, or write “any”.")
    return key


def _card(key: str, heading: str) -> str:
    """The card that a row is for. A rank under a suit's heading is that suit's card."""
    narrowed = ", ".join(f"{part.strip()} {heading}" for part in key.split(","))
    return narrowed if columns.is_suit(heading) and columns.names_cards(narrowed) else key


def _visit(line: int, visit: str) -> int:
    number = columns.ordinal(columns.plain(visit))
    if visit and not number:
        raise OracleError(f"line {line}: a visit is 1 to 5 or a to e, and not “{visit}”.")
    return number


def _row(text: str, extras: dict[str, str]) -> RulesetRow:
    shuffle = extras.get("shuffle", "")
    answers = dict.fromkeys(("yes", "y", "x", "true"), True) | dict.fromkeys(("no", "n", "false"), False)
    return RulesetRow(
        text=text,
        means=extras.get("means", ""),
        next=extras.get("next", ""),
        themes=[theme.strip() for theme in re.split("[,;.]", fold(extras.get("themes", ""))) if theme.strip()],
        shuffle=answers.get(shuffle.lower(), shuffle),
    )
