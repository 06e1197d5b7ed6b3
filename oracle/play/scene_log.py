"""The record of a scene: replays it on resume, and keeps the save and the journal in step."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, Protocol

from oracle.date_formats import sitting_date
from oracle.errors import OracleError
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Block, Heading, Mechanics, Narration, Passage, Prompt
from oracle.play.player import Player, Shown, Toss
from oracle.play.save import Mark, Save, Scene, Step
from oracle.play.wording import wording

UNDO_DEPTH = 8
SHORT_BREAK = timedelta(minutes=20)


class Keeper(Protocol):
    """What stores a story's save and writes to its journal."""

    def commit(self, save: Save, text: str = "") -> None:
        """Stores the save and appends to the journal, so that a crash leaves both or neither."""

    def take_back(self, save: Save, text: str) -> bool:
        """Removes text in the same safe way, if the journal still ends with it. Returns whether it did."""

    def make_private(self, save: Save, passages: list[str]) -> list[str]:
        """Adds the tag to these passages in the journal, and gives those that it found."""

    def edit(self, save: Save, key: str, wait: Callable[[str], None]) -> None:
        """Passes a draft through the player's editor."""

    def edit_journal(self, save: Save, wait: Callable[[str], None]) -> bool:
        """Opens the whole journal in the player's editor. Returns False if it has not been begun."""


class Rewound(Exception):
    """Raised to have the scene played again from its checkpoint, along the steps that remain."""


class Diverged(Exception):
    """Raised when the saved steps no longer fit the game."""


