"""The ways in which a table is laid out in a grid or a list: where its ranges, weights and results are."""

import re
from itertools import dropwhile

from oracle.chance.rows import Cells, Line
from oracle.chance.tables.model import Table, TypedRow, build, read_span
from oracle.errors import OracleError

_DICE = re.compile(r"(?<![\w.])\d*d(?:\d+|%|f)(?:k[hl]\d*)?(?: ?[-+] ?(?:\d*d)?\d+)*(?![\w%])", re.I)
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(rf"\d+[-/ ]({_MONTH})\w*|({_MONTH})\w*[-/ ]\d+|\d+[-/.]\d+[-/.]\d+", re.I)
_LEADING_SPAN = re.compile(r"([-−≤≥]?\d+(?: ?[-–—] ?-?\d+|\+)?)([.):](?!\d)\s*|\s+[-–—:]\s+|\s+)(\S.*)")
_WEIGHT = re.compile(r"\s+\([x×](\d{1,30})\)$")
_WEIGHT_HEADINGS = ("weight", "weights", "frequency", "chance", "probability", "%")
_ROLL_HEADINGS = ("roll", "range", "die", "dice", "#", "no", "no.", "number")
_TEXT_HEADINGS = ("result", "results", "text", "entry", "name", "names", "item", "outcome")


def leading_range(line: str) -> str:
    """The `3` or `1-3` with which a row begins, if it does."""
    match = _LEADING_SPAN.fullmatch(line.strip())
    return match[1] if match else ""


def is_roll_heading(title: str) -> bool:
    return title.lower() in _ROLL_HEADINGS or bool(_DICE.fullmatch(re.sub(r"^dice: *", "", title)))


def is_text_heading(title: str) -> bool:
    return title.lower() in _TEXT_HEADINGS


def is_ranged(cells: list[str]) -> bool:
    return bool(read_span(cells[0])) and any(cells[1:])


def is_total(cells: list[str]) -> bool:
    return cells[0].lower().rstrip(":") in ("total", "sum")


def dice_in(heading: str) -> str:
    match = _DICE.search(heading)
    return match[0] if match else ""


def from_plain(name: str, text: str) -> Table:
    """A table from the lines of a text, of which the first may be a title."""
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > 2:
        (first, title), (second, _), (third, _) = lines[:3]
        stands_apart = second > first + 1 and third == second + 1
        above_ranges = not title[0].isdecimal() and all(line[0].isdecimal() for _, line in lines[1:])
        if stands_apart or above_ranges or title.startswith("# ") or title.endswith(":"):
            name, lines = title.strip("#: "), lines[1:]
        if title.startswith("# "):
            lines = list(dropwhile(lambda line: line[1].startswith("# "), lines))
    return from_lines(name, [(number, re.sub(r"^[-*•] ", "", line)) for number, line in lines])


def from_lines(name: str, lines: list[Line]) -> Table:
    """A table with a row on each line: `A heron`, `A heron (x3)` or `1-3: A heron`."""
    matches = [_LEADING_SPAN.fullmatch(text.strip()) for _, text in lines]
    # "3 goblins" begins with a number too, so a range must be set off or the table must start at 1.
    ranged = [m for m in matches if m and (m[2].strip() or not m[1].isdecimal())]
    first = matches[0] if matches else None
    counts_from_one = first is not None and first[1] in ("1", "01") and all(matches)
    if len(ranged) * 2 <= len(lines) and not counts_from_one:
        return build(name, dice_in(name), [_weighted(f"line {number}", text) for number, text in lines])
    rows = []
    for (number, text), match in zip(lines, matches, strict=True):
        if match:
            rows.append(TypedRow(f"line {number}", match[3], read_span(match[1])))
        else:
            rows.append(TypedRow(f"line {number}", text))
    return build(name, dice_in(name), rows)


def _weighted(place: str, text: str) -> TypedRow:
    match = _WEIGHT.search(text)
    return TypedRow(place, text[: match.start()], weight=int(match[1])) if match else TypedRow(place, text)


