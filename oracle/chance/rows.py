"""The one reader of rows: from the text of a CSV file, a Markdown note or a plain list.

Tables, a ruleset's prompt files and prompt packs all start here, and each decides what its rows mean.
"""

import csv
import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from oracle.errors import OracleError
from oracle.text import one_line, slug

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

Line = tuple[int, str]
"""A line's number and its text."""
Cells = tuple[int, list[str]]
"""A line's number and its cells."""

_FRONT_MATTER = r"\A\s*--- *\n.*?\n--- *\n"
_COMMENT = r"%%.*?%%"
_BAR = re.compile(r"(?<!\\)\|")
_BULLET = r"(?:[-*+•]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\] )?"


def tidy(grid: list[Cells]) -> list[Cells]:
    """A grid without empty rows or columns, and with every row the same width."""
    width = max((len(cells) for _, cells in grid), default=0)
    rows = [(n, [one_line(cell) for cell in cells] + [""] * (width - len(cells))) for n, cells in grid]
    used = [column for column in range(width) if any(cells[column] for _, cells in rows)]
    return [(number, [cells[column] for column in used]) for number, cells in rows if any(cells)]


# CSV


def unwrapped(spreadsheet: str) -> str:
    """A spreadsheet's text without Excel's `sep=` line, or the fence around a table that was copied from a page."""
    return re.sub(r'\A"?sep=."?$|^```\w*$', "", spreadsheet, flags=re.M)


def from_csv(text: str, separator: str, strict: bool = False) -> list[Cells]:
    """The tidy rows of a spreadsheet. With `strict`, quotation marks that do not pair up are refused."""
    if strict:
        text = re.sub(f'" +(?={re.escape(separator)}|$)', '"', text, flags=re.M)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    rows: list[Cells] = []
    try:
        for cells in reader:
            rows.append((reader.line_num, cells))
    except csv.Error as error:
        raise OracleError(
            f"line {rows[-1][0] + 1 if rows else 1}: its quotation marks do not pair up. "
            'Put the whole cell in quotation marks, and double any inside it ("").'
        ) from error
    return tidy(rows)


# Markdown


class Block(NamedTuple):
    """A part of a Markdown note, with its rows."""

    kind: Literal["heading", "table", "bars", "list", "html", "other"]
    """`bars` is a table with no rule under its header, or one of the wrong width, which is prose to Markdown."""
    lines: range
    """The indexes of its lines."""
    rows: list[Cells]
    """A heading is one cell. A list has a row for each innermost item, with the items above it as earlier cells."""
    numbers: tuple[str, ...] = ()
    """The numbers of a numbered list's outer items."""
    fault: str = ""
    """How Markdown would lose some of its cells."""
    is_nested: bool = False
    """Whether it is inside a list or a quotation."""

    @property
    def text(self) -> str:
        """A heading's words."""
        return one_line(self.rows[0][1][0])


def without_asides(note: str) -> str:
    """A note without its front matter and %%comments%%. Every line keeps its number."""
    return re.sub(f"{_FRONT_MATTER}|{_COMMENT}", lambda aside: "\n" * aside[0].count("\n"), note, flags=re.S)


def from_markdown(note: str, kept_code: re.Pattern[str] | None = None) -> list[Block]:
    """A note's blocks, in order, with their words freed of marks. Code that fits `kept_code` keeps its backticks."""
    return list(_MarkdownReader(note, kept_code).blocks())


