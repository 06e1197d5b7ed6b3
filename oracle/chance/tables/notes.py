"""Reads the lists and tables of a Markdown note."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from oracle.chance.tables import layouts, obsidian, range_columns
from oracle.chance.tables.model import Table, attempt
from oracle.text import one_line

_STARTS_A_BLOCK = re.compile(r"[#|<`]|[-*+_]+(\s|$)")


def tables_in(name: str, text: str) -> list[Table]:
    lines, ids = obsidian.plain_markdown(text)
    tables: list[Table] = []
    heading, is_heading_free = name, False
    for node in _blocks(_with_ranges_as_lists(lines)):
        if node.type == "heading":
            heading = obsidian.readable(re.sub(r"`dice[^`]*\[\[[^`]*`", "", one_line(_words(node)))) or name
            is_heading_free = True
            continue
        block_id = _block_id(node, ids)
        title = block_id if block_id and not is_heading_free else heading
        for table in _tables(node, title, layouts.dice_in(heading), lines):
            tables.append(table._replace(id=block_id and f"^{block_id}", heading=heading))
            is_heading_free = False
    if tables or not "".join(lines).strip():
        return tables
    prose = "\n".join(obsidian.readable(line.replace("<!-- -->", "")) for line in lines)
    return [attempt(name, layouts.from_plain, name, prose)]


def _blocks(lines: list[str]) -> list[SyntaxTreeNode]:
    return SyntaxTreeNode(MarkdownIt().enable("table").parse("\n".join(lines))).children


def _tables(node: SyntaxTreeNode, title: str, dice: str, lines: list[str]) -> list[Table]:
    # The readers take the dice from the name, and a block id does not have its heading's.
    name = f"{title} ({dice})" if dice and not layouts.dice_in(title) else title
    if node.type.endswith("_list"):
        tables = [_list(name, node)]
    elif grid := _grid(node, lines):
        # A marker keeps a blank header in place.
        (_, header), *body = layouts.tidy([(0, [grid[0][1][0] or "-", *grid[0][1][1:]]), *grid[1:]])
        header = [cell.strip("-[]") for cell in header]
        if layouts.is_ranged(header) and node.type == "paragraph":
            header, body = [""] * len(header), [(grid[0][0], header), *body]
        tables = range_columns.tables_in(name, header, body)
    else:
        return []
    return [table if table.path else table._replace(name=title) for table in tables]


def _grid(node: SyntaxTreeNode, lines: list[str]) -> list[layouts.Cells]:
    if node.type == "table":
        found = [row for part in node.children for row in part.children]
        return [(_line(row), [obsidian.readable(_words(cell)) for cell in row.children]) for row in found]
    if node.type != "paragraph" or not node.map:
        return []
    # Bars with no rule under the header, or a rule of the wrong width, are prose to Markdown.
    barred = [(at + 1, lines[at].strip()) for at in range(*node.map) if lines[at].lstrip().startswith("|")]
    typed = [(number, re.split(r"(?<!\\)\|", line)[1:]) for number, line in barred if line.strip("|-: ")]
    markdown = MarkdownIt()
    grid = [
        (number, [obsidian.readable(_words(SyntaxTreeNode(markdown.parseInline(cell)).children[0])) for cell in cells])
        for number, cells in typed
    ]
    return grid if len(grid) > 1 else []


def _list(name: str, node: SyntaxTreeNode) -> Table:
    items = list(_items(node))
    filled = [(number, text) for number, text in items if text]
    table = attempt(name, layouts.from_lines, name, filled)
    numbers = [item.info for item in node.children]
    has_own_ranges = all(layouts.leading_range(text) for _, text in items)
    if node.type == "ordered_list" and len(numbers) == len(items) and int(numbers[0]) != 1 and not has_own_ranges:
        numbered = [(line, f"{number}: {text}") for number, (line, text) in zip(numbers, items, strict=True) if text]
        by_number = attempt(name, layouts.from_lines, name, numbered)
        is_weighted = any(row.low < row.high for row in table.rows)
        # Numbers that are not a roll's, as in a list that goes on from an earlier one, only count the items.
        is_a_roll = not by_number.fault and ("+" not in by_number.dice or layouts.dice_in(name))
        table = by_number if is_a_roll and not is_weighted else table
    return table


def _items(node: SyntaxTreeNode, parent: str = "") -> Iterator[layouts.Line]:
    """A nested item is a row of its own, with its parent's words in front."""
    for item in node.children:
        nested = [child for child in item.children if child.type.endswith("_list")]
        own = one_line(" ".join(_words(child) for child in item.children if child not in nested))
        own = parent + obsidian.readable(re.sub(r"^\[[ xX]\] ", "", own))
        if not nested:
            yield _line(item), own
        for child in nested:
            yield from _items(child, f"{own.rstrip(':')}: ")


def _with_ranges_as_lists(lines: list[str]) -> list[str]:
    """To Markdown, `2-3. A letter` is not an item. This gives such rows, and those around them, bullets."""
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


def _block_id(node: SyntaxTreeNode, ids: dict[int, str]) -> str:
    """It stands at the end of its block, or next after it."""
    following = [_line(node.next_sibling) - 1] if node.next_sibling and node.next_sibling.type == "html_block" else []
    return next((ids[at] for at in (*range(*node.map or (0, 0)), *following) if at in ids), "")


def _words(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak", "html_inline"):
        return " "
    if node.type == "code_inline":
        return f"`{node.content}`" if obsidian.ROLLER.fullmatch(f"`{node.content}`") else node.content
    if not node.children:
        return node.content
    return (" " if node.block and node.type != "inline" else "").join(map(_words, node.children))


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 0
