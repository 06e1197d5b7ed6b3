"""The Requiem's text."""

import re
from collections.abc import Sequence
from functools import cache

import msgspec

from oracle import content
from oracle.content import Entry
from oracle.games import phrases
from oracle.play.guide import Guide
from oracle.text import capital, one_line

wording = content.Wording("requiem/game")
OWN_PLACE = "anywhere"


class Trouble(msgspec.Struct):
    text: str
    wish: str
    session: int = 0
    kinds: tuple[str, ...] = ("adult", "child", "animal")
    themes: tuple[str, ...] = ()
    spots: tuple[str, ...] = ()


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
    spots: list[str]
    items: list[str]
    mortals: list[Resident]
    troubles: list[Trouble] = []
    other_intros: list[str] = []
    seasons: list[Season] = []
    temperate: bool = False
    """Whether the stock weather, with its frost and snow, suits it."""


class Situation(msgspec.Struct):
    id: str
    needs: list[str]
    text: str
    question: str
    kinds: tuple[str, ...] = ("adult", "child", "animal")
    gone: bool = False
    themes: tuple[str, ...] = ()


class Things(msgspec.Struct):
    people: list[Entry]
    secrets: list[Entry]
    situations: list[Situation]


class Session(msgspec.Struct):
    openings: list[Entry]
    closings: list[Entry]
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
    thread: str = ""
    returns: str = ""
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


class Wonder(msgspec.Struct):
    id: str
    power: str
    wondrous: str
    explained: str
    prices: list[int] = []
    seasons: list[str] = []
    extreme: bool = False
    thing: str = ""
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
def wonders() -> list[Wonder]:
    return content.load("requiem/powers", list[Wonder], "uses")


@cache
def things() -> Things:
    return content.load("requiem/things", Things)


def power_name(power: str) -> str:
    return power.replace("-", " ").title()


def unrepeated(guide: Guide, key: str, entries: Sequence[Entry], /, **slots: object) -> str:
    """A line of colour, or nothing once they have all been used."""
    return guide.draw(key, entries, **slots) if guide.unused(entries) else ""


def sentence(words: str) -> str:
    return f"{words}." if words[-1:].isalnum() else words


def statement(typed: str) -> str:
    """The player's words as a sentence of the story. In the first person they are somebody's speech."""
    text = capital(phrases.as_sentence(typed))
    return f"“{text}”" if phrases.FIRST_PERSON.search(text) else text


def unquoted(typed: str) -> str:
    """Without single quotation marks around the whole."""
    return re.sub(r"^['‘](.*)['’]\.?$", r"\1", one_line(typed))


def speech_in(typed: str) -> list[str]:
    return re.findall(r'["“]([^"“”]+)["”]', typed)
