"""One cast: the attempt, the dice, the counter, the telling and the harm."""

from oracle.chance.dice import Roll
from oracle.games.magician import harm, rules, stakes
from oracle.games.magician.counter import offer_counter
from oracle.games.magician.narration import tell
from oracle.games.magician.rules import Duel, Mage
from oracle.games.magician.spell import Spell
from oracle.games.magician.words import attacks_for, lines_for, named, tables, wording
from oracle.play.guide import Guide
from oracle.text import capital, fill, listed

REPUTATION_ONE_IN = 4


def cast(duel: Duel, guide: Guide) -> None:
    caster = duel.mages[duel.turn]
    target = duel.mages[_choose_target(duel, caster, guide)]
    if duel.over_decades:
        title = guide.draw("era", tables().eras)
    else:
        title = wording("cast_title", caster=caster.name, target=target.name)
    guide.scene(capital(title), duel.casts + 1)

    if caster.is_person:
        spell = _persons_spell(duel, caster, target, guide)
        _ask_for_attempt(spell, guide)
    else:
        spell = _programs_spell(duel, caster, target, guide)
        _supply_attempt(spell, guide)
    guide.record(wording(f"cast_lines.{spell.aim}", magic=named(spell.magic), **spell.slots))

    roll = guide.roll("cast", f"{caster.magics[spell.magic]}d6", spell.magic.title(), _in_words)
    spell.shown = rules.bands(roll.faces)
    to_caster, spell.to_target = rules.harm(spell.shown)
    if spell.to_target:
        offer_counter(spell, guide)
    tell(spell, guide)

    harm.suffer(duel, guide, "caster", caster, to_caster, spell.magic)
    harm.suffer(duel, guide, "target", target, spell.to_target, spell.magic)
    if spell.to_target:
        target.hurt_by = duel.turn


def _choose_target(duel: Duel, caster: Mage, guide: Guide) -> int:
    if not caster.is_person:
        seats = rules.program_targets(duel)
        return seats[guide.below("target", len(seats))]
    rivals = {str(seat): capital(duel.mages[seat].name) for seat in duel.standing if seat != duel.turn}
    weakest = min(rivals, key=lambda seat: duel.mages[int(seat)].strength)
    return int(guide.choose("target", wording("which_target", caster=caster.name), rivals, weakest))


def _programs_spell(duel: Duel, caster: Mage, target: Mage, guide: Guide) -> Spell:
    magics = rules.program_magics(caster)
    magic = magics[guide.below("magic", len(magics))]
    # The first release's duels, which have no stakes, saved no step for the aim.
    if not duel.is_real and target.stakes and guide.below("aim", REPUTATION_ONE_IN) == 0:
        return Spell(duel, caster, target, magic, "reputation")
    return Spell(duel, caster, target, magic, "person")


def _persons_spell(duel: Duel, caster: Mage, target: Mage, guide: Guide) -> Spell:
    """The aim shares the magic's menu, so that the usual cast costs one question."""
    question = wording("which_magic", target=target.name)
    pools = {magic: f"{named(magic)}, {caster.magics[magic]}d6" for magic in caster.usable}
    options = dict(pools)
    for magic, pool in pools.items():
        if rules.aim_of(target, magic) == "stake":
            options[magic] = wording("at_stake", pool=pool, stake=stakes.phrase(duel, target, magic))
    if not duel.is_real:
        options["reputation"] = wording("at_reputation", target=target.name)
    magic = guide.choose("magic", question, options)
    if magic == "reputation":
        return Spell(duel, caster, target, guide.choose("slander", question, pools), "reputation")
    return Spell(duel, caster, target, magic, rules.aim_of(target, magic))


def _ask_for_attempt(spell: Spell, guide: Guide) -> None:
    if spell.aim == "reputation":
        key = "intents.reputation"
    else:
        key = f"intents.{spell.aim}.{spell.magic}"
    prompt = guide.draw("intent-prompt", lines_for(spell.duel).variants(key), **spell.slots)
    spell.has_passage = True
    if guide.write("intent", prompt) or guide.passed_over:
        return
    # In a real duel the program never speaks for the player.
    if not spell.duel.is_real:
        _supply_attempt(spell, guide)


def _supply_attempt(spell: Spell, guide: Guide) -> None:
    if spell.aim == "stake":
        spell.aim = "person"
    spell.attack = guide.pick("attack", attacks_for(spell.duel, spell.magic, spell.aim))
    guide.say(fill(spell.attack.text, spell.slots))


def _in_words(roll: Roll) -> str:
    return capital(listed(wording(f"bands.{band}") for band in rules.bands(roll.faces)))
