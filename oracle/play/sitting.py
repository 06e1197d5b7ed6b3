"""Runs a story for one sitting, scene by scene."""

from contextlib import suppress
from datetime import date, datetime
from functools import partial
from typing import Any

import msgspec

from oracle.date_formats import long_date
from oracle.journal.entries import first_words
from oracle.play import bookends
from oracle.play.answers import Leave
from oracle.play.game import Game, state_of
from oracle.play.guide import Guide
from oracle.play.player import Colour, Notice, Player
from oracle.play.question_loop import Asker, SceneOver
from oracle.play.save import FORMAT, Save, Scene
from oracle.play.scene_log import Diverged, Keeper, Rewound, SceneLog
from oracle.play.slash.recap import opening
from oracle.play.surroundings import Surroundings
from oracle.play.wording import wording


def new_save(game: Game[Any], name: str, journal: str, seed: str, now: datetime, page: date | None = None) -> Save:
    first = Scene(0, msgspec.to_builtins(game.start()))
    tags = ["oracle", *game.tags]
    title = long_date(page) if page else game.about.title
    save = Save(FORMAT, name, game.id, title, journal, now, now, seed, tags, [first], page=page, ruleset=game.source)
    return msgspec.structs.replace(save, bookends=game.bookends)


class Sitting:
    def __init__(self, game: Game[Any], save: Save, keeper: Keeper, player: Player, around: Surroundings) -> None:
        self._game = game
        self._player = player
        self._around = around
        self._save = save
        self._log = SceneLog(save, keeper, player, around.now)
        self._asker = Asker(game, self._log, player)
        self._is_returning = False
        self._colour_left: float | None = None

    @property
    def words_at_risk(self) -> str:
        return "\n\n".join(dict.fromkeys([*self._save.drafts.values(), self._asker.latest_words])).strip()

    def recap(self) -> None:
        past, game = self._around.past, self._game
        title = past.own_title() or self._save.title
        stop = "." if title[-1:].isalnum() else ""
        story_so_far = "" if past.is_private() else game.recap(state_of(game, self._save))
        self._player.show(Notice(f"{title}{stop} {story_so_far}".strip()))
        self._is_returning = True
        if not game.is_series and not game.is_campaign and (words := first_words(past.own_entries()[-1:], 140)):
            self._player.show(Notice(wording("last_words", words=words)))

    def play(self) -> None:
        """Until the story ends or waits, or the player leaves."""
        try:
            self._play_scenes()
        finally:
            self._show_colour(None)

    def _show_colour(self, left: float | None) -> None:
        if left != self._colour_left:
            self._colour_left = left
            self._player.show(Colour(left))

    def _play_scenes(self) -> None:
        self._save.open()
        while self._save.status == "open":
            self._log.to_start_of_scene()
            guide = Guide(self._log, self._asker, self._around, state_of(self._game, self._save))
            self._show_colour(self._game.colour_left(guide.state))
            if self._is_returning:
                self._log.introduce, self._is_returning = partial(opening, self._game, guide), False
            try:
                with suppress(SceneOver):
                    bookends.play_between(self._game, self._log, guide)
            except Rewound:
                continue
            except Diverged:
                self._player.show(Notice(wording("restarted"), is_problem=True))
                self._log.restart_scene()
                continue
            except Leave as leaving:
                self._leave(leaving, guide)
                return
            self._checkpoint(guide)

    def _checkpoint(self, guide: Guide) -> None:
        if guide.ending:
            self._save.stop(*guide.ending)
        elif guide.is_resting:
            self._save.close_for_now()
        self._log.checkpoint(msgspec.to_builtins(guide.state), msgspec.to_builtins(guide.trackers))

    def _leave(self, leaving: Leave, guide: Guide) -> None:
        if leaving.for_good:
            self._log.drop_unwritten()
            self._save.stop("finished", cut_short=True)
            self._checkpoint(guide)
            return
        if self._game.is_over_when_left(guide.state, leaving.said_done, bool(self._save.drafts)):
            self._save.close_for_now()
        self._log.store()
