"""How a session opens and closes, and how the cast changes between one and the next."""

from oracle import content
from oracle.games.phrases import as_sentence
from oracle.games.requiem import cast, debts, rules, solo_rules, things, wonders, words
from oracle.games.requiem.story import SEATS, Story
from oracle.games.requiem.words import addressed, wording
from oracle.play.guide import Guide
from oracle.play.player import Sheet
from oracle.text import capital, listed


def open_session(story: Story, guide: Guide) -> None:
    number = story.session
    story.turn, story.order, story.charms = 0, rules.TURN_ORDERS[number], []
    story.change_due, story.is_unsettled = solo_rules.turn_of_change(story), False
    for mortal in story.mortals:
        mortal.aim, mortal.setbacks = None, 0
    for faerie in story.faeries:
        faerie.points = rules.POINTS[number]
    guide.part(wording(f"sessions.{number}.title", season=rules.season(story)))
    guide.record(wording(f"sessions.{number}.line"))
    if number > 1:
        _let_time_pass(story, guide)
    if number == 3:
        _rate_skills(story, guide)

    # The stock openings are comic and full of furniture, which may not suit what the player is writing.
    is_plain = story.is_being_written or story.is_at_a_table or story.place == words.OWN_PLACE
    openings = wording.variants(f"sessions.{number}.plain") if is_plain else words.session(number).openings
    guide.say(guide.draw("opening", openings, place=story.place_name))
    if number == 2:
        seeing = [mortal.called for mortal in story.mortals if rules.perceives(mortal, number)]
        guide.say(wording("still_seeing" if seeing else "none_seeing", names=listed(seeing)))
    if story.is_at_a_table:
        guide.hint(wording("table.reminder", signal=story.stop_signal))
    else:
        guide.hint(wording(f"sessions.{number}.hint", mortal=story.mortals[0].called, faerie=story.faeries[0].name))


def close_session(story: Story, guide: Guide) -> None:
    """After the first two, the Faeries talk it over."""
    number, own = story.session, story.mortals[0]
    if number == 3:
        return
    if story.as_written:
        guide.hint(wording("table.good_place_to_stop"))
        return
    guide.scene(wording(f"sessions.{number}.closing_title"))
    if number == 1:
        wonders.choose(story, guide)
    names = {"faerie": story.faeries[0].name, "others": listed(faerie.name for faerie in story.faeries[1:])}
    guide.hint(wording("good_place_to_stop"))
    talk = wording.variants(f"sessions.{number}.talk")
    guide.write("closing", guide.draw("faerie-talk", talk, mortal=own.called, want=as_sentence(own.want), **names))


def _rate_skills(story: Story, guide: Guide) -> None:
    """The program's seats are best at the skill of their profession."""
    for seat in filter(story.has_a_player, SEATS):
        cast.need_skills(story, guide, seat)
        mortal = story.mortals[seat]
        skills = {str(at): capital(skill) for at, skill in enumerate(mortal.skills)}
        asked = addressed(story, seat, wording("best_skill", mortal=mortal.called))
        mortal.best_skill = int(guide.choose("better-skill", asked, skills))
        best, other = mortal.skills[mortal.best_skill], mortal.skills[1 - mortal.best_skill]
        guide.record(wording("ratings_line", mortal=mortal.called, best=best, other=other))


def _let_time_pass(story: Story, guide: Guide) -> None:
    while True:
        guide.show(Sheet("", [(mortal.name, cast.describe_mortal(mortal)) for mortal in story.mortals]))
        options = {"same": wording("between.same")}
        options |= {str(seat): wording("between.changed", mortal=story.mortals[seat].called) for seat in SEATS}
        choice = guide.choose("between", wording("between.ask"), options)
        if choice == "same":
            return
        _change_mortal(story, guide, int(choice))


def _change_mortal(story: Story, guide: Guide, seat: int) -> None:
    mortal = story.mortals[seat]
    options = wording.options("between.changes", mortal=mortal.called)
    if content.crossed(["death"], guide.limits):
        del options["dead"]
    change = guide.choose("how-changed", addressed(story, seat, wording("between.how")), options)
    if change == "goal":
        _replace_goal(story, guide, seat)
    elif change == "kind":
        cast.ask_kind(story, guide, seat)
    elif change != "nothing":
        _succeed(story, guide, seat, change)


def _replace_goal(story: Story, guide: Guide, seat: int) -> None:
    """The new goal, or an old one typed again, is this session's."""
    mortal = story.mortals[seat]
    at = len(mortal.goals)
    if at == rules.GOALS:
        goals = {str(at): capital(mortal.goals[at]) for at in mortal.open_goals}
        at = int(guide.choose("old-goal", wording("between.which_goal"), goals))
    suggested = mortal.goals[at] if at < len(mortal.goals) else ""
    mortal.goals[at : at + 1] = [cast.ask_goal(story, guide, seat, wording("frame.new_goal"), suggested)]
    mortal.goals_tried = [tried for tried in mortal.goals_tried if tried != at]
    mortal.aim = at
    guide.record(wording("between.goal_line", mortal=mortal.called, goal=mortal.goals[at]))


def _succeed(story: Story, guide: Guide, seat: int, how: str) -> None:
    """A Mortal has left or died, and somebody else takes the seat. Later scenes remember the one who went."""
    gone = story.mortals[seat]
    guide.scene(gone.name)
    if not guide.write("departure", addressed(story, seat, wording(f"between.{how}.ask", mortal=gone.called))):
        guide.say("" if guide.passed_over else wording(f"between.{how}.told", mortal=gone.called))
    for debt in [debt for debt in story.threads if seat in (debt.debtor, debt.wronged)]:
        debts.close(story, guide, debt, "Abandoned")
    if not story.as_written:
        things.add(story, guide, how, gone.called)
    story.mortals[seat] = cast.draw_mortal(story, guide, story.mortals)
    cast.write_mortal(story, guide, seat, wording("between.successor", mortal=gone.called))
    cast.finish(story, guide, seat)
    guide.record(cast.tags(story, seat)[0])
    successor = story.mortals[seat]
    things.retire(story, successor.called)
    guide.say(wording("between.arrives", name=successor.name, profession=successor.profession))
    if seat == 0:
        story.toward_goal = story.toward_want = 0
