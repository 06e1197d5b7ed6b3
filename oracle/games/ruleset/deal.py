"""A ruleset's deck, which is the one that /draw and /shuffle use."""

from oracle.chance import cards
from oracle.games.ruleset.card_words import among, number_of, rank_of
from oracle.games.ruleset.format import Value
from oracle.games.ruleset.progress import Progress
from oracle.games.ruleset.wording import ruleset_wording
from oracle.play.game import Tool
from oracle.play.guide import Guide
from oracle.play.slash.chance import TOOLS
from oracle.text import listed


def deal(key: str, deck: str, state: Progress, guide: Guide) -> dict[str, Value]:
    """Draws one card, and gives the step's values, by what follows its name."""
    if not _left(deck, guide):
        guide.record(ruleset_wording("reshuffled"))
        guide.trackers.decks[deck] = []
    wanted = cards.Request(deck, [""], is_deck_stated=True)
    (state.last_card,) = guide.deal(key, wanted, _drawn(deck, guide), this_deck_only=True)
    card, is_reversed = cards.card_of(state.last_card)
    if card.code in _drawn(deck, guide):
        guide.hint(ruleset_wording("already_drawn", card=card.name))
    else:
        guide.trackers.decks[deck] = [*_drawn(deck, guide), card.code]
    # A tarot card's usual meaning would talk over the game's own prompt.
    guide.record(cards.draw_line(state.last_card))
    return {
        "": cards.shown_name(state.last_card),
        "_rank": rank_of(card),
        "_suit": card.suit,
        "_number": number_of(card),
        "_reversed": is_reversed,
        "_left": _left(deck, guide),
    }


def shuffle_back(words: str, deck: str, guide: Guide) -> None:
    drawn = _drawn(deck, guide)
    if back := among(drawn, words, deck):
        guide.record(ruleset_wording("shuffled_back", cards=listed(map(cards.shown_name, back))))
        guide.trackers.decks[deck] = [code for code in drawn if code not in back]


def draw_tool(deck: str) -> Tool:
    """/draw, taking the game's deck unless another is named."""
    (usual,) = (tool for tool in TOOLS if tool.name == "draw")

    def run(state: Progress, guide: Guide, rest: str) -> None:
        if not rest or rest.isdecimal():
            rest = f"{rest} {deck}".strip()
        usual.run(state, guide, rest)

    return usual._replace(run=run)


def _drawn(deck: str, guide: Guide) -> list[str]:
    return guide.trackers.decks.get(deck, [])


def _left(deck: str, guide: Guide) -> int:
    drawn = _drawn(deck, guide)
    return sum(card.code not in drawn for card in guide.within_limits(cards.deck(deck)))
