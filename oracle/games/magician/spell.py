"""What is known of a spell as it goes from the attempt to the telling."""

from dataclasses import dataclass, field

from oracle.games.magician import stakes
from oracle.games.magician.rules import Band, Duel, Mage
from oracle.games.magician.words import Attack


@dataclass
class Spell:
    """One magician's spell against another."""

    duel: Duel
    caster: Mage
    target: Mage
    magic: str
    aim: str
    """At the target's `stake` in the same magic, their `person`, or their `reputation`."""
    attack: Attack | None = None
    """The attempt, if the program had to supply it."""
    shown: list[Band] = field(default_factory=list)
    to_target: int = 0
    is_cancelled: bool = False
    has_passage: bool = False
    """Whether a person has been asked to write about it yet."""

    @property
    def slots(self) -> dict[str, str]:
        stake = stakes.phrase(self.duel, self.target, self.magic)
        return {"caster": self.caster.name, "target": self.target.name, "stake": stake}