class SceneLog:
    """Records the steps of the current scene, and reads them back on a replay.

    It also holds what the game has told that is not yet in the journal (`unwritten`) or on the screen (`unshown`).
    """

    def __init__(self, save: Save, keeper: Keeper, player: Player, now: Callable[[], datetime]) -> None:
        self.save = save
        self.keeper = keeper
        self._player = player
        self._now = now
        self._at = 0
        self.unwritten: list[Block] = []
        self.unshown: list[Shown] = []
        self.introduce: Callable[[list[Shown]], list[Shown]] | None = None
        """Goes over the first things to be shown, once a replay has caught up."""
        self.cited: Callable[[str], str] = str
        """Gives text for the journal with the source of each quotation added."""
        if abs(now() - save.played) > SHORT_BREAK:
            save.date_as("")

    @property
    def scene(self) -> Scene:
        return self.save.scenes[-1]

    @property
    def time(self) -> str:
        return f"{self._now():%H:%M}"

    # What has been told

    def write(self, *blocks: Block) -> None:
        self.unwritten += blocks

    def show(self, item: Shown) -> None:
        if isinstance(item, Toss) and self._at < len(self.scene.steps):
            return
        self.unshown.append(item)

    def drop_unwritten(self) -> list[Block]:
        dropped = self.unwritten
        self.unwritten = []
        return dropped

    def drop_told(self) -> None:
        self.unwritten = []
        self.unshown = []

    def keep_draft(self, key: str, words: str) -> None:
        if self.save.keep_draft(key, words):
            self.store()

    def store(self) -> None:
        self.keeper.commit(self.save)

    # Steps

    def to_start_of_scene(self) -> None:
        self._at = 0
        self.drop_told()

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
            self.save.add_mark(Mark(self.scene.number, self._at, step.key, words), UNDO_DEPTH)
        self.save.add_step(step)
        self._at += 1

    def withdraw_call(self, step: Step) -> None:
        """Forgets a command that was refused."""
        self._at = next(at for at, taken in enumerate(self.scene.steps) if taken is step)
        self.save.cut_back(self.scene.number, self._at)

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
        self.save.keep_draft(step.key, "")
        self._commit([*self._ready(hold=False), *entry])

    def checkpoint(self, state: dict[str, Any], trackers: dict[str, Any]) -> None:
        self.save.add_scene(state, trackers)
        blocks = self._ready(hold=False)
        if self.save.status == "finished":
            blocks += self._drafts()
        self._commit(blocks)
        self._show()

    # Going back

    def restart_scene(self) -> None:
        """Starts the scene afresh, keeping its prose."""
        self.save.cut_back(self.scene.number, 0)
        self.save.forget_marks()
        self._commit([*self._drafts(), Mechanics((wording("restarted_line"),))])

    def restart_story(self, state: dict[str, Any]) -> None:
        """Starts the whole game afresh, keeping its prose."""
        self.save.forget_marks()
        self.save.add_scene(state, self.scene.kit)
        self.save.forget_earlier_scenes()
        self._commit([*self._drafts(), Mechanics((wording("story_restarted_line"),))])

    def ends_with_passage(self) -> bool:
        """Whether the last thing that the player did was to write one."""
        if not self.save.marks:
            return False
        mark = self.save.marks[-1]
        return bool(mark.words) and Passage(mark.words) in markdown.parse(mark.wrote)

    def latest_act(self) -> Step:
        """The answer or command that /undo would take back."""
        if not self.save.marks:
            raise OracleError(wording("nothing_to_undo"))
        mark = self.save.marks[-1]
        for scene in self.save.scenes:
            if scene.number == mark.scene and mark.step < len(scene.steps):
                return scene.steps[mark.step]
        return Step("answer")

    def undo(self, restore_words: bool) -> Mark:
        """Takes back the latest answer or command. With `restore_words`, its words become a draft again."""
        save = self.save
        if not save.marks:
            raise OracleError(wording("nothing_to_undo"))
        mark = save.marks[-1]
        save.cut_back(mark.scene, mark.step)
        if mark.words and restore_words:
            draft = save.drafts.get(mark.key)
            save.keep_draft(mark.key, f"{mark.words}\n\n{draft}" if draft else mark.words)
        if any(isinstance(block, Heading) and block.kind == "sitting" for block in markdown.parse(mark.wrote)):
            save.date_as("")
        if not self.keeper.take_back(save, mark.wrote):
            self._commit([Mechanics((wording("undone_line"),))])
        elif mark.rerolls:
            self._tell_of_rerolls(*mark.rerolls)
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
            raise OracleError(wording("nothing_to_reroll"))
        rolls = [(scene, at, step) for scene, at, step in since if step.rolled != "draw"]
        scene, at, step = rolls[-1] if rolls else since[-1]
        self.save.cut_back(scene.number, at)
        self.save.add_step(Step("told"))
        self.save.count_reroll(f"{scene.number}:{step.key}")
        if step.rolled == "draw":
            self._tell_of_rerolls(wording("redrawn_line"))
        else:
            self._tell_of_rerolls(wording("rerolled_line", dice=step.rolled))

    def _tell_of_rerolls(self, *rerolls: str) -> None:
        self.save.note_rerolls(rerolls)
        self._commit([Mechanics(rerolls)])

    def _drafts(self) -> list[Block]:
        """Takes the drafts out of the save, as blocks for the journal, since no question will bring them back."""
        blocks: list[Block] = []
        for words in self.save.take_drafts():
            blocks += [Prompt(self.time), Passage(words)]
        return blocks

    def _ready(self, hold: bool) -> list[Block]:
        """Takes the unwritten blocks. With `hold`, any narration at their end is left waiting."""
        end = len(self.unwritten)
        while hold and end and isinstance(self.unwritten[end - 1], Narration):
            end -= 1
        ready = self.unwritten[:end]
        self.unwritten = self.unwritten[end:]
        return ready

    def _commit(self, blocks: list[Block]) -> None:
        now = self._now()
        text = self.cited(markdown.render([*self._dateline(now), *blocks])) if blocks else ""
        self.save.note_written(text, now)
        self.keeper.commit(self.save, text)

    def _dateline(self, now: datetime) -> list[Block]:
        """A heading for a new sitting, and again when midnight passes or the clocks change."""
        dated = self.save.dated
        self.save.date_as(f"{now:%F %z}")
        if dated == self.save.dated:
            return []
        has_new_offset = now.utcoffset() != self.save.created.utcoffset()
        if not dated and not has_new_offset and self.save.page == now.date():
            return []  # A page's title has today's date already.
        return [Heading("sitting", sitting_date(now, has_new_offset))]

    def _show(self) -> None:
        shown = self.unshown
        self.unshown = []
        if self.introduce:
            shown = self.introduce(shown)
            self.introduce = None
        for item in shown:
            self._player.show(item)
