"""Our solo procedures, as pure rules: what comes back when, what a goal costs, and what is lost."""

from typing import Literal

from oracle.games.requiem import rules
from oracle.games.requiem.story import SEATS, Marvel, RequiemScene, Story, Thread

KINDS = ("person", "object", "secret")
WONDERS = 3
MOST_DICE_LOST = 2


def scenes_in_session(story: Story) -> int:
    return story.rounds * len(SEATS)


def interlude(story: Story) -> Literal["", "retelling", "last point"]:
    """What comes before the next scene."""
    if story.session == 2 and story.wonders_retold < min(len(story.wonders), story.turn // story.rounds + 1):
        return "retelling"
    is_last = story.session == 3 and story.turn == scenes_in_session(story) - 1
    return "last point" if is_last and not story.last_point and story.faeries[0].points else ""


# Named things


def kind_to_name(story: Story) -> str:
    return KINDS[story.namings % len(KINDS)]


def has_room_for_a_thing(story: Story) -> bool:
    """In the last round there is no scene left for it to matter in."""
    return not (story.session == 3 and rules.is_goal_round(story))


def objects(story: Story) -> list[int]:
    return [at for at, thing in enumerate(story.things) if thing.kind == "object" and not thing.is_gone]


def thing_due(story: Story) -> int | None:
    """Two scenes in three from the third on, what has yet to return and then the longest unseen.

    What is gone comes back once, as an absence.
    """
    now = story.scenes_played
    able = [at for at, thing in enumerate(story.things) if not thing.is_mourned]
    waiting = [at for at in able if story.things[at].seen == story.things[at].named]
    if waiting and not has_room_for_a_thing(story):
        return waiting[0]
    # The scene without one moves round the table, so that each Mortal meets the named things and adds to them.
    if now < 2 or (now + 2 * (now // 3)) % 3 == 0:
        return None
    overdue = [at for at in waiting if story.things[at].named < now - 1]
    return min(overdue or able, key=lambda at: story.things[at].seen, default=None)


# Help and its price


def may_act(story: Story, scene: RequiemScene, seat: int) -> bool:
    if any(use.seat == seat or story.session > 1 for use in scene.uses):
        return False
    if seat and story.session == 3:
        # Each of the program's acts once at most, and only while no more than one Faerie has spent anything.
        have_acted = [other for other in SEATS if story.faeries[other].points < rules.POINTS[3]]
        if seat in have_acted or len(have_acted) > 1:
            return False
    return bool(rules.possible_uses(story, scene, seat))


def mood(story: Story, total: int) -> rules.Stance:
    """While powers are free, no Faerie can bear only to watch."""
    stance = rules.stance(total)
    return "understands" if stance == "watches" and story.session == 1 else stance


def debts_of(story: Story, seat: int) -> list[Thread]:
    return [thread for thread in story.threads if thread.debtor == seat]


def is_worth_a_debt(story: Story, scene: RequiemScene) -> bool:
    """What Enter takes: help for a goal or where it decides the matter, unless there is already much to pay."""
    owed = len(debts_of(story, scene.cast[0]))
    return owed < MOST_DICE_LOST if scene.goal is not None else story.session == 1 and not owed


def debts_due(story: Story, lead: int) -> list[Thread]:
    """Each once a session at most, in a scene that its debtor leads."""
    return [
        debt
        for debt in story.threads
        if debt.debtor in (None, lead) and debt.asked < story.session and debt.scene < story.scenes_played - 1
    ]


def debt_due(story: Story, scene: RequiemScene) -> Thread | None:
    """In an ordinary scene, and only with whoever paid for the help."""
    due = debts_due(story, scene.cast[0]) if scene.goal is None else []
    return next((debt for debt in due if debt.wronged in (None, *scene.cast)), None)


def dice_lost(story: Story, seat: int) -> int:
    """From a goal. Until the third session gives it a use of its own, an advantage makes up for a setback."""
    mortal = story.mortals[seat]
    setbacks = max(0, mortal.setbacks - mortal.advantages * (story.session < 3))
    return min(MOST_DICE_LOST, setbacks + len(debts_of(story, seat)))


# The forgetting and the ending


def chosen_wonders(marvels: list[Marvel]) -> list[Marvel]:
    """The player's own if there are enough: the first, and then the fullest."""
    own = [marvel for marvel in marvels if marvel.is_players] or marvels
    rest = sorted((m for m in marvels if m not in own[:1]), key=lambda m: (not m.is_players, -len(m.text)))
    return [*own[:1], *sorted(rest[: WONDERS - 1], key=lambda marvel: marvel.scene)]


def next_loss(story: Story) -> Marvel | Literal["form", "name"] | None:
    """A Wonder, the form, another Wonder, the name. The first Wonder is safe, and so is one that has a keeper."""
    open_to_loss = [wonder for wonder in story.wonders[:0:-1] if not wonder.keeper]
    order: list[Marvel | Literal["form", "name"]] = [*open_to_loss[:1], "form", *open_to_loss[1:], "name"]
    return next(
        (loss for loss in order if not (loss.is_erased if isinstance(loss, Marvel) else loss in story.erased)), None
    )


def may_turn_aside(story: Story, scene: RequiemScene) -> bool:
    """In the first and the last of the player's own scenes in each session."""
    return scene.cast[0] == 0 and (story.turn < len(SEATS) or scene.goal is not None)


def ending(story: Story) -> Literal["both", "goal", "want", "neither"]:
    chances = 3 * min(story.rounds, 2)
    has_goal, has_want = story.toward_goal * 2 >= chances, story.toward_want * 3 >= chances
    return ("both" if has_want else "goal") if has_goal else "want" if has_want else "neither"
