"""The Magician's text: what every duel says, what each kind of rival brings, and the invented duel's tables."""

from functools import cache

import msgspec

from oracle import content
from oracle.content import Entry
from oracle.games.magician.rules import Duel, Mage

wording = content.Wording("magician/game")


class Rival(msgspec.Struct):
    """An invented magician whom the program can run."""

    id: str
    name: str
    about: str
    temperament: str
    favourite: str
    last_words: str
    stakes: dict[str, str]


class Attack(msgspec.Struct):
    """An attempt that the program supplies, and what it does if it works."""

    text: str
    lands: str
    themes: tuple[str, ...] = ()
    aim: str = "person"


class MagicTables(msgspec.Struct):
    """What one magic can do in an invented duel. The backfires are comic, and are kept for the program's rivals."""

    attacks: list[Attack]
    backfires: list[Entry]
    excesses: list[Entry]


class MagicianTables(msgspec.Struct):
    """All that an invented duel draws on."""

    arenas: list[Entry]
    eras: list[Entry]
    names: list[Entry]
    grievances: list[Entry]
    rivals: list[Rival]
    magics: dict[str, MagicTables]


@cache
def tables() -> MagicianTables:
    return content.load("magician/tables", MagicianTables)


def lines_for(duel: Duel) -> content.Wording:
    """The lines and questions that suit this duel's kind of rival."""
    return content.Wording(f"magician/{duel.kind}")


def attacks_for(duel: Duel, magic: str, aim: str) -> list[Attack]:
    if duel.is_real:
        return content.load(f"magician/{duel.kind}", list[Attack], "attacks")
    return [attack for attack in tables().magics[magic].attacks if attack.aim == aim]


def named(magic: str) -> str:
    return wording(f"magics.{magic}")


def ratings(mage: Mage) -> str:
    return ", ".join(f"{magic.title()} {rating}" for magic, rating in mage.magics.items())
