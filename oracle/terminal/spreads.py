"""Several cards on the screen: a spread, and the journey's path."""

from rich.text import Text

from oracle.deck.cells import SIZES
from oracle.deck.layout import BACK
from oracle.play.player import Laid, Spread, Trail
from oracle.terminal.card_pictures import GAP, card, fitting_size, is_pictured
from oracle.terminal.columns import Lines, beside, centred, width_of, wrapped
from oracle.terminal.look import Look
from oracle.text import capital, roman

MOST_LAID = 12
_WIDEST_PLACE = 24
_SMALL, _TINY = SIZES["small"][0], SIZES["tiny"][0]
_MARKS = {"done": "●", "begun": "◐", "next": "◉", "passed": "◌", "ahead": "○"}
_CARDS_TO_A_STRETCH = 11


def spread(look: Look, laid: Spread) -> Lines:
    """Nothing, if there are too many cards. The lines that follow then name them."""
    count, width = len(laid.cards), look.console.width
    across = max(1, width // (_SMALL + 1))
    if count > MOST_LAID:
        return []
    if count == 1:
        return _alone(look, laid.cards[0])
    if count > across and laid.lit is not None:
        lit = laid.cards[laid.lit]
        picture = card(look, lit.code, lit.name, "small")
        return beside([picture, _legend(look, laid, width - width_of(picture) - GAP - 1)], GAP)
    if laid.layout and look.console.height < 24:
        return _legend(look, laid, width - 1)
    if laid.layout:
        table = _on_the_table(look, laid)
        return beside([table, [Text(), *_legend(look, laid, width - width_of(table) - GAP - 1)]], GAP)
    lines: Lines = []
    for first in range(0, count, across):
        lines += [*_row(look, laid, range(first, min(first + across, count)), min(across, count)), Text()]
    return lines[:-1]


def trail(look: Look, journey: Trail) -> Lines:
    """The cards that have been played lie face up. A small screen has a mark for each."""
    has_room = look.console.width > _CARDS_TO_A_STRETCH * (_TINY + 1) and look.console.height >= 24
    columns = []
    for number, state in enumerate(journey.cards):
        style = "dim"
        if state in ("next", "begun"):
            style = f"bold {look.accent}"
        if has_room and look.has_pictures:
            picture = card(look, f"M{number}" if state in ("done", "begun") else BACK, "", "tiny", state == "passed")
            label = Text(roman(number), f"{style} reverse" if state == "next" else style)
            columns.append([*picture, *centred([label], _TINY)])
        else:
            columns.append(centred([Text(_MARKS[state], look.accent), Text(roman(number), style)], 5))
    width, gap = (_TINY, 1) if has_room else (5, 0)
    return [*beside(columns[:_CARDS_TO_A_STRETCH], gap, width), *beside(columns[_CARDS_TO_A_STRETCH:], gap, width)]


def _alone(look: Look, laid: Laid) -> Lines:
    picture = card(look, laid.code, laid.name, fitting_size(look))
    width = look.console.width - width_of(picture) - GAP - 1
    words = wrapped(look.console, laid.position, width, "dim")
    if is_pictured(look, laid.code):
        words += wrapped(look.console, laid.name, width, f"bold {look.accent}")
    words += wrapped(look.console, capital(", ".join(laid.keywords)), width, "italic")
    return beside([picture, words], GAP)


def _row(look: Look, laid: Spread, places: range, across: int) -> Lines:
    width = min(look.console.width // across - 1, _WIDEST_PLACE)
    above, pictures, below = [], [], []
    for at in places:
        one, is_faint = laid.cards[at], laid.lit not in (None, at)
        style = "dim" if is_faint else f"bold {look.accent}"
        position = wrapped(look.console, one.position, width, f"{style} reverse" if laid.lit == at else style)
        above.append(centred(position[:2], width) if one.position else [])
        pictures.append(centred(card(look, one.code, one.name, "small"), width))
        name = wrapped(look.console, one.name, width, "dim" if is_faint else "")
        if len(name) > 2:
            name = wrapped(look.console, one.name.replace("reversed", "rev."), width, "dim" if is_faint else "")
        below.append(centred(name, width) if is_pictured(look, one.code) else [])
    return [*beside(above, 1, width), *beside(pictures, 1, width), *beside(below, 1, width)]


def _on_the_table(look: Look, laid: Spread) -> Lines:
    lines = []
    for row in laid.layout:
        columns: list[Lines] = []
        for number in row:
            if number:
                picture = card(look, laid.cards[number - 1].code, "", "tiny")
                columns.append([*centred([Text(str(number), "dim")], _TINY), *picture])
            else:
                columns.append([])
        lines += beside(columns, 1, _TINY)
    return lines


def _legend(look: Look, laid: Spread, width: int) -> Lines:
    lines = []
    for at, one in enumerate(laid.cards):
        style = "dim"
        if laid.lit is None:
            style = ""
        elif laid.lit == at:
            style = f"bold {look.accent}"
        words = f"{one.position}: {one.name}" if one.position else one.name
        lines += beside([[Text(f"{at + 1:>2}", "dim")], wrapped(look.console, words, width - 3, style)], 1)
    return lines
