"""Decks, draws and spreads."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple

import msgspec

from oracle import content
from oracle.chance.result import Result
from oracle.chance.source import Chance
from oracle.errors import OracleError, nearest
from oracle.text import counted

DECKS = ("tarot", "majors", "playing")


class Card(msgspec.Struct, frozen=True):
    code: str
    name: str
    upright: str = ""
    reversed: str = ""
    question: str = ""
    themes: tuple[str, ...] = ()


class Request(NamedTuple):
    deck: str
    positions: list[str]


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


def spreads() -> dict[str, list[str]]:
    return content.load("cards/spreads", dict[str, list[str]])


def request(words: Iterable[str]) -> Request:
    """Reads a number of cards or a spread, and a deck, in any order."""
    name, positions = "tarot", [""]
    for word in map(str.lower, words):
        if word in DECKS:
            name = word
        elif word in spreads():
            positions = spreads()[word]
        elif word.isdecimal() and len(word) < 3 and int(word):
            positions = [""] * int(word)
        else:
            raise OracleError(
                f"Draw a number of cards (1 to 78) or a spread ({', '.join(spreads())}) "
                f"from a deck ({', '.join(DECKS)}).{nearest(word, [*DECKS, *spreads()])}"
            )
    return Request(name, positions)


def deal(wanted: Request, chance: Chance, gone: Collection[str], lines: Collection[str]) -> list[str]:
    """The codes of the cards drawn, with `r` after a reversed one."""
    left = [card for card in content.allowed(deck(wanted.deck), lines) if card.code not in gone]
    if len(left) < len(wanted.positions):
        advice = " /shuffle puts them all back." if gone else ""
        raise OracleError(f"The {wanted.deck} deck has {counted(len(left), 'card')} left.{advice}")
    drawn = [left.pop(chance.below(len(left))) for _ in wanted.positions]
    return [card.code + ("r" if card.reversed and chance.below(2) else "") for card in drawn]


def reading(wanted: Request, codes: list[str]) -> Result:
    by_code = {card.code: card for card in deck(wanted.deck)}
    lines, cards = [], []
    for position, code in zip(wanted.positions, codes, strict=True):
        card, is_reversed = by_code[code.removesuffix("r")], code.endswith("r")
        meaning = card.reversed if is_reversed else card.upright
        lines.append(f"d: {f'{position} {code}'.strip()} -> {card.name}{', reversed' * is_reversed}")
        if meaning:
            lines.append(f"=> {meaning}" + (f" {card.question}" if len(codes) == 1 else ""))
        face = {"code": code, "name": card.name, "reversed": is_reversed, "position": position}
        cards.append(face | {"meaning": meaning, "question": card.question})
    return Result(lines, {"deck": wanted.deck, "cards": cards})
