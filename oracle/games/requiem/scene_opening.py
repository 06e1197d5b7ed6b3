"""Sets a scene: who may be in it, its one situation, and the first passage."""

from oracle.games.phrases import as_sentence, retold
from oracle.games.requiem import bargains, rules, solo_rules, things, words
from oracle.games.requiem.setup import as_spot, is_spot
from oracle.games.requiem.story import SEATS, RequiemScene, Story, Thread
from oracle.games.requiem.words import Trouble, statement, wording
from oracle.play.guide import Guide
from oracle.play.slash.trackers import tag
from oracle.text import capital, fill, listed


def frame(story: Story, guide: Guide) -> RequiemScene:
    """On the player's own turn, whoever they write into the first passage is there."""
    seat = rules.framer(story)
    mortal, is_goal = story.mortals[seat], rules.is_goal_round(story)
    typed = guide.ask("spot", wording("frame.where", mortal=mortal.called, goal=mortal.goal)) if is_goal else ""
    due = [] if is_goal else solo_rules.debts_due(story, seat)[:1]
    owed = [debt.wronged for debt in due if debt.wronged is not None]
    casts = rules.program_casts(story) if seat else [[0, *owed]]
    # A Mortal whom the player has just named belongs in the scene, where the rules allow it. So does one who is owed.
    for said in (typed, mortal.obstacle):
        named = [c for c in casts if c[1:] and things.is_mentioned(story.mortals[c[1]].called, said)]
        casts = named or casts
    casts = [cast for cast in casts if cast[-1] in owed] or casts
    scene = RequiemScene(seat, casts[guide.below("cast", len(casts))], "")
    if is_goal:
        scene.goal = mortal.aim
        scene.spot = as_spot(typed, mortal.called) if is_spot(typed) else retold(typed, mortal.called, definite=False)
    return scene


def open_scene(story: Story, scene: RequiemScene, guide: Guide) -> str:
    """Takes the first passage, and gives a wish to suggest."""
    mortal = story.mortals[scene.cast[0]]
    slots = {"mortal": mortal.called, "goal": mortal.goal, "obstacle": capital(mortal.obstacle)}
    debt = solo_rules.debt_due(story, scene)
    at = None if debt else solo_rules.thing_due(story)
    has_own_matter = mortal.obstacle or scene.spot or debt or at is not None
    trouble = None if has_own_matter or scene.goal is not None else _trouble(story, scene, guide)

    guide.scene(_title(story, scene, debt, at, trouble, guide), story.scenes_played + 1)
    guide.record(wording("frame.line", who=_company(story, scene), **slots))
    guide.say_for_the_record(_aim_told(story, scene, guide, slots))
    kind = "goal" if scene.goal is not None else "obstacle" if mortal.obstacle else "trouble"
    if debt:
        question = _fall_due(story, scene, debt, guide)
    elif at is not None:
        question = things.build_on(story, scene, guide, at)
    else:
        question = guide.draw("opening-prompt", wording.variants(f"openings.{kind}"), **slots)
    spark = _spark(story, scene, trouble, guide, slots) if trouble or (scene.goal is not None and not debt) else ""
    _hint(story, scene, guide, "" if has_own_matter else spark)

    passage = guide.write("opening", question)
    scene.is_written = guide.has_words or guide.passed_over
    if guide.veiled:
        scene.thing = None
    if not passage and not guide.passed_over:
        guide.say(spark)
    if passage and debt:
        settle(story, debt, guide)
    _listen(story, scene, passage)
    if trouble and not passage and not guide.passed_over:
        return trouble.wish
    return guide.draw("plain-wish", wording.variants("plain_wishes")) if scene.goal is None else ""


def _fall_due(story: Story, scene: RequiemScene, debt: Thread, guide: Guide) -> str:
    guide.say(bargains.still_owed(story, debt) if debt.asked else debt.returns)
    guide.hint(wording("debts.reminder", scene=debt.scene + 1))
    debt.asked, scene.thing = story.session, debt.thing
    if debt.thing is not None:
        story.things[debt.thing].seen = story.scenes_played
    return bargains.how_it_is_paid(story, debt, story.mortals[scene.cast[0]].called, guide)


