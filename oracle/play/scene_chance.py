"""Where a story's rolls and draws come from. Each depends on the seed and its place alone, so undo cannot change it."""

from collections.abc import Callable, Sequence
from functools import partial

from oracle.chance.source import Chance, Source
from oracle.play.physical_dice import PhysicalDice
from oracle.play.player import Question
from oracle.play.scene_log import SceneLog


class SceneChance:
    """The chance for each step of the current scene, by the step's key."""

    def __init__(self, log: SceneLog, ask: Callable[[str, Question], str], physical_dice: bool) -> None:
        self._log = log
        self._ask = ask
        self._physical_dice = physical_dice

    def luck(self, key: str) -> Chance:
        """The program's own random numbers."""
        return Chance(f"{self._log.save.seed}/{self._place(key)}/{self._rerolls(key)}")

    def dice(self, key: str, label: str = "") -> Source:
        """The player's dice if they roll their own, and otherwise the program's."""
        if not self._physical_dice:
            return self.luck(key)
        place = f"{self._place(key)}/{self._rerolls(key)}"
        return PhysicalDice(partial(self._ask, key), label, self.luck(key), self._log.save.typed_faces, place)

    def count(self, key: str, faces: range, count: int, wanted: Sequence[int], label: str) -> tuple[int, list[int]]:
        """How many dice of a pool show a wanted face, and those faces if the program rolled them."""
        source = self.dice(key, label)
        if isinstance(source, PhysicalDice):
            typed = source.count(faces, count, wanted)
            if typed is not None:
                return typed, []
        showing = [face for face in self.luck(key).throw(faces, count) if face in wanted]
        return len(showing), showing

    def one_of(self, key: str, names: Sequence[str]) -> str:
        """One of the names. A reroll takes the next, so that it never gives the same one while there is another."""
        first = Chance(f"{self._log.save.seed}/{self._place(key)}").below(len(names))
        return names[(first + self._rerolls(key)) % len(names)]

    def _place(self, key: str) -> str:
        return f"{self._log.scene.number}:{key}"

    def _rerolls(self, key: str) -> int:
        return self._log.save.rerolls.get(self._place(key), 0)
