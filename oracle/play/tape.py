"""The record of a scene: replays it on resume, and keeps the save and the journal in step."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, Protocol

from oracle.clock import long_date
from oracle.errors import OracleError
from oracle.journal import markdown
from oracle.journal.blocks import Block, Heading, Mechanics, Narration, Passage, Prompt
from oracle.play.game import lines
from oracle.play.player import Player, Shown
from oracle.play.save import Mark, Save, Scene, Step
from oracle.text import excerpt

UNDO_DEPTH = 8
SHORT_BREAK = timedelta(minutes=20)


class Keeper(Protocol):
    def commit(self, save: Save, text: str = "") -> None:
        """Stores the save and appends to the journal, so that a crash leaves both or neither."""

    def take_back(self, save: Save, text: str) -> bool:
        """The same for removing text, if the journal still ends with it."""

    def edit(self, save: Save, key: str, wait: Callable[[str], None]) -> None:
        """Passes a draft through the player's editor."""


class Rewound(Exception):
    """The scene is to be played again from its checkpoint, along the steps that remain."""


class Diverged(Exception):
    """The saved steps no longer fit the game."""


class Tape:
    def __init__(self, save: Save, keeper: Keeper, player: Player, now: Callable[[], datetime]) -> None:
        self.save = save
        self.keeper = keeper
        self._player = player
        self._now = now
        if abs(now() - save.played) > SHORT_BREAK:
            save.dated = ""
        self.to_start_of_scene()

    @property
    def scene(self) -> Scene:
        return self.save.scenes[-1]

    @property
    def time(self) -> str:
        return f"{self._now():%H:%M}"

    def to_start_of_scene(self) -> None:
        self._at = 0
        self.unwritten: list[Block] = []
        self.unshown: list[Shown] = []

    def replayed(self, key: str, *kinds: str) -> Step | None:
        """The next saved step, which must be this one. None means that play is live."""
        if self._at == len(self.scene.steps):
            return None
        step = self.scene.steps[self._at]
        if step.key != key or step.kind not in kinds:
            raise Diverged
        self._at += 1
        return step

    def pass_told(self, hold: bool) -> None:
        """On replay, forgets what an earlier sitting has already put in the journal."""
        while self._at < len(self.scene.steps) and self.scene.steps[self._at].kind == "told":
            self._at += 1
            self._ready(hold)

    def add(self, step: Step, undoable: bool = False, words: str = "") -> None:
        if undoable:
            self.save.marks = [*self.save.marks, Mark(self.scene.number, self._at, step.key, words)][-UNDO_DEPTH:]
        self.scene.steps.append(step)
        self._at += 1

    def withdraw_call(self, step: Step) -> None:
        """Forgets a command that was refused."""
        self._at = next(at for at, taken in enumerate(self.scene.steps) if taken is step)
        del self.scene.steps[self._at :]
        self.save.marks = [m for m in self.save.marks if (m.scene, m.step) < (self.scene.number, self._at)]

    def settle(self, hold: bool) -> None:
        """Writes what is ready, then shows it.

        With `hold`, narration that leads up to a question waits for the answer, so that /veil can drop it.
        """
        self.pass_told(hold)
        if self._at == len(self.scene.steps):
            if ready := self._ready(hold):
                self.add(Step("told"))
                self._commit(ready)
            self._show()

    def answer(self, step: Step, entry: list[Block], words: str) -> None:
        self.add(step, undoable=True, words=words)
        self.save.drafts.pop(step.key, None)
        if entry and words and not step.passed_over:
            self.save.last_words = excerpt(words)
        self._commit([*self._ready(hold=False), *entry])

    def checkpoint(self, state: dict[str, Any], kit: dict[str, Any]) -> None:
        save = self.save
        save.scenes.append(Scene(self.scene.number + 1, state, kit))
        if save.status != "open":
            save.marks, save.last_words = [], ""
        # The scene just ended stays within reach of /reroll.
        oldest = min([self.scene.number - (save.status == "open"), *(mark.scene for mark in save.marks)])
        save.scenes = [scene for scene in save.scenes if scene.number >= oldest]
        save.typed_faces = {key: faces for key, faces in save.typed_faces.items() if _scene_of(key) >= oldest}
        save.rerolls = {key: count for key, count in save.rerolls.items() if _scene_of(key) >= oldest}
        self._commit([*self._ready(hold=False), *(self._drafts() if save.status == "finished" else [])])
        self._show()

    def restart_scene(self) -> None:
        """Starts the scene afresh, keeping its prose."""
        self.scene.steps, self.save.marks = [], []
        self._commit([*self._drafts(), Mechanics((lines("restarted_line"),))])

    def undo(self, restore_words: bool) -> Mark:
        if not self.save.marks:
            raise OracleError(lines("nothing_to_undo"))
        mark = self.save.marks.pop()
        self._cut(mark.scene, mark.step)
        self.save.last_words = ""
        if mark.words and restore_words:
            self.save.drafts[mark.key] = "\n\n".join(filter(None, [mark.words, self.save.drafts.get(mark.key)]))
        if any(isinstance(block, Heading) and block.kind == "sitting" for block in markdown.parse(mark.wrote)):
            self.save.dated = ""
        if not self.keeper.take_back(self.save, mark.wrote):
            self._commit([Mechanics((lines("undone_line"),))])
        elif mark.rerolls:
            self._own_up(*mark.rerolls)
        return mark

    def reroll(self) -> None:
        """Sets aside the latest roll since the player last acted, or failing that the latest draw."""
        since: list[tuple[Scene, int, Step]] = []
        for scene in self.save.scenes:
            for at, step in enumerate(scene.steps):
                if step.kind in ("answer", "call"):
                    since = []
                elif step.rolled:
                    since.append((scene, at, step))
        if not since:
            raise OracleError(lines("nothing_to_reroll"))
        scene, at, step = ([found for found in since if found[2].rolled != "draw"] or since)[-1]
        self._cut(scene.number, at)
        scene.steps.append(Step("told"))
        key = f"{scene.number}:{step.key}"
        self.save.rerolls[key] = self.save.rerolls.get(key, 0) + 1
        line = lines("redrawn_line") if step.rolled == "draw" else lines("rerolled_line", dice=step.rolled)
        self._own_up(line)

    def _own_up(self, *rerolls: str) -> None:
        if self.save.marks:
            self.save.marks[-1].rerolls += rerolls
        self._commit([Mechanics(rerolls)])

    def _cut(self, scene_number: int, step: int) -> None:
        self.save.scenes = [scene for scene in self.save.scenes if scene.number <= scene_number]
        del self.scene.steps[step:]

    def _drafts(self) -> list[Block]:
        """Unfinished words that no question will bring back."""
        drafts, self.save.drafts = self.save.drafts, {}
        return [block for words in drafts.values() for block in (Prompt(self.time), Passage(words))]

    def _ready(self, hold: bool) -> list[Block]:
        end = len(self.unwritten)
        while hold and end and isinstance(self.unwritten[end - 1], Narration):
            end -= 1
        ready, self.unwritten = self.unwritten[:end], self.unwritten[end:]
        return ready

    def _commit(self, blocks: list[Block]) -> None:
        now = self.save.played = self._now()
        text = markdown.render([*self._dateline(now), *blocks]) if blocks else ""
        if self.save.marks:
            self.save.marks[-1].wrote += text
        self.keeper.commit(self.save, text)

    def _dateline(self, now: datetime) -> list[Block]:
        """A heading for a new sitting, and again when midnight passes or the clocks change."""
        dated, self.save.dated = self.save.dated, f"{now:%F %z}"
        moved = now.utcoffset() != self.save.created.utcoffset()
        if dated == self.save.dated or (not dated and not moved and self.save.page == now.date()):
            return []
        offset = f" (UTC{now.isoformat()[19:]})" if moved else ""
        return [Heading("sitting", f"{long_date(now.date())}, {now:%H:%M}{offset}")]

    def _show(self) -> None:
        shown, self.unshown = self.unshown, []
        for item in shown:
            self._player.show(item)


def _scene_of(key: str) -> int:
    return int(key.partition(":")[0])
