"""Cards outside a story: the player's own deck, readings, and what has come up before."""

from collections import Counter
from contextlib import suppress
from datetime import date

from oracle.app.context import Context
from oracle.chance import cards
from oracle.chance.card_names import read_cards
from oracle.chance.cards import Card, Request
from oracle.chance.source import Chance
from oracle.errors import OracleError
from oracle.play.answers import Leave, ask_outside_story
from oracle.play.physical_cards import cards_question
from oracle.text import clean, one_line


def from_own_deck(
    context: Context, wanted: Request, typed: str | None, may_ask: bool = True
) -> tuple[Request, list[str]]:
    """The cards that were named, or are named now if the player draws their own. With none, it is for us to draw."""
    if typed is None and may_ask and context.has_own_dice:
        with suppress(Leave):
            typed = ask_outside_story(context.player, cards_question(wanted)) or None
    return read_cards(clean(typed), wanted) if typed is not None else (wanted, [])


def draw(context: Context, words: list[str], typed: str | None, may_ask: bool) -> tuple[Request, list[str]]:
    wanted, codes = from_own_deck(context, cards.request(words, context.own_spreads()), typed, may_ask)
    return wanted, codes or cards.deal(wanted, Chance(context.seed), (), context.settings.lines)


def choose_card_of_the_day(context: Context, day: date, typed: str | None = None) -> None:
    context.schedule.card(day, from_own_deck(context, Request("tarot", [""]), typed)[1])


def read(context: Context, spread: str, question: str, typed: str | None) -> None:
    from oracle.app.stories import sitting
    from oracle.games.tarot_reading import Layout, Reading
    from oracle.play.answers import LINE_LIMIT

    if len(question) > LINE_LIMIT:
        raise OracleError(f"A question can have {LINE_LIMIT} characters.")
    wanted = cards.request([spread or "three"], context.own_spreads())
    if typed is not None and not spread and len(read_cards(clean(typed))[1]) != len(wanted.positions):
        wanted = Request(wanted.deck, [""])
    wanted, codes = from_own_deck(context, wanted, typed, may_ask=False)
    sitting.start(context, Reading(Layout(wanted.deck, wanted.positions, one_line(clean(question)), codes)))


def history_of(context: Context, name: str) -> tuple[Card, list[date]]:
    from oracle.daily.card_history import draws

    _, (code, *others) = read_cards(clean(name))
    if others:
        raise OracleError("Name one card.")
    card, _ = cards.card_of(code)
    return card, [day for day, drawn in draws(context.library) if drawn == card]


def recurring(context: Context, since: date | None, until: date | None) -> list[tuple[Card, int]]:
    """The most often drawn first."""
    from oracle.daily.card_history import draws

    drawn = draws(context.library)
    return Counter(card for day, card in drawn if (since or date.min) <= day <= (until or date.max)).most_common()
