"""One check in a trial: the approach, the prizes spent on it, and what is won or lost."""

from fractions import Fraction

from oracle.chance.odds import percent
from oracle.games.kingdoms import rules
from oracle.games.kingdoms.knight import CHECKABLE, Knight, check, odds, wording
from oracle.games.kingdoms.tables import Approach, Trial
from oracle.play.guide import Guide
from oracle.text import counted, fill


def attempt(knight: Knight, guide: Guide, trial: Trial, shift: int = 0) -> bool:
    """`shift` is the dice that the scene has added or dropped. Returns whether the check succeeded."""
    if knight.burden:
        guide.say(guide.draw("burden", wording.variants("loss.leads"), thing=knight.burden, **knight.slots))
        guide.record(wording("loss.line", thing=knight.burden))
        knight.burden = ""
        shift += 1
    way = _choose(knight, guide, trial, shift)
    guide.say(wording("resolves", deed=way.text, **knight.slots))
    while knight.vow and _spend(knight, guide, way, shift):
        shift -= 1
    is_won = check(knight, guide, "check", way.task, way.difficulty, shift)
    guide.say(fill(way.success if is_won else way.failure, knight.slots))
    knight.trials += 1
    if is_won:
        _win(knight, guide, way)
    else:
        _lose(knight, guide, way)
    return is_won


def chance_of(knight: Knight, way: Approach, shift: int) -> Fraction:
    return rules.chance(knight.score_for(way.task), way.difficulty, shift)


def _choose(knight: Knight, guide: Guide, trial: Trial, shift: int) -> Approach:
    ways = trial.approaches
    options = {str(at): _label(knight, way, shift) for at, way in enumerate(ways)}
    stakes = [(chance_of(knight, way, shift), _worth(knight, way)) for way in ways]
    chosen = guide.choose("approach", wording("approach", **knight.slots), options, str(rules.sensible(stakes)))
    return ways[int(chosen)]


def _worth(knight: Knight, way: Approach) -> int:
    """A knight with no vow counts trials, and so finds them all worth the same."""
    return rules.WORTH[way.difficulty] if knight.vow else 1


def _label(knight: Knight, way: Approach, shift: int) -> str:
    slots = {"deed": way.text, "odds": odds(knight, way.task, way.difficulty, shift)}
    if not knight.vow:
        return wording("option", **slots)
    slots["worth"] = str(rules.WORTH[way.difficulty])
    if prizes := _useful_prizes(knight, way, shift):
        best = percent(chance_of(knight, way, shift - prizes))
        return wording("option_with_prizes", chance=best, prizes=counted(prizes, "prize"), **slots)
    return wording("option_worth", **slots)


def _useful_prizes(knight: Knight, way: Approach, shift: int) -> int:
    """The fewest that give the best odds. A hopeless check may need two before it is any better."""
    return max(range(len(knight.prizes) + 1), key=lambda spent: chance_of(knight, way, shift - spent))


def _spend(knight: Knight, guide: Guide, way: Approach, shift: int) -> bool:
    """Offers to drop a die for a prize, and returns whether one was spent."""
    if not _useful_prizes(knight, way, shift):
        return False
    now, better = chance_of(knight, way, shift), chance_of(knight, way, shift - 1)
    options = {"keep": wording("spend.keep")}
    options |= {str(at): wording("spend.option", thing=thing) for at, thing in enumerate(knight.prizes)}
    # After the last trial there is nothing to save a prize for, so a long shot gets all the help that there is.
    is_last_hope = knight.trials == rules.TRIALS - 1 and now < Fraction(1, 2)
    default = "0" if is_last_hope or rules.is_worth_a_prize(now, better) else "keep"
    chosen = guide.choose(
        "spend", wording("spend.choose", chance=percent(now), better=percent(better)), options, default
    )
    if chosen == "keep":
        return False
    thing = knight.prizes.pop(int(chosen))
    guide.record(wording("spend.line", thing=thing))
    guide.say(guide.draw("use", wording.variants("spend.leads"), thing=thing, **knight.slots))
    guide.ask("how", wording("spend.question"), kept=True)
    return True


def _win(knight: Knight, guide: Guide, way: Approach) -> None:
    knight.prizes.append(way.prize)
    if knight.vow:
        worth = rules.WORTH[way.difficulty]
        knight.renown += worth
        guide.record(wording("renown_line", thing=way.prize, worth=worth, renown=knight.renown))
    else:
        guide.record(wording("prize_line", thing=way.prize))


def _lose(knight: Knight, guide: Guide, way: Approach) -> None:
    knight.costs.append(way.cost)
    guide.record(wording("cost_line", thing=way.cost))
    if knight.vow and knight.trials < rules.TRIALS:
        name = rules.SAVE_AFTER[CHECKABLE[way.task]]
        label = wording(f"saves.{name}")
        if not reaches_target(guide, "save", knight.scores[name], label, "loss.shaken_off", "loss.lingers"):
            knight.burden = way.cost


def reaches_target(guide: Guide, key: str, score: int, label: str, made: str, missed: str) -> bool:
    """A save or an attack. `made` and `missed` name the wording of its result."""
    roll = guide.roll(
        key,
        rules.modified(score),
        label,
        lambda roll: wording(made if roll.total >= rules.TARGET else missed, target=rules.TARGET),
        pictured=False,
    )
    return roll.total >= rules.TARGET
