"""Dice on the screen, three rows tall."""

from collections.abc import Sequence

from rich.text import Text

from oracle.chance.dice import Die
from oracle.terminal.columns import Lines, beside, width_of
from oracle.terminal.look import CREAM, RED, Look

MOST_DRAWN = 24
_DROPPED = (128, 128, 128)
_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def dice(look: Look, thrown: Sequence[Die], width: int) -> Lines:
    """In one row, drawn small if need be. Nothing, if there are too many even so: the line below has the faces."""
    if len(thrown) > MOST_DRAWN:
        return []
    if look.has_pictures and look.colour_left != 0:
        lines = beside([_solid(look, die) for die in thrown], 1)
        if width_of(lines) <= width:
            return lines
    lines = beside([_outlined(die) for die in thrown], 1)
    return lines if width_of(lines) <= width else []


def _solid(look: Look, die: Die) -> Lines:
    rows = _PIPS[die.face] if die.die == "d6" else ("", _figure(die), "")
    style = look.inked(CREAM, look.drained(RED) if die.kept else _DROPPED)
    return [Text(f"{row:^7}", style) for row in rows]


def _outlined(die: Die) -> Lines:
    figure = _figure(die)
    edge = "─" * len(figure)
    return [Text(row, "" if die.kept else "dim") for row in (f"╭{edge}╮", f"│{figure}│", f"╰{edge}╯")]


def _figure(die: Die) -> str:
    return str(die._replace(kept=True, exploded=False))
