"""One card on the screen: its picture, or without colour a frame with its numeral and name."""

import re
from textwrap import dedent, wrap

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from oracle.deck.cells import SIZES, Cell
from oracle.deck.layout import BACK, PLACES
from oracle.play.player import CardFace
from oracle.terminal.columns import Lines, centred, wrapped
from oracle.terminal.look import Look, blend
from oracle.text import clean, roman

GAP = 3
_SHADE = (110, 110, 118)
_SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_ART_WIDTH = 19


def is_pictured(look: Look, code: str) -> bool:
    return look.has_pictures and (code == BACK or code.removesuffix("r") in PLACES)


def fitting_size(look: Look) -> str:
    """The size of a card that has words beside it."""
    if look.console.width >= 72 and look.console.height >= 24:
        return "large"
    return "small"


def card(look: Look, code: str, name: str, size: str, is_faint: bool = False) -> Lines:
    """A code that ends in `r` is upside down."""
    if not is_pictured(look, code):
        return _frame(look, code, name, size, is_faint)
    grid = look.deck.cells(code.removesuffix("r"), size).grid(is_reversed=code.endswith("r"))
    lines = []
    for row in grid:
        line = Text()
        for cell in row:
            if is_faint:
                cell = Cell(cell.block, blend(cell.ink, _SHADE, 0.65), blend(cell.ground, _SHADE, 0.65))
            line.append(cell.block, look.inked(cell.ink, cell.ground))
        lines.append(line)
    return lines


def face_picture(look: Look, face: CardFace) -> Lines:
    size = "small" if face.is_small else fitting_size(look)
    if face.art.strip():
        return _letter_picture(look, face)
    picture = card(look, face.code, face.name, size)
    if not face.caption:
        return picture
    width, below = SIZES[size][0], []
    if is_pictured(look, face.code):
        below = wrapped(look.console, face.name, width, "bold")
    below += wrapped(look.console, face.caption, width, "dim")
    return centred([*picture, *below], width)


def _letter_picture(look: Look, face: CardFace) -> Lines:
    art = dedent(clean(face.art).strip("\n")).splitlines()[:9]
    widest = max(map(cell_len, art))
    return _boxed([set_cell_size(line, widest) for line in art], _ART_WIDTH, look.accent)


def face_words(look: Look, face: CardFace, width: int) -> list[Lines]:
    """The paragraphs that go beside a picture, with the small print last."""
    console = look.console
    title = f"{face.numeral} · {face.title}" if face.numeral else face.title
    paragraphs = [
        wrapped(console, title, width, f"bold {look.accent}"),
        wrapped(console, face.summary, width, "italic"),
        wrapped(console, face.warning, width, "bold"),
        *(wrapped(console, line, width, "dim") for line in face.small_print),
    ]
    return [paragraph for paragraph in paragraphs if any(paragraph)]


def _frame(look: Look, code: str, name: str, size: str, is_faint: bool) -> Lines:
    columns, rows = SIZES[size]
    inner, style = columns - 2, "dim" if is_faint else look.accent
    if code == BACK:
        return _boxed(["░" * inner] * (rows - 2), inner, "dim")
    mark = _mark(code.removesuffix("r"))
    if size == "tiny":
        return _boxed([mark, "▼" if code.endswith("r") else ""], inner, style)
    margin = [""] * 3 if size == "large" else []
    return _boxed([mark, *margin, "", *[*wrap(clean(name), inner), "", ""][:3], "", *margin], inner, style)


def _mark(code: str) -> str:
    """A major's numeral, or another card's rank."""
    if code.startswith("M"):
        return roman(int(code[1:]))
    if code[-1] in _SUITS and code not in PLACES:
        return code[:-1] + _SUITS[code[-1]]
    return re.sub("..$", "", code)


def _boxed(rows: list[str], inner: int, style: str) -> Lines:
    padded = [set_cell_size(" " * ((inner - cell_len(row)) // 2) + row, inner) for row in rows]
    return [Text(line, style) for line in (f"╭{'─' * inner}╮", *(f"│{row}│" for row in padded), f"╰{'─' * inner}╯")]
