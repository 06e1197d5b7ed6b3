"""A knight is rolled and rides on an errand. Free play may follow."""

import re

from oracle import content
from oracle.games import free_play, phrases
from oracle.games.kingdoms import rules
from oracle.games.kingdoms.knight import CHECKABLE, Knight, check_command, sheet, signed, wording
from oracle.games.kingdoms.tables import arcs, tables
from oracle.games.kingdoms.trials import invite, next_trial
from oracle.play.game import About, Game, Tool
from oracle.play.guide import Guide
from oracle.play.player import Sheet
from oracle.text import fill, listed


class Kingdoms(Game[Knight]):
    """Kingdoms of Faerie, played alone."""

    id = "kingdoms"
    about = content.load("kingdoms/game", About, "about")
    origin = "adapted"
    state_type = Knight
    tags = ("story",)
    is_campaign = True
    tools = (
        Tool(
            "/check TASK [HOW HARD]",
            "Check a task or characteristic",
            check_command,
            suggestions=lambda _: [*CHECKABLE],
        ),
        *free_play.FreePlay.tools,
    )

    def play(self, state: Knight, guide: Guide) -> None:
        if not state.errand:
            guide.credit(self.credit)
            _set_out(state, guide)
        elif state.trials_done < rules.TRIALS:
            next_trial(state, guide)
        elif not state.is_home:
            _come_home(state, guide)
        elif state.is_resting:
            state.is_resting = False
            _ride_on(state, guide)
        else:
            free_play.take_passage(state, guide)

    def toolbar(self, state: Knight) -> str:
        if not state.scores:
            return ""
        scores = " ".join(f"{name[:3].title()} {score}" for name, score in state.scores.items())
        parts = [state.name, scores]
        if state.vow and not state.is_home:
            parts.append(wording("toolbar_renown", renown=state.renown))
        return " · ".join(parts)

    def status(self, state: Knight) -> list[tuple[str, str]]:
        rows = [
            ("Knight", state.name),
            *sheet(state),
            ("Errand", state.errand),
            ("Vow, broken" if state.vow_is == "broken" else "Vow", state.vow),
            ("Adversary", state.adversary),
            ("Renown", str(state.renown) if state.vow else ""),
            ("Prizes", listed(state.prizes)),
            ("Lost", listed(state.costs)),
            ("One die more for", state.burden),
        ]
        return [(label, value) for label, value in rows if value]

    def recap(self, state: Knight) -> str:
        if not state.errand:
            return ""
        if state.is_home:
            key = "recap_home"
        elif state.vow:
            key = "recap_sworn"
        else:
            key = "recap"
        counts = {"won": len(state.prizes), "lost": len(state.costs), "done": state.trials, "renown": state.renown}
        return wording(key, errand=state.errand, trials=rules.TRIALS, **counts, **state.slots)

    def is_open_ended(self, state: Knight) -> bool:
        return state.is_home and not state.is_resting

    def is_over_when_left(self, state: Knight, said_done: bool, has_draft: bool) -> bool:
        return said_done and state.is_home


def _set_out(knight: Knight, guide: Guide) -> None:
    _roll_knight(knight, guide)
    _take_errand(knight, guide)


def _roll_knight(knight: Knight, guide: Guide) -> None:
    knight.name = phrases.as_name(guide.ask("name", wording("name"), guide.draw("suggested-name", tables().names)))
    knight.short_name = tables().short_names.get(knight.name) or _titled(knight.name)
    guide.part(knight.name)
    for name in rules.TASKS:
        roll = guide.roll(
            name, "3d6", name.title(), lambda roll: wording("modifier", signed=signed(roll.total)), pictured=False
        )
        knight.scores[name] = roll.total
    guide.show(Sheet(knight.name, sheet(knight)))
    ranked = sorted(knight.scores, key=lambda name: knight.scores[name])
    best, worst = wording(f"best.{ranked[-1]}"), wording(f"worst.{ranked[0]}")
    guide.say(wording("portrait", knight=knight.name, best=best, worst=worst))
    guide.write("knight", wording("portrait_question"))


def _take_errand(knight: Knight, guide: Guide) -> None:
    errand = guide.pick("errand", tables().errands)
    knight.errand, knight.errand_id = errand.title, errand.id
    knight.endings = {"triumph": errand.triumph, "bargain": errand.bargain, "failure": errand.failure}
    guide.part(errand.title)
    guide.say(fill(errand.text, knight.slots))
    invite(knight, guide, "why", errand.lead, errand.question)
    vow = guide.ask("vow", wording("vow.ask", **knight.slots), guide.draw("suggested-vow", arcs().vows))
    knight.vow = phrases.as_sentence(vow)
    adversary = guide.ask("adversary", wording("adversary.ask"), guide.draw("suggested-adversary", arcs().adversaries))
    knight.adversary = phrases.retold(adversary, knight.short_name, definite=False)
    guide.say(wording("vow.sworn", **knight.slots))
    guide.say(wording("adversary.named", **knight.slots))
    guide.hint(wording("renown_hint", bargain=rules.BARGAIN, triumph=rules.TRIUMPH))


def _titled(name: str) -> str:
    """What the narrator calls a knight after the first mention."""
    titled = re.match(r"(?:Sir|Dame) [A-Z]\w{2,}(?= )", name)
    return titled[0] if titled else phrases.short_name(name)


def _come_home(knight: Knight, guide: Guide) -> None:
    slots = knight.slots
    free_play.new_scene(knight, guide, wording("home_title"))
    if knight.vow:
        ending = rules.earned(knight.renown)
        guide.record(wording("renown_tally_line", renown=knight.renown, ending=ending))
    else:
        ending = rules.ending(len(knight.prizes))
        guide.record(wording("tally_line", won=len(knight.prizes), trials=rules.TRIALS))
    guide.say(fill(knight.endings[ending], slots))
    carried = {"prizes": knight.prizes, "costs": knight.costs}
    guide.say(" ".join(wording(key, things=listed(things), **slots) for key, things in carried.items() if things))
    guide.say(wording(f"home_lead.{ending}", **slots))
    guide.write("home", wording(f"home.{ending}", **slots))
    if knight.vow:
        guide.say(wording(f"vow.{knight.vow_is}.home", **slots))
        guide.write("vow-at-home", wording(f"vow.{knight.vow_is}.home_question", **slots))
    knight.is_home = True
    onward = guide.choose("onward", wording("onward"), wording.options("onward_options", **slots))
    if onward == "end":
        guide.end()
    elif onward == "rest":
        knight.is_resting = True
        guide.rest()
    else:
        _ride_on(knight, guide)


def _ride_on(knight: Knight, guide: Guide) -> None:
    guide.part(wording("onward_title"))
    guide.hint(wording("check_hint"))
    knight.begun = True
