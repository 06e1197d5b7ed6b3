"""Dice that the player rolls on their own table."""

from collections.abc import Callable, Sequence

from oracle.chance.source import Chance, die_name, read_faces
from oracle.errors import OracleError
from oracle.play.player import Question
from oracle.play.wording import wording
from oracle.text import listed


def dice_question(faces: range, count: int, label: str) -> Question:
    key = "roll_many" if count > 1 else "roll_one"
    prompt = wording(key, dice=f"{count}{die_name(faces)}", purpose=f" ({label})" if label else "")
    return Question("dice", prompt, handful=(faces, count))


def count_question(faces: range, count: int, wanted: Sequence[int], label: str) -> Question:
    def check(typed: str) -> None:
        if _as_count(typed) not in range(count + 1):
            raise OracleError(wording("not_a_count", most=count))

    prompt = wording("roll_count", dice=f"{count}{die_name(faces)}", label=label, faces=listed(wanted, "or"))
    return Question("text", prompt, check=check)


def _as_count(typed: str) -> int:
    """The number that was typed, or -1 if it is not one."""
    if typed.isdecimal():
        return int(typed)
    return 0 if typed.lower() == "none" else -1


class PhysicalDice:
    """Asks the player what they rolled. It is kept in `typed` under `place`, so that undo asks for no new roll."""

    def __init__(
        self, ask: Callable[[Question], str], label: str, luck: Chance, typed: dict[str, list[int]], place: str
    ) -> None:
        self._ask = ask
        self._label = label
        self._luck = luck
        self._typed = typed
        self._place = place
        self._handfuls = 0

    def throw(self, faces: range, count: int) -> list[int]:
        self._handfuls += 1
        known = self._typed.setdefault(f"{self._place}/{self._handfuls}{die_name(faces)}", [])
        if (missing := count - len(known)) > 0:
            answer = self._ask(dice_question(faces, missing, self._label))
            known += read_faces(answer, faces, missing) if answer else self._luck.throw(faces, missing)
        return known[:count]

    def count(self, faces: range, count: int, wanted: Sequence[int]) -> int | None:
        """How many of the dice show a wanted face, or None if the player leaves the roll to us."""
        place = f"{self._place}/count of {count}{die_name(faces)}"
        if place not in self._typed:
            answer = self._ask(count_question(faces, count, wanted, self._label))
            self._typed[place] = [_as_count(answer)] if answer else []
        known = self._typed[place]
        return known[0] if known else None
