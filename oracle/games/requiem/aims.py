"""Goals are climbed: each session a Mortal takes one up, and meets what stands in its way."""

from oracle.games.phrases import as_sentence
from oracle.games.requiem import rules, solo_rules
from oracle.games.requiem.story import Attempt, RequiemScene, Story
from oracle.games.requiem.words import wording
from oracle.play.guide import Guide
from oracle.text import capital


def take_aim(story: Story, guide: Guide, seat: int) -> None:
    mortal = story.mortals[seat]
    goals = {str(at): capital(goal) for at, goal in enumerate(mortal.goals) if at not in mortal.goals_won}
    untried = next((at for at in goals if int(at) not in mortal.goals_tried), "")
    mortal.aim = int(guide.choose("aim", wording("aim.which", mortal=mortal.called), goals, untried))
    typed = guide.ask("obstacle", wording("aim.obstacle", mortal=mortal.called, goal=mortal.goals[mortal.aim]))
    mortal.obstacle = as_sentence(typed) if typed else ""


def count_step(story: Story, scene: RequiemScene, attempt: Attempt, guide: Guide) -> None:
    """What a scene's own attempt leaves behind: a goal won or lost, an advantage or a setback."""
    mortal, went_well = story.mortals[attempt.mortal], attempt.outcome in rules.SUCCESSES
    mortal.tired = attempt.skill if story.session > 1 and attempt.skill >= 0 else None
    if not attempt.mortal and solo_rules.may_turn_aside(story, scene):
        story.toward_want += scene.turned_aside
        story.toward_goal += went_well and not scene.turned_aside
    if scene.goal is not None:
        (mortal.goals_won if went_well else mortal.goals_tried).append(scene.goal)
        mortal.setbacks = 0 if went_well else mortal.setbacks + 1
        goal = mortal.goals[scene.goal]
        guide.record(wording("goal_won" if went_well else "goal_lost", mortal=mortal.called, goal=goal))
    elif not went_well:
        mortal.setbacks += 1
        guide.record(wording("aim.setback_line", mortal=mortal.called))
    elif not scene.turned_aside:
        mortal.advantages += 1
        guide.record(wording("aim.advantage_line", mortal=mortal.called))
