"""Characteristics, modifiers and checks, and what an errand makes of them."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction

from oracle.chance.odds import chance_that

TASKS = {
    "strength": ("lifting", "resisting knockdown", "breaking barriers"),
    "intelligence": ("perception", "tactics", "politesse"),
    "wisdom": ("horsemanship", "strategy", "personal insight"),
    "dexterity": ("dodging", "jumping", "climbing"),
    "constitution": ("endurance",),
    "charisma": ("charm",),
}
CHARACTERISTIC_FOR = {task: characteristic for characteristic, tasks in TASKS.items() for task in tasks}
DICE = {"normal": "2d6", "difficult": "3d6", "heroic": "4d6", "legendary": "5d6"}

# The rest of these are our own.
TRIALS = 5
TEMPTATION = 3
WORTH = {"normal": 1, "difficult": 2, "heroic": 3, "legendary": 4}
BARGAIN, TRIUMPH = 4, 8
MOST_DROPPED = 2
VOW_BROKEN, VOW_KEPT = -2, -1
REACTION_DICE = {"hostile": 1, "wary": 0, "open": -1}
TARGET = 9
"""What a save or an attack needs on 2d6 and a modifier."""
SAVE_AFTER = {
    "strength": "constitution",
    "constitution": "constitution",
    "dexterity": "dexterity",
    "intelligence": "dexterity",
    "wisdom": "wisdom",
    "charisma": "wisdom",
}
"""Whose modifier goes on the save, after a failed check of each characteristic."""
_TOP_OF_EACH_MODIFIER = (3, 5, 8, 12, 15, 17)
"""The highest score that has a modifier of -3, of -2, and so on up to +2."""
_NEARLY = Fraction(9, 10)


def modifier(score: int) -> int:
    return bisect_left(_TOP_OF_EACH_MODIFIER, score) - 3


def succeeds(total: int, score: int) -> bool:
    return total <= score


def dice(difficulty: str, shift: int = 0) -> str:
    """A check's dice, with `shift` more of them, or fewer."""
    usual = int(DICE[difficulty].removesuffix("d6"))
    return f"{max(1, usual + max(-MOST_DROPPED, shift))}d6"


def chance(score: int, difficulty: str, shift: int = 0) -> Fraction:
    return chance_that(dice(difficulty, shift), lambda total: succeeds(total, score))


def modified(score: int) -> str:
    """The dice for a save, an attack or a reaction."""
    return f"2d6{modifier(score):+}" if modifier(score) else "2d6"


def reaction(total: int) -> str:
    if total <= 5:
        return "hostile"
    if total <= 8:
        return "wary"
    return "open"


def sensible(ways: Sequence[tuple[Fraction, int]]) -> int:
    """Which (chance, worth) Enter takes: the likeliest, unless one that is nearly as likely pays better."""
    likeliest = max(odds for odds, _ in ways)
    near = [at for at, (odds, _) in enumerate(ways) if odds >= likeliest * _NEARLY]
    return max(near, key=lambda at: (ways[at][0] * ways[at][1], ways[at][0]))


def is_worth_a_prize(odds: Fraction, better: Fraction) -> bool:
    """Whether Enter spends one."""
    return better - odds >= Fraction(1, 5)


def earned(renown: int) -> str:
    """The ending that this much renown brings."""
    if renown >= TRIUMPH:
        return "triumph"
    if renown >= BARGAIN:
        return "bargain"
    return "failure"


def ending(trials_won: int) -> str:
    """For a knight who set out with no vow, and so counts trials and not renown."""
    if trials_won >= 4:
        return "triumph"
    if trials_won >= 2:
        return "bargain"
    return "failure"
