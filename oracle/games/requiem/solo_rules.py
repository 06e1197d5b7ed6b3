"""Our additions, as pure rules: what comes back when, how the program plays, and what is lost."""

from typing import Literal

from oracle.games.requiem import rules
from oracle.games.requiem.story import SEATS, Debt, Outcome, RequiemScene, Story, Wonder

WONDERS = 3
MOST_DICE_LOST = 2
Stance = Literal["hinders", "watches", "misunderstands", "understands"]
_GROUP_CHOICES: tuple[Outcome, ...] = ("worse", "no-but", "no-but", "yes-but", "yes-but", "yes")


def interlude(story: Story) -> Literal["", "change", "retelling", "last point"]:
    """What comes before the next scene."""
    if story.as_written:
        return ""
    if story.change_due == story.turn:
        return "change"
    if story.session == 2 and story.wonders_retold < min(len(story.wonders), story.turn // story.rounds + 1):
        return "retelling"
    is_last = story.session == 3 and story.turn == rules.scenes_in_session(story) - 1
    if is_last and not story.last_point and story.faeries[0].points:
        return "last point"
    return ""


def turn_of_change(story: Story) -> int:
    """The place changes late in the first session, early in the second, and as the third begins."""
    return {1: story.rounds * 2, 2: 1, 3: 0}[story.session]


# Named things


def is_time_to_name(story: Story) -> bool:
    """After each of the first scenes. The changes to the place add three more."""
    return not story.as_written and story.session == 1 and story.namings < story.rounds


def objects(story: Story) -> list[int]:
    return [at for at, thing in enumerate(story.things) if thing.kind == "object" and not thing.is_gone]


def thing_due(story: Story) -> int | None:
    """What has yet to return, and then the longest unseen. One scene in three is left free."""
    now = story.scenes_played
    able = [at for at, thing in enumerate(story.things) if not thing.is_mourned]
    waiting = [at for at in able if story.things[at].seen == story.things[at].named]
    if now < 2:
        return None
    if waiting:
        return waiting[0]
    if (now + now // 3) % 3 == 0:
        return None
    return min(able, key=lambda at: story.things[at].seen, default=None)


# The program's seats


def left_out_next(story: Story, lead: int) -> list[int]:
    """The other two seats, with the one that had better be left out first.

    The first player's Faerie has one scene in each round, and the program's take turns.
    """
    others = sorted((seat for seat in SEATS if seat != lead), key=lambda seat: story.faeries[seat].last_acted)
    is_own_faeries_turn = lead == 1 + (story.turn // len(SEATS) + story.session) % 2
    return sorted(others, key=lambda seat: (seat == 0) != is_own_faeries_turn)


def reserve(story: Story, scene: RequiemScene, seat: int) -> int:
    """The program's Faeries keep a point for the goals, and the first player's keeps its last."""
    if not story.has_a_player(seat):
        return int(scene.goal is None)
    return int(seat == 0 and story.session == 3 and not story.as_written and not story.last_point)


def uses_open(story: Story, scene: RequiemScene, seat: int) -> list[tuple[str, int]]:
    return rules.possible_uses(story, scene, seat, reserve(story, scene, seat))


def may_act(story: Story, scene: RequiemScene, seat: int) -> bool:
    """Once in a scene. In the third session, each of the program's acts only once in all."""
    if any(use.seat == seat for use in scene.uses):
        return False
    if story.session == 3 and not story.has_a_player(seat) and story.faeries[seat].points < rules.POINTS[3]:
        return False
    return bool(uses_open(story, scene, seat))


def mood(session: int, total: int) -> Stance:
    """While powers are free, no Faerie can bear only to watch. As they fade, more of them do."""
    if total <= 1:
        return "hinders"
    if total <= session and session > 1:
        return "watches"
    return "misunderstands" if 3 <= total <= 5 else "understands"


def moved_fondness(fondness: int, treatment: int) -> int:
    return max(-1, min(1, fondness + treatment))


def group_choice(face: int) -> Outcome:
    """In the first session, a d6 stands in for the other players."""
    return _GROUP_CHOICES[face - 1]


# Help and its price


def debts_of(story: Story, seat: int) -> list[Debt]:
    return [debt for debt in story.threads if debt.debtor == seat]


def may_bargain(story: Story, scene: RequiemScene) -> bool:
    """Only while the debt would have a goal to weigh on, and never on top of another."""
    has_goal_ahead = scene.goal is None or (story.rounds == 1 and story.session < 3)
    return has_goal_ahead and not debts_of(story, scene.lead)


def dice_lost(story: Story, seat: int) -> int:
    """From a goal."""
    return min(MOST_DICE_LOST, story.mortals[seat].setbacks + len(debts_of(story, seat)) + int(story.is_unsettled))


# The forgetting and the ending


def chosen_wonders(noted: list[Wonder]) -> list[Wonder]:
    """The player's own if there are enough: the first, and then the fullest."""
    own = [wonder for wonder in noted if wonder.is_players] or noted
    rest = sorted((w for w in noted if w not in own[:1]), key=lambda w: (not w.is_players, -len(w.text)))
    return [*own[:1], *sorted(rest[: WONDERS - 1], key=lambda wonder: wonder.scene)]


def wonders_at_risk(story: Story) -> list[Wonder]:
    """The first is safe until the last point."""
    return [wonder for wonder in story.wonders[1:] if not wonder.is_erased]


def next_loss(story: Story) -> Literal["wonder", "form", "name", "nothing"]:
    """A Wonder, the form, the other Wonder, the name."""
    has_lost_one = any(wonder.is_erased for wonder in story.wonders)
    if wonders_at_risk(story) and (not has_lost_one or "form" in story.erased):
        return "wonder"
    if "form" not in story.erased:
        return "form"
    return "nothing" if "name" in story.erased else "name"


def ending(story: Story) -> Literal["both", "goal", "want", "neither"]:
    """From the first player's scenes: half of them won, or a third of them turned aside."""
    scenes = 3 * story.rounds
    has_want = story.toward_want * 3 >= scenes
    if story.toward_goal * 2 >= scenes:
        return "both" if has_want else "goal"
    return "want" if has_want else "neither"
