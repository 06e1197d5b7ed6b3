"""Exact odds of a dice expression."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from math import comb, log10
from typing import Any

from oracle.chance.dice import OUTCOMES
from oracle.chance.notation import Contest, Group, Node, calculate, parse
from oracle.chance.result import Result
from oracle.errors import OracleError

EXPLOSIONS = 9
_MOST_WORK = 3_000_000
_MOST_OUTCOMES = 20_000
_MOST_DIGITS = 4_300  # Python prints no longer number.
_TOO_BIG = "That is too big to work out exactly. Try fewer dice, or fewer sides."


@cache
def distribution(notation: str) -> dict[int, Fraction]:
    """Each total's chance, in order. A die explodes EXPLOSIONS times at most."""
    die = _Reckoner().die(parse(notation).tree)
    return {int(total): Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


def chance_that(notation: str, passes: Callable[[int], bool]) -> Fraction:
    return sum((chance for total, chance in distribution(notation).items() if passes(total)), Fraction())


def outcomes(notation: str) -> dict[str, Fraction]:
    """The chance of each outcome of an action or progress roll, best first, and of a match. Other rolls have none."""
    tree = parse(notation).tree
    if not isinstance(tree, Contest):
        return {}
    sides, chances = len(tree.challenge.faces), dict.fromkeys(reversed(OUTCOMES), Fraction())
    for score, chance in distribution(notation).items():
        beats = Fraction(max(0, score - 1), sides)
        for beaten, outcome in enumerate(OUTCOMES):
            chances[outcome] += chance * comb(2, beaten) * beats**beaten * (1 - beats) ** (2 - beaten)
    return chances | {"match": Fraction(1, sides)}


def summary(notation: str) -> Result:
    chances, expression = distribution(notation), parse(notation).text
    mean = float(sum(total * chance for total, chance in chances.items()))
    cut_off = EXPLOSIONS if "!" in expression else None
    line = f"(Odds of {expression}: {min(chances)} to {max(chances)}, averaging {mean:.2f}"
    line += f", with each die cut off after {cut_off} explosions.)" if cut_off else ".)"
    data = {"expression": expression, "distribution": _exact(chances), "mean": mean, "explosion_limit": cut_off}
    if contest := outcomes(notation):
        line = f"(Odds of {expression}: {', '.join(f'{name} {percent(chance)}' for name, chance in contest.items())}.)"
        data["outcomes"] = _exact(contest)
    return Result([line], data)


def _exact(chances: Mapping[Any, Fraction]) -> dict[str, str]:
    return {str(name): f"{chance.numerator}/{chance.denominator}" for name, chance in chances.items()}


def percent(chance: Fraction) -> str:
    """A rounded chance that never passes a near thing off as a sure one."""
    if chance == 0:
        return "impossible"
    if chance == 1:
        return "certain"
    rounded = round(chance * 100)
    if rounded == 0:
        return "under 1%"
    if rounded == 100:
        return "over 99%"
    return f"{rounded}%"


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
        if isinstance(node, Contest):
            return self.die(node.capped)
        left, right = self.die(node.left), self.die(node.right)
        digits = self._digits(log10(left.denominator() * right.denominator()))
        self._spend(len(left) * len(right) * 10, len(left) + len(right), digits)
        return left.map(lambda first, second: calculate(node.sign, first, second), right)

    def _group(self, group: Group) -> Any:
        die = self._one_die(group)
        top = group.values[-1]

        def score(total: int) -> int:
            if not group.success:
                return total
            if group.compounds:
                return int(group.success.passes(total))
            tops, last = divmod(total - 1, top) if group.explodes else (0, total - 1)
            hits = tops if group.success.passes(top) else 0
            if group.success.passes(last + 1):
                hits += 1
            return hits

        if group.keep is None:
            die = die.map(score).simplify()
            digits = self._digits(group.number * log10(die.denominator()))
            if len(die) == 2:
                return self._new_die(_binomial(group.number, die))
            totals = group.number * len(die)
            work = totals**2 // 3 if group.number > 1 else 0
            self._spend(work, totals, digits)
            return _sum_of(group.number, die)
        digits = self._digits(group.number * log10(die.denominator()))
        self._spend(group.number * (len(die) * group.keep) ** 2 + group.number**2 * len(die) * 5, len(die), digits)
        pool = die.pool(group.number)
        return (pool.highest(group.keep) if group.keep_highest else pool.lowest(group.keep)).sum(score)

    def _one_die(self, group: Group) -> Any:
        self._spend(0, len(group.values) * (EXPLOSIONS + 1 if group.explodes else 1))
        die = self._new_die(list(group.values))
        if group.reroll:
            rerolled = {value for value in group.values if group.reroll.passes(value)}
            if rerolled != set(group.values):  # Rerolling every face once changes nothing, and icepool cannot.
                die = die.reroll(rerolled, depth=1 if group.reroll_once else "inf")
        return die.explode([group.values[-1]], depth=EXPLOSIONS) if group.explodes else die

    def _digits(self, digits: float) -> float:
        if digits > _MOST_DIGITS:
            raise OracleError(_TOO_BIG)
        return digits

    def _spend(self, work: int, outcomes: int, digits: float = 0) -> None:
        """Adds to the work done, and refuses too much. Arithmetic on fractions of many digits costs more."""
        self._work += int(work * max(1, digits / 500) ** 2)
        if self._work > _MOST_WORK or outcomes > _MOST_OUTCOMES:
            raise OracleError(_TOO_BIG)


def _binomial(number: int, die: Any) -> dict[int, int]:
    """The ways of reaching each total with dice that have two outcomes, such as hit and miss."""
    (low, misses), (high, hits) = die.items()
    return {
        n * high + (number - n) * low: comb(number, n) * hits**n * misses ** (number - n) for n in range(number + 1)
    }


def _sum_of(number: int, die: Any) -> Any:
    """The sum of that many dice, by doubling, since icepool's own `@` recurses once for each die."""
    if number == 1:
        return die
    half = _sum_of(number // 2, die)
    return half + half + die if number % 2 else half + half
