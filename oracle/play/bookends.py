"""Puts a story's bookends: one question before its game, and one after. A blank answer leaves no trace."""

from contextlib import suppress
from typing import Any

from oracle.play.answers import Leave
from oracle.play.game import Game
from oracle.play.guide import Guide
from oracle.play.scene_log import SceneLog
from oracle.play.wording import wording


def play_between(game: Game[Any], log: SceneLog, guide: Guide) -> None:
    """Plays one scene of the game, with any bookend that belongs to that scene."""
    bookends, trackers = log.save.bookends, guide.trackers
    if bookends.before and (log.scene.number == 0 or trackers.is_put_off):
        question = wording("bookends.again") if trackers.is_put_off else bookends.before
        trackers.is_put_off = _puts_off(question, guide)
        if trackers.is_put_off:
            guide.hint(wording("bookends.put_off"))
            guide.wait(0)
            return
    game.play(guide.state, guide)
    if bookends.after and guide.ending and guide.ending[0] == "finished":
        # A blank answer drops the narration that is waiting for it, and that would be the game's ending.
        log.settle(hold=False)
        # The game is over, so stopping here must still finish the story. A draft then goes into the journal.
        with suppress(Leave):
            _ask("bookend.after", bookends.after, guide)


def _puts_off(question: str, guide: Guide) -> bool:
    """Whoever has something to tell may have no heart for a game after it."""
    _ask("bookend.before", question, guide)
    if not guide.has_words:
        return False
    return guide.choose("bookend.go-on", wording("bookends.go_on"), wording.options("bookends.options")) == "stop"


def _ask(key: str, question: str, guide: Guide) -> None:
    guide.write_on(key, wording("bookends.optional", question=question), question)
