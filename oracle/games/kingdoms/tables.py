"""The shapes of the errands, trials and arcs in prompts/kingdoms."""

from functools import cache

import msgspec

from oracle import content


class Errand(msgspec.Struct):
    """What a knight is sent to do, with its three endings."""

    id: str
    title: str
    text: str
    question: str
    triumph: str
    bargain: str
    failure: str
    lead: str = ""


class Approach(msgspec.Struct):
    """One way to meet a trial: its check, and what is won or lost."""

    text: str
    task: str
    difficulty: str
    success: str
    failure: str
    prize: str
    cost: str


class Trial(msgspec.Struct):
    """A scene that calls for a check."""

    id: str
    title: str
    text: str
    question: str
    approaches: list[Approach]
    themes: tuple[str, ...] = ()
    lead: str = ""


class KingdomsText(msgspec.Struct):
    """All that is in errands.toml."""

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
    """An errand's legs, and the threshold where its adversary waits."""

    legs: list[Leg]
    threshold: str


class Blow(msgspec.Struct):
    """What is told of an attack on a barrier."""

    hit: str
    miss: str


class Barrier(msgspec.Struct):
    """What stands before the adversary, to be attacked by hand or by siege."""

    id: str
    text: str
    prize: str
    strength: Blow
    intelligence: Blow


class Arcs(msgspec.Struct):
    """All that is in arcs.toml."""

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
