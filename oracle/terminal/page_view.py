"""One journal as the browser shows it. Only the blocks that are in view are ever rendered."""

import re
from collections.abc import Iterator

from prompt_toolkit.formatted_text import ANSI, StyleAndTextTuples, to_formatted_text
from prompt_toolkit.formatted_text.utils import split_lines
from rich.console import Console

from oracle.journal.format.blocks import Block
from oracle.terminal.screen import Screen
from oracle.text import fold

Place = tuple[int, int]
"""A block, and a line within it."""


class PageView:
    def __init__(self, blocks: list[Block], width: int) -> None:
        self.width = width
        self.top: Place = (0, 0)
        self._blocks = blocks
        self._lines: dict[int, list[StyleAndTextTuples]] = {}
        self._screen = Screen(Console(width=width + 1, force_terminal=True, color_system="standard", markup=False))

    def visible(self, height: int) -> list[Place]:
        places = self._from(self.top)
        return [place for _, place in zip(range(height), places, strict=False)]

    def line(self, place: Place, terms: list[str]) -> StyleAndTextTuples:
        line = self._rendered(place[0])[place[1]]
        if not terms:
            return line
        # ANSI gives one fragment for each letter.
        letters = "".join((fold(fragment[1]) or " ")[0] for fragment in line)
        found = {at for term in terms for m in re.finditer(re.escape(term), letters) for at in range(*m.span())}
        return [
            (f"{fragment[0]} reverse" if at in found else fragment[0], fragment[1]) for at, fragment in enumerate(line)
        ]

    def bring_into_view(self, blocks: range, height: int) -> None:
        """From the top of the page if it is whole there, and otherwise from its own first line."""
        last = (blocks[-1], len(self._rendered(blocks[-1])) - 1)
        for top in (self.top, (0, 0), (max(0, blocks.start - 1), 0), (blocks.start, 0)):
            self.top = top
            if self.top <= (blocks.start, 0) and last in self.visible(height):
                return

    def scroll(self, lines: int, height: int) -> None:
        if lines > 0:
            ahead = self.visible(height + lines)
            self.top = ahead[len(ahead) - height] if len(ahead) > height else self.top
        for _ in range(-lines):
            block, line = self.top
            if line or block:
                self.top = (block, line - 1) if line else (block - 1, len(self._rendered(block - 1)) - 1)

    def _from(self, start: Place) -> Iterator[Place]:
        for block in range(start[0], len(self._blocks)):
            for line in range(start[1] if block == start[0] else 0, len(self._rendered(block))):
                yield block, line

    def _rendered(self, at: int) -> list[StyleAndTextTuples]:
        if at not in self._lines:
            with self._screen.console.capture() as captured:
                self._screen.read_out(self._blocks[at])
            lines = list(split_lines(to_formatted_text(ANSI(captured.get().strip("\n")))))
            if at:
                lines.insert(0, [])  # A blank line parts it from the block before.
            self._lines[at] = lines
        return self._lines[at]
