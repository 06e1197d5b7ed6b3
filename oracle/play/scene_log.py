"""The record of a scene: replays it on resume, and keeps the save and the journal in step."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, Protocol

from oracle.date_formats import long_date
from oracle.errors import OracleError
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Block, Heading, Mechanics, Narration, Passage, Prompt
from oracle.play.player import Player, Shown, Toss
from oracle.play.save import Mark, Save, Scene, Step
from oracle.play.wording import wording

UNDO_DEPTH = 8
SHORT_BREAK = timedelta(minutes=20)


class Keeper(Protocol):
    def commit(self, save: Save, text: str = "") -> None:
        """Stores the save and appends to the journal, so that a crash leaves both or neither."""

    def take_back(self, save: Save, text: str) -> bool:
        """The same for removing text, if the journal still ends with it."""

    def make_private(self, save: Save, passages: list[str]) -> list[str]:
        """Adds the tag to these passages in the journal, and gives those that it found."""

    def edit(self, save: Save, key: str, wait: Callable[[str], None]) -> None:
        """Passes a draft through the player's editor."""

    def edit_journal(self, save: Save, wait: Callable[[str], None]) -> bool:
        """Opens the whole journal there, if it has been begun."""


class Rewound(Exception):
    """The scene is to be played again from its checkpoint, along the steps that remain."""


class Diverged(Exception):
    """The saved steps no longer fit the game."""


class SceneLog:
    """It owns what the game has told that is not yet in the journal (`unwritten`) or on the screen (`unshown`)."""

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
        dropped, self.unwritten = self.unwritten, []
        return dropped

    def drop_told(self) -> None:
        self.unwritten, self.unshown = [], []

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

    def checkpoint(self, state: dict[str, Any], kit: dict[str, Any]) -> None:
        self.save.add_scene(state, kit)
        self._commit([*self._ready(hold=False), *(self._drafts() if self.save.status == "finished" else [])])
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
        mark = self.save.marks[-1] if self.save.marks else None
        return bool(mark and mark.words and Passage(mark.words) in markdown.parse(mark.wrote))

    def latest_act(self) -> Step:
        """The answer or command that /undo would take back."""
        if not self.save.marks:
            raise OracleError(wording("nothing_to_undo"))
        mark = self.save.marks[-1]
        steps = (step for scene in self.save.scenes if scene.number == mark.scene for step in scene.steps[mark.step :])
        return next(steps, Step("answer"))

    def undo(self, restore_words: bool) -> Mark:
        save = self.save
        if not save.marks:
            raise OracleError(wording("nothing_to_undo"))
        mark = save.marks[-1]
        save.cut_back(mark.scene, mark.step)
        if mark.words and restore_words:
            save.keep_draft(mark.key, "\n\n".join(filter(None, [mark.words, save.drafts.get(mark.key)])))
        if any(isinstance(block, Heading) and block.kind == "sitting" for block in markdown.parse(mark.wrote)):
            save.date_as("")
        if not self.keeper.take_back(save, mark.wrote):
            self._commit([Mechanics((wording("undone_line"),))])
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
            raise OracleError(wording("nothing_to_reroll"))
        scene, at, step = ([found for found in since if found[2].rolled != "draw"] or since)[-1]
        self.save.cut_back(scene.number, at)
        self.save.add_step(Step("told"))
        self.save.count_reroll(f"{scene.number}:{step.key}")
        self._own_up(wording("redrawn_line") if step.rolled == "draw" else wording("rerolled_line", dice=step.rolled))

    def _own_up(self, *rerolls: str) -> None:
        self.save.note_rerolls(rerolls)
        self._commit([Mechanics(rerolls)])

    def _drafts(self) -> list[Block]:
        """Unfinished words that no question will bring back."""
        return [block for words in self.save.take_drafts() for block in (Prompt(self.time), Passage(words))]

    def _ready(self, hold: bool) -> list[Block]:
        end = len(self.unwritten)
        while hold and end and isinstance(self.unwritten[end - 1], Narration):
            end -= 1
        ready, self.unwritten = self.unwritten[:end], self.unwritten[end:]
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
        moved = now.utcoffset() != self.save.created.utcoffset()
        if dated == self.save.dated or (not dated and not moved and self.save.page == now.date()):
            return []
        offset = f" (UTC{now.isoformat()[19:]})" if moved else ""
        return [Heading("sitting", f"{long_date(now.date())}, {now:%H:%M}{offset}")]

    def _show(self) -> None:
        shown, self.unshown = self.unshown, []
        if self.introduce:
            shown, self.introduce = self.introduce(shown), None
        for item in shown:
            self._player.show(item)
