"""A scene from its framing to its close, and the extra rolls, powers and names that a player can call for."""

from oracle.errors import OracleError
from oracle.games.phrases import as_sentence
from oracle.games.requiem import debts, framing, rules, solo_rules, things, wonders, words
from oracle.games.requiem.attempts import Action, keep_charms
from oracle.games.requiem.magic import FaerieVisit
from oracle.games.requiem.story import Outcome, RequiemScene, Story
from oracle.games.requiem.words import addressed, wording
from oracle.play.guide import Guide
from oracle.text import bare


def play_scene(story: Story, guide: Guide) -> None:
    # Stock text is mostly comic, so it is kept from anyone who is writing, or who has brought their own place.
    may_spark = not story.is_being_written and (story.place != words.OWN_PLACE or story.scenes_played > 0)
    scene = framing.frame(story, guide)
    story.scene = scene
    if scene.goal is not None:
        debts.offer_to_pay(story, guide, scene.lead)
    suggested_wish = framing.open_scene(story, scene, guide, may_spark)
    if scene.purpose != "aside":
        _wish(story, scene, guide, suggested_wish)
        _attempt(story, scene, guide)
    elif scene.lead == 0:
        story.toward_want += 1
    keep_charms(story, scene, guide)
    scene.is_open = False
    if solo_rules.is_time_to_name(story):
        things.ask_for_one(story, scene, guide)
    story.scenes_played += 1
    story.turn += 1


def _wish(story: Story, scene: RequiemScene, guide: Guide, suggested: str) -> None:
    """In a goal's own scene the wish is the goal, and by the third session nobody wishes."""
    mortal = story.mortals[scene.lead]
    if scene.goal is not None or story.session == 3:
        return
    typed = guide.ask("wish", addressed(story, scene.lead, wording("wish", mortal=mortal.called)), suggested)
    if guide.passed_over or not typed:
        return
    scene.wish = bare(typed)
    mortal.wishes.append(scene.wish)
    voice = wording.variants("wished.animal" if mortal.kind == "animal" else "wished.spoken")
    guide.say(guide.draw("wished", voice, mortal=mortal.called, wish=as_sentence(typed)))


def _attempt(story: Story, scene: RequiemScene, guide: Guide) -> None:
    action = Action(story, scene, guide, scene.lead, framing.set_skill(story, scene))
    untold = _visits(story, scene, guide)
    outcome = action.resolve()
    _count(story, scene, guide, outcome in rules.SUCCESSES)
    _second_passage(story, scene, guide, untold, outcome)
    if story.session > 1 and outcome not in rules.SUCCESSES and scene.thing is not None:
        things.ask_its_fate(story.things[scene.thing], guide)


def _visits(story: Story, scene: RequiemScene, guide: Guide) -> FaerieVisit | None:
    """Each Faerie that may appear has its turn. Gives the one whose magic is left for the second passage to tell.

    At a table, a Faerie's own player tells its magic before the roll.
    """
    untold = None
    for seat in sorted(scene.absent, key=lambda seat: not story.has_a_player(seat)):
        if untold or not solo_rules.may_act(story, scene, seat):
            continue
        visit = FaerieVisit(story, scene, guide, seat)
        if not visit.act():
            continue
        if story.is_at_a_table and story.has_a_player(seat):
            told = guide.write("magic", addressed(story, seat, visit.question()))
            wonders.note(story, told, is_players=True)
        else:
            untold = visit
    return untold


def _count(story: Story, scene: RequiemScene, guide: Guide, went_well: bool) -> None:
    """What a scene's own attempt leaves behind: a goal won or lost, or an advantage or a setback for the goal."""
    mortal = story.mortals[scene.lead]
    if scene.framer == scene.lead == 0 and went_well:
        story.toward_goal += 1
    if scene.goal is not None:
        (mortal.goals_won if went_well else mortal.goals_tried).append(scene.goal)
        mortal.setbacks, story.is_unsettled = 0, False
        line = "goal_won" if went_well else "goal_lost"
        guide.record(wording(line, mortal=mortal.called, goal=mortal.goals[scene.goal]))
    elif story.session == 1 or story.as_written:
        return
    elif went_well and story.is_unsettled:
        story.is_unsettled = False
        guide.record(wording("changes.lifted"))
    elif went_well and mortal.setbacks:
        mortal.setbacks -= 1
        guide.record(wording("recovery", mortal=mortal.called))
    elif went_well:
        mortal.advantages += 1
        guide.record(wording("advantage.gained", mortal=mortal.called))
    else:
        mortal.setbacks += 1
        guide.record(wording("setback", mortal=mortal.called))


def _second_passage(
    story: Story, scene: RequiemScene, guide: Guide, visit: FaerieVisit | None, outcome: Outcome
) -> None:
    name, went_well = story.mortals[scene.lead].called, outcome in rules.SUCCESSES
    result: str = outcome
    if scene.goal is not None and outcome in ("yes", "no"):
        result = "goal_won" if went_well else "goal_lost"
    if visit:
        question = f"{visit.question(went_well)} {guide.draw('then', wording.variants(f'then.{result}'), mortal=name)}"
    elif scene.dream:
        question = wording(f"follows.dream.{'won' if went_well else 'lost'}", mortal=name)
    else:
        question = guide.draw("outcome-prompt", wording.variants(f"follows.{result}"), mortal=name)
    if any(use.seat in scene.cast for use in scene.attempts[-1].uses):
        question += " " + wording("last_point.asked", faerie=story.faeries[0].name)
    if visit and visit.spark:
        guide.hint(wording("spark", spark=visit.spark))
    passage = guide.write("outcome", addressed(story, scene.lead, question))
    if guide.veiled:
        return
    magic = passage
    if not passage:
        magic = visit.told_by_the_game() if visit else ""
        guide.say(f"{magic} {guide.draw('result', wording.variants(f'results.{outcome}'), mortal=name)}")
    if visit:
        wonders.note(story, magic, is_players=bool(passage))


def _under_way(story: Story) -> RequiemScene:
    if not story.scene or not story.scene.is_open:
        raise OracleError(wording("extra.no_scene"))
    return story.scene


def extra_thing(story: Story, guide: Guide, typed: str) -> None:
    scene = _under_way(story)
    if story.as_written:
        raise OracleError(wording("extra.as_written"))
    typed = typed or guide.ask("/matters-what", wording("things.ask"), word_limit=things.NAME_LIMIT)
    if typed:
        things.take_note(story, scene, guide, typed)


def extra_attempt(story: Story, guide: Guide, action: str) -> None:
    scene = _under_way(story)
    who = {str(seat): story.mortals[seat].called for seat in scene.cast}
    seat = int(guide.choose("/attempt-who", wording("extra.who"), who))
    name = story.mortals[seat].called
    action = action or guide.ask("/attempt-what", wording("extra.what", mortal=name), wording("extra.default_action"))
    guide.say(wording("extra.tries", mortal=name, action=as_sentence(action)))
    Action(story, scene, guide, seat, is_extra=True).resolve()


def extra_power(story: Story, guide: Guide, rest: str) -> None:
    scene = _under_way(story)
    able = {str(seat): story.faeries[seat].name for seat in scene.absent if solo_rules.uses_open(story, scene, seat)}
    if not able:
        raise OracleError(wording("extra.no_power"))
    if scene.attempts:
        guide.hint(wording("extra.after_roll"))
    visit = FaerieVisit(story, scene, guide, int(guide.choose("/power-who", wording("extra.which_faerie"), able)))
    if visit.act(on_request=True):
        guide.say(visit.deed)
