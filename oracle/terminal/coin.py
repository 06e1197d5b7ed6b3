"""The Fool's coin on the screen: going up, and found."""

import math

from rich.style import Style
from rich.text import Text

from oracle.deck.cells import BLOCKS
from oracle.terminal.columns import Lines, beside
from oracle.terminal.look import BROWN, GOLD, Look, blend

FRAMES = 20
_COLUMNS = 13
_ROWS_OF_SKY = 11


def toss(look: Look) -> list[Lines]:
    """The frames in which it goes up, turning, and out of sight."""
    rows = min(_ROWS_OF_SKY, max(4, look.console.height - 6))
    frames = []
    for frame in range(FRAMES):
        risen = 1 - (1 - frame / (FRAMES - 1)) ** 1.5
        turned = math.cos(frame * 0.62)
        middle = rows - 2 - risen * rows
        ink = GOLD if turned > 0 else blend(GOLD, BROWN, 0.25)
        style = Style.from_color(look.colour(ink)) if look.has_pictures else "yellow"
        frames.append([Text(f"    {row}", style) for row in _disc(rows, middle, max(0.6, 4 * abs(turned)), 2)])
    return frames


def found(look: Look, face: str) -> Lines:
    style = Style.from_color(look.colour(GOLD)) if look.has_pictures else Style(color="yellow")
    stamp = look.inked(BROWN, GOLD) if look.has_pictures else Style(color="yellow", reverse=True)
    lines = [Text(row, style) for row in _disc(7, 3.5, 6.5, 3.3)]
    for row, words in ((2, "✦"), (3, face.upper()), (4, "✦")):
        left = (_COLUMNS - len(words)) // 2
        lines[row] = Text.assemble(
            lines[row][:left], (words, stamp + Style(bold=True)), lines[row][left + len(words) :]
        )
    return beside([[Text("")], lines], 2)


def _disc(rows: int, middle: float, half_width: float, half_height: float) -> list[str]:
    """An ellipse in quadrant blocks. Its measures are in cells."""

    def block(column: int, row: int) -> str:
        bits = 0
        for at, (across, down) in enumerate(((0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75))):
            if math.hypot((column + across - _COLUMNS / 2) / half_width, (row + down - middle) / half_height) <= 1:
                bits |= 1 << at
        return BLOCKS[bits]

    return ["".join(block(column, row) for column in range(_COLUMNS)) for row in range(rows)]
