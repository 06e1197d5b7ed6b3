"""A scene from its wish to its close, and the extra rolls and powers that the player can call for."""

import re

from oracle.errors import OracleError
from oracle.games.phrases import as_sentence
from oracle.games.requiem import aims, rules, scene_opening, solo_rules, things, wonders
from oracle.games.requiem.attempts import Action, keep_charms
from oracle.games.requiem.magic import FaerieVisit
from oracle.games.requiem.story import UNSKILLED, Attempt, Outcome, RequiemScene, Story
from oracle.games.requiem.words import sentence, speech_in, unquoted, wording
from oracle.play.guide import Guide
from oracle.text import bare


def play_scene(story: Story, guide: Guide) -> None:
    seat = rules.framer(story)
    mortal = story.mortals[seat]
    if mortal.aim is None:
        aims.take_aim(story, guide, seat)
    scene = story.scene = scene_opening.frame(story, guide)
    _wish(story, scene, guide, scene_opening.open_scene(story, scene, guide))

    action = Action(story, scene, guide, seat)
    visits = _visits(story, scene, guide)
    outcome = action.resolve()
    aims.count_step(story, scene, scene.attempts[-1], guide)
    _second_passage(story, scene, guide, visits, outcome)
    keep_charms(story, scene, guide)

    if scene.thing is not None:
        if not story.things[scene.thing].is_gone:
            things.ask_its_fate(story.things[scene.thing], guide)
    elif solo_rules.has_room_for_a_thing(story):
        things.ask_for_one(story, scene, guide)
    story.own_faerie_scenes += 0 in scene.absent
    story.scenes_played += 1
    story.turn += 1


def _wish(story: Story, scene: RequiemScene, guide: Guide, suggested: str) -> None:
    """In a goal's own scene, the wish is the goal."""
    mortal = story.mortals[scene.cast[0]]
    if scene.goal is not None:
        scene.wish = wording("goal_wish", goal=mortal.goal)
        return
    typed = unquoted(guide.ask("wish", wording("wish", mortal=mortal.called), suggested))
    is_dialogue = bool(re.match('["“]', bare(typed)) and speech_in(typed))
    scene.wish = bare(speech_in(typed)[0] if is_dialogue else typed)
    if guide.passed_over:
        return
    mortal.wishes.append(scene.wish)
    if is_dialogue:
        guide.say(sentence(re.sub(r'"([^"]*)"', r"“\1”", typed)))
    else:
        voice = wording.variants("wished.animal" if mortal.kind == "animal" else "wished.spoken")
        guide.say(guide.draw("wished", voice, mortal=mortal.called, wish=as_sentence(scene.wish)))


def _visits(story: Story, scene: RequiemScene, guide: Guide) -> list[FaerieVisit]:
    """The player's Faerie first, then one of the program's. After the first session, one power is all a scene gets."""
    visits = []
    others = sorted((seat for seat in scene.absent if seat), key=lambda seat: story.faeries[seat].last_acted)
    for seat in [*(seat for seat in scene.absent if not seat), *others[:1]]:
        if solo_rules.may_act(story, scene, seat):
            visits.append(FaerieVisit(story, scene, guide, seat))
            visits[-1].act()
            if story.session > 1 and scene.goal is None:
                break  # A bargain on top of the player's own Faerie would be one question too many.
    return [visit for visit in visits if visit.has_acted]


def _second_passage(
    story: Story, scene: RequiemScene, guide: Guide, visits: list[FaerieVisit], outcome: Outcome
) -> None:
    mortal, went_well = story.mortals[scene.cast[0]], outcome in rules.SUCCESSES
    result = outcome if scene.goal is None else "goal_won" if went_well else "goal_lost"
    if scene.dream:
        question = guide.draw("outcome-prompt", wording.variants("follows.dream"), mortal=mortal.called)
    elif visits:
        deeds = " ".join(visit.deed for visit in visits)
        magic = wording("magic.both") if visits[1:] else visits[0].question(went_well)
        question = f"{deeds} {magic} {guide.draw('then', wording.variants(f'then.{result}'), mortal=mortal.called)}"
    else:
        question = guide.draw("outcome-prompt", wording.variants(f"follows.{result}"), mortal=mortal.called)
    if scene.turned_aside:
        question += " " + guide.draw(
            "aside-prompt", wording.variants("aside_asked"), mortal=mortal.called, want=as_sentence(mortal.want)
        )
    if visits and visits[-1].spark:
        guide.hint(wording("spark", spark=visits[-1].spark))
    passage = guide.write("outcome", question)
    if guide.veiled:
        return
    stock = "" if passage else " ".join(visit.told_by_the_game() for visit in visits)
    if not passage:
        guide.say(f"{stock} {_stock_result(story, scene.attempts[0], outcome, guide)}")
    if story.session == 1 and visits:
        wonders.note_wonder(story, passage or stock, is_players=bool(passage))


def _stock_result(story: Story, attempt: Attempt, outcome: Outcome, guide: Guide) -> str:
    mortal = story.mortals[attempt.mortal]
    skill = mortal.skills[attempt.skill] if attempt.skill != UNSKILLED else wording("unskilled")
    effort = guide.draw("effort", wording.variants("efforts"), mortal=mortal.called, skill=skill)
    return f"{effort} {guide.draw('result', wording.variants(f'results.{outcome}'), mortal=mortal.called)}"


def _under_way(story: Story) -> RequiemScene:
    if story.phase != "scenes" or not story.scene or solo_rules.interlude(story):
        raise OracleError(wording("extra.no_scene"))
    return story.scene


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
    # The program's Faeries show their hands only once the Mortal has committed.
    able = [seat for seat in scene.absent if rules.possible_uses(story, scene, seat) and (scene.wish or not seat)]
    if not able:
        raise OracleError(wording("extra.no_power" if scene.wish or 0 in scene.absent else "extra.too_soon"))
    if scene.attempts:
        guide.hint(wording("extra.after_roll"))
    faeries = {str(seat): story.faeries[seat].name for seat in able}
    visit = FaerieVisit(story, scene, guide, int(guide.choose("/power-who", wording("extra.which_faerie"), faeries)))
    visit.act_on_request()
    guide.say(visit.deed)
    if visit.spark:
        guide.hint(wording("spark", spark=visit.spark))