def settle(story: Story, debt: Thread, guide: Guide) -> None:
    story.threads.remove(debt)
    guide.record(tag("Thread", debt.label, "Closed"))


def _aim_told(story: Story, scene: RequiemScene, guide: Guide, slots: dict[str, str]) -> str:
    mortal = story.mortals[scene.cast[0]]
    is_first = story.turn < len(SEATS)
    told = [guide.draw("aim", wording.variants("aim.means"), **slots)] if is_first and scene.goal is None else []
    if scene.spot:
        told.append(capital(as_sentence(scene.spot)))  # As a dateline, since it may be any kind of phrase.
    if mortal.obstacle and is_first:
        told += [guide.draw("in-the-way", wording.variants("aim.first")), statement(mortal.obstacle)]
    elif mortal.obstacle:
        # It may have been overtaken since, so it is a reminder and no part of the story.
        guide.hint(wording("aim.still", **slots))
    return " ".join(told)


def _title(
    story: Story, scene: RequiemScene, debt: Thread | None, at: int | None, trouble: Trouble | None, guide: Guide
) -> str:
    mortal = story.mortals[scene.cast[0]]
    if scene.goal is not None:
        return wording("goal_title", mortal=mortal.called, goal=mortal.goal)
    if debt:
        return debt.label
    if at is not None and story.things[at].kind != "secret":
        return wording("frame.title", mortal=mortal.called, thing=story.things[at].name)
    if trouble and (spots := [spot for spot in trouble.spots if spot in story.spots]):
        return capital(guide.pick("spot", spots))
    return guide.draw("title", wording.variants("frame.plain_titles"), mortal=mortal.called)


def _company(story: Story, scene: RequiemScene) -> str:
    names = [story.mortals[seat].called for seat in scene.cast]
    return wording("frame.pair", mortal=names[0], other=names[1]) if names[1:] else names[0]


def _hint(story: Story, scene: RequiemScene, guide: Guide, spark: str) -> None:
    absent = [story.mortals[seat].called for seat in scene.absent]
    guide.hint(
        wording("frame.left_out", names=listed(absent))
        if scene.framer or scene.cast[1:]
        else wording("frame.yours", names=listed(absent, "or"))
    )
    for charm in story.charms:
        guide.hint(wording("charm.blessed_hint" if charm.helps else "charm.cursed_hint", thing=charm.thing))
    if spark:
        guide.hint(wording("spark", spark=spark))


def _trouble(story: Story, scene: RequiemScene, guide: Guide) -> Trouble:
    kind = story.mortals[scene.cast[0]].kind
    local = [t for t in words.places()[story.place].troubles if t.session == story.session and kind in t.kinds]
    general = [trouble for trouble in words.session(story.session).troubles if kind in trouble.kinds]
    return guide.pick("trouble", guide.unused(local) * 5 + general)


def _spark(story: Story, scene: RequiemScene, trouble: Trouble | None, guide: Guide, slots: dict[str, str]) -> str:
    if trouble:
        return guide.veilable(fill(trouble.text, slots | {"absent": story.mortals[scene.absent[-1]].called}))
    return guide.draw("goal-scene", words.session(story.session).goal_scenes, **slots)


def _listen(story: Story, scene: RequiemScene, passage: str) -> None:
    """Takes from the passage who is there, and which enchanted things are put to use."""
    if scene.cast == [0] and not scene.uses and not scene.attempts:
        named = [seat for seat in scene.absent if things.is_mentioned(story.mortals[seat].called, passage)]
        scene.cast += named[:1]
    scene.mentioned = [at for at, thing in enumerate(story.things) if things.is_mentioned(thing.name, passage)]
    scene.unused = [charm.thing for charm in story.charms if not things.is_mentioned(charm.thing, passage)]
