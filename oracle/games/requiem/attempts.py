"""A Mortal commits to an action, and it is resolved in the way of the session."""

from typing import cast

from oracle.chance.odds import percent
from oracle.games.requiem import rules, solo_rules
from oracle.games.requiem.rules import Sway
from oracle.games.requiem.story import UNSKILLED, Attempt, Charm, Outcome, RequiemScene, Story
from oracle.games.requiem.words import power_name, wording
from oracle.play.guide import Guide
from oracle.text import bare, counted, listed

_ASIDE = "aside"


class Action:
    def __init__(self, story: Story, scene: RequiemScene, guide: Guide, seat: int, is_extra: bool = False) -> None:
        """Asks the player to commit."""
        self._story = story
        self._scene = scene
        self._guide = guide
        self._seat = seat
        self._mortal = mortal = story.mortals[seat]
        self._is_goal = scene.goal is not None and not is_extra
        self._lost = solo_rules.dice_lost(story, seat) if self._is_goal else 0
        options = self._options()
        sensible = max(options, key=self._worth)
        if not is_extra and solo_rules.may_turn_aside(story, scene):
            options[_ASIDE] = wording("aside_option", want=bare(mortal.want)) + self._count(UNSKILLED, 0)
            guide.hint(wording("aside_hint"))
        if self._lost and story.session > 1:
            causes = {"setback": mortal.setbacks, "debt": len(solo_rules.debts_of(story, seat))}
            named = listed(counted(count, cause) for cause, count in causes.items() if count)
            guide.hint(wording("lost_hint", dice=counted(self._lost, "die", "dice"), causes=named))
        prompt = wording("commit_first" if story.session == 1 else "commit", mortal=mortal.called)
        choice = guide.choose("skill", prompt, options, sensible)
        self._skill, favourable = (UNSKILLED, 0) if choice == _ASIDE else map(int, choice.split("/"))
        self._favourable = bool(favourable)
        mortal.advantages -= favourable
        if choice == _ASIDE:
            scene.turned_aside = True
            guide.record(wording("aside_line", mortal=mortal.called))
        elif story.session > 1:
            guide.record(wording("commit_line", mortal=mortal.called, skill=self._skill_name(self._skill)))

    def resolve(self) -> Outcome:
        story, scene = self._story, self._scene
        if self._is_goal and story.gift:
            scene.uses.append(story.gift)
            story.gift = None
        swaying = rules.sways(story, scene, self._seat, self._skill)
        faces: list[int] = []
        if scene.dream:
            outcome = self._in_dream()
        elif story.session == 1:
            outcome = self._without_dice(swaying)
        else:
            faces = self._roll(swaying)
            outcome = rules.outcome(story.session, faces)
        scene.attempts.append(Attempt(self._seat, self._skill, self._favourable, scene.uses, outcome, faces))
        keep_charms(story, scene, self._guide)
        return outcome

    def _skill_name(self, skill: int) -> str:
        return wording("unskilled") if skill == UNSKILLED else self._mortal.skills[skill]

    def _options(self) -> dict[str, str]:
        """With no dice in the first session, there is no skill to choose."""
        mortal = self._mortal
        if self._story.session == 1:
            return {"0/0": wording("goal_option", goal=mortal.goal)}
        skills = [skill for skill in (0, 1, UNSKILLED) if self._is_goal or skill != mortal.tired]
        if len(skills) < 3:
            self._guide.hint(wording("tired", skill=self._skill_name(mortal.tired or 0)))
        return {
            f"{skill}/{spent}": wording("favourable_option" if spent else "skill_option", skill=self._skill_name(skill))
            + self._count(skill, spent)
            for spent in range(2 if self._story.session == 3 and mortal.advantages else 1)
            for skill in skills
        }

    def _dice(self, skill: int, favourable: int) -> int:
        return rules.own_dice(self._mortal, self._story.session, skill) + favourable - self._lost

    def _count(self, skill: int, favourable: int) -> str:
        return f" ({counted(max(0, self._dice(skill, favourable)), 'die', 'dice')})" * (self._story.session > 1)

    def _worth(self, option: str) -> int:
        """An advantage is best kept for the goal."""
        skill, favourable = map(int, option.split("/"))
        return self._dice(skill, favourable if self._is_goal else -favourable)

    def _reason(self, sway: Sway) -> str:
        cause = sway.cause
        if isinstance(cause, Charm):
            return cause.thing
        return f"{self._story.faeries[cause.seat].name}'s {power_name(cause.power)}"

    def _in_dream(self) -> Outcome:
        maker = next((use for use in self._scene.uses if use.price == 2), None)
        if maker:
            outcome: Outcome = "yes" if maker.helps else "no"
            self._guide.record(wording("dream_ruled_line", outcome=wording(f"outcomes.{outcome}")))
            return outcome
        outcome = cast(
            Outcome,
            self._guide.choose(
                "decision", wording("dreamer_decides", mortal=self._mortal.called), wording.options("decisions")
            ),
        )
        self._guide.record(wording("dreamer_line", outcome=wording(f"outcomes.{outcome}")))
        return outcome

    def _without_dice(self, swaying: list[Sway]) -> Outcome:
        guide = self._guide
        reasons = "; ".join(
            wording("helps" if sway.dice > 0 else "hinders", cause=self._reason(sway)) for sway in swaying
        )
        outcome = rules.undiced_outcome(swaying)
        if not outcome:
            lean = -self._lost - self._scene.turned_aside + 1
            roll = guide.roll(
                "outcome",
                f"1d6{lean:+}" if lean else "1d6",
                wording("die_label"),
                lambda roll: wording(f"outcomes.{rules.group_choice(roll.total)}"),
            )
            return rules.group_choice(roll.total)
        guide.record(
            wording("undiced_line", reasons=reasons or wording("no_magic"), outcome=wording(f"outcomes.{outcome}"))
        )
        return outcome

    def _roll(self, swaying: list[Sway]) -> list[int]:
        session = self._story.session
        own = rules.own_dice(self._mortal, session, self._skill)
        dice = self._dice(self._skill, self._favourable) + sum(sway.dice for sway in swaying)
        reasons = [
            wording("own_dice", dice=own, skill=self._skill_name(self._skill)),
            *([wording("favourable_die")] * self._favourable),
            *([wording("dice_lost", dice=self._lost)] * bool(self._lost)),
            *(f"{sway.dice:+} {self._reason(sway)}" for sway in swaying),
        ]
        if dice <= 0:
            self._guide.record(wording("empty_pool_line", reasons=", ".join(reasons)))
            return []
        success, great = map(percent, rules.chances(session, dice))
        pool = counted(dice, "die", "dice")
        self._guide.record(
            wording(f"pool_line_{session}", reasons=", ".join(reasons), pool=pool, success=success, great=great)
        )
        return self._guide.roll(
            "pool",
            f"{dice}d6",
            self._mortal.called,
            lambda roll: wording(f"outcomes.{rules.outcome(session, roll.faces)}"),
        ).faces


def keep_charms(story: Story, scene: RequiemScene, guide: Guide) -> None:
    """Clears the uses that have had their effect. Those that last stay with whoever acted last."""
    latest = scene.attempts[-1]
    for use in scene.uses:
        if charm := rules.charm_from(use, latest.mortal, latest.skill):
            story.charms = [*(other for other in story.charms if other.thing != charm.thing), charm]
            guide.record(f"=> {describe_charm(story, charm)}.")
    scene.uses = []


def describe_charm(story: Story, charm: Charm) -> str:
    holder = story.mortals[charm.holder]
    task = "every" if charm.task is None else "unskilled" if charm.task == UNSKILLED else "skill"
    tasks = wording(f"charm.{task}", mortal=holder.called, skill=holder.skills[charm.task or 0])
    return wording(
        "charm.helps" if charm.helps else "charm.hinders", thing=charm.thing, mortal=holder.called, tasks=tasks
    )
