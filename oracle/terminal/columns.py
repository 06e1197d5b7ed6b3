"""Lines of styled text, wrapped and set side by side."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from oracle.text import clean

Lines = list[Text]


def wrapped(console: Console, words: str, width: int, style: str = "") -> Lines:
    lines = list(Text(clean(words), style).wrap(console, max(1, width)))
    for line in lines:
        line.rstrip()
    return lines


def hanging(console: Console, rows: Sequence[tuple[str, str]], width: int, style: str) -> Lines:
    """Two columns, the second wrapped beside the first."""
    indent = min(max((cell_len(name) for name, _ in rows), default=0) + 1, width // 2)
    if indent > 4:
        indent += 1
    lines = []
    for name, value in rows:
        if cell_len(name) >= indent:
            lines += wrapped(console, name, width, style)
            name = ""
        for line in wrapped(console, value, width - indent):
            lines.append(Text.assemble((clean(name) + " " * (indent - cell_len(name)), style), line))
            name = ""
    return lines


def width_of(lines: Lines) -> int:
    return max((line.cell_len for line in lines), default=0)


def centred(lines: Lines, width: int) -> Lines:
    return [Text.assemble(" " * ((width - line.cell_len) // 2), line) for line in lines]


def beside(columns: Sequence[Lines], gap: int, width: int = 0) -> Lines:
    """Each column takes `width` cells, or as many as it needs."""
    lines = [Text() for _ in range(max(map(len, columns), default=0))]
    left = 0
    for column in columns:
        for line, part in zip(lines, column, strict=False):
            if part:
                line.append(" " * (left - line.cell_len)).append_text(part)
        left += (width or width_of(column)) + gap
    return lines
