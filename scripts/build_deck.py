"""Turns the drawings in prompts/deck into terminal cells, or shows some of them at every size.

python scripts/build_deck.py                      rewrites prompts/deck/cells.json
python scripts/build_deck.py sheet.png M0 QCu     draws those cards large, and as the terminal shows them
"""

import re
import sys
from pathlib import Path

import msgspec
from PIL import Image, ImageColor, ImageDraw

from oracle.deck.cells import BLOCKS, SIZES, Cells, Ink
from oracle.deck.images import open_picture
from oracle.deck.layout import pictures_in
from oracle.deck.mosaic import SHARP_ENOUGH, cells_of
from oracle.deck.pictures import BUILT, OURS

CELL = 8, 16
ACROSS = 3


def inks_of(drawing: Path) -> list[Ink]:
    return [ImageColor.getrgb(ink) for ink in sorted(set(re.findall(r"#[0-9a-f]{6}", drawing.read_text())))]


def cells_at_each_size(drawing: Path) -> dict[str, Cells]:
    inks = inks_of(drawing)
    picture = open_picture(drawing, SHARP_ENOUGH)
    return {size: cells_of(picture, size, inks) for size in SIZES}


def built() -> bytes:
    """A card to a line, so that redrawing one changes one line."""
    cards = sorted(pictures_in(OURS).items())
    lines = [b'"%s":%s' % (code.encode(), msgspec.json.encode(cells_at_each_size(file))) for code, file in cards]
    return b"{\n%s\n}\n" % b",\n".join(lines)


def painted(cells: Cells) -> Image.Image:
    grid, (wide, tall) = cells.grid(), (CELL[0] // 2, CELL[1] // 2)
    image = Image.new("RGB", (len(grid[0]) * CELL[0], len(grid) * CELL[1]))
    for y, row in enumerate(grid):
        for x, cell in enumerate(row):
            for at in range(4):
                left, top = (2 * x + at % 2) * wide, (2 * y + at // 2) * tall
                ink = cell.ink if BLOCKS.index(cell.block) >> at & 1 else cell.ground
                image.paste(ink, (left, top, left + wide, top + tall))
    return image


def sheet(codes: list[str]) -> Image.Image:
    drawings, (wide, tall) = pictures_in(OURS), (550, 250)
    image = Image.new("RGB", (ACROSS * wide, -(-len(codes) // ACROSS) * tall), "#777")
    for at, code in enumerate(codes):
        left, top = at % ACROSS * wide + 5, at // ACROSS * tall + 5
        ImageDraw.Draw(image).text((left, top + 226), code)
        for picture in (open_picture(drawings[code], 224), *map(painted, cells_at_each_size(drawings[code]).values())):
            image.paste(picture, (left, top))
            left += picture.width + 6
    return image


if __name__ == "__main__":
    if sys.argv[1:]:
        sheet(sys.argv[2:]).save(sys.argv[1])
    else:
        BUILT.write_bytes(built())
