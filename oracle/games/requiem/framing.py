"""Sets a scene: what it is for, who may be in it, and its first passage."""

from oracle.games.phrases import as_sentence, is_named, with_small_article
from oracle.games.requiem import cast, rules, solo_rules, things, words
from oracle.games.requiem.story import SEATS, RequiemScene, Story
from oracle.games.requiem.words import Trouble, addressed, wording
from oracle.play.guide import Guide
from oracle.text import bare, capital, fill, listed

_LOCAL_WEIGHT = 5


def frame(story: Story, guide: Guide) -> RequiemScene:
    seat = rules.framer(story)
    mortal = story.mortals[seat]
    scene = RequiemScene(seat, [seat])
    choice = _purpose(story, guide, seat) if story.has_a_player(seat) else "next"
    if choice == "aside":
        scene.purpose = "aside"
    elif choice == "free":
        scene.purpose = "free"
    else:
        _take_aim(story, guide, seat, choice)
        if rules.is_goal_round(story):
            scene.purpose, scene.goal = "goal", mortal.aim
    if scene.purpose == "free" or (story.is_at_a_table and story.has_a_player(seat)):
        _choose_cast_and_spot(story, scene, guide)
    else:
        left_out, other = solo_rules.left_out_next(story, seat)
        is_needed = is_named(story.mortals[left_out].called, _goal_of(story, scene))
        scene.cast.append(left_out if is_needed else other)
    return scene


def _purpose(story: Story, guide: Guide, seat: int) -> str:
    """The number of a goal, or “new”, “aside” or “free”."""
    mortal, is_goal_round = story.mortals[seat], rules.is_goal_round(story)
    if story.as_written and not is_goal_round:
        return "free"
    slots = {"mortal": mortal.called, "want": bare(mortal.want)}
    menu = "frame.attempt" if is_goal_round else "frame.step"
    goals = mortal.open_goals if mortal.aim is None or story.as_written else [mortal.aim]
    options = {str(at): wording(f"{menu}.goal", goal=mortal.goals[at]) for at in goals}
    if mortal.aim is None and len(mortal.goals) < rules.GOALS:
        options["new"] = wording(f"{menu}.new", **slots)
    if not story.as_written and not (seat == 0 and story.gift):
        options["aside"] = wording(f"{menu}.aside", **slots)
    if story.as_written or not is_goal_round:
        options["free"] = wording(f"{menu}.free", **slots)
    untried = (name for name in options if name not in map(str, mortal.goals_tried))
    sensible = next((name for name in untried if name not in ("aside", "free")), "")
    return guide.choose("purpose", addressed(story, seat, wording(f"{menu}.ask", **slots)), options, sensible)


def _take_aim(story: Story, guide: Guide, seat: int, choice: str) -> None:
    """The program's seats go on to the next goal that has not been tried."""
    mortal = story.mortals[seat]
    untried = [at for at in mortal.open_goals if at not in mortal.goals_tried]
    if choice.isdecimal():
        mortal.aim = int(choice)
    elif mortal.aim is not None:
        return
    elif choice == "next" and (untried or len(mortal.goals) == rules.GOALS):
        mortal.aim = (untried or mortal.open_goals)[0]
    else:
        lost = mortal.goals[mortal.open_goals[-1]] if mortal.open_goals else ""
        goal = cast.ask_goal(story, guide, seat, wording("frame.new_goal"), lost)
        if goal != lost:
            mortal.goals.append(goal)
        mortal.aim = mortal.open_goals[-1]


def _choose_cast_and_spot(story: Story, scene: RequiemScene, guide: Guide) -> None:
    """In a free scene the framer may leave their own Mortal out."""
    seat = scene.framer
    leads = sorted(SEATS, key=lambda lead: lead != seat) if scene.purpose == "free" else [seat]
    options = {}
    for seats in (seats for lead in leads for seats in rules.casts(lead)):
        names = [story.mortals[member].called for member in seats]
        label = wording("frame.pair" if names[1:] else "frame.alone", mortal=names[0], other=names[-1])
        options["".join(map(str, seats))] = label
    scene.cast = list(map(int, guide.choose("who", addressed(story, seat, wording("frame.who")), options)))
    scene.is_cast_fixed = True
    scene.spot = with_small_article(bare(guide.ask("where", addressed(story, seat, wording("frame.where")))))


def _goal_of(story: Story, scene: RequiemScene) -> str:
    """The goal that the scene is about, if there is one."""
    mortal = story.mortals[scene.lead]
    if scene.purpose in ("aside", "free") or mortal.aim is None:
        return ""
    return mortal.goals[mortal.aim]


def set_skill(story: Story, scene: RequiemScene) -> int | None:
    """A program seat's ordinary scene uses a skill, unnamed, and saves the better one for the goal."""
    if story.session == 1 or scene.goal is not None or story.has_a_player(scene.framer):
        return None
    return 1 - story.mortals[scene.lead].best_skill


