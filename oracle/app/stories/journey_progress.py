"""Where the player is on the Fool's journey. It is worked out from their stories' saves."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import cached_property
from typing import Any

import msgspec

from oracle import clock, content
from oracle.app.context import Context
from oracle.app.stories import journey_book
from oracle.app.stories.status import is_due, news
from oracle.errors import OracleError
from oracle.games.catalogue import CARDS, built_in
from oracle.games.journey import Seal, wording
from oracle.journal.keepsakes import Keepsake, keepsakes_in
from oracle.journal.library import Journal
from oracle.play.answers import Leave, menu
from oracle.play.game import Game, state_of
from oracle.play.save import Save
from oracle.text import counted

SEAL, READING = "journey", "reading"
FOOL, WORLD = CARDS[0], CARDS[-1]
STATIONS = (*CARDS[:8], "first-rest", *CARDS[8:15], "second-rest", *CARDS[15:])
"""The cards, with a resting place after VII and after XIV."""
_STORY = re.compile(r"(\d{4}-\d\d-\d\d-\d{4})-(.+?)(?:-(\d+))?\.toml")


class Journey:
    """The latest journey, or the latest begun by a given day. The first takes in every card played before it."""

    def __init__(self, context: Context, begun_by: date | None = None) -> None:
        self._context = context
        self._stories = _stories_by_game(context)
        seals = [seal for seal in self._saves(SEAL)[::-1] if seal.status != "open"]
        later = [seal for seal in seals[1:] if begun_by and seal.created.date() > begun_by]
        seals = seals[: len(seals) - len(later)]
        self.seal = seals[-1] if seals else None
        self._start = seals[-1].created if len(seals) > 1 else None
        self._end = later[0].created if later else None

    @cached_property
    def finished(self) -> set[str]:
        return {station for station in STATIONS if self._finishes(station)}

    @cached_property
    def under_way(self) -> dict[str, Save]:
        """The latest played of each station."""
        return {save.game: save for save in self._unfinished[::-1]}

    @cached_property
    def passed(self) -> set[str]:
        """What was passed over and has not been played since. Once the journey is over, that is every card left."""
        if self.is_over:
            return set(CARDS) - self.finished
        noted = state_of(Seal(), self.seal).passed if self.seal else {}
        passed = set()
        for station, when in noted.items():
            is_taken_up = station in self.under_way and self.under_way[station].played > when
            if station not in self.finished and not is_taken_up:
                passed.add(station)
        return passed | self._ruled_out(passed)

    @property
    def is_over(self) -> bool:
        return self.seal is not None and self.seal.status == "finished"

    @property
    def is_under_way(self) -> bool:
        return self.seal is not None and self.seal.status == "waiting"

    @property
    def cards_done(self) -> int:
        return len(self.finished & set(CARDS))

    @property
    def coin(self) -> Save | None:
        """The story of the coin that the Fool waits for. Of several, it is one that has turned up."""
        coins = [save for save, _ in self._coins_turned_up] or self._coins
        return coins[0] if coins else None

    @property
    def coin_news(self) -> str:
        """The sentence that says so, if the coin has turned up today."""
        return next((line for _, line in self._coins_turned_up), "")

    @property
    def last_asked(self) -> date | None:
        """The last day with room for real life: the latest on which a station was begun or finished."""
        saves = [save for game in (SEAL, *STATIONS) for save in self._saves(game, most=1)]
        moments = [save.played if save.status == "finished" else save.created for save in saves]
        if not moments:
            return None
        return clock.day_of(max(moments), self._context.settings.day_start_minutes)

    def ahead(self) -> list[str]:
        """What can be played now, in order. A story that waits for another day does not hold the journey up."""
        if self.is_over:
            return []
        ahead = [station for station in STATIONS if station not in self.passed and self._is_open(station)]
        # Only the World ends a journey, even for somebody who played it before they set out.
        if WORLD in self.finished and set(ahead) <= {FOOL} and not self._is_waiting(WORLD):
            ahead.append(WORLD)
        return ahead

    def pass_over(self, station: str) -> None:
        """Notes it beside the sealed question, so that it holds for this journey alone."""
        if not self.seal:
            return
        stories = self._context.stories
        with stories.claim(self.seal.id):
            seal = stories.load(self.seal.id)
            sealed = state_of(Seal(), seal)
            sealed.passed[station] = clock.now()
            seal.add_scene(msgspec.to_builtins(sealed), {})
            stories.store(seal)

    def journals(self) -> list[Journal]:
        """The chapters of its book, with the readings that were made on the way."""
        journals = [
            journal
            for journal in self._journals_of(SEAL, *STATIONS, READING)
            if journal.front.game != READING or self._was_travelling(journal.front.created)
        ]
        from_the_path = {save.id for station in STATIONS for save in self._saves(station) if save.bookends.after}
        return journey_book.in_order(journals, (SEAL, *STATIONS), from_the_path)

    def keepsakes(self) -> dict[str, Keepsake]:
        """The latest of each card, in the order of the path."""
        journals = sorted(self._journals_of(*CARDS), key=lambda journal: CARDS.index(journal.front.game))
        return {keepsake.game: keepsake for keepsake in keepsakes_in(journals)}

    def _is_open(self, station: str) -> bool:
        return station not in self.finished and not self._is_waiting(station)

    def _is_waiting(self, station: str) -> bool:
        if station == FOOL and self.coin_news:
            return False
        save = self.under_way.get(station)
        if not save or save.status != "waiting":
            return False
        return station == FOOL or not is_due(save, self._context.today())

    def _ruled_out(self, passed: set[str]) -> set[str]:
        """The cards that touch the player's limits. Each has to be read to know, so it stops at one that does not."""
        ruled_out = set()
        for card in CARDS[1:]:
            if card not in passed and self._is_open(card):
                if not is_ruled_out(self._context, card):
                    break
                ruled_out.add(card)
        return ruled_out

    def _was_travelling(self, moment: datetime) -> bool:
        """Whether it falls between the sealing of the question and the end of the World."""
        if not self.seal or moment < self.seal.created:
            return False
        return not self.is_over or any(moment <= world.played for world in self._finishes(WORLD))

    @cached_property
    def _unfinished(self) -> list[Save]:
        saves = self._context.stories.unfinished()
        return [save for save in saves if save.game in STATIONS and self._is_within(save.created)]

    @property
    def _coins(self) -> list[Save]:
        if FOOL in self.finished:
            return []
        return [save for save in self._unfinished if save.game == FOOL]

    @cached_property
    def _coins_turned_up(self) -> list[tuple[Save, str]]:
        return list(news(self._context, self._coins))

    def _journals_of(self, *games: str) -> list[Journal]:
        named = re.compile(rf"(?mi)^game: *['\"]?(?:{'|'.join(games)})\b")
        journals = self._context.library.journals(lambda text: bool(named.search(text, 0, 2000)))
        return [j for j in journals if j.front.game in games and self._is_within(j.front.created)]

    def _finishes(self, game: str) -> list[Save]:
        """Its stories that reached their ending. For the latest journey, the latest few are enough to look at."""
        saves = self._saves(game, None if self._end else 4)
        return [s for s in saves if s.status == "finished" and not s.cut_short and self._is_within(s.created)]

    def _is_within(self, moment: datetime) -> bool:
        if self._start and moment < self._start:
            return False
        return not self._end or moment < self._end

    def _saves(self, game: str, most: int | None = None) -> list[Save]:
        """The latest first."""
        saves = []
        for story in self._stories.get(game, [])[::-1][:most]:
            with suppress(OracleError, OSError):
                saves.append(self._context.stories.load(story))
        return saves


