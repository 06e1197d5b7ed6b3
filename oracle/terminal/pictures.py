"""Dice and cards, drawn in lines."""

from collections.abc import Sequence
from textwrap import dedent, wrap

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from oracle.chance.dice import Die
from oracle.play.player import CardFace

MOST_DRAWN = 24
CARD_WIDTH = 19
_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def dice(thrown: Sequence[Die], width: int) -> Text:
    """Nothing, if there are too many: the line below the picture has every face."""
    picture = Text()
    if len(thrown) > MOST_DRAWN:
        return picture
    across = max(1, width // 10)
    for start in range(0, len(thrown), across):
        handful = thrown[start : start + across]
        for row in zip(*map(_die, handful), strict=True):
            for die, part in zip(handful, row, strict=True):
                picture.append(f"{part} ", "" if die.kept else "dim")
            picture.rstrip()
            picture.append("\n")
    picture.rstrip()
    return picture


def _die(die: Die) -> list[str]:
    shown = str(die._replace(kept=True, exploded=False))
    rows = _PIPS[die.face] if die.die == "d6" else ("", shown, "")
    foot = "" if die.die == "d6" else die.die[:7]
    return ["╭───────╮", *(f"│{row:^7}│" for row in rows), f"╰{foot:─^7}╯"]


def card(face: CardFace) -> Text:
    art = dedent(face.art.strip("\n")).splitlines()[:9]
    margin = " " * max(0, (CARD_WIDTH - max(map(cell_len, art), default=0)) // 2)
    rows = [
        (face.numeral.center(CARD_WIDTH), "bold"),
        *((margin + line, "magenta") for line in art),
        ("", ""),
        *((line.center(CARD_WIDTH), "bold") for line in wrap(face.title.upper(), CARD_WIDTH - 2)),
    ]
    picture = Text(f"╭{'─' * CARD_WIDTH}╮\n")
    for row, style in rows:
        picture.append("│").append(set_cell_size(row, CARD_WIDTH), style).append("│\n")
    return picture.append(f"╰{'─' * CARD_WIDTH}╯")
