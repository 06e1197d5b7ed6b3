"""The rules of A Requiem for Faerie, with our rulings."""

from fractions import Fraction
from typing import Literal, NamedTuple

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
SEASONS = ("spring", "summer", "autumn", "winter")
# The player frames last, so that their Mortal's goal ends the session.
TURN_ORDER = (1, 2, 0)
SHORT_ANSWERS = 4
NEED_AN_OBJECT = ("enchantment", "glamour")
SUCCESSES: tuple[Outcome, ...] = ("great", "yes", "yes-but")
Stance = Literal["hinders", "watches", "misunderstands", "understands"]


class Sway(NamedTuple):
    """A die more or fewer, with what caused it."""

    cause: Use | Charm
    dice: int


def season(story: Story) -> str:
    return (story.seasons or SEASONS)[season_number(story)]


def season_number(story: Story) -> int:
    return (story.first_season + story.session - 1) % len(SEASONS)


def framer(story: Story) -> int:
    return TURN_ORDER[story.turn % 3]


def is_goal_round(story: Story) -> bool:
    return story.turn // 3 == story.rounds - 1


def perceives(mortal: Mortal, session: int) -> bool:
    return session == 1 or (session == 2 and mortal.kind != "adult")


def who_perceives(story: Story, scene: RequiemScene) -> list[bool]:
    return [perceives(story.mortals[seat], story.session) for seat in scene.cast]


def program_casts(story: Story) -> list[list[int]]:
    """Casts for a program seat's turn, to pick from evenly. The player's Faerie gets a scene for each round."""
    lead = framer(story)
    other = next(seat for seat in SEATS if seat not in (0, lead))
    turns_left = sum(TURN_ORDER[turn % 3] != 0 for turn in range(story.turn, story.rounds * 3))
    without_player = [[lead, other], [lead]]
    if story.rounds - story.own_faerie_scenes >= turns_left:
        return without_player
    return [[lead, 0]] * 3 + without_player * bool(story.scenes_played)


def cost(story: Story, price: int) -> int:
    return 0 if story.session == 1 else price


def weather_price(current: str, seasons: list[str], extreme: bool) -> int | None:
    """None for mild weather out of its season, which no price buys."""
    if current in seasons:
        return 2 if extreme else 1
    return 3 if extreme else None


def possible_uses(story: Story, scene: RequiemScene, seat: int) -> list[tuple[str, int]]:
    """The powers and prices open to a Faerie. The program's keep a point for the goals, and the player's its last."""
    reserve = int(scene.goal is None if seat else story.session == 3)
    faerie = story.faeries[seat]
    spent = {use.power for use in scene.uses if use.seat == seat}
    unwatched_price = 1 if all(who_perceives(story, scene)) else 2
    return [
        (power, price)
        for power in faerie.powers
        for price in PRICES[power]
        if seat in scene.absent and power not in spent
        if not cost(story, price) or price <= faerie.points - reserve
        if not scene.dream or (power, price) == ("dreaming", 1)
        if power != "prestidigitation" or price == unwatched_price
    ]


def opens_dream(scene: RequiemScene, power: str) -> bool:
    """A goal must be won awake, and a scene in which something has already happened stays awake too."""
    return power == "dreaming" and scene.goal is None and not scene.uses and not scene.attempts


def charm_from(use: Use, holder: int, skill: int) -> Charm | None:
    if not use.thing:
        return None
    if use.power == "enchantment":
        return Charm(holder, use.thing, use.power, use.helps, skill if use.price == 1 else None)
    return Charm(holder, use.thing, use.power, use.helps) if (use.power, use.price) == ("glamour", 2) else None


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
        return 2 + (skill != UNSKILLED)
    return 1 if skill == UNSKILLED else 3 if skill == mortal.best_skill else 2


def undiced_outcome(swaying: list[Sway]) -> Outcome | None:
    """The first session's. None leaves it to the group."""
    directions = {sway.dice for sway in swaying}
    return "yes" if directions == {1} else "no" if directions == {-1} else None


def group_choice(total: int) -> Outcome:
    return "worse" if total <= 1 else "no-but" if total == 2 else "yes-but" if total <= 4 else "yes"


def outcome(session: int, faces: list[int]) -> Outcome:
    if session == 2:
        return "yes" if any(face >= 5 for face in faces) else "no"
    return "great" if sum(faces) >= 12 else "yes" if sum(faces) >= 6 else "no"


def chances(session: int, dice: int) -> tuple[Fraction, Fraction]:
    """Of success, and of great success."""
    if dice <= 0:
        return Fraction(), Fraction()
    if session == 2:
        return chance_that(f"{dice}d6>=5", lambda hits: hits > 0), Fraction()
    return chance_that(f"{dice}d6", lambda total: total >= 6), chance_that(f"{dice}d6", lambda total: total >= 12)


def stance(total: int) -> Stance:
    return "hinders" if total <= 1 else "watches" if total == 2 else "misunderstands" if total <= 5 else "understands"


def moved_fondness(fondness: int, treatment: int) -> int:
    return max(-1, min(1, fondness + treatment))
