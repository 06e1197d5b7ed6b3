"""The Magician's rules, and how a rival run by the program decides."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import product
from typing import Literal

from oracle.play.save import Record

MAGICS = ("swords", "pentacles", "wands", "cups")
Band = Literal["backfire", "true", "excess"]
BANDS: tuple[Band, ...] = ("backfire", "true", "excess")


class Mage(Record):
    name: str
    magics: dict[str, int]
    is_person: bool = True
    temperament: str = ""
    favourite: str = ""
    last_words: str = ""
    gloat: str = ""
    hurt_by: int = 0

    @property
    def strength(self) -> int:
        return sum(self.magics.values())

    @property
    def usable(self) -> list[str]:
        """The strongest first."""
        return sorted((magic for magic in MAGICS if self.magics[magic]), key=lambda magic: -self.magics[magic])


class Duel(Record):
    mages: list[Mage] = []
    """The player is first."""
    over_decades: bool = False
    turn: int = 0
    casts: int = 0

    @property
    def standing(self) -> list[int]:
        return [seat for seat, mage in enumerate(self.mages) if mage.strength]

    @property
    def is_over(self) -> bool:
        return len(self.standing) < 2 or not any(self.mages[seat].is_person for seat in self.standing)

    def pass_turn(self) -> None:
        self.turn = next((seat for seat in self.standing if seat > self.turn), min(self.standing, default=0))


def bands(faces: Iterable[int]) -> list[Band]:
    """Each band counts once, however many dice show it."""
    return [BANDS[band] for band in sorted({(face - 1) // 2 for face in faces})]


def harm(shown: list[Band]) -> tuple[int, int]:
    """To the caster, and to the target."""
    return ("backfire" in shown) + ("excess" in shown), ("true" in shown) + ("excess" in shown)


def after_counter(threatened: int, shown: list[Band]) -> int:
    return (0 if "true" in shown else threatened) + ("backfire" in shown or "excess" in shown)


def counter_odds(dice: int, threatened: int) -> tuple[Fraction, Fraction]:
    """The chances that a counter leaves its maker better off, and worse off."""
    harms = [after_counter(threatened, bands(faces)) for faces in product((1, 3, 5), repeat=dice)]
    return Fraction(sum(h < threatened for h in harms), len(harms)), Fraction(
        sum(h > threatened for h in harms), len(harms)
    )


def program_counters(mage: Mage, threatened: int) -> bool:
    return threatened >= mage.strength or (threatened == 2 and max(mage.magics.values()) >= 2)


def program_targets(duel: Duel) -> list[int]:
    """Seats to pick from evenly. The grievance is with the player, who is listed twice."""
    caster, others = duel.mages[duel.turn], [seat for seat in duel.standing if seat != duel.turn]
    if caster.temperament == "spiteful" and caster.hurt_by in others:
        return [caster.hurt_by]
    if caster.temperament == "cruel":
        return [min(others, key=lambda seat: duel.mages[seat].strength)]
    return others + [0] * (0 in others)


def program_magics(mage: Mage) -> list[str]:
    """Magics to pick from evenly: the stronger, the more often listed."""
    if mage.temperament == "fickle":
        return mage.usable
    leaning = 3 if mage.temperament == "proud" else 2
    return [magic for magic in mage.usable for _ in range(mage.magics[magic] ** leaning)]


def program_lowers(mage: Mage) -> str:
    """It gives up its favourite last."""
    return next((magic for magic in mage.usable if magic != mage.favourite), mage.favourite)
