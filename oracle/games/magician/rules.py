"""The Magician's rules, and how a rival run by the program decides."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product
from typing import Literal

from oracle.play.save import Record

MAGICS = ("swords", "pentacles", "wands", "cups")
Band = Literal["backfire", "true", "excess"]
BANDS: tuple[Band, ...] = ("backfire", "true", "excess")
OPPOSITE = {"swords": "cups", "cups": "swords", "wands": "pentacles", "pentacles": "wands"}
PARLEY_AT = 4
LISTENS_ON = {"fickle": 3, "proud": 4, "spiteful": 5, "cruel": 5}
"""The lowest face of a d6 on which a program rival is talked round."""


class Mage(Record):
    """One magician, run by a person or by the program."""

    name: str
    magics: dict[str, int]
    is_person: bool = True
    temperament: str = ""
    favourite: str = ""
    last_words: str = ""
    hurt_by: int = 0
    stakes: dict[str, str] = {}
    """What each magic rests on, as it was typed. A duel from the first release has none."""

    @property
    def strength(self) -> int:
        return sum(self.magics.values())

    @property
    def usable(self) -> list[str]:
        """The strongest first."""
        return sorted((magic for magic in MAGICS if self.magics[magic]), key=lambda magic: -self.magics[magic])


class Duel(Record):
    """The state of a story."""

    mages: list[Mage] = []
    """The player is first."""
    over_decades: bool = False
    turn: int = 0
    casts: int = 0
    quarrel: str = ""
    parley: Literal["", "due", "refused", "peace"] = ""
    kind: Literal["invented", "quarrel", "voice"] = "invented"
    """What the rival is: an invented magician, or a stand-in for a real quarrel or a voice in the player's head."""

    @property
    def is_real(self) -> bool:
        return self.kind != "invented"

    @property
    def standing(self) -> list[int]:
        return [seat for seat, mage in enumerate(self.mages) if mage.strength]

    @property
    def is_over(self) -> bool:
        return self.parley == "peace" or len(self.standing) < 2 or not self.people

    @property
    def people(self) -> list[Mage]:
        """Those still standing whom a person plays."""
        return [mage for mage in self.mages if mage.strength and mage.is_person]

    @property
    def programs(self) -> list[Mage]:
        return [mage for mage in self.mages if mage.strength and not mage.is_person]

    def pass_turn(self) -> None:
        later = [seat for seat in self.standing if seat > self.turn]
        self.turn = min(later or self.standing, default=0)


