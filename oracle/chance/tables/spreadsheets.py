"""Reads CSV and TSV: finds the separator, the titles and the header, and parts tables that are stacked."""

import re
from itertools import pairwise

from oracle.chance import rows
from oracle.chance.tables import layouts, range_columns
from oracle.chance.tables.model import Table, attempt, read_span
from oracle.errors import OracleError

_HEADER_WITHIN = 10
_NUMBER = re.compile(r"\d{1,7}(?:[.,]\d+)?(?:E\+\d\d)? ?%?")


def tables_in(name: str, text: str) -> list[Table]:
    text = rows.unwrapped(text)
    # A single column can come with a separator after every row.
    if re.fullmatch(r"[^,;\n]*([,;])\1*(?:\n+[^,;\n]*\1+)+", text.strip()):
        text = re.sub(r"[,;]", "", text)
    grid = max((rows.from_csv(text, separator) for separator in _separators(text)), key=_regularity)
    if not grid:
        raise OracleError("It has no rows.")
    starts = _starts(grid)
    if len(starts) == 1:
        return _tables(name, grid, most_titles=1)
    parts = (rows.tidy(grid[start:end]) for start, end in zip(starts, [*starts[1:], len(grid)], strict=True))
    return [table for part in parts for table in _tables(name, part, most_titles=3)]


def _separators(text: str) -> str:
    """The separators worth trying. Tabs are never punctuation, so they win if they part half of the rows."""
    lines = [line.strip() for line in text.split("\n") if line.strip() and not line.startswith("# ")]
    is_tabbed = sum(bool(re.search(r"[^,;|\s]\t", line)) for line in lines) * 2 > len(lines)
    return "\t" if is_tabbed else "\t;,|"


def _regularity(grid: list[rows.Cells]) -> tuple[int, bool, int]:
    """How well a separator fits: rows that start with a range, a header, then rows that it splits, if most."""
    grid = [(number, cells) for number, cells in grid if not cells[0].startswith("# ")]
    split = [cells for _, cells in grid if any(cells[1:])]
    ranged, has_header = sum(map(layouts.is_ranged, split)), any(map(_is_header, split[:_HEADER_WITHIN]))
    is_most = len(split) * 3 > len(grid) * 2 or sum(map(_ends_in_number, split)) * 2 > len(grid)
    return ranged, has_header, len(split) if is_most else -len(split)


def _is_header(cells: list[str]) -> bool:
    """Whether a row is a header. In `4-6,No`, the last word is a result and not short for Number."""
    return layouts.is_header(cells) and not layouts.is_ranged(cells) and "no" not in map(str.lower, cells[1:])


def _is_title(cells: list[str]) -> bool:
    return sum(map(bool, cells)) == 1


def _ends_in_number(cells: list[str]) -> bool:
    return any(cells[:-1]) and bool(read_span(cells[-1]) or _NUMBER.fullmatch(cells[-1]))


def _starts(grid: list[rows.Cells]) -> list[int]:
    """Where each table begins: at the titles above ranges that start again, or above new headers or weights."""
    starts = [0]
    ranged = [(at, span[0]) for at, (_, cells) in enumerate(grid) if any(cells[1:]) and (span := read_span(cells[0]))]
    if len(ranged) > 1:
        for (before, last), (at, low) in pairwise(ranged):
            if low <= min(last, max(ranged[0][1], 3)) and at > before + 1:
                starts.append(before + 1)
        return starts
    headers = [at for at, (_, cells) in enumerate(grid) if not _is_title(cells) and _is_header(cells)]
    if not headers and all(_is_title(cells) or _ends_in_number(cells) for _, cells in grid) and _is_title(grid[0][1]):
        titles = [_is_title(cells) for _, cells in grid]
        return [0, *(at for at in range(1, len(grid) - 1) if titles[at - 1 : at + 2] == [False, True, False])]
    for before, at in pairwise(headers):
        top = at - 1 if _is_title(grid[at - 1][1]) else at
        if grid[top][0] > grid[top - 1][0] + 1 and (top < at or grid[at][1] != grid[before][1]):
            starts.append(top)
    return starts


def _tables(name: str, grid: list[rows.Cells], most_titles: int) -> list[Table]:
    width = len(grid[0][1])
    start = _header_row(grid)
    if start is None and width == 1:
        cells_by_line = {number: cells[0] for number, cells in grid}
        text = "\n".join(cells_by_line.get(n, "") for n in range(1, grid[-1][0] + 1))
        return [attempt(name, layouts.from_plain, name, text)]
    header, doubt = None, ""
    if start is None:
        # The first row of several cells is the header, unless it is like the rows below it.
        start = next((at for at, (_, cells) in enumerate(grid) if not _is_title(cells)), 0)
        header, doubt = _missing_header([cells for _, cells in grid[start:]])
    title = " ".join(next(filter(None, cells)) for _, cells in grid[:start][:most_titles]) or name
    body = grid[start:] if header else grid[start + 1 :]
    tables = range_columns.tables_in(title, header or grid[start][1], body)
    if doubt:
        return [table._replace(doubt=f"{title} {doubt}") for table in tables]
    return tables


def _header_row(grid: list[rows.Cells]) -> int | None:
    for at, (number, cells) in enumerate(grid[:_HEADER_WITHIN]):
        if len(cells) > 1:
            if _is_header(cells):
                return at
        elif layouts.is_header(cells) and cells[0].lower() != "no":
            # Part of the way down a single column, Roll or Chance is just another result.
            is_set_off = all(re.match(r"#|.*:", above[0]) for _, above in grid[:at]) or number > grid[at - 1][0] + 1
            if is_set_off or layouts.dice_in(cells[0]) or (at == 1 and layouts.is_text_heading(cells[0])):
                return at
    return None


def _missing_header(body: list[list[str]]) -> tuple[list[str] | None, str]:
    """A header for rows that begin without one, and what was guessed for it."""
    blank, last = [""] * (len(body[0]) - 1), [cells[-1] for cells in body]
    if layouts.is_ranged(body[0]):
        return [*blank, ""], ""
    numbers = [cell for cell in last if _NUMBER.fullmatch(cell)]
    has_ranges = all(map(read_span, last)) and numbers != last
    if last[0] in numbers and len(numbers) * 2 > len(last) and not has_ranges:
        shares = numbers[:-1] if layouts.is_total(body[-1]) else numbers
        is_percent = numbers == last and sum(float(cell.replace(",", ".").rstrip(" %")) for cell in shares) == 100
        doubt = "has no header, so its last column is read as weights. Add one, such as Result and Weight, to be sure."
        return [*blank, "weight"], "" if is_percent else doubt
    if has_ranges:
        return [*blank, "roll"], ""
    return None, ""
