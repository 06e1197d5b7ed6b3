"""Rolls a parsed expression, and writes the result with every die in it."""

from typing import NamedTuple

from oracle.chance.notation import Group, Node, calculate, parse
from oracle.chance.source import Source, die_name
from oracle.errors import OracleError

MOST_THROWS = 10_000


class Die(NamedTuple):
    die: str
    face: int
    kept: bool = True
    exploded: bool = False

    def __str__(self) -> str:
        face = "0+-"[self.face] if self.die == "dF" else f"{self.face}{'!' * self.exploded}"
        return face if self.kept else f"({face})"


class Roll(NamedTuple):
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

    def line(self, meaning: str = "", label: str = "") -> str:
        """The roll in Lonelog."""
        named = f"{label or self.label} {self.shown}".strip()
        return f"d: {named} -> {meaning or self.total}"


def roll(notation: str, source: Source) -> Roll:
    expression = parse(notation)
    roller = _Roller(source)
    return Roll(expression.text, expression.label, roller.total(expression.tree), roller.groups)


class _Roller:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._throws = 0
        self.groups: list[list[Die]] = []

    def total(self, node: Node) -> int:
        if isinstance(node, int):
            return node
        if isinstance(node, Group):
            return self._group(node)
        return calculate(node.sign, self.total(node.left), self.total(node.right))

    def _group(self, group: Group) -> int:
        chains = [self._chain(group, face) for face in self._throw(group, group.number)]
        if group.keep is not None:
            ranked = sorted(chains, key=_chain_total, reverse=group.keep_highest)
            for chain in ranked[group.keep :]:
                chain[:] = [die._replace(kept=False) for die in chain]
        dice = [die for chain in chains for die in chain]
        self.groups.append(dice)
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
