"""The arc of an errand: three trials of the road, one that tempts the vow, and then the adversary."""

from oracle.chance.odds import percent
from oracle.games import free_play
from oracle.games.kingdoms import rules
from oracle.games.kingdoms.attempt import attempt, chance_of, reaches_target
from oracle.games.kingdoms.knight import Knight, wording
from oracle.games.kingdoms.tables import Approach, Barrier, Trial, arcs, tables
from oracle.play.guide import Guide
from oracle.text import fill


def next_trial(knight: Knight, guide: Guide) -> None:
    if not knight.vow:
        _without_arc(knight, guide)
    elif knight.trials < rules.TRIALS - 1:
        _on_the_road(knight, guide)
    else:
        _showdown(knight, guide)


def invite(knight: Knight, guide: Guide, key: str, lead: str, question: str) -> None:
    """Asks for a passage, after a lead that the answer can follow on from if a book drops the question."""
    guide.say(fill(lead, knight.slots))
    guide.write(key, fill(question, knight.slots))


def _without_arc(knight: Knight, guide: Guide) -> None:
    trial = guide.pick("trial", tables().trials)
    free_play.new_scene(knight, guide, trial.title)
    guide.say(fill(trial.text, knight.slots))
    attempt(knight, guide, trial)
    invite(knight, guide, "after", trial.lead, trial.question)


def _on_the_road(knight: Knight, guide: Guide) -> None:
    number = knight.trials + 1
    leg = arcs().errands[knight.errand_id].legs[knight.trials]
    is_temptation = number == rules.TEMPTATION
    trials = tables().trials
    if is_temptation:
        # Help is tempting only where there is much to win with it.
        trials = [trial for trial in trials if rules.WORTH[_boldest(trial).difficulty] >= rules.WORTH["heroic"]]
    trial = guide.pick("trial", trials)
    free_play.new_scene(knight, guide, trial.title)
    if number % 2 == 0:
        guide.say(guide.draw("sign", wording.variants(f"adversary.signs.{number}"), **knight.slots))
    guide.say(leg.text)
    guide.say(fill(trial.text, knight.slots))
    if is_temptation:
        is_won = attempt(knight, guide, trial, _tempt(knight, guide, trial))
    else:
        is_won = attempt(knight, guide, trial)
        invite(knight, guide, "after", trial.lead, trial.question)
    pace = guide.draw("pace", wording.variants("pace.won" if is_won else "pace.lost"))
    guide.say(f"{pace} {leg.won if is_won else leg.lost}")


def _boldest(trial: Trial) -> Approach:
    return max(trial.approaches, key=lambda way: rules.WORTH[way.difficulty])


def _tempt(knight: Knight, guide: Guide, trial: Trial) -> int:
    """Returns the dice that the answer drops from this trial."""
    guide.say(f"{guide.draw('tempter', arcs().tempters)} {wording('vow.price', **knight.slots)}")
    way = _boldest(trial)
    shift = 1 if knight.burden else 0
    alone = percent(chance_of(knight, way, shift))
    helped = percent(chance_of(knight, way, shift + rules.VOW_BROKEN))
    guide.hint(wording("vow.offer_hint", deed=way.text, worth=rules.WORTH[way.difficulty], chance=alone, helped=helped))
    is_kept = guide.choose("tempted", wording("vow.choose", **knight.slots), wording.options("vow.options")) == "kept"
    knight.vow_is = "kept" if is_kept else "broken"
    guide.record(wording(f"vow.{knight.vow_is}_line"))
    guide.say(wording(f"vow.{knight.vow_is}.lead", **knight.slots))
    guide.write("answer", wording(f"vow.{knight.vow_is}.question", **knight.slots))
    guide.say(wording(f"vow.{knight.vow_is}.after"))
    return 0 if is_kept else rules.VOW_BROKEN


def _showdown(knight: Knight, guide: Guide) -> None:
    trial, barrier = guide.pick("trial", arcs().showdowns), guide.pick("barrier", arcs().barriers)
    free_play.new_scene(knight, guide, trial.title)
    guide.say(f"{arcs().errands[knight.errand_id].threshold} {barrier.text}")
    _attack(knight, guide, barrier)
    guide.say(fill(trial.text, knight.slots))
    roll = guide.roll(
        "reaction",
        rules.modified(knight.scores["charisma"]),
        wording("adversary.reaction_label"),
        lambda roll: wording(f"reaction.{rules.reaction(roll.total)}.result"),
        pictured=False,
    )
    mood = rules.reaction(roll.total)
    guide.say(wording(f"reaction.{mood}.text", **knight.slots))
    guide.ask("meeting", wording("adversary.meeting"), kept=True)
    guide.say(wording(f"vow.{knight.vow_is}.recalled", **knight.slots))
    guide.hint(wording("standing_hint", renown=knight.renown, bargain=rules.BARGAIN, triumph=rules.TRIUMPH))
    shift = rules.REACTION_DICE[mood]
    if knight.vow_is == "kept":
        shift += rules.VOW_KEPT
    attempt(knight, guide, trial, shift)
    invite(knight, guide, "after", trial.lead, trial.question)


def _attack(knight: Knight, guide: Guide, barrier: Barrier) -> None:
    blows = {"strength": barrier.strength, "intelligence": barrier.intelligence}
    name = max(blows, key=lambda name: knight.scores[name])
    is_hit = reaches_target(
        guide, "attack", knight.scores[name], wording(f"attack.{name}"), "attack.hit", "attack.miss"
    )
    guide.say(fill(blows[name].hit if is_hit else blows[name].miss, knight.slots))
    if is_hit:
        knight.prizes.append(barrier.prize)
        guide.record(wording("prize_line", thing=barrier.prize))
