"""Where the player is on the Fool's journey. It is worked out from their stories, and kept nowhere."""

import re
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import Any

from oracle import content
from oracle.app.context import Context
from oracle.errors import OracleError
from oracle.games.catalogue import CARDS, built_in
from oracle.journal.keepsakes import Keepsake, keepsakes_in
from oracle.journal.library import Journal
from oracle.play.answers import Leave, menu
from oracle.play.game import Game
from oracle.play.save import Save
from oracle.text import counted

SEAL = "journey"
RESTS = {"chariot": "first-rest", "temperance": "second-rest"}
STATIONS = [station for card in CARDS for station in (card, *([RESTS[card]] if card in RESTS else []))]
_STORY = re.compile(r"(\d{4}-\d\d-\d\d)-\d{4}-(.+?)(?:-(\d+))?\.toml")


class Journey:
    """The latest journey, or the latest begun by a given day. The first takes in every card played before it."""

    def __init__(self, context: Context, begun_by: date | None = None) -> None:
        self._session = context
        stories = context.stories
        self._stories: dict[str, list[str]] = {}
        # By their names alone, so that the home screen reads only the latest save of each card.
        names = {
            name for folder in (stories.finished, stories.under_way) for name in context.library.store.names_in(folder)
        }
        for match in sorted(filter(None, map(_STORY.fullmatch, names)), key=lambda m: (m[0][:15], int(m[3] or 0))):
            self._stories.setdefault(match[2], []).append(match[0].removesuffix(".toml"))
        seals = [seal for seal in self._saves(SEAL)[::-1] if seal.status != "open"]
        later = [seal for seal in seals if begun_by and seal.created.date() > begun_by and seal is not seals[0]]
        seals = seals[: len(seals) - len(later)]
        self.seal = seals[-1] if seals else None
        self._start = seals[-1].created if seals[1:] else None
        self._end = later[0].created if later else None

    @cached_property
    def finished(self) -> set[str]:
        return {
            station
            for station in STATIONS
            if any(s.status == "finished" and not s.cut_short for s in self._played(station))
        }

    @cached_property
    def under_way(self) -> dict[str, Save]:
        saves = self._session.stories.unfinished()
        return {save.game: save for save in saves[::-1] if save.game in STATIONS and self._is_within(save)}

    @property
    def is_over(self) -> bool:
        return self.seal is not None and self.seal.status == "finished"

    @property
    def is_under_way(self) -> bool:
        return self.seal is not None and self.seal.status == "waiting"

    @property
    def cards_done(self) -> int:
        return len(self.finished & set(CARDS))

    def ahead(self) -> list[str]:
        """What can be played now, in order. A story that waits for another day does not hold the journey up."""
        today = self._session.today()
        resting = {
            game
            for game, s in self.under_way.items()
            if s.status == "waiting" and (game == CARDS[0] or (s.wait_until or today) > today)
        }
        ahead = [station for station in STATIONS if station not in self.finished | resting]
        return ahead or ([] if self.is_over else [CARDS[-1]])

    def journals(self) -> list[Journal]:
        """In the order of the path."""
        order = [SEAL, *STATIONS]
        games = re.compile(rf"(?mi)^game: *['\"]?(?:{'|'.join(order)})\b")
        journals = [
            j
            for j in self._session.library.journals(lambda text: bool(games.search(text, 0, 2000)))
            if j.front.game in order
        ]
        within = [
            j
            for j in journals
            if (not self._start or j.front.created >= self._start) and (not self._end or j.front.created < self._end)
        ]
        return sorted(within, key=lambda journal: order.index(journal.front.game))

    def keepsakes(self) -> dict[str, Keepsake]:
        """The latest of each card."""
        return {keepsake.game: keepsake for keepsake in keepsakes_in(self.journals())}

    def _played(self, game: str) -> list[Save]:
        """The latest few are enough to tell whether it has been finished."""
        return [save for save in self._saves(game, None if self._end else 4) if self._is_within(save)]

    def _is_within(self, save: Save) -> bool:
        return (not self._start or save.created >= self._start) and (not self._end or save.created < self._end)

    def _saves(self, game: str, most: int | None = None) -> list[Save]:
        """The latest first."""
        saves = []
        for story in self._stories.get(game, [])[::-1][:most]:
            with suppress(OracleError, OSError):
                saves.append(self._session.stories.load(story))
        return saves


def may_end_journey(context: Context, game: Game[Any]) -> bool:
    """Asks first, if playing this game would end the journey with cards still to play."""
    if not game.ends_journey or not (journey := Journey(context)).is_under_way:
        return True
    cards = (built_in(card) for card in journey.ahead() if card in CARDS[:-1])
    left = [card for card in cards if not content.crossed(card.about.warnings, context.settings.lines)]
    if not left:
        return True
    wording = content.Wording("fool/journey")
    question = wording("end_early", title=game.about.title, cards=counted(len(left), "card"))
    with suppress(Leave):
        return menu(context.player, question, wording.options("end_early_options")) == "end"
    return False
