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
    if not _left(deck, state, guide):
        guide.record(ruleset_wording("reshuffled"))
        _set_drawn([], deck, state, guide)
    wanted = cards.Request(deck, [""], is_deck_stated=True)
    (state.last_card,) = guide.deal(key, wanted, state.drawn, this_deck_only=True)
    card, is_reversed = cards.card_of(state.last_card)
    if card.code in state.drawn:
        guide.hint(ruleset_wording("already_drawn", card=card.name))
    _set_drawn([*state.drawn, card.code], deck, state, guide)
    # A tarot card's usual meaning would talk over the game's own prompt.
    guide.record(cards.draw_line(state.last_card))
    return {
        "": cards.shown_name(state.last_card),
        "_rank": rank_of(card),
        "_suit": card.suit,
        "_number": number_of(card),
        "_reversed": is_reversed,
        "_left": _left(deck, state, guide),
    }


def shuffle_back(words: str, deck: str, state: Progress, guide: Guide) -> None:
    if back := among(state.drawn, words, deck):
        guide.record(ruleset_wording("shuffled_back", cards=listed(map(cards.shown_name, back))))
        _set_drawn([code for code in state.drawn if code not in back], deck, state, guide)


def tools(deck: str) -> list[Tool]:
    """/draw and /shuffle, taking the game's deck unless another is named, and keeping its count of cards true."""

    def on_the_games_deck(tool: Tool) -> Tool:
        def run(state: Progress, guide: Guide, rest: str) -> None:
            is_bare = tool.name == "draw" and (not rest or rest.isdecimal())
            tool.run(state, guide, f"{rest} {deck}".strip() if is_bare else rest)
            state.drawn = list(guide.trackers.decks.get(deck, []))

        return tool._replace(run=run)

    return [on_the_games_deck(tool) for tool in TOOLS if tool.name in ("draw", "shuffle")]


def _left(deck: str, state: Progress, guide: Guide) -> int:
    return sum(card.code not in state.drawn for card in guide.within_limits(cards.deck(deck)))


def _set_drawn(codes: list[str], deck: str, state: Progress, guide: Guide) -> None:
    state.drawn = list(dict.fromkeys(codes))
    guide.trackers.decks[deck] = list(state.drawn)