def _stories_by_game(context: Context) -> dict[str, list[str]]:
    """The oldest first. It goes by their names alone, so that the home screen reads only the latest saves."""
    store, stories = context.library.store, context.stories
    names = {*store.names_in(stories.finished), *store.names_in(stories.under_way)}
    matches = [match for name in names if (match := _STORY.fullmatch(name))]
    found: dict[str, list[str]] = {}
    for match in sorted(matches, key=lambda match: (match[1], int(match[3] or 0))):
        found.setdefault(match[2], []).append(match[0].removesuffix(".toml"))
    return found


def is_ruled_out(context: Context, card: str) -> bool:
    limits = context.settings.lines
    return bool(limits and content.crossed(built_in(card).about.warnings, limits))


def may_end_journey(context: Context, game: Game[Any]) -> bool:
    """Asks first, if playing this game would end the journey with cards still to play."""
    if not game.ends_journey:
        return True
    journey = Journey(context)
    if not journey.is_under_way:
        return True
    left = [card for card in journey.ahead() if card in CARDS[:-1] and not is_ruled_out(context, card)]
    if not left:
        return True
    question = wording("end_early", title=game.about.title, cards=counted(len(left), "card"))
    with suppress(Leave):
        return menu(context.player, question, wording.options("end_early_options")) == "end"
    return False
