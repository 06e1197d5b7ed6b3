"""The target's answer to a spell: the choice, its description and its dice."""

from oracle.chance.dice import Roll
from oracle.chance.odds import percent
from oracle.games.magician import rules, stakes
from oracle.games.magician.spell import Spell
from oracle.games.magician.words import tables, wording
from oracle.play.guide import Guide


def counter(spell: Spell, guide: Guide) -> bool:
    """Changes the harm that the target takes. Returns whether a person was asked for a passage."""
    target = spell.target
    magic = _choose(spell, guide)
    if magic == "none":
        return False
    is_own = target.is_person and _describe(spell, guide, magic)
    if not is_own and spell.attack:
        guide.say(guide.draw("ward", tables().magics[magic].counters, caster=target.name, target=spell.caster.name))
    elif not is_own and not target.is_person:
        # The stock counters picture the spell, and this one is the player's.
        guide.say(_raises(spell, guide, magic))
    faces = _roll(guide, magic, target.magics[magic], rules.OPPOSITE[magic] == spell.magic)
    results = "warded" if spell.attack and not is_own else "warded_plainly"
    guide.say(guide.draw("warded", wording.variants(f"{results}.{_result(faces)}"), **spell.slots))
    shown = rules.bands(faces)
    spell.to_target, spell.cancelled = rules.after_counter(spell.to_target, shown), "true" in shown
    return target.is_person


def _choose(spell: Spell, guide: Guide) -> str:
    target, threatened = spell.target, spell.to_target
    best = rules.best_counter(target, threatened, spell.magic) or "none"
    if not target.is_person:
        return best if rules.program_counters(target, threatened) else "none"
    is_final = threatened >= target.strength
    options = {"none": wording("take_the_last" if is_final else "take_it", harm=threatened)}
    for magic in target.usable:
        dice, reroll = target.magics[magic], rules.OPPOSITE[magic] == spell.magic
        pool = wording("pool_with_reroll" if reroll else "pool", magic=magic.title(), dice=dice)
        if is_final:
            chance = percent(rules.survival_odds(target, magic, threatened, spell.magic))
            options[magic] = wording("counter_to_stand", pool=pool, chance=chance)
        else:
            better, worse = map(percent, rules.counter_odds(dice, threatened, reroll))
            # Against 1 harm, to be better off is to be unharmed.
            unharmed = percent(rules.counter_odds(dice, 1, reroll)[0])
            key = "counter_with" if threatened == 1 else "counter_in_full"
            options[magic] = wording(key, pool=pool, better=better, unharmed=unharmed, worse=worse)
    tell = {"magic": spell.magic.title(), "opposite": rules.OPPOSITE[spell.magic].title()}
    prompt = wording("will_counter", harm=threatened, **tell, **spell.slots)
    return guide.choose("counter", prompt, options, best)


def _raises(spell: Spell, guide: Guide, magic: str) -> str:
    slots = {**spell.slots, "stake": stakes.phrase(spell.target, magic)}
    return guide.draw("raises", wording.variants("counter.raises"), **slots)


def _describe(spell: Spell, guide: Guide, magic: str) -> bool:
    """Whether the player has dealt with it, by writing or by passing it over."""
    guide.say(_raises(spell, guide, magic))
    prompt = guide.draw("counter-prompt", wording.variants("counter.asked"), **spell.slots)
    return bool(guide.write("counter-told", prompt)) or guide.passed_over


def _roll(guide: Guide, magic: str, dice: int, may_reroll: bool) -> list[int]:
    def meaning(roll: Roll) -> str:
        is_open = may_reroll and rules.die_to_reroll(roll.faces) is not None
        return wording(f"wards.{'again' if is_open else _result(roll.faces)}")

    faces = guide.roll("counter-roll", f"{dice}d6", wording("counter_label", magic=magic.title()), meaning).faces
    if not may_reroll or (place := rules.die_to_reroll(faces)) is None:
        return faces
    del faces[place]
    label = wording("reroll_label")
    again = guide.roll("counter-reroll", "1d6", label, lambda roll: wording(f"wards.{_result(faces + roll.faces)}"))
    return faces + again.faces


def _result(faces: list[int]) -> str:
    shown = rules.bands(faces)
    return "fails" if "true" not in shown else "holds" if len(shown) == 1 else "stings"
