"""Exact odds of a dice expression."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from oracle.chance.notation import Group, Node, calculate, parse
from oracle.chance.result import Result
from oracle.errors import OracleError

EXPLOSIONS = 9
_MOST_WORK = 3_000_000
_MOST_OUTCOMES = 20_000


@cache
def distribution(notation: str) -> dict[int, Fraction]:
    """Each total's chance, in order. A die explodes EXPLOSIONS times at most."""
    die = _Reckoner().die(parse(notation).tree)
    return {int(total): Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


def chance_that(notation: str, passes: Callable[[int], bool]) -> Fraction:
    return sum((chance for total, chance in distribution(notation).items() if passes(total)), Fraction())


def summary(notation: str) -> Result:
    chances, expression = distribution(notation), parse(notation).text
    mean = float(sum(total * chance for total, chance in chances.items()))
    cut_off = EXPLOSIONS if "!" in expression else None
    line = f"(Odds of {expression}: {min(chances)} to {max(chances)}, averaging {mean:.2f}"
    line += f", with each die cut off after {cut_off} explosions.)" if cut_off else ".)"
    exact = {str(total): f"{chance.numerator}/{chance.denominator}" for total, chance in chances.items()}
    return Result([line], {"expression": expression, "distribution": exact, "mean": mean, "explosion_limit": cut_off})


def percent(chance: Fraction) -> str:
    """A rounded chance that never passes a near thing off as a sure one."""
    if chance in (0, 1):
        return "certain" if chance else "impossible"
    rounded = round(chance * 100)
    return {0: "under 1%", 100: "over 99%"}.get(rounded, f"{rounded}%")


class _Reckoner:
    """Builds icepool dice, estimating each step's cost before taking it."""

    def __init__(self) -> None:
        import icepool

        self._new_die = icepool.Die
        self._work = 0

    def die(self, node: Node) -> Any:
        if isinstance(node, int):
            return self._new_die([node])
        if isinstance(node, Group):
            return self._group(node)
        left, right = self.die(node.left), self.die(node.right)
        self._spend(len(left) * len(right) * 10, len(left) + len(right))
        return left.map(lambda first, second: calculate(node.sign, first, second), right)

    def _group(self, group: Group) -> Any:
        die = self._one_die(group)
        top = group.values[-1]

        def score(total: int) -> int:
            if not group.success:
                return total
            tops, last = divmod(total - 1, top) if group.explodes else (0, total - 1)
            return tops * group.success.passes(top) + group.success.passes(last + 1)

        if group.keep is None:
            die = die.map(score)
            self._spend((group.number * len(die)) ** 2 // 3 * (group.number > 1), group.number * len(die))
            return _sum_of(group.number, die)
        self._spend(group.number * (len(die) * group.keep) ** 2 + group.number**2 * len(die) * 5, len(die))
        pool = die.pool(group.number)
        return (pool.highest(group.keep) if group.keep_highest else pool.lowest(group.keep)).sum(score)

    def _one_die(self, group: Group) -> Any:
        self._spend(0, len(group.values) * (EXPLOSIONS + 1 if group.explodes else 1))
        die = self._new_die(list(group.values))
        if group.reroll:
            rerolled = {value for value in group.values if group.reroll.passes(value)}
            die = die.reroll(rerolled, depth=1 if group.reroll_once else "inf")
        return die.explode([group.values[-1]], depth=EXPLOSIONS) if group.explodes else die

    def _spend(self, work: int, outcomes: int) -> None:
        self._work += work
        if self._work > _MOST_WORK or outcomes > _MOST_OUTCOMES:
            raise OracleError("That is too big to work out exactly. Try fewer dice, or fewer sides.")


def _sum_of(number: int, die: Any) -> Any:
    """By doubling: icepool's own `@` recurses once for each die."""
    if number == 1:
        return die
    half = _sum_of(number // 2, die)
    return half + half + die if number % 2 else half + half
