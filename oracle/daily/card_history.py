"""Which cards have come up, and when. It is read from the journals, so deleting a page deletes its cards."""

import re
from collections.abc import Iterator
from datetime import date

from oracle.chance.cards import Card, deck
from oracle.journal.entries import dated_blocks
from oracle.journal.format.blocks import Mechanics, Narration
from oracle.journal.library import Journal, Library
from oracle.play.wording import wording

_DRAWN = re.compile(r"d: (?:.*[ =])?(?P<code>\w+?)r? -> (?P<name>.+?)(?:, reversed)?")


def draws(library: Library) -> list[tuple[date, Card]]:
    """Every card that has come up in the library, with its day, oldest first."""
    return sorted(_draws(library), key=lambda draw: draw[0])


def _draws(library: Library) -> Iterator[tuple[date, Card]]:
    by_name = {card.name: card for card in (*deck("tarot"), *deck("playing"))}
    for journal in library.journals(lambda text: "\nd: " in text or ":** *" in text):
        for hand in _hands_in(journal, by_name):
            yield from hand


def _hands_in(journal: Journal, by_name: dict[str, Card]) -> list[list[tuple[date, Card]]]:
    """The cards of each draw. A draw that /reroll replaced is left out."""
    hands: list[list[tuple[date, Card]]] = [[]]
    follows_redraw = False
    for day, block in dated_blocks(journal):
        if isinstance(block, Mechanics):
            is_redraw = wording("redrawn_line") in block.lines
            hand = [(day, card) for card in _cards_in(block, by_name)]
            if hand:
                # After an undo, the line that tells of a redraw stays, with neither of its hands.
                if (is_redraw or follows_redraw) and len(hand) == len(hands[-1]):
                    hands.pop()
                hands.append(hand)
            follows_redraw = is_redraw and not hand
        elif isinstance(block, Narration) and journal.is_page:
            # The card of the day stands as the label of its meaning.
            card = by_name.get(block.label.removesuffix(", reversed"))
            hands.append([(day, card)] if card else [])
    return hands


def _cards_in(mechanics: Mechanics, by_name: dict[str, Card]) -> Iterator[Card]:
    for line in mechanics.lines:
        if match := _DRAWN.fullmatch(line):
            card = by_name.get(match["name"])
            if card and card.code == match["code"]:
                yield card
