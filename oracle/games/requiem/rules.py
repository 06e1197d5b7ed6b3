"""The rules of A Requiem for Faerie, with our rulings."""

from fractions import Fraction
from typing import NamedTuple

from oracle.chance.odds import chance_that
from oracle.games.requiem.story import SEATS, UNSKILLED, Charm, Mortal, Outcome, RequiemScene, Story, Use

PRICES = {
    "animal-form": (1,),
    "dreaming": (1, 2),
    "enchantment": (1, 2),
    "glamour": (1, 2),
    "inspiration": (1, 2),
    "prestidigitation": (1, 2),
    "weather-control": (1, 2, 3),
}
POINTS = {1: 0, 2: 7, 3: 4}
GOALS = 3
SEASONS = ("spring", "summer", "autumn", "winter")
# The first player frames last in the third session, so that their Mortal's goal ends the story.
TURN_ORDERS = {1: (1, 2, 0), 2: (2, 0, 1), 3: (2, 1, 0)}
SUCCESSES: tuple[Outcome, ...] = ("great", "yes", "yes-but")


class Sway(NamedTuple):
    """A die more or fewer, with what caused it."""

    cause: Use | Charm
    dice: int


def season(story: Story) -> str:
    return (story.seasons or SEASONS)[season_number(story)]


def season_number(story: Story) -> int:
    return (story.first_season + story.session - 1) % len(SEASONS)


def scenes_in_session(story: Story) -> int:
    return story.rounds * len(SEATS)


def framer(story: Story) -> int:
    return story.order[story.turn % len(SEATS)]


def is_goal_round(story: Story) -> bool:
    return story.turn // len(SEATS) == story.rounds - 1


def casts(lead: int) -> list[list[int]]:
    """Every cast that this Mortal can lead. One Mortal at least is left out."""
    return [[lead], *([lead, other] for other in SEATS if other != lead)]


def perceives(mortal: Mortal, session: int) -> bool:
    return session == 1 or (session == 2 and mortal.kind != "adult")


def cost(story: Story, price: int) -> int:
    return 0 if story.session == 1 else price


def weather_price(current: str, seasons: list[str], extreme: bool) -> int | None:
    """None for mild weather out of its season, which no price buys."""
    if current in seasons:
        return 2 if extreme else 1
    return 3 if extreme else None


def possible_uses(story: Story, scene: RequiemScene, seat: int, reserve: int = 0) -> list[tuple[str, int]]:
    """The powers and prices that a Faerie can use here, keeping back `reserve` points."""
    faerie = story.faeries[seat]
    spent = {use.power for use in scene.uses if use.seat == seat}
    return [
        (power, price)
        for power in faerie.powers
        for price in PRICES[power]
        if seat in scene.absent and power not in spent
        if not cost(story, price) or price <= faerie.points - reserve
        if not scene.dream or (power, price) == ("dreaming", 1)
    ]


def opens_dream(scene: RequiemScene, power: str) -> bool:
    """A goal must be won awake, and a scene in which something has already happened stays awake too."""
    return power == "dreaming" and scene.goal is None and not scene.uses and not scene.attempts


def lasts(power: str, price: int) -> bool:
    """Whether it stays on its item for the session."""
    return power == "enchantment" or (power, price) == ("glamour", 2)


def charm_from(use: Use, holder: int, skill: int) -> Charm | None:
    if not use.thing or not lasts(use.power, use.price):
        return None
    return Charm(holder, use.thing, use.power, use.helps, skill if use.price == 1 else None)


def sways(story: Story, scene: RequiemScene, mortal: int, skill: int) -> list[Sway]:
    """One die for each power, whatever it cost. An item counts once, and only if it is used."""
    fresh = {use.thing for use in scene.uses if use.power in ("enchantment", "glamour")}
    carried = [
        charm
        for charm in story.charms
        if charm.thing not in (*fresh, *scene.unused)
        if charm.task is None or (charm.holder, charm.task) == (mortal, skill)
    ]
    causes: list[Use | Charm] = [*carried, *scene.uses]
    return [Sway(cause, 1 if cause.helps else -1) for cause in causes]


def own_dice(mortal: Mortal, session: int, skill: int) -> int:
    """The pool before circumstances and powers, in the second and third sessions."""
    if session == 2:
        return 2 if skill == UNSKILLED else 3
    if skill == UNSKILLED:
        return 1
    return 3 if skill == mortal.best_skill else 2


def undiced_outcome(swaying: list[Sway]) -> Outcome | None:
    """The first session's. None leaves it to the group."""
    directions = {sway.dice for sway in swaying}
    if len(directions) != 1:
        return None
    return "yes" if directions == {1} else "no"


def outcome(session: int, faces: list[int]) -> Outcome:
    if session == 2:
        return "yes" if any(face >= 5 for face in faces) else "no"
    if sum(faces) >= 12:
        return "great"
    return "yes" if sum(faces) >= 6 else "no"


def chances(session: int, dice: int) -> tuple[Fraction, Fraction]:
    """Of success, and of great success."""
    if dice <= 0:
        return Fraction(), Fraction()
    if session == 2:
        return chance_that(f"{dice}d6>=5", lambda hits: hits > 0), Fraction()
    return chance_that(f"{dice}d6", lambda total: total >= 6), chance_that(f"{dice}d6", lambda total: total >= 12)
