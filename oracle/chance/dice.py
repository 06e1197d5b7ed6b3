"""Rolls a parsed expression, and writes the result with every die in it."""

from collections import Counter
from typing import NamedTuple

from oracle.chance.notation import AGAINST, Contest, Group, Node, calculate, parse
from oracle.chance.source import Source, die_name
from oracle.errors import OracleError

MOST_THROWS = 10_000
OUTCOMES = ("miss", "weak hit", "strong hit")
"""By how many of the challenge dice the score beats."""
_MOST_LISTED = 24


class Die(NamedTuple):
    """One die as it fell."""

    die: str
    face: int
    kept: bool = True
    exploded: bool = False

    def __str__(self) -> str:
        return self._face if self.kept else f"({self._face})"

    @property
    def in_lonelog(self) -> str:
        return self._face if self.kept else f"{self._face}d"

    @property
    def _face(self) -> str:
        if self.die == "dF":
            return "0+-"[self.face]
        return f"{self.face}!" if self.exploded else str(self.face)


class Roll(NamedTuple):
    """A roll that has been made: its total, and each group's dice."""

    notation: str
    label: str
    total: int
    groups: list[list[Die]]

    @property
    def dice(self) -> list[Die]:
        return [die for group in self.groups for die in group]

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice if die.kept]

    @property
    def shown(self) -> str:
        """`4d6kh3=5,(1),3,6`, where a die in brackets was dropped or rerolled."""
        faces = "; ".join(",".join(map(str, group)) for group in self.groups)
        return f"{self.notation}={faces or self.total}"

    @property
    def challenge(self) -> list[int]:
        """The two dice that an action or progress roll is set against."""
        return [die.face for die in self.groups[-1]] if AGAINST in self.notation else []

    @property
    def outcome(self) -> str:
        if not self.challenge:
            return ""
        beaten = [face for face in self.challenge if self.total > face]
        return OUTCOMES[len(beaten)]

    @property
    def is_match(self) -> bool:
        return len(set(self.challenge)) == 1

    @property
    def in_lonelog(self) -> str:
        """`4d6kh3=14 [5, 1d, 3, 6]`: the total, and then each group's dice unless the total says it all."""
        score, _, against = self.notation.partition(AGAINST)
        groups = self.groups[:-1] if against else self.groups
        listed = [_listed(group) for group in groups]
        if listed == [f"[{self.total}]"] and score.isalnum():
            listed = []
        if against and score == str(self.total):
            scored = score
        elif score.endswith("!"):
            scored = f"{score} ={self.total}"  # Lonelog would read 2d6!=9 as a comparison.
        else:
            scored = f"{score}={self.total}"
        if against:
            listed.append(f"vs {against} {_listed(self.groups[-1])}")
        return " ".join([scored, *listed])

    def line(self, meaning: str = "", label: str = "") -> str:
        """The roll in Lonelog, where an arrow leads only to words."""
        named = f"{label or self.label} {self.in_lonelog}".strip()
        if not meaning:
            meaning = self.outcome.capitalize()
            if self.is_match:
                meaning += ", with a match"
        return f"d: {named} -> {meaning}" if meaning and meaning != str(self.total) else f"d: {named}"


def _listed(dice: list[Die]) -> str:
    """The dice in square brackets. A large pool is tallied, or if its faces are too many for that, cut short."""
    faces = [die.in_lonelog for die in dice]
    if len(faces) > _MOST_LISTED:
        tally = [f"{die.in_lonelog}×{count}" for die, count in sorted(Counter(dice).items())]
        faces = tally if len(tally) <= _MOST_LISTED else [*faces[:_MOST_LISTED], f"{len(faces) - _MOST_LISTED} more"]
    return f"[{', '.join(faces)}]"


def roll(notation: str, source: Source) -> Roll:
    expression = parse(notation)
    roller = _DiceRoller(source)
    return Roll(expression.text, expression.label, roller.total(expression.tree), roller.groups)


class _DiceRoller:
    """Works out a tree's total, and keeps every die that it throws."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._throws = 0
        self.groups: list[list[Die]] = []

    def total(self, node: Node) -> int:
        if isinstance(node, int):
            return node
        if isinstance(node, Group):
            return self._group(node)
        if isinstance(node, Contest):
            score = self.total(node.capped)
            self._group(node.challenge)
            return score
        return calculate(node.sign, self.total(node.left), self.total(node.right))

    def _group(self, group: Group) -> int:
        chains = [self._chain(group, face) for face in self._throw(group, group.number)]
        if group.keep is not None:
            ranked = sorted(chains, key=_chain_total, reverse=group.keep_highest)
            for chain in ranked[group.keep :]:
                chain[:] = [die._replace(kept=False) for die in chain]
        dice = [die for chain in chains for die in chain]
        self.groups.append(dice)
        if group.success and group.compounds:
            return sum(group.success.passes(_chain_total(chain)) for chain in chains if chain[-1].kept)
        if group.success:
            return sum(group.success.passes(die.face) for die in dice if die.kept)
        return _chain_total(dice)

    def _chain(self, group: Group, face: int) -> list[Die]:
        """One die, with whatever its rerolls and explosions added."""
        name = "d" + "6" * group.digits if group.digits > 1 else die_name(group.faces)
        chain: list[Die] = []
        while True:
            while group.reroll and group.reroll.passes(face):
                chain.append(Die(name, face, kept=False))
                (face,) = self._throw(group, 1)
                if group.reroll_once:
                    break
            exploded = group.explodes and face == group.values[-1]
            chain.append(Die(name, face, exploded=exploded))
            if not exploded:
                return chain
            (face,) = self._throw(group, 1)

    def _throw(self, group: Group, count: int) -> list[int]:
        self._throws += count
        if self._throws > MOST_THROWS:
            raise OracleError(f"That roll went past {MOST_THROWS:,} rerolls and explosions.")
        faces = self._source.throw(group.faces, count * group.digits)
        return [int("".join(map(str, faces[at : at + group.digits]))) for at in range(0, len(faces), group.digits)]


def _chain_total(dice: list[Die]) -> int:
    return sum(die.face for die in dice if die.kept)
