"""Parses dice notation into a tree."""

import operator
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, NoReturn, Union

from oracle.errors import OracleError

MOST_DICE = 1_000
MOST_SIDES = 1_000_000
LONGEST = 300

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_SPELLINGS = str.maketrans("×÷−–", "*/--")
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "max": max,
    "min": min,
}
_SHORT_DROP = re.compile(r"(?<! )d(?=\d)| ?- ?[lh](?![a-z])")  # After a space, d8 is more likely a forgotten plus.
AGAINST = " vs "


class Test(NamedTuple):
    """A comparison that a die's face passes or fails, such as `>=5`."""

    sign: str
    target: int

    def passes(self, value: int) -> bool:
        return _COMPARISONS[self.sign](value, self.target)


class Group(NamedTuple):
    """Dice of one kind and what is done to them, in this order: reroll, explode, keep, count."""

    number: int
    faces: range
    digits: int = 1
    reroll: Test | None = None
    reroll_once: bool = False
    explodes: bool = False
    keep: int | None = None
    keep_highest: bool = True
    success: Test | None = None
    compounds: bool = False
    """Whether a die and its explosions are counted as one."""

    @property
    def values(self) -> Sequence[int]:
        """What one die can show, in order. A d66 is two d6 read as digits."""
        values: Sequence[int] = self.faces
        for _ in range(self.digits - 1):
            values = [value * 10 + face for value in values for face in self.faces]
        return values


class Operation(NamedTuple):
    """Arithmetic on two parts of a roll, or the higher or lower of them."""

    sign: str
    left: "Node"
    right: "Node"


class Contest(NamedTuple):
    """A score, which can be no more than a challenge die's top face, against two challenge dice."""

    score: "Node"
    challenge: Group

    @property
    def capped(self) -> Operation:
        return Operation("min", self.score, self.challenge.faces[-1])


Node = Union[int, Group, Operation, Contest]  # noqa: UP007


class Expression(NamedTuple):
    """A parsed roll: its notation in standard form, its label and its tree."""

    text: str
    label: str
    tree: Node


def calculate(sign: str, left: int, right: int) -> int:
    if sign == "/" and right == 0:
        raise OracleError("That divides by zero.")
    return _ARITHMETIC[sign](left, right)


def without_label(typed: str) -> tuple[str, str]:
    """The notation, and its label."""
    notation, *label = re.split("//|#", typed, maxsplit=1)
    return " ".join(notation.split()), " ".join("".join(label).split())


def parse(typed: str) -> Expression:
    notation, label = without_label(typed)
    if len(notation) > LONGEST:
        raise OracleError(f"A roll can be {LONGEST} characters long at most.")
    parser = _Parser(notation)
    tree = parser.whole()
    text = parser.text.replace(" ", "").replace("f", "F")
    text = re.sub(r"-[lh]", lambda dropped: dropped[0].upper(), re.sub(r"vs\.?", AGAINST, text))
    return Expression(text, label, tree)


