"""The Magician's text."""

from functools import cache

import msgspec

from oracle import content
from oracle.content import Entry
from oracle.games.magician.rules import Mage

wording = content.Wording("magician/game")


class Rival(msgspec.Struct):
    id: str
    name: str
    about: str
    temperament: str
    favourite: str
    last_words: str
    gloat: str
    stakes: dict[str, str] = {}


class Attack(msgspec.Struct):
    text: str
    lands: str
    themes: tuple[str, ...] = ()
    aim: str = "person"


class Magic(msgspec.Struct):
    attacks: list[Attack]
    backfires: list[Entry]
    excesses: list[Entry]
    counters: list[Entry]


class MagicianText(msgspec.Struct):
    arenas: list[Entry]
    eras: list[Entry]
    names: list[Entry]
    grievances: list[Entry]
    rivals: list[Rival]
    magics: dict[str, Magic]


class StakeLines(msgspec.Struct):
    """One magic's lines about what a magician has to lose."""

    question: str
    unnamed: str
    suggestions: list[str]
    intents: list[str]
    attacks: list[Attack]
    backfires: list[Entry]


@cache
def stake_lines(magic: str) -> StakeLines:
    return content.load("magician/stakes", StakeLines, magic)


@cache
def tables() -> MagicianText:
    return content.load("magician/tables", MagicianText)


def named(magic: str) -> str:
    return wording(f"magics.{magic}")


def ratings(mage: Mage) -> str:
    return ", ".join(f"{magic.title()} {rating}" for magic, rating in mage.magics.items())
