"""The knight's sheet, and /check."""

from typing import Literal

from oracle import content
from oracle.chance.odds import percent
from oracle.errors import OracleError
from oracle.games.free_play import FreePlayState
from oracle.games.kingdoms import rules
from oracle.play.guide import Guide
from oracle.text import listed

wording = content.Wording("kingdoms/game")
CHECKABLE = {name: name for name in rules.TASKS} | rules.CHARACTERISTIC_FOR
_ALSO_CALLED = {
    "breaking doors": "breaking barriers",
    "knockdown": "resisting knockdown",
    "insight": "personal insight",
}


class Knight(FreePlayState):
    """The state of a story: the knight, and how the errand stands."""

    name: str = ""
    scores: dict[str, int] = {}
    errand: str = ""
    endings: dict[str, str] = {}
    prizes: list[str] = []
    """Won, and not yet spent."""
    costs: list[str] = []
    is_home: bool = False
    errand_id: str = ""
    vow: str = ""
    """Empty in the saves of the first release, whose knights ride on with no arc and no renown."""
    vow_is: Literal["", "kept", "broken"] = ""
    adversary: str = ""
    trials: int = 0
    renown: int = 0
    burden: str = ""
    """The loss that adds a die to the next trial."""
    is_resting: bool = False
    short_name: str = ""

    @property
    def trials_done(self) -> int:
        return self.trials if self.vow else len(self.prizes) + len(self.costs)

    @property
    def slots(self) -> dict[str, str]:
        return {"knight": self.short_name or self.name, "vow": self.vow, "adversary": self.adversary}

    def score_for(self, task: str) -> int:
        return self.scores[CHECKABLE[task]]


def sheet(knight: Knight) -> list[tuple[str, str]]:
    return [
        (
            f"{name.title()} {score}",
            wording("sheet_row", modifier=signed(score), uses=wording(f"uses.{name}"), tasks=listed(rules.TASKS[name])),
        )
        for name, score in knight.scores.items()
    ]


def signed(score: int) -> str:
    return f"{rules.modifier(score):+}"


def odds(knight: Knight, task: str, difficulty: str, shift: int = 0) -> str:
    score, dice = knight.score_for(task), rules.dice(difficulty, shift)
    chance = percent(rules.chance(score, difficulty, shift))
    if dice != rules.DICE[difficulty]:
        difficulty = wording("shifted", difficulty=difficulty, dice=dice)
    return wording("odds", difficulty=difficulty, name=CHECKABLE[task].title(), score=score, chance=chance)


def check(knight: Knight, guide: Guide, key: str, task: str, difficulty: str, shift: int = 0) -> bool:
    score = knight.score_for(task)
    guide.record(wording("check_line", knight=knight.name, task=task, odds=odds(knight, task, difficulty, shift)))
    roll = guide.roll(
        key,
        rules.dice(difficulty, shift),
        CHECKABLE[task].title(),
        lambda roll: wording("passed" if rules.succeeds(roll.total, score) else "failed", score=score),
    )
    return rules.succeeds(roll.total, score)


def check_command(knight: Knight, guide: Guide, rest: str) -> None:
    if len(knight.scores) < len(rules.TASKS):
        raise OracleError(wording("no_knight_yet"))
    words = rest.lower().replace(",", " ").split()
    difficulty = next((word for word in words if word in rules.DICE), "normal")
    task = _task_meant(" ".join(word for word in words if word != difficulty))
    check(knight, guide, "/check", task, difficulty)


def _task_meant(typed: str) -> str:
    """A task or a characteristic, from its name or from three or more of its first letters."""
    typed = _ALSO_CALLED.get(typed, typed)
    if typed in CHECKABLE:
        return typed
    tasks = [task for task in CHECKABLE if task.startswith(typed)]
    if len(typed) >= 3 and len(tasks) == 1:
        return tasks[0]
    # A characteristic's usual three letters win over a task that starts the same way.
    characteristics = [task for task in tasks if task in rules.TASKS]
    if len(typed) == 3 and characteristics:
        return characteristics[0]
    raise OracleError(wording("check_usage", tasks=listed(CHECKABLE, "or")))
