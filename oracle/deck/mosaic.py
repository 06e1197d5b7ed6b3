"""Turns a picture into terminal cells."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations_with_replacement

from PIL import Image

from oracle.deck.cells import BLOCKS, FIRST_LETTER, SIZES, Cells, Ink

SHARP_ENOUGH = 480
"""The longest side, in pixels, of a picture that is worth turning into cells."""
_SAMPLES = 4  # Across each quadrant of a cell.
_MOST_INKS = 24


def cells_of(picture: Image.Image, size: str, inks: Sequence[Ink] = ()) -> Cells:
    """In the given inks, or in some that suit the picture. A narrow card keeps its shape, and so has fewer columns."""
    columns, rows = SIZES[size]
    narrowed = round(2 * rows * picture.width / picture.height)
    columns = max(1, min(columns, narrowed))
    sampled = picture.resize((2 * _SAMPLES * columns, 2 * _SAMPLES * rows), Image.Resampling.NEAREST)
    if inks:
        palette = Image.new("P", (1, 1))
        palette.putpalette(list(chain(*inks)))
        inked = sampled.quantize(palette=palette, dither=Image.Dither.NONE)
    else:
        inked = sampled.quantize(_MOST_INKS)
        values = inked.getpalette() or []
        inks = [(values[at], values[at + 1], values[at + 2]) for at in range(0, len(values), 3)]
    apart = [[_distance(one, other) for other in inks] for one in inks]
    return Cells(list(inks), ["".join(_cell(inked, x, y, apart) for x in range(columns)) for y in range(rows)])


def _cell(inked: Image.Image, column: int, row: int, apart: list[list[float]]) -> str:
    """The two inks, and the block, that are nearest to what is there."""
    quadrants = [_inks_in(inked, 2 * column + across, 2 * row + down) for down in (0, 1) for across in (0, 1)]
    errors = {
        ink: [sum(apart[ink][there] * count for there, count in quadrant.items()) for quadrant in quadrants]
        for ink in sorted(set(chain(*quadrants)))
    }
    pairs = combinations_with_replacement(errors, 2)
    ink, ground = min(pairs, key=lambda pair: sum(map(min, errors[pair[0]], errors[pair[1]])))
    bits = sum(1 << at for at in range(4) if errors[ink][at] < errors[ground][at])
    if bits == 15:  # A ground fills its cell in every font, which a full block does not.
        bits, ground = 0, ink
    return BLOCKS[bits] + chr(FIRST_LETTER + ink) + chr(FIRST_LETTER + ground)


def _inks_in(inked: Image.Image, x: int, y: int) -> Counter[int]:
    return Counter(inked.crop((x * _SAMPLES, y * _SAMPLES, (x + 1) * _SAMPLES, (y + 1) * _SAMPLES)).tobytes())


def _distance(one: Ink, other: Ink) -> float:
    """The eye is keenest on green. The root keeps a cell from taking a blend of the inks in it."""
    red, green, blue = (a - b for a, b in zip(one, other, strict=True))
    return float((3 * red * red + 4 * green * green + 2 * blue * blue) ** 0.25)
