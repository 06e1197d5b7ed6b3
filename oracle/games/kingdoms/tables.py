"""The shapes of the errands, trials and arcs in prompts/kingdoms."""

from functools import cache

import msgspec

from oracle import content


class Errand(msgspec.Struct):
    id: str
    title: str
    text: str
    question: str
    triumph: str
    bargain: str
    failure: str
    lead: str = ""


class Approach(msgspec.Struct):
    text: str
    task: str
    difficulty: str
    success: str
    failure: str
    prize: str
    cost: str


class Trial(msgspec.Struct):
    id: str
    title: str
    text: str
    question: str
    approaches: list[Approach]
    themes: tuple[str, ...] = ()
    lead: str = ""


class KingdomsText(msgspec.Struct):
    names: list[str]
    errands: list[Errand]
    trials: list[Trial]
    short_names: dict[str, str] = {}


class Leg(msgspec.Struct):
    """What a trial on the road means for the errand."""

    text: str
    won: str
    lost: str


class Route(msgspec.Struct):
    legs: list[Leg]
    threshold: str


class Blow(msgspec.Struct):
    hit: str
    miss: str


class Barrier(msgspec.Struct):
    id: str
    text: str
    prize: str
    strength: Blow
    intelligence: Blow


class Arcs(msgspec.Struct):
    vows: list[str]
    adversaries: list[str]
    tempters: list[str]
    barriers: list[Barrier]
    errands: dict[str, Route]
    showdowns: list[Trial]


@cache
def tables() -> KingdomsText:
    return content.load("kingdoms/errands", KingdomsText)


@cache
def arcs() -> Arcs:
    return content.load("kingdoms/arcs", Arcs)
