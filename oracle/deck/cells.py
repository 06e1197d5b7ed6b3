"""A picture as terminal cells. Each cell is a quadrant block in two inks."""

from typing import NamedTuple

Ink = tuple[int, int, int]
SIZES = {"large": (21, 14), "small": (14, 9), "tiny": (6, 4)}
"""Columns and rows. A cell is about twice as tall as it is wide."""
BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
"""In the order of their bits: 1 is top left, 2 top right, 4 bottom left and 8 bottom right."""
_UPSIDE_DOWN = {block: BLOCKS[int(f"{bits:04b}"[::-1], 2)] for bits, block in enumerate(BLOCKS)}
FIRST_LETTER = ord("A")


class Cell(NamedTuple):
    block: str
    ink: Ink
    ground: Ink


class Cells(NamedTuple):
    inks: list[Ink]
    rows: list[str]
    """Three characters to a cell: its block, and a letter each for its ink and its ground."""

    def grid(self, is_reversed: bool = False) -> list[list[Cell]]:
        grid = [[self._cell(*row[at : at + 3]) for at in range(0, len(row), 3)] for row in self.rows]
        if is_reversed:
            return [[cell._replace(block=_UPSIDE_DOWN[cell.block]) for cell in row[::-1]] for row in grid[::-1]]
        return grid

    def _cell(self, block: str, ink: str, ground: str) -> Cell:
        return Cell(block, self.inks[ord(ink) - FIRST_LETTER], self.inks[ord(ground) - FIRST_LETTER])
