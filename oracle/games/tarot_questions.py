"""Which question a reading asks of a card, so that it suits the card's position."""

from functools import cache
from typing import Literal

import msgspec

from oracle import content
from oracle.chance import cards
from oracle.text import slug

wording = content.Wording("cards/reading")
Time = Literal["past", "now", "ahead"]


class Position(msgspec.Struct):
    """A place in a spread, under each name that it goes by, and what it asks."""

    names: list[str]
    questions: list[str]
    time: Time | None = None


class QuestionTimes(msgspec.Struct):
    """Which time a card's question is about, upright and then reversed."""

    code: str
    times: tuple[Time, Time]


def question_for(code: str, position: str) -> str:
    """The position's question, with the card's own beside it if they are about the same time."""
    card, is_reversed = cards.card_of(code)
    cards_question = card.question_for(is_reversed)
    if not position:
        return cards_question or wording("plain_card")
    if known := _positions().get(slug(position)):
        # The card picks the wording, so a resumed reading asks the same thing with no step saved.
        question = known.questions[sum(code.encode()) % len(known.questions)]
        time = known.time
    else:
        # A position of the player's own may be about any time, and a question about now is the least out of place.
        question = wording("own_position", position=position)
        time = "now"
    if cards_question and _times()[code] == time:
        return wording("or_the_cards", question=question, cards_question=cards_question)
    return question


@cache
def _positions() -> dict[str, Position]:
    positions = content.load("cards/reading", list[Position], "positions")
    return {slug(name): position for position in positions for name in position.names}


@cache
def _times() -> dict[str, Time]:
    """By the code of a drawn card, which ends in `r` if it is reversed."""
    times = {}
    for card in content.load("cards/tarot", list[QuestionTimes], "cards"):
        times[card.code], times[f"{card.code}r"] = card.times
    return times
