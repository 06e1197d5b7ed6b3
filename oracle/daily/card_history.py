"""Which cards have come up, and when. It is read from the journals, so deleting a page deletes its cards."""

import re
from collections.abc import Iterator
from datetime import date

from oracle.chance.cards import Card, deck
from oracle.journal.entries import dated_blocks
from oracle.journal.format.blocks import Mechanics, Narration
from oracle.journal.library import Library
from oracle.play.wording import wording

_DRAWN = re.compile(r"d: (?:.*[ =])?(\w+?)r? -> (.+?)(?:, reversed)?")


def draws(library: Library) -> list[tuple[date, Card]]:
    """Oldest first."""
    return sorted(_draws(library), key=lambda draw: draw[0])


def _draws(library: Library) -> Iterator[tuple[date, Card]]:
    by_name = {card.name: card for card in (*deck("tarot"), *deck("playing"))}
    for journal in library.journals(lambda text: "\nd: " in text or ":** *" in text):
        hands: list[list[tuple[date, Card]]] = [[]]
        follows_redraw = False
        for day, block in dated_blocks(journal):
            if isinstance(block, Mechanics):
                is_redraw = wording("redrawn_line") in block.lines
                drawn = (match for match in map(_DRAWN.fullmatch, block.lines) if match and match[2] in by_name)
                hand = [(day, by_name[match[2]]) for match in drawn if by_name[match[2]].code == match[1]]
                # After an undo, the line that owns up to a redraw stays, with neither of its hands.
                if (is_redraw or follows_redraw) and hand and len(hand) == len(hands[-1]):
                    hands.pop()
                hands += [hand] * bool(hand)
                follows_redraw = is_redraw and not hand
            elif isinstance(block, Narration) and journal.is_page:
                # The card of the day stands as the label of its meaning.
                card = by_name.get(block.label.removesuffix(", reversed"))
                hands.append([(day, card)] if card else [])
        yield from (draw for hand in hands for draw in hand)