class _MarkdownReader:
    """Turns Markdown's own tree into blocks."""

    def __init__(self, text: str, kept_code: re.Pattern[str] | None) -> None:
        from markdown_it import MarkdownIt
        from markdown_it.tree import SyntaxTreeNode

        self._markdown = MarkdownIt().enable("table")
        self._tree_of = SyntaxTreeNode
        self._text = text
        self._lines = text.split("\n")
        self._kept_code = kept_code

    def blocks(self) -> Iterator[Block]:
        for node in self._tree_of(self._markdown.parse(self._text)).children:
            yield self._block(node)
            for inner in _nested(node):
                yield self._block(inner)._replace(is_nested=True)

    def _block(self, node: "SyntaxTreeNode") -> Block:
        lines = range(*node.map or (0, 0))
        if node.type == "heading":
            return Block("heading", lines, [(_line(node), [self._words(node)])])
        if node.type == "table":
            return self._table(node, lines)
        if node.type == "paragraph":
            return self._paragraph(node, lines)
        if node.type == "ordered_list":
            return Block("list", lines, list(self._items(node, [])), tuple(item.info for item in node.children))
        if node.type == "bullet_list":
            return Block("list", lines, list(self._items(node, [])))
        return Block("html" if node.type == "html_block" else "other", lines, [])

    def _table(self, node: "SyntaxTreeNode", lines: range) -> Block:
        rows = [(_line(row), list(map(self._words, row.children))) for part in node.children for row in part.children]
        for number, cells in rows:
            typed = self._lines[number - 1].strip("> \t").removeprefix("|").rstrip("| ")
            # Markdown drops the cells that have no heading, without a word.
            if len(_BAR.split(typed)) > len(cells):
                fault = f"line {number} has more cells than there are headings. Write a real | as \\|."
                return Block("table", lines, rows, fault=fault)
        return Block("table", lines, rows)

    def _paragraph(self, node: "SyntaxTreeNode", lines: range) -> Block:
        rows: list[Cells] = []
        for at in lines:
            line = self._lines[at].strip()
            if line.startswith("|") and line.strip("|-: "):
                cells = [self._tree_of(self._markdown.parseInline(cell)).children[0] for cell in _BAR.split(line)[1:]]
                rows.append((at + 1, list(map(self._words, cells))))
        fault = ""
        if node.children[0].content.startswith("|"):
            fault = (
                f"line {_line(node)}: this row is outside any table. "
                "A table has a line such as |---|---| under its headings, and no blank lines."
            )
        if len(rows) > 1:
            return Block("bars", lines, rows, fault=fault)
        return Block("other", lines, [], fault=fault)

    def _items(self, node: "SyntaxTreeNode", above: list[str]) -> Iterator[Cells]:
        for item in node.children:
            inner = [child for child in item.children if child.type.endswith("_list")]
            own = one_line(" ".join(self._words(child) for child in item.children if child not in inner))
            cells = [*above, re.sub(r"^\[[ xX]\] ", "", own)]
            if not inner:
                yield _line(item), cells
            for child in inner:
                yield from self._items(child, cells)

    def _words(self, node: "SyntaxTreeNode") -> str:
        if node.type in ("softbreak", "hardbreak", "html_inline"):
            return " "
        if node.type == "code_inline" and self._kept_code and self._kept_code.fullmatch(f"`{node.content}`"):
            return f"`{node.content}`"
        if not node.children:
            return node.content
        between = " " if node.block and node.type != "inline" else ""
        return between.join(map(self._words, node.children))


def _nested(node: "SyntaxTreeNode") -> Iterator["SyntaxTreeNode"]:
    """The headings, tables and paragraphs inside a list or a quotation."""
    if node.type in ("bullet_list", "ordered_list", "list_item", "blockquote"):
        for child in node.children:
            if child.type in ("heading", "table", "paragraph"):
                yield child
            yield from _nested(child)


def _line(node: "SyntaxTreeNode") -> int:
    return node.map[0] + 1 if node.map else 0


# Lists of sentences


def from_list(text: str, name: str, is_markdown: bool) -> list[str]:
    """The items of a list, as they were typed. Where most lines are not items, it is every line but a title."""
    text = _without_comments(re.sub(_FRONT_MATTER, "", text.replace("\xa0", " "), flags=re.S))
    lines = [line.strip() for line in text.splitlines() if re.search(r"\w", line) and not re.match("#+ ", line)]
    if is_markdown:
        found = re.findall(rf"^ *{_BULLET}(\S.*(?:\n[ \t]+(?!{_BULLET})\S.*)*)|^(?!#+ )(\S.*\?) *$", text, re.M)
        items = [item for item, _ in found if item]
        if len(items) * 2 >= len(lines):
            return [item or question for item, question in found]
    if _has_title(text, lines, name):
        lines = lines[1:]
    return [re.sub(f"^{_BULLET}", "", line) for line in lines]


def _without_comments(text: str) -> str:
    """A list without its comments. One that fills a line leaves no gap, which could make a title of the line above."""
    marked = re.sub(f"{_COMMENT}|<!--.*?-->", "\0", text, flags=re.S)
    marked = re.sub(rf"^[ \t]*(?:{_BULLET})?\0[\0 \t]*$\n?", "", marked, flags=re.M)
    return re.sub(r"^\0[\0 ]*|\0", "", marked, flags=re.M)


def _has_title(text: str, lines: list[str], name: str) -> bool:
    """Whether the first line is a title.

    A missing full stop is not enough: a title taken for a prompt is soon seen, and a lost prompt never is.
    """
    if len(lines) < 2 or not text.lstrip().startswith(lines[0]):
        return False
    first, below = lines[0], text.partition(lines[0])[2]
    if re.search(rf"^{_BULLET}|[.?!…”\"。？]$", first):
        return False
    if len(first.split()) < 5 and {slug(name), "prompts", "questions"} & {slug(first), *slug(first).split("-")}:
        return True
    is_underlined = bool(re.match(r" *\n[=-]{3}", below))
    stands_apart = len(lines) > 2 and below.startswith("\n\n") and "\n\n" not in below.strip()
    return is_underlined or stands_apart or all(re.match(_BULLET, line) for line in lines[1:])
