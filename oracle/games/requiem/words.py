"""The Requiem's text."""

from collections.abc import Sequence
from functools import cache

import msgspec

from oracle import content
from oracle.content import Entry
from oracle.games.requiem.story import Story
from oracle.play.guide import Guide

wording = content.Wording("requiem/game")
OWN_PLACE = "anywhere"


class Trouble(msgspec.Struct):
    text: str
    wish: str
    session: int = 0
    kinds: tuple[str, ...] = ("adult", "child", "animal")
    themes: tuple[str, ...] = ()


class Resident(msgspec.Struct):
    id: str
    name: str
    kind: str
    profession: str
    skills: list[str]
    goals: list[str]

    @property
    def text(self) -> str:
        """By which the Guide knows one from an earlier story."""
        return self.profession


class Season(msgspec.Struct):
    name: str
    mild: str
    extreme: str


class Place(msgspec.Struct):
    id: str
    name: str
    intro: str
    items: list[str]
    mortals: list[Resident]
    troubles: list[Trouble] = []
    other_intros: list[str] = []
    seasons: list[Season] = []
    temperate: bool = False
    """Whether the stock weather, with its frost and snow, suits it."""


class Session(msgspec.Struct):
    openings: list[Entry]
    goal_scenes: list[Entry]
    troubles: list[Trouble]


class Wordings(msgspec.Struct):
    seen: list[Entry]
    unseen: list[Entry]

    def when(self, is_seen: bool) -> list[Entry]:
        return self.seen if is_seen else self.unseen


class Temperament(Wordings):
    id: str
    text: str
    fondness: int
    mistake: str


class Mistake(msgspec.Struct):
    id: str
    way: str
    text: str
    themes: tuple[str, ...] = ()


class Faeries(msgspec.Struct):
    names: list[Entry]
    forms: list[Entry]
    wants: list[Entry]
    mortal_wants: list[Entry]
    farewells: list[Entry]
    temperaments: list[Temperament]
    stances: dict[str, Wordings]
    mistakes: list[Mistake]


class StockMagic(msgspec.Struct):
    id: str
    power: str
    wondrous: str
    explained: str
    prices: list[int] = []
    seasons: list[str] = []
    extreme: bool = False
    themes: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """By which the Guide knows one from an earlier story."""
        return f"{self.wondrous}\n{self.explained}"


@cache
def places() -> dict[str, Place]:
    return {place.id: place for place in content.load("requiem/places", list[Place], "places")}


@cache
def session(number: int) -> Session:
    return content.load("requiem/sessions", list[Session], "sessions")[number - 1]


@cache
def faeries() -> Faeries:
    return content.load("requiem/faeries", Faeries)


@cache
def stock_magic() -> list[StockMagic]:
    return content.load("requiem/powers", list[StockMagic], "uses")


def power_name(power: str) -> str:
    return power.replace("-", " ").title()


def unrepeated(guide: Guide, key: str, entries: Sequence[Entry], /, **slots: object) -> str:
    """A line of colour, or nothing once they have all been used."""
    return guide.draw(key, entries, **slots) if guide.unused(entries) else ""


def sentence(words: str) -> str:
    return f"{words}." if words[-1:].isalnum() else words


def addressed(story: Story, seat: int, question: str) -> str:
    """At a table, a question begins with the name of whoever is to answer it."""
    if not story.is_at_a_table:
        return question
    return wording("table.to", player=story.players[seat] or wording("table.anyone"), question=question)
