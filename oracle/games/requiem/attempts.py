"""A Mortal commits to an action, and it is resolved in the way of the session."""

from typing import cast

from oracle.chance.odds import percent
from oracle.games.requiem import rules, solo_rules
from oracle.games.requiem.cast import need_skills
from oracle.games.requiem.rules import Sway
from oracle.games.requiem.story import UNSKILLED, Attempt, Charm, Outcome, RequiemScene, Story
from oracle.games.requiem.words import addressed, power_name, wording
from oracle.play.guide import Guide
from oracle.text import counted, listed


class Action:
    """One try by one Mortal. Making it asks for the skill, and `resolve` settles it once the Faeries have acted."""

    def __init__(
        self,
        story: Story,
        scene: RequiemScene,
        guide: Guide,
        seat: int,
        skill: int | None = None,
        is_extra: bool = False,
    ) -> None:
        self._story = story
        self._scene = scene
        self._guide = guide
        self._seat = seat
        self._mortal = story.mortals[seat]
        self._is_goal = scene.goal is not None and not is_extra
        self._skill = UNSKILLED
        self._is_skill_named = skill is None
        self._lost = 0
        self._favourable = False
        if story.session == 1:
            return
        if self._is_goal:
            self._weigh_setbacks()
            self._favourable = self._spends_an_advantage()
        self._skill = self._choose_skill() if skill is None else skill
        if story.as_written and story.session == 3:
            asked = wording("favourable.ask", mortal=self._mortal.called)
            self._favourable = guide.choose("favourable", asked, wording.options("favourable.answers")) == "yes"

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

    def _weigh_setbacks(self) -> None:
        self._lost = solo_rules.dice_lost(self._story, self._seat)
        if self._lost:
            self._guide.hint(wording("lost_hint", dice=counted(self._lost, "die", "dice"), causes=self._burdens()))

    def _burdens(self) -> str:
        causes = {"setback": self._mortal.setbacks, "debt": len(solo_rules.debts_of(self._story, self._seat))}
        burdens = [counted(count, cause) for cause, count in causes.items() if count]
        if self._story.is_unsettled:
            burdens.append(wording("changes.burden"))
        return listed(burdens)

    def _spends_an_advantage(self) -> bool:
        """By writing how."""
        mortal, guide = self._mortal, self._guide
        if not mortal.advantages:
            return False
        guide.hint(wording("advantage.hint", mortal=mortal.called))
        asked = guide.draw("advantage-prompt", wording.variants("advantage.asked"), mortal=mortal.called)
        guide.write("advantage", addressed(self._story, self._seat, asked))
        if guide.has_words:
            mortal.advantages -= 1
        else:
            guide.record(wording("advantage.kept", mortal=mortal.called))
        return guide.has_words

    def _choose_skill(self) -> int:
        need_skills(self._story, self._guide, self._seat)
        dice = {skill: max(0, self._dice(skill)) for skill in (0, 1, UNSKILLED)}
        options = {
            str(skill): wording("skill_option", skill=self._skill_name(skill), dice=counted(count, "die", "dice"))
            for skill, count in dice.items()
        }
        asked = addressed(self._story, self._seat, wording("commit", mortal=self._mortal.called))
        return int(self._guide.choose("relies-on", asked, options, str(max(dice, key=lambda skill: dice[skill]))))

    def _skill_name(self, skill: int) -> str:
        return wording("unskilled") if skill == UNSKILLED else self._mortal.skills[skill]

    def _dice(self, skill: int) -> int:
        return rules.own_dice(self._mortal, self._story.session, skill) + int(self._favourable) - self._lost

    def _reason(self, sway: Sway) -> str:
        cause = sway.cause
        if isinstance(cause, Charm):
            return cause.thing
        return f"{self._story.faeries[cause.seat].name}'s {power_name(cause.power)}"

    def _in_dream(self) -> Outcome:
        maker = next((use for use in self._scene.uses if use.price == 2), None)
        if not maker:
            asked = addressed(self._story, self._seat, wording("dreamer_decides", mortal=self._mortal.called))
            return self._decided(asked, "dreamer_line")
        outcome: Outcome = "yes" if maker.helps else "no"
        self._guide.record(wording("dream_ruled_line", outcome=wording(f"outcomes.{outcome}")))
        return outcome

    def _without_dice(self, swaying: list[Sway]) -> Outcome:
        if outcome := rules.undiced_outcome(swaying):
            reasons = (wording("helps" if sway.dice > 0 else "hinders", cause=self._reason(sway)) for sway in swaying)
            self._guide.record(
                wording("undiced_line", reasons="; ".join(reasons), outcome=wording(f"outcomes.{outcome}"))
            )
            return outcome
        if self._story.is_at_a_table:
            return self._decided(wording("table.decide"), "table.decided")
        roll = self._guide.roll(
            "group",
            "1d6",
            wording("die_label"),
            lambda roll: wording(f"outcomes.{solo_rules.group_choice(roll.total)}"),
        )
        return solo_rules.group_choice(roll.total)

    def _decided(self, asked: str, line: str) -> Outcome:
        outcome = cast(Outcome, self._guide.choose("decision", asked, wording.options("decisions")))
        self._guide.record(wording(line, outcome=wording(f"outcomes.{outcome}")))
        return outcome

    def _roll(self, swaying: list[Sway]) -> list[int]:
        session = self._story.session
        own = rules.own_dice(self._mortal, session, self._skill)
        dice = self._dice(self._skill) + sum(sway.dice for sway in swaying)
        skill = self._skill_name(self._skill) if self._is_skill_named else wording("a_skill")
        reasons = [wording("own_dice", dice=own, skill=skill)]
        if self._favourable:
            reasons.append(wording("favourable.die" if self._story.as_written else "advantage.die"))
        if self._lost:
            reasons.append(wording("dice_lost", dice=self._lost, causes=self._burdens()))
        reasons += [f"{sway.dice:+} {self._reason(sway)}" for sway in swaying]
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
    holder, skill = scene.lead, UNSKILLED
    if scene.attempts:
        holder, skill = scene.attempts[-1].mortal, scene.attempts[-1].skill
    for use in scene.uses:
        if charm := rules.charm_from(use, holder, skill):
            story.charms = [*(other for other in story.charms if other.thing != charm.thing), charm]
            guide.record(f"=> {describe_charm(story, charm)}.")
    scene.uses = []


def describe_charm(story: Story, charm: Charm) -> str:
    holder = story.mortals[charm.holder]
    if charm.task is None:
        tasks = wording("charm.every")
    elif charm.task == UNSKILLED:
        tasks = wording("charm.unskilled", mortal=holder.called)
    else:
        tasks = wording("charm.skill", mortal=holder.called, skill=holder.skills[charm.task])
    return wording("charm.helps" if charm.helps else "charm.hinders", thing=charm.thing, tasks=tasks)
