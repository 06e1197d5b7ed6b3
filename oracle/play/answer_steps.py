"""Gets the answer to one of a game's questions, from the save or from the player, and puts a new one in the journal."""

from collections.abc import Callable

from oracle.journal.format.blocks import Block, Mechanics, Narration, Passage, Prompt
from oracle.journal.format.tags import is_private
from oracle.play.player import Notice, Question
from oracle.play.replay import Replay
from oracle.play.save import Step
from oracle.play.scene_log import SceneLog
from oracle.play.veils import Veils
from oracle.play.wording import wording


class AnswerSteps:
    """The answers of one pass through one scene."""

    def __init__(self, log: SceneLog, replay: Replay, veils: Veils) -> None:
        self._log = log
        self._replay = replay
        self._veils = veils

    def take(self, key: str, question: Question, kept: str | None, stored: Callable[[str], str]) -> Step:
        """The step that answers a question.

        `kept` is the question as the journal has it, or None to leave both question and answer out.
        `stored` turns what was typed into what the save keeps.
        """
        saved = self._replay.saved(key, "answer", hold=True)
        step = saved or self._replay.put(key, question, hold=True)
        if step.passed_over == "veil":
            narration = [block.text for block in self._log.unwritten if isinstance(block, Narration)]
            self._veils.veil_drawn_in(" ".join([question.prompt, *narration]))
        if saved:
            self._log.drop_told()
        else:
            self._record(step, question, kept, stored)
        self._veils.forget_drawn()
        return step

    def _record(self, step: Step, question: Question, kept: str | None, stored: Callable[[str], str]) -> None:
        words = "" if question.kind == "choose" else step.value
        step.value = stored(step.value or question.default)
        blocks = self._entry(step, question, kept)
        # A short answer is worked into the game's own lines, and cannot be taken out of them again.
        makes_story_private = question.kind == "text" and is_private(step.value) and not self._log.save.page
        if makes_story_private:
            blocks.append(Mechanics((wording("private.story_line"),)))
        self._log.answer(step, blocks, words)
        if makes_story_private:
            self._log.show(Notice(self._veils.masked(wording("private.story"))))

    def _entry(self, step: Step, question: Question, kept: str | None) -> list[Block]:
        """The prompt and passage for the journal. A question that was turned down takes its narration with it."""
        is_veiled = step.passed_over == "veil"
        is_blank = not step.value
        is_unprompted = question.open_ended and (is_blank or step.passed_over == "skip")
        if is_veiled or is_unprompted:
            self._log.drop_unwritten()
        if is_blank and question.open_ended:
            return []
        if kept is None and not is_veiled:
            return []
        asked = "" if is_veiled or is_unprompted else self._veils.masked(kept or "")
        prompt = Prompt(self._log.time, asked, is_veiled)
        if is_blank or kept is None or (is_veiled and step.value == question.default):
            return [prompt]
        return [prompt, Passage(step.value)]
