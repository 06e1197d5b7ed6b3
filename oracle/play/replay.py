"""Takes each step of a scene: from the save while it has any left, and after that from the player or from chance."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

import msgspec

from oracle.play.player import Question
from oracle.play.save import Step
from oracle.play.scene_log import Diverged, SceneLog

T = TypeVar("T")


class Replay:
    """One pass through one scene. `hold` keeps the narration before a question out of the journal until its answer."""

    def __init__(
        self, log: SceneLog, ask: Callable[[str, Question], Step], run_tool: Callable[[Step, bool], bool]
    ) -> None:
        self._log = log
        self._ask = ask
        self._run_tool = run_tool
        self._times_used: Counter[str] = Counter()

    def saved(self, key: str, kind: str, hold: bool) -> Step | None:
        """The saved step with this key, or None once play is live. Tools that were called before it are run again."""
        while True:
            self._log.pass_told(hold)
            step = self._log.replayed(key, kind, "call")
            if not step or step.kind != "call":
                return step
            self._run_tool(step, False)

    def put(self, key: str, question: Question, hold: bool) -> Step:
        """Asks the player, running any tools that they call for on the way."""
        while True:
            self._log.settle(hold)
            step = self._ask(key, question)
            if step.kind != "call":
                return step
            self._log.add(step, undoable=True)
            times_used = self._times_used.copy()
            if not self._run_tool(step, True):
                self._times_used = times_used  # A replay will never see the refused call.

    def ask_at_the_table(self, key: str, question: Question) -> str:
        """Asks what the player rolled, drew or chose on the way to a result. The answer is not a step."""
        self._log.store()  # The dice or cards are out, so whatever called for them must outlast a crash.
        answer = str(self.put(key, question, hold=False).value)
        self._log.keep_draft(key, "")
        return answer

    def once(self, key: str, shape: type[T], make: Callable[[str], T], rolled: Callable[[T], str] | None = None) -> T:
        """A value that is made the first time, and read from the save on every replay.

        `make` is given the key, numbered if the scene has used it before. `rolled` says what /reroll calls the value.
        """
        self._times_used[key] += 1
        if self._times_used[key] > 1:
            key = f"{key}#{self._times_used[key]}"
        if step := self.saved(key, "chance", hold=False):
            try:
                return msgspec.convert(step.value, shape)
            except msgspec.ValidationError as error:
                raise Diverged from error
        value = make(key)
        self._log.add(Step("chance", key, msgspec.to_builtins(value), rolled=rolled(value) if rolled else ""))
        return value