def open_scene(story: Story, scene: RequiemScene, guide: Guide, may_spark: bool) -> str:
    """Takes the first passage. Gives a wish to suggest, if the player left the scene to the game."""
    mortal = story.mortals[scene.lead]
    if scene.purpose != "aside":
        scene.thing = solo_rules.thing_due(story)
    if story.session > 1 and scene.purpose != "aside":
        cast.need_skills(story, guide, scene.lead)
    trouble = _trouble(story, scene, guide) if scene.purpose in ("step", "free") else None
    spark = _spark(story, scene, trouble, guide)

    guide.scene(_title(story, scene, guide), story.scenes_played + 1)
    _say_who_is_there(story, scene, guide)
    question = _question(story, scene, guide)
    if may_spark and spark:
        guide.hint(wording("spark", spark=spark))
    scene.is_open = True
    passage = guide.write("opening", addressed(story, scene.framer, question))
    scene.is_written = guide.has_words or guide.passed_over
    if guide.passed_over:
        scene.thing = None
    scene.unused = [charm.thing for charm in story.charms if not is_named(charm.thing, passage)]
    if scene.purpose != "aside":
        _settle_who_is_left_out(story, scene, guide, passage)
    if scene.is_written:
        return ""
    if scene.purpose == "aside":
        guide.say(wording("aside.told", mortal=mortal.called, want=as_sentence(mortal.want)))
    elif may_spark:
        guide.say(spark)
        return trouble.wish if trouble else ""
    return ""


def _title(story: Story, scene: RequiemScene, guide: Guide) -> str:
    name = story.mortals[scene.lead].called
    if scene.spot:
        return capital(scene.spot)
    if scene.goal is not None:
        return wording("frame.goal_title", mortal=name, goal=_goal_of(story, scene))
    if scene.purpose == "aside":
        return guide.draw("aside-title", wording.variants("aside.titles"), mortal=name)
    if scene.thing is not None and story.things[scene.thing].kind != "secret":
        return things.title(story.things[scene.thing], name)
    return guide.draw("plain-title", wording.variants("frame.plain_titles"), mortal=name)


def _say_who_is_there(story: Story, scene: RequiemScene, guide: Guide) -> None:
    names = [story.mortals[seat].called for seat in scene.cast]
    who = names[0]
    if scene.is_cast_fixed and names[1:]:
        who = wording("frame.pair", mortal=names[0], other=names[1])
    guide.record(wording(f"frame.lines.{scene.purpose}", who=who, goal=_goal_of(story, scene)))
    if scene.purpose == "aside":
        return
    absent = listed(story.mortals[seat].called for seat in scene.absent)
    faeries = listed(story.faeries[seat].name for seat in scene.absent)
    hint = "frame.left_out" if scene.is_cast_fixed else "frame.leave_out"
    guide.hint(wording(hint, names=absent, faeries=faeries, other=names[-1]))
    if scene.goal is not None:
        guide.hint(wording("frame.overtaken"))
    if story.session > 1:
        guide.hint(wording("frame.skills", mortal=names[0], skills=listed(story.mortals[scene.lead].skills)))
    for charm in story.charms:
        guide.hint(wording("charm.blessed_hint" if charm.helps else "charm.cursed_hint", thing=charm.thing))


def _question(story: Story, scene: RequiemScene, guide: Guide) -> str:
    """What the scene is for, one thing to put in it, and where to stop."""
    mortal = story.mortals[scene.lead]
    slots = {"mortal": mortal.called, "goal": _goal_of(story, scene)}
    if scene.purpose == "aside":
        return guide.draw("aside", wording.variants("aside.asked"), want=as_sentence(mortal.want), **slots)
    asked = [guide.draw("purpose-prompt", wording.variants(f"openings.{scene.purpose}"), **slots)]
    if scene.thing is not None:
        asked.append(things.bring_back(story, guide, scene.thing, mortal.called))
    asked.append(guide.draw("stop", wording.variants("openings.stops")))
    return " ".join(asked)


def _trouble(story: Story, scene: RequiemScene, guide: Guide) -> Trouble:
    kind = story.mortals[scene.lead].kind
    local = [t for t in words.places()[story.place].troubles if t.session == story.session and kind in t.kinds]
    general = [trouble for trouble in words.session(story.session).troubles if kind in trouble.kinds]
    return guide.pick("stock-trouble", guide.unused(local) * _LOCAL_WEIGHT + general)


def _spark(story: Story, scene: RequiemScene, trouble: Trouble | None, guide: Guide) -> str:
    name = story.mortals[scene.lead].called
    if trouble:
        return guide.veilable(fill(trouble.text, {"mortal": name, "absent": story.mortals[scene.absent[-1]].called}))
    if scene.goal is None:
        return ""
    return guide.draw(
        "stock-goal-scene", words.session(story.session).goal_scenes, mortal=name, goal=_goal_of(story, scene)
    )


def _settle_who_is_left_out(story: Story, scene: RequiemScene, guide: Guide, passage: str) -> None:
    """If the passage names the Mortal who was to be left out, the other one is. If it names both, the player says."""
    if scene.is_cast_fixed or scene.uses or scene.attempts:
        return
    (left_out,), other = scene.absent, scene.cast[1]
    names = {str(seat): story.mortals[seat].called for seat in (left_out, other)}
    if not is_named(names[str(left_out)], passage):
        return
    away = str(other)
    if is_named(names[away], passage):
        away = guide.choose("left-out", wording("frame.who_is_away"), names | {"nobody": wording("frame.all_there")})
    scene.cast[1:] = [seat for seat in (other, left_out) if str(seat) != away]
