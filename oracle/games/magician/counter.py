"""The target's answer to a spell: the choice, its description and its dice."""

from oracle.chance.dice import Roll
from oracle.chance.odds import percent
from oracle.games.magician import rules, stakes
from oracle.games.magician.spell import Spell
from oracle.games.magician.words import lines_for, wording
from oracle.play.guide import Guide


def offer_counter(spell: Spell, guide: Guide) -> None:
    """If the target counters, this changes the harm that they take."""
    target = spell.target
    magic = _choose(spell, guide)
    if magic == "none":
        return
    if target.is_person:
        _describe(spell, guide, magic)
    shown = rules.bands(_roll(guide, magic, target.magics[magic], rules.OPPOSITE[magic] == spell.magic))
    spell.to_target = rules.after_counter(spell.to_target, shown)
    spell.is_cancelled = "true" in shown
    whose = "own_ward" if target.is_person else "rivals_ward"
    result = "holds" if spell.is_cancelled else "fails"
    guide.say(guide.draw("warded", lines_for(spell.duel).variants(f"{whose}.{result}"), **spell.slots))


def _choose(spell: Spell, guide: Guide) -> str:
    target, threatened = spell.target, spell.to_target
    best = rules.best_counter(target, threatened, spell.magic) or "none"
    if not target.is_person:
        return best if rules.program_counters(target, threatened) else "none"
    options = {"none": wording("take_the_last" if threatened >= target.strength else "take_it", harm=threatened)}
    for magic in target.usable:
        options[magic] = _with_odds(spell, magic)
    tell = {"magic": spell.magic.title(), "opposite": rules.OPPOSITE[spell.magic].title()}
    return guide.choose("counter", wording("will_counter", harm=threatened, **tell, **spell.slots), options, best)


def _with_odds(spell: Spell, magic: str) -> str:
    target, threatened = spell.target, spell.to_target
    dice, may_reroll = target.magics[magic], rules.OPPOSITE[magic] == spell.magic
    pool = wording("pool_with_reroll" if may_reroll else "pool", magic=magic.title(), dice=dice)
    if threatened >= target.strength:
        chance = rules.survival_odds(target, magic, threatened, spell.magic)
        return wording("counter_to_stand", pool=pool, chance=percent(chance))
    better, worse = rules.counter_odds(dice, threatened, may_reroll)
    # Against 1 harm, to be better off is to be unharmed.
    unharmed, _ = rules.counter_odds(dice, 1, may_reroll)
    key = "counter_with" if threatened == 1 else "counter_in_full"
    return wording(key, pool=pool, better=percent(better), unharmed=percent(unharmed), worse=percent(worse))


def _describe(spell: Spell, guide: Guide, magic: str) -> None:
    lines = lines_for(spell.duel)
    slots = {**spell.slots, "stake": stakes.phrase(spell.duel, spell.target, magic)}
    guide.say(guide.draw("raises", lines.variants("own_ward.raised"), **slots))
    prompts = lines.variants("own_ward.asked_of_stake" if slots["stake"] else "own_ward.asked")
    guide.write("counter-told", guide.draw("counter-prompt", prompts, **slots))
    spell.has_passage = True


def _roll(guide: Guide, magic: str, dice: int, may_reroll: bool) -> list[int]:
    def meaning(roll: Roll) -> str:
        if may_reroll and rules.die_to_reroll(roll.faces) is not None:
            return wording("wards.again")
        return _in_words(roll.faces)

    faces = guide.roll("counter-roll", f"{dice}d6", wording("counter_label", magic=magic.title()), meaning).faces
    place = rules.die_to_reroll(faces)
    if not may_reroll or place is None:
        return faces
    del faces[place]
    again = guide.roll("counter-reroll", "1d6", wording("reroll_label"), lambda roll: _in_words(faces + roll.faces))
    return faces + again.faces


def _in_words(faces: list[int]) -> str:
    shown = rules.bands(faces)
    if shown == ["true"]:
        return wording("wards.holds")
    if "true" in shown:
        return wording("wards.stings")
    return wording("wards.fails")
