"""Where every face comes from: a generator, or dice that the player rolled."""

import re
from collections.abc import Sequence
from random import Random
from typing import Protocol, TypeVar

from oracle.errors import OracleError

T = TypeVar("T")


class Source(Protocol):
    """Whatever gives the faces of dice."""

    def throw(self, faces: range, count: int) -> list[int]:
        """The faces shown by `count` dice of one kind."""


def die_name(faces: range) -> str:
    return "dF" if faces.start < 0 else f"d{len(faces)}"


class Chance:
    """A generator of faces, which is repeatable when it has a seed."""

    def __init__(self, seed: str | None = None) -> None:
        self._random = Random(seed)

    def below(self, limit: int) -> int:
        # Only random() is promised to give the same numbers in every Python, and saves rely on that.
        return int(self._random.random() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def throw(self, faces: range, count: int) -> list[int]:
        return [self.pick(faces) for _ in range(count)]


class GivenFaces:
    """Faces typed in beforehand, handed out in order."""

    def __init__(self, typed: str) -> None:
        self._left = [word for word in re.split(r"[\s,;]+", typed.replace("−", "-")) if word]

    def throw(self, faces: range, count: int) -> list[int]:
        taken, self._left = self._left[:count], self._left[count:]
        if len(taken) < count:
            raise OracleError(f"Too few faces: the roll needs {count - len(taken)} more for its {die_name(faces)}.")
        return [_face(word, faces) for word in taken]

    def finish(self) -> None:
        if self._left:
            raise OracleError(f"Too many faces: {', '.join(self._left)} left over.")


def read_faces(typed: str, faces: range, count: int) -> list[int]:
    """One handful of physical dice. Small dice may be run together: 244 for 2, 4, 4."""
    if faces.stop <= 10 and len(typed) == count and re.fullmatch(r"\d+|[-+0]+", typed):
        typed = " ".join(typed)
    given = GivenFaces(typed)
    thrown = given.throw(faces, count)
    given.finish()
    return thrown


def _face(word: str, faces: range) -> int:
    if faces.start < 0:
        word = {"+": "1", "-": "-1"}.get(word, word)
    elif (word, len(faces)) in (("0", 10), ("00", 100)):
        return len(faces)
    if not re.fullmatch(r"[-+]?\d{1,7}", word) or int(word) not in faces:
        raise OracleError(f"A {die_name(faces)} shows {faces[0]} to {faces[-1]}, not {word}.")
    return int(word)