def bands(faces: Iterable[int]) -> list[Band]:
    """Each band counts once, however many dice show it."""
    return [BANDS[band] for band in sorted({(face - 1) // 2 for face in faces})]


def harm(shown: list[Band]) -> tuple[int, int]:
    """To the caster, and to the target."""
    to_caster = [band for band in shown if band in ("backfire", "excess")]
    to_target = [band for band in shown if band in ("true", "excess")]
    return len(to_caster), len(to_target)


def tellers(duel: Duel, band: Band, caster: Mage, target: Mage, is_target_harmed: bool) -> list[Mage]:
    """Who has the right to tell a band. An excess goes to someone unharmed, a person if possible, or else to both."""
    if band == "true":
        return [caster]
    if band == "backfire":
        return [target]
    for mage in (*duel.people, *duel.programs):
        is_harmed = mage is caster or (mage is target and is_target_harmed)
        if not is_harmed:
            return [mage]
    return [caster, target]


def aim_of(target: Mage, magic: str) -> str:
    """A spell goes for an invented stake in the same magic. A person's stake may be real, and is never aimed at."""
    if not target.is_person and target.stakes and target.magics[magic]:
        return "stake"
    return "person"


def outcome(duel: Duel) -> str:
    """How a duel that is over has ended."""
    if duel.parley == "peace":
        return "peace"
    if duel.people:
        return "victory"
    if duel.programs:
        return "defeat"
    return "ruin"


def after_counter(threatened: int, shown: list[Band]) -> int:
    """The harm that is taken, given the bands that the counter showed."""
    taken = 0 if "true" in shown else threatened
    if "backfire" in shown or "excess" in shown:
        taken += 1
    return taken


def die_to_reroll(faces: Sequence[int]) -> int | None:
    """The place of a counter's die whose reroll can help, and cannot hurt."""
    bad = [place for place, face in enumerate(faces) if bands([face]) != ["true"]]
    return bad[0] if len(bad) in (1, len(faces)) else None


def counter_harms(dice: int, threatened: int, reroll: bool = False) -> list[int]:
    """The harm taken in each of a counter's equally likely outcomes."""
    harms = []
    for *faces, spare in product((1, 3, 5), repeat=dice + 1):
        if reroll and (place := die_to_reroll(faces)) is not None:
            faces[place] = spare
        harms.append(after_counter(threatened, bands(faces)))
    return harms


def counter_odds(dice: int, threatened: int, reroll: bool = False) -> tuple[Fraction, Fraction]:
    """The chances that a counter leaves its maker better off, and worse off."""
    harms = counter_harms(dice, threatened, reroll)
    better = sum(taken < threatened for taken in harms)
    worse = sum(taken > threatened for taken in harms)
    return Fraction(better, len(harms)), Fraction(worse, len(harms))


def survival_odds(mage: Mage, magic: str, threatened: int, against: str) -> Fraction:
    harms = counter_harms(mage.magics[magic], threatened, OPPOSITE[magic] == against)
    return Fraction(sum(taken < mage.strength for taken in harms), len(harms))


def best_counter(mage: Mage, threatened: int, against: str) -> str:
    """The likeliest to survive a finishing blow, else the least harm on average. Empty if none beats taking it."""
    if threatened >= mage.strength:
        return max(mage.usable, key=lambda magic: survival_odds(mage, magic, threatened, against))
    expected = {"": Fraction(threatened)}
    for magic in mage.usable:
        harms = counter_harms(mage.magics[magic], threatened, OPPOSITE[magic] == against)
        expected[magic] = Fraction(sum(harms), len(harms))
    return min(expected, key=expected.__getitem__)


def sensible_lowers(mage: Mage, struck: str = "") -> str:
    """The magic that was struck, unless that would spend it while another has a point to spare."""
    strongest = mage.usable[0]
    if mage.magics.get(struck, 0) >= min(2, mage.magics[strongest]):
        return struck
    return strongest


def is_time_to_parley(duel: Duel) -> bool:
    """Each person is a side, and the program's rivals together are one more."""
    if duel.parley or duel.is_over:
        return False
    sides = [mage.strength for mage in duel.people] + [sum(mage.strength for mage in duel.programs)]
    return any(0 < side <= PARLEY_AT for side in sides)


def program_counters(mage: Mage, threatened: int) -> bool:
    return threatened >= mage.strength or (threatened == 2 and max(mage.magics.values()) >= 2)


def program_targets(duel: Duel) -> list[int]:
    """Seats to pick from evenly. The grievance is with the player, who is listed twice."""
    caster = duel.mages[duel.turn]
    others = [seat for seat in duel.standing if seat != duel.turn]
    if caster.temperament == "spiteful" and caster.hurt_by in others:
        return [caster.hurt_by]
    if caster.temperament == "cruel":
        return [min(others, key=lambda seat: duel.mages[seat].strength)]
    if 0 in others:
        return [*others, 0]
    return others


def program_magics(mage: Mage) -> list[str]:
    """Magics to pick from evenly: the stronger, the more often listed."""
    if mage.temperament == "fickle":
        return mage.usable
    leaning = 3 if mage.temperament == "proud" else 2
    return [magic for magic in mage.usable for _ in range(mage.magics[magic] ** leaning)]


def program_lowers(mage: Mage, struck: str = "") -> str:
    """It takes a blow where it falls, but gives up its favourite last."""
    if struck in mage.usable and struck != mage.favourite:
        return struck
    return next((magic for magic in mage.usable if magic != mage.favourite), mage.favourite)
