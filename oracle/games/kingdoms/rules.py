"""Characteristics, modifiers and checks."""

from bisect import bisect_left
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
TRIALS = 5


def modifier(score: int) -> int:
    return bisect_left((3, 5, 8, 12, 15, 17), score) - 3


def succeeds(total: int, score: int) -> bool:
    return total <= score


def chance(score: int, difficulty: str) -> Fraction:
    return chance_that(DICE[difficulty], lambda total: succeeds(total, score))


def ending(trials_won: int) -> str:
    return "triumph" if trials_won >= 4 else "bargain" if trials_won >= 2 else "failure"
