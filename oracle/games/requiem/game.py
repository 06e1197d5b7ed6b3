"""The course of a Requiem, and how it stands at any moment."""

from oracle import content
from oracle.games.phrases import inside_quotes
from oracle.games.requiem import cast, endings, rules, scenes, sessions, solo_rules, things, wonders
from oracle.games.requiem.attempts import describe_charm
from oracle.games.requiem.setup import set_up
from oracle.games.requiem.story import SEATS, Story
from oracle.games.requiem.words import wording
from oracle.play.game import About, Game, Tool
from oracle.play.guide import Guide
from oracle.text import capital, counted

_COLOUR_BY_SESSION = {1: 1.0, 2: 0.55, 3: 0.22}


class Requiem(Game[Story]):
    id = "requiem"
    about = content.load("requiem/game", About, "about")
    origin = "adapted"
    state_type = Story
    tags = ("story",)
    avoids_earlier_stories = True
    tools = (
        Tool("/attempt [ACTION]", "Call for an extra roll in this scene", scenes.extra_attempt, at_passages_only=True),
        Tool("/power", "Call for an extra use of a Faerie's power", scenes.extra_power, at_passages_only=True),
        Tool("/matters [NAME]", "Name something to be brought back", scenes.extra_thing, at_passages_only=True),
    )

    def play(self, state: Story, guide: Guide) -> None:
        match state.phase:
            case "setup":
                guide.credit(self.credit)
                set_up(state, guide)
                state.phase = "opening"
            case "opening":
                sessions.open_session(state, guide)
                state.phase = "scenes"
            case "scenes" if solo_rules.interlude(state) == "change":
                things.change_the_place(state, guide)
            case "scenes" if solo_rules.interlude(state) == "retelling":
                wonders.retell(state, guide)
            case "scenes" if solo_rules.interlude(state) == "last point":
                wonders.last_point(state, guide)
            case "scenes":
                scenes.play_scene(state, guide)
                state.phase = "closing" if state.turn == rules.scenes_in_session(state) else "scenes"
            case "closing":
                sessions.close_session(state, guide)
                state.phase, state.session = ("opening", state.session + 1) if state.session < 3 else ("farewells", 3)
            case "farewells":
                endings.say_farewells(state, guide)
                state.phase, state.turn = "epilogues", 0
            case "epilogues":
                endings.tell_epilogue(state, guide)

    def colour_left(self, state: Story) -> float:
        if state.phase == "epilogues":
            return 0
        return _COLOUR_BY_SESSION[state.session]

    def toolbar(self, state: Story) -> str:
        if state.phase != "scenes":
            return wording(f"phases.{state.phase}", session=state.session)
        where = wording(
            "phases.scenes", session=state.session, scene=state.turn + 1, scenes=rules.scenes_in_session(state)
        )
        points = ", ".join(f"{faerie.name} {faerie.points}" for faerie in state.faeries)
        magic = wording("points", points=points) if state.session > 1 else wording("powers_free")
        return f"{where} · {rules.season(state)} · {magic}"

    def status(self, state: Story) -> list[tuple[str, str]]:
        rows = [("Now", self.toolbar(state)), ("Place", capital(state.place_name))]
        if state.is_at_a_table:
            rows.append(("Stop signal", state.stop_signal))
        if len(state.faeries) < len(SEATS):
            return rows
        for seat, mortal in enumerate(state.mortals):
            (name, about), faerie = cast.rows(state, seat)
            standing = [about, wording("status.sees" if rules.perceives(mortal, state.session) else "status.blind")]
            if mortal.aim is not None:
                standing.append(wording("status.aim", goal=mortal.goals[mortal.aim]))
            if mortal.advantages or mortal.setbacks:
                advantages, setbacks = counted(mortal.advantages, "advantage"), counted(mortal.setbacks, "setback")
                standing.append(wording("status.tallies", advantages=advantages, setbacks=setbacks))
            rows += [(name, " ".join(standing)), faerie]
        rows += [(charm.power.title(), describe_charm(state, charm)) for charm in state.charms]
        return [*rows, *things.status(state), *(("Debt", debt.label) for debt in state.threads), *wonders.status(state)]

    def recap(self, state: Story) -> str:
        if state.phase == "setup":
            return ""
        recap = wording("recap.place", place=state.place_name, now=self.toolbar(state).split(" · ")[0])
        scene = state.scene
        if not scene or not scene.attempts:
            return recap
        outcome = wording("recap.well" if scene.attempts[-1].outcome in rules.SUCCESSES else "recap.badly")
        mortal = state.mortals[scene.lead]
        if scene.goal in (*mortal.goals_won, *mortal.goals_tried) and scene.goal is not None:
            last = wording("recap.goal", mortal=mortal.called, goal=mortal.goals[scene.goal], outcome=outcome)
        elif scene.wish in mortal.wishes:
            last = wording("recap.scene", mortal=mortal.called, wish=inside_quotes(scene.wish), outcome=outcome)
        else:
            return recap
        return f"{recap} {last}"
