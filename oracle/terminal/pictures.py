"""Dice, cards and the journey, drawn in lines."""

from collections.abc import Sequence
from textwrap import dedent, wrap

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from oracle.chance.dice import Die
from oracle.play.player import CardFace, Laid, Spread, Trail
from oracle.text import clean, roman

MOST_DRAWN = 24
CARD_WIDTH = 19
LAID_WIDTH = 18
LOW_WIDTH = 24
MOST_LAID = 12
_STOPS = {
    "passed": ("◌", "dim"),
    "done": ("●", "magenta"),
    "begun": ("◐", "magenta"),
    "next": ("◉", "bold"),
    "ahead": ("○", "dim"),
}
_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def dice(thrown: Sequence[Die], width: int) -> Text:
    """In one row, drawn small if need be. Nothing, if there are too many even so: the line below has the faces."""
    picture = Text()
    if len(thrown) > MOST_DRAWN:
        return picture
    drawings = ([draw(die) for die in thrown] for draw in (_die, _small_die))
    fitting = next((drawn for drawn in drawings if sum(len(rows[0]) + 1 for rows in drawn) <= width + 1), [])
    for row in zip(*fitting, strict=True):
        for die, part in zip(thrown, row, strict=True):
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


def _small_die(die: Die) -> list[str]:
    shown = str(die._replace(kept=True, exploded=False))
    return [f"╭{'─' * len(shown)}╮", f"│{shown}│", f"╰{'─' * len(shown)}╯"]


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


def spread(laid: Spread, width: int) -> Text:
    """In its own layout if that fits, and otherwise in rows. Nothing, if there are too many."""
    count = len(laid.cards)
    # Cards in several rows are drawn low, so that the whole spread is on the screen at once.
    is_one_row = not laid.layout and count * (LAID_WIDTH + 1) <= width + 1
    draw, card_width = (_laid, LAID_WIDTH) if is_one_row else (_laid_low, LOW_WIDTH)
    across, rows = max(1, (width + 1) // (card_width + 1)), laid.layout
    if not rows or max(map(len, rows)) > across:
        rows = [range(first, min(first + across, count + 1)) for first in range(1, count + 1, across)]
    lines = []
    for row in rows if count <= MOST_LAID else ():
        columns = [draw(laid.cards[number - 1]) if number else [] for number in row]
        for at in range(max(map(len, columns))):
            parts = [column[at] if at < len(column) else ("", "") for column in columns]
            if any(part for part, _ in parts):
                lines.append(Text(" ").join(Text(set_cell_size(part, card_width), style) for part, style in parts))
                lines[-1].rstrip()
    return Text("\n").join(lines)


def _laid_low(card: Laid) -> list[tuple[str, str]]:
    inner, style = LOW_WIDTH - 2, "red" if card.is_reversed else "magenta"
    position = Text(clean(card.position))
    position.truncate(inner - 2, overflow="ellipsis")
    title = f" {position.plain} " * bool(card.position)
    spare = inner - cell_len(title)
    face = [card.name, "▼ reversed"] if card.is_reversed else ["▲", card.name]
    top = f"╭{'─' * (spare // 2)}{title}{'─' * (spare - spare // 2)}╮"
    return [(line, style) for line in (top, *(f"│{line:^{inner}}│" for line in face), f"╰{'─' * inner}╯")]


def _laid(card: Laid) -> list[tuple[str, str]]:
    inner, style = LAID_WIDTH - 2, "red" if card.is_reversed else "magenta"
    position = wrap(clean(card.position), LAID_WIDTH, max_lines=2, placeholder="…")
    name = [*wrap(card.name, inner - 2), ""][:2]
    face = [*name, "▼ reversed"] if card.is_reversed else ["▲", *name]
    return [
        *((line.center(LAID_WIDTH).rstrip(), "bold") for line in ["", "", *position][-2:]),
        (f"╭{'─' * inner}╮", style),
        *((f"│{line:^{inner}}│", style) for line in face),
        (f"╰{'─' * inner}╯", style),
        *((line.center(LAID_WIDTH).rstrip(), "dim") for line in wrap(", ".join(card.keywords), LAID_WIDTH)),
    ]


def trail(journey: Trail) -> Text:
    """Three stretches, with a resting place at the end of the first two."""
    picture = Text()
    for numbers in (range(8), range(8, 15), range(15, 22)):
        picture.append("".join(f"{roman(number):^6}" for number in numbers).rstrip() + "\n", "dim").append("  ")
        for number in numbers:
            picture.append(*_STOPS[journey.cards[number]]).append("─────" * (number < 21), "dim")
        picture.append("⌂\n" * (numbers[-1] < 21), "dim")
    return picture
