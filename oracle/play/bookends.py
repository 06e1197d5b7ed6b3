"""Puts a story's bookends: one question before its game, and one after. A blank answer leaves no trace."""

from contextlib import suppress

from oracle.play.answers import Leave
from oracle.play.guide import Guide
from oracle.play.scene_log import SceneLog
from oracle.play.wording import wording


def ask_before(log: SceneLog, guide: Guide) -> None:
    question = log.save.bookends.before
    if question and log.scene.number == 0:
        guide.write_on("bookend.before", wording("bookends.optional", question=question), question)
        if guide.has_words:
            guide.hint(wording("bookends.may_stop"))


def ask_after(log: SceneLog, guide: Guide) -> None:
    question = log.save.bookends.after
    if question and guide.ending and guide.ending[0] == "finished":
        # A blank answer drops the narration that is waiting for it, and that would be the game's ending.
        log.settle(hold=False)
        # The game is over, so stopping here must still finish the story. A draft then goes into the journal.
        with suppress(Leave):
            guide.write_on("bookend.after", wording("bookends.optional", question=question), question)
