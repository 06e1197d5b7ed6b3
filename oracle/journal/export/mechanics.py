"""Lines of mechanics as a book shows them: in words, with drawings of their dice and playing cards."""

from collections.abc import Iterator
from typing import NamedTuple

from oracle.journal.export.passages import curled
from oracle.journal.export.photo_copies import Photo
from oracle.journal.format.lonelog import Drawn, Face, card_in, dice_in

MOST_DICE = 24
_SVG = '<svg xmlns="http://www.w3.org/2000/svg"'
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # Places on a grid of three by three.
_OUTLINES = {
    "4": "M12 1.5 23 21.5H1z",
    "8": "M12 .8 23.2 12 12 23.2.8 12z",
    "10": "M12 .8 23 10v5L12 23.2 1 15v-5z",
    "12": "M12 1 23.2 9.3 19 22.5H5L.8 9.3z",
    "20": "M12 .8 22 6.4v11.2L12 23.2 2 17.6V6.4z",
}
_SQUARE = "M5 1.5h14A3.5 3.5 0 0 1 22.5 5v14a3.5 3.5 0 0 1-3.5 3.5H5A3.5 3.5 0 0 1 1.5 19V5A3.5 3.5 0 0 1 5 1.5z"
_SUITS = {
    "h": "M12 21C1 13 1 4 7.5 4 10 4 12 6 12 8c0-2 2-4 4.5-4C23 4 23 13 12 21z",
    "d": "M12 2l8 10-8 10-8-10z",
    "s": "M12 2C1 10 3 17 7.5 17c2 0 4-1 4.5-3 .5 2 2.5 3 4.5 3C21 17 23 10 12 2zM12 14l-2 8h4z",
    "c": "M9.5 10.5a4.3 4.3 0 1 1 5 0A4.3 4.3 0 1 1 12 15a4.3 4.3 0 1 1-2.5-4.5zM12 15l-2 7h4z",
}


class Told(NamedTuple):
    """A line of mechanics, or a run of cards with what each means."""

    words: str = ""
    dice: tuple[Face, ...] = ()
    cards: tuple[tuple[Drawn, str], ...] = ()


def told(lines: tuple[str, ...]) -> Iterator[Told]:
    hand: list[tuple[Drawn, str]] = []
    for line in lines:
        if card := card_in(line):
            hand.append((card._replace(position=curled(card.position)), ""))
        elif hand and not hand[-1][1] and line.startswith("=> "):
            hand[-1] = (hand[-1][0], curled(line[3:]))
        else:
            if hand:
                yield Told(cards=tuple(hand))
            hand = []
            dice, words = dice_in(line)
            if len(dice) > MOST_DICE:
                words = f"and {len(dice) - MOST_DICE} more. {words}"
            yield Told(curled(words), tuple(dice[:MOST_DICE]))
    if hand:
        yield Told(cards=tuple(hand))


def name_of(card: Drawn) -> str:
    return f"{card.name}, reversed" if card.is_reversed else card.name


def die_drawing(face: Face, colour: str) -> tuple[str, str]:
    """As SVG, and the figure to print over it if it has no pips."""
    pips = _PIPS.get(int(face.shown), "") if face.sides == "6" and face.shown.isdecimal() else ""
    dots = "".join(f'<circle cx="{7 + int(at) % 3 * 5}" cy="{7 + int(at) // 3 * 5}" r="1.9"/>' for at in pips)
    stroke = f'fill="none" stroke="{colour}" stroke-width="1.2" stroke-linejoin="round"'
    outline = f'<path d="{_OUTLINES.get(face.sides, _SQUARE)}" {stroke}/>'
    return f'<svg viewBox="0 0 24 24" fill="{colour}">{outline}{dots}</svg>', "" if pips else face.shown


def playing_card(code: str) -> Photo:
    """Its rank and suit. A card of no suit that we know is blank, and has only its caption."""
    rank, suit, face = code[:-1], code[-1], ""
    if suit in _SUITS:
        ink = "#c8553d" if suit in "hd" else "#1f2440"
        face = (
            f'<text x="45" y="44" font-size="32" text-anchor="middle" font-family="Libertinus Serif, Georgia, serif" '
            f'fill="{ink}">{rank}</text><path transform="translate(21 54) scale(2)" fill="{ink}" d="{_SUITS[suit]}"/>'
        )
    drawing = f'{_SVG} viewBox="0 0 90 120"><rect width="90" height="120" fill="#f4ead5"/>{face}</svg>'
    return Photo(drawing.encode(), "svg", code, (90, 120))
