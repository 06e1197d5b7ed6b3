"""Decks, draws and spreads."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from oracle import content
from oracle.chance.source import Chance
from oracle.chance.typos import meant_word
from oracle.errors import OracleError
from oracle.text import counted, slug

if TYPE_CHECKING:
    from oracle.chance.result import Result

DECKS = ("tarot", "majors", "playing")


class Card(msgspec.Struct, frozen=True):
    """A card, with its meanings both ways up. A playing card has only a code and a name."""

    code: str
    name: str
    upright: str = ""
    reversed: str = ""
    question: str = ""
    themes: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    reversed_keywords: tuple[str, ...] = ()
    reversed_question: str = ""

    @property
    def suit(self) -> str:
        return "Major arcana" if self.code.startswith("M") else self.name.rpartition(" ")[2]

    def question_for(self, is_reversed: bool) -> str:
        return self.reversed_question if is_reversed else self.question


class Request(NamedTuple):
    """The cards that are wanted: a deck, and a position for each card, which is blank outside a spread."""

    deck: str
    positions: list[str]
    is_deck_stated: bool = False
    """Whether the player or the game named the deck, and did not just leave it as the tarot."""


@cache
def deck(name: str) -> list[Card]:
    if name == "playing":
        parts = content.load("cards/playing", dict[str, dict[str, str]])
        return [
            Card(rank + suit, f"{rank_name} of {suit_name}")
            for suit, suit_name in parts["suits"].items()
            for rank, rank_name in parts["ranks"].items()
        ]
    tarot = content.load("cards/tarot", dict[str, list[Card]])["cards"]
    return [card for card in tarot if name == "tarot" or card.code.startswith("M")]


def one_tarot_card(chance: Chance, limits: Collection[str]) -> Card:
    """Only the card that is drawn is parsed, since the home screen has no time to read all 78."""
    left = content.source("cards/tarot.toml").split("\n[[cards]]\n")[1:]
    while True:
        card = msgspec.toml.decode(left.pop(chance.below(len(left))), type=Card)
        if not content.crossed(card.themes, limits):
            return card


def card_of(code: str) -> tuple[Card, bool]:
    """The card, and whether it is reversed."""
    for card in (*deck("tarot"), *deck("playing")):
        if card.code == code.removesuffix("r"):
            return card, code.endswith("r")
    raise OracleError(f"There is no card with the code {code}.")


def shown_name(code: str) -> str:
    card, is_reversed = card_of(code)
    return f"{card.name}, reversed" if is_reversed else card.name


def spreads() -> dict[str, list[str]]:
    return content.load("cards/spreads", dict[str, list[str]])


def request(words: Iterable[str], own_spreads: Mapping[str, list[str]] | None = None) -> Request:
    """Reads a number of cards or a spread, and a deck, in any order."""
    name, positions, known = "", [""], {**spreads(), **(own_spreads or {})}
    for word in map(str.lower, words):
        if word in DECKS:
            name = word
        elif slug(word) in known:
            positions = known[slug(word)]
        elif word.isdecimal() and len(word) < 3 and int(word):
            positions = [""] * int(word)
        else:
            meant = meant_word(word, [*DECKS, *known])
            hint = f" Did you mean {meant}?" if meant else ""
            raise OracleError(
                f"Draw a number of cards (1 to 78) or a spread ({', '.join(known)}) "
                f"from a deck ({', '.join(DECKS)}).{hint}"
            )
    return Request(name or "tarot", positions, is_deck_stated=bool(name))


def deal(wanted: Request, chance: Chance, gone: Collection[str], limits: Collection[str]) -> list[str]:
    """The codes of the cards drawn, with `r` after a reversed one."""
    left = [card for card in content.allowed(deck(wanted.deck), limits) if card.code not in gone]
    if len(left) < len(wanted.positions):
        advice = " /shuffle puts them all back." if gone else ""
        raise OracleError(f"The {wanted.deck} deck has {counted(len(left), 'card')} left.{advice}")
    drawn = [left.pop(chance.below(len(left))) for _ in wanted.positions]
    return [card.code + ("r" if card.reversed and chance.below(2) else "") for card in drawn]


def draw_line(code: str, position: str = "") -> str:
    return f"d: {position or 'draw'}={code} -> {shown_name(code)}"


def reading(wanted: Request, codes: list[str]) -> "Result":
    """The drawn cards with their meanings, for the journal and for scripts."""
    from oracle.chance.result import Result

    lines, cards = [], []
    for position, code in zip(wanted.positions, codes, strict=True):
        card, is_reversed = card_of(code)
        meaning = card.reversed if is_reversed else card.upright
        lines.append(draw_line(code, position))
        if meaning and len(codes) == 1:
            lines.append(f"=> {meaning} {card.question_for(is_reversed)}")
        elif meaning:
            lines.append(f"=> {meaning}")
        face = {"code": code, "name": card.name, "reversed": is_reversed, "position": position}
        keywords = list(card.reversed_keywords if is_reversed else card.keywords)
        cards.append(face | {"meaning": meaning, "question": card.question_for(is_reversed), "keywords": keywords})
    return Result(lines, {"deck": wanted.deck, "cards": cards})
