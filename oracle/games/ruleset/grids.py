"""Splits the text of a CSV or Markdown file into cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from oracle.chance.tables.layouts import Cells, tidy, unwrapped
from oracle.errors import OracleError
from oracle.text import one_line


class Grid(NamedTuple):
    title: str
    """The Markdown heading above it."""
    rows: list[Cells]


def from_csv(text: str, is_telling: Callable[[list[str]], bool]) -> Grid:
    """The separator is the one that gives most rows that `is_telling` knows. With none, a line is one cell."""
    text = unwrapped(text)
    splits = {separator: _split(text, separator) for separator in ",;\t|"}
    known = {separator: sum(is_telling(cells) for _, cells in rows) for separator, rows in splits.items()}
    if known[best := max(known, key=known.__getitem__)]:
        return Grid("", _split(text, best, strict=True))
    if any(len(rows) > 2 and all(len(cells) > 1 and all(cells) for _, cells in rows) for rows in splits.values()):
        raise OracleError("it has no headings that can be read. Put “Prompt” at the top of the column of prompts.")
    try:
        return Grid("", _split(re.sub(r"[,;\t]+$", "", text, flags=re.M), "\x1f", strict=True))
    except OracleError:  # A plain list may have a line that opens with speech.
        return Grid("", tidy([(number, [line]) for number, line in enumerate(text.split("\n"), 1)]))


def _split(text: str, separator: str, strict: bool = False) -> list[Cells]:
    lines = re.sub(f'" +(?={re.escape(separator)}|$)', '"', text, flags=re.M)
    reader = csv.reader(io.StringIO(lines), delimiter=separator, skipinitialspace=True, strict=strict)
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


def from_markdown(text: str) -> Iterator[Grid]:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    def words(node: SyntaxTreeNode) -> str:
        return " " if node.type == "html_inline" else "".join(map(words, node.children)) or node.content

    text = re.sub(r"(?s:\A---\n.*?\n---\n|%%.*?%%)", lambda hidden: "\n" * hidden[0].count("\n"), text)
    lines, title = text.split("\n"), ""
    for node in SyntaxTreeNode(MarkdownIt().enable("table").parse(text)).walk(include_self=False):
        if node.type == "heading":
            title = one_line(words(node))
        elif node.type == "paragraph" and node.map and node.children[0].content.startswith("|"):
            raise OracleError(
                f"line {node.map[0] + 1}: this row is outside any table. "
                "A table has a line such as |---|---| under its headings, and no blank lines."
            )
        elif node.type == "table":
            rows = [(row.map[0], row.children) for part in node.children for row in part.children if row.map]
            for at, cells in rows:
                # Markdown drops the cells that have no heading, without a word.
                if len(re.split(r"(?<!\\)\|", lines[at].strip("> \t").removeprefix("|").rstrip("| "))) > len(cells):
                    raise OracleError(f"line {at + 1} has more cells than there are headings. Write a real | as \\|.")
            yield Grid(title, tidy([(at + 1, [words(cell) for cell in cells]) for at, cells in rows]))
