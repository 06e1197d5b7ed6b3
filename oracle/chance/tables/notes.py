"""Reads the lists and tables of a Markdown note."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from oracle.chance import rows
from oracle.chance.rows import Block
from oracle.chance.tables import layouts, obsidian, range_columns
from oracle.chance.tables.model import Table, attempt

_STARTS_A_BLOCK = re.compile(r"[#|<`]|[-*+_]+(\s|$)")


def tables_in(name: str, text: str) -> list[Table]:
    """A table for each list and grid. A note with neither is one table, with a row for each line."""
    lines, ids = obsidian.plain_markdown(text)
    note = "\n".join(_with_ranges_as_lists(lines))
    blocks = [block for block in rows.from_markdown(note, obsidian.ROLLER) if not block.is_nested]
    tables: list[Table] = []
    heading, is_heading_free = name, False
    for block, following in zip_longest(blocks, blocks[1:]):
        if block.kind == "heading":
            heading = obsidian.readable(re.sub(r"`dice[^`]*\[\[[^`]*`", "", block.text)) or name
            is_heading_free = True
            continue
        block_id = _block_id(block, following, ids)
        title = block_id if block_id and not is_heading_free else heading
        for table in _tables(block, title, layouts.dice_in(heading)):
            tables.append(table._replace(id=f"^{block_id}" if block_id else "", heading=heading))
            is_heading_free = False
    if tables or not "".join(lines).strip():
        return tables
    prose = "\n".join(obsidian.readable(line.replace("<!-- -->", "")) for line in lines)
    return [attempt(name, layouts.from_plain, name, prose)]


def _tables(block: Block, title: str, dice: str) -> list[Table]:
    # A layout takes the dice from the name, and a block id does not have its heading's.
    name = f"{title} ({dice})" if dice and not layouts.dice_in(title) else title
    if block.kind == "list":
        tables = [_list(name, block)]
    elif block.kind in ("table", "bars"):
        tables = _grid(name, block)
    else:
        return []
    return [table if table.path else table._replace(name=title) for table in tables]


def _grid(name: str, block: Block) -> list[Table]:
    (first_line, first), *others = [(line, list(map(obsidian.readable, cells))) for line, cells in block.rows]
    # A marker keeps a blank header in place.
    (_, header), *body = rows.tidy([(first_line, [first[0] or "-", *first[1:]]), *others])
    header = [cell.strip("-[]") for cell in header]
    if block.kind == "bars" and layouts.is_ranged(header):
        header, body = [""] * len(header), [(first_line, header), *body]
    return range_columns.tables_in(name, header, body)


def _list(name: str, block: Block) -> Table:
    items = [(line, _item_text(cells)) for line, cells in block.rows]
    table = attempt(name, layouts.from_lines, name, [(line, text) for line, text in items if text])
    if len(block.numbers) != len(items) or int(block.numbers[0]) == 1:
        return table
    if all(layouts.leading_range(text) for _, text in items) or any(row.low < row.high for row in table.rows):
        return table
    numbered = [(line, f"{number}: {text}") for number, (line, text) in zip(block.numbers, items, strict=True) if text]
    by_number = attempt(name, layouts.from_lines, name, numbered)
    # Numbers that are not a roll's, as in a list that goes on from an earlier one, only count the items.
    if by_number.fault or ("+" in by_number.dice and not layouts.dice_in(name)):
        return table
    return by_number


def _item_text(cells: list[str]) -> str:
    """An item's words, with those of the items above it in front."""
    text, *inner = map(obsidian.readable, cells)
    for words in inner:
        text = f"{text.rstrip(':')}: {words}"
    return text


def _with_ranges_as_lists(lines: list[str]) -> list[str]:
    """The lines, with bullets on rows such as `2-3. A letter` and their neighbours, which Markdown does not list."""
    listed = list(lines)
    for run in _numbered_runs(lines):
        if len(run) > 1 and not all(layouts.leading_range(lines[at]).isdecimal() for at in run):
            for at in run:
                listed[at] = "+ " + re.sub(r"^(\d+)([.)])", r"\1\\\2", lines[at])
    return listed


def _numbered_runs(lines: list[str]) -> Iterator[list[int]]:
    run: list[int] = []
    for at, line in enumerate(lines):
        if line[:1].strip() and "|" not in line.replace("\\|", "") and layouts.leading_range(line):
            run.append(at)
        elif run and line[:1].strip() and (_STARTS_A_BLOCK.match(line) or not lines[at - 1].strip()):
            yield run
            run = []
    yield run


def _block_id(block: Block, following: Block | None, ids: dict[int, str]) -> str:
    """The id at the end of a block or next after it, or nothing."""
    places = list(block.lines)
    if following and following.kind == "html":
        places.append(following.lines.start)
    return next((ids[at] for at in places if at in ids), "")