def is_header(cells: list[str]) -> bool:
    known = (*_WEIGHT_HEADINGS, *_ROLL_HEADINGS, *_TEXT_HEADINGS)
    return any(cell.lower() in known for cell in cells) or bool(_DICE.fullmatch(cells[0].removeprefix("dice: ")))


def from_grid(name: str, header: list[str], body: list[Cells]) -> Table:
    """A table from a grid's cells. `header` is as wide as the rows, and may be all blank."""
    titles = [title.lower() for title in header]
    body = [(number, cells) for number, cells in body if cells != header]
    if len(body) > 2 and len(header) > 1 and is_total(body[-1][1]):
        body.pop()
    weight_column = next((at for at, title in enumerate(titles) if title in _WEIGHT_HEADINGS), None)
    roll_columns = _roll_columns(titles, body) if weight_column is None else []
    dice = dice_in(header[roll_columns[0] if roll_columns else 0]) or dice_in(name)
    rows: list[TypedRow] = []
    for number, cells in body:
        place, first = f"row {number}", len(rows)
        if weight_column is not None:
            text = _joined(header, cells, [at for at in range(len(cells)) if at != weight_column])
            rows.append(TypedRow(place, text, weight=_weight(name, place, cells[weight_column])))
        elif not roll_columns:
            rows.append(_weighted(place, _joined(header, cells, list(range(len(cells))))))
        elif titles[roll_columns[0]] in ("min", "from") and roll_columns[0] + 1 < len(cells):
            low, high = roll_columns[0], roll_columns[0] + 1
            text = _joined(header, cells, [at for at in range(len(cells)) if at not in (low, high)])
            rows.append(TypedRow(place, text, _span(name, place, f"{cells[low]} to {cells[high] or cells[low]}")))
        else:
            # Printed tables often stand in two or more runs, side by side.
            for start, end in zip([0, *roll_columns[1:]], [*roll_columns[1:], len(cells)], strict=True):
                roll_column = max(start, roll_columns[0])
                if any(cells[start:end]):
                    text = _joined(header, cells, [at for at in range(start, end) if at != roll_column])
                    rows.append(TypedRow(place, text, _span(name, place, cells[roll_column])))
        if len(rows) == first + 1 and any(header):
            rows[first] = rows[first]._replace(columns=tuple(zip(header, cells, strict=True)))
    return build(name, dice, rows)


def _roll_columns(titles: list[str], body: list[Cells]) -> list[int]:
    if len(titles) < 2:
        return []
    named = [at for at, t in enumerate(titles) if t in (*_ROLL_HEADINGS, "min", "from") or _DICE.fullmatch(t)]
    if named:
        return [at for at in named if titles[at] == titles[named[0]]]
    spans = sum(bool(read_span(cells[0]) or _DATE.fullmatch(cells[0])) for _, cells in body)
    return [0] if spans * 2 > len(body) else []


def _joined(header: list[str], cells: list[str], columns: list[int]) -> str:
    filled = [at for at in columns if cells[at]]
    if len(filled) > 1 and all(header[at] for at in filled):
        return "; ".join(f"{header[at]}: {cells[at]}" for at in filled)
    return ", ".join(cells[at] for at in filled)


def _span(name: str, place: str, typed: str) -> tuple[int, int]:
    span = read_span(typed)
    if span:
        return span
    if _DATE.fullmatch(typed):
        cause = "A spreadsheet has turned it into a date: format the column as text and type it again."
    else:
        cause = "Give one such as 4, 1-3 or 10+."
    raise OracleError(f"{name}, {place}: “{typed}” is not a range. {cause}")


def _weight(name: str, place: str, typed: str) -> int:
    match = re.fullmatch(r"(\d{1,30})(?:[.,]0{1,2})? ?%?", typed or "1")
    if not match:
        raise OracleError(f"{name}, {place}: a weight is a whole number, not “{typed}”.")
    return int(match[1])