class _Parser:
    """Reads notation from left to right, with a method for each level of precedence."""

    def __init__(self, typed: str) -> None:
        self._typed = typed
        self.text = re.sub("(?<!ma)x", "*", typed.lower().translate(_SPELLINGS))
        self._at = 0
        self._dice = 0

    def whole(self) -> Node:
        tree = self._sum()
        if self._take("vs.", "vs"):
            tree = Contest(tree, self._challenge())
        if self._peek():
            self._fail("This part is not dice notation. A label goes after // or #.")
        return tree

    def _challenge(self) -> Group:
        start, dice = self._at, self._term()
        if not isinstance(dice, Group) or dice != Group(2, dice.faces) or dice.faces.start < 0:
            self._at = start
            self._fail("After vs come two challenge dice, as in d6+2 vs 2d10.")
        return dice

    def _sum(self) -> Node:
        tree = self._product()
        while sign := self._take("+", "-"):
            tree = Operation(sign, tree, self._product())
        return tree

    def _product(self) -> Node:
        tree = self._term()
        while sign := self._take("*", "/"):
            tree = Operation(sign, tree, self._term())
        return tree

    def _term(self) -> Node:
        if sign := self._take("-", "+"):
            return Operation(sign, 0, self._term())
        if opening := self._take("(", "max(", "min("):
            if self.text.count("(") > 50:
                self._fail("That is too many brackets.")
            tree = self._sum()
            if opening != "(" and self._peek() != ",":
                self._fail(f"This chooses among rolls, as in {opening}d8, d6).")
            while opening != "(" and self._take(","):
                tree = Operation(opening[:-1], tree, self._sum())
            if not self._take(")"):
                self._fail("A closing bracket is missing.")
            return tree
        number = self._number()
        if self._take("d"):
            return self._modified(self._group(1 if number is None else number))
        if number is None:
            self._fail("Expected dice such as 2d6, or a number.")
        return number

    def _group(self, number: int) -> Group:
        if self._take("f"):
            group = Group(number, range(-1, 2))
        elif (sides := self._sides()) in (66, 666):
            group = Group(number, range(1, 7), digits=len(str(sides)))
        elif not sides:
            self._fail("A die needs sides: d6, d20, d% or dF.")
        elif sides > MOST_SIDES:
            raise OracleError(f"A die can have {MOST_SIDES:,} sides at most.")
        else:
            group = Group(number, range(1, sides + 1))
        self._dice += number
        if self._dice > MOST_DICE:
            raise OracleError(f"A roll can have {MOST_DICE:,} dice at most.")
        if not number:
            raise OracleError("A roll needs at least one die.")
        return group

    def _sides(self) -> int | None:
        if self._take("%"):
            return 100
        self._peek()
        start, sides = self._at, self._number()
        return {"00": 100, "000": 1000}.get(self.text[start : self._at], sides)

    def _modified(self, group: Group) -> Group:
        while True:
            if group.keep is None and (rule := self._take("kh", "kl", "dh", "dl", "k")):
                group = self._kept(group, rule)
            elif group.keep is None and (short := _SHORT_DROP.match(self.text, self._at)):
                self._at = short.end()
                group = self._kept(group, "dh" if short[0].endswith("h") else "dl")
            elif not group.explodes and (rule := self._take("!!", "!")):
                group = group._replace(explodes=True, compounds=rule == "!!")
            elif not group.reroll and (rule := self._take("ro", "r")):
                group = group._replace(reroll=self._test(self._comparison() or "="), reroll_once=rule == "ro")
            elif not group.success and (sign := self._comparison()):
                group = group._replace(success=self._test(sign))
            else:
                _refuse_endless(group)
                return group

    def _kept(self, group: Group, rule: str) -> Group:
        number = self._number()
        number = 1 if number is None else number
        if number > group.number:
            raise OracleError(f"You cannot keep or drop {number} dice out of {group.number}.")
        keep = number if rule[0] == "k" else group.number - number
        return group._replace(keep=keep, keep_highest=rule in ("k", "kh", "dl"))

    def _comparison(self) -> str:
        sign = self._take("≥", "≤", *_COMPARISONS)
        return {"≥": ">=", "≤": "<="}.get(sign, sign)

    def _test(self, sign: str) -> Test:
        negative = self._take("-")
        target = self._number()
        if target is None:
            self._fail("Expected a number to compare each die with.")
        return Test(sign, -target if negative else target)

    def _number(self) -> int | None:
        self._peek()
        start = self._at
        while self.text[self._at : self._at + 1].isdecimal():
            self._at += 1
        return int(self.text[start : self._at]) if self._at > start else None

    def _peek(self) -> str:
        if self.text.startswith(" ", self._at):
            self._at += 1
        return self.text[self._at : self._at + 1]

    def _take(self, *words: str) -> str:
        start = self._at
        for word in words:
            for letter in word:
                if self._peek() != letter:
                    self._at = start
                    break
                self._at += 1
            else:
                return word
        return ""

    def _fail(self, reason: str) -> NoReturn:
        self._peek()
        raise OracleError(f"{reason}\n  {self._typed}\n  {' ' * self._at}^")


def _refuse_endless(group: Group) -> None:
    values = group.values
    if group.explodes and group.faces.start < 0:
        raise OracleError("Fate dice cannot explode.")
    if group.explodes and len(values) == 1:
        raise OracleError("That would explode for ever.")
    if group.reroll and not group.reroll_once:
        # A comparison that holds at both ends of a run of faces holds for all of them.
        if group.reroll.passes(values[0]) and group.reroll.passes(values[-1]):
            raise OracleError("That would reroll for ever.")
        if group.explodes and group.reroll.passes(values[0]) and group.reroll.passes(values[-2]):
            raise OracleError("That would explode for ever.")
