"""One cast: the attempt, the dice, the counter, the harm and the telling."""

from oracle.chance.dice import Roll
from oracle.games.magician import harm, rules, stakes
from oracle.games.magician.counter import counter
from oracle.games.magician.narration import Telling
from oracle.games.magician.rules import Duel
from oracle.games.magician.spell import Spell
from oracle.games.magician.words import Attack, named, stake_lines, tables, wording
from oracle.play.guide import Guide
from oracle.text import capital, fill, listed

REPUTATION_ONE_IN = 4


class Cast:
    def __init__(self, duel: Duel, guide: Guide) -> None:
        self._duel = duel
        self._guide = guide
        self._caster = duel.mages[duel.turn]
        self._target = duel.mages[self._choose_target()]
        self._names = {"caster": self._caster.name, "target": self._target.name}

    def play(self) -> None:
        guide, caster, target = self._guide, self._caster, self._target
        title = guide.draw("era", tables().eras) if self._duel.over_decades else wording("cast_title", **self._names)
        guide.scene(capital(title), self._duel.casts + 1)
        spell = self._persons_spell() if caster.is_person else self._programs_spell()
        spell.attack = self._attempt(spell)
        guide.record(wording(f"cast_lines.{spell.aim}", magic=named(spell.magic), **spell.slots))
        roll = guide.roll("cast", f"{caster.magics[spell.magic]}d6", spell.magic.title(), _in_words)
        spell.shown = rules.bands(roll.faces)
        to_caster, spell.to_target = rules.harm(spell.shown)
        was_described = bool(spell.to_target) and counter(spell, guide)
        telling = Telling(self._duel, spell, guide, was_described)
        if not target.stakes:
            telling.without_stakes()
        # The harm is placed first, so that the telling can name what was really hit.
        struck = spell.magic if spell.aim == "stake" and not spell.cancelled else ""
        spell.caster_lowered = harm.suffer(guide, "caster", caster, to_caster, spell.magic)
        spell.target_lowered = harm.suffer(guide, "target", target, spell.to_target, struck)
        if target.stakes:
            telling.with_stakes()
        harm.tell_losses(guide, "caster", caster, spell.caster_lowered)
        harm.tell_losses(guide, "target", target, spell.target_lowered)
        if spell.to_target:
            target.hurt_by = self._duel.turn

    def _choose_target(self) -> int:
        duel = self._duel
        if not self._caster.is_person:
            seats = rules.program_targets(duel)
            return seats[self._guide.below("target", len(seats))]
        rivals = {str(seat): capital(duel.mages[seat].name) for seat in duel.standing if seat != duel.turn}
        weakest = min(rivals, key=lambda seat: duel.mages[int(seat)].strength)
        return int(self._guide.choose("target", wording("which_target", caster=self._caster.name), rivals, weakest))

    def _aim_of(self, magic: str) -> str:
        """A magic goes for the target's stake in the same magic, for as long as there is one."""
        return "stake" if self._target.stakes and self._target.magics[magic] else "person"

    def _programs_spell(self) -> Spell:
        magics = rules.program_magics(self._caster)
        magic = magics[self._guide.below("magic", len(magics))]
        is_slander = bool(self._target.stakes) and not self._guide.below("aim", REPUTATION_ONE_IN)
        return Spell(self._caster, self._target, magic, "reputation" if is_slander else self._aim_of(magic))

    def _persons_spell(self) -> Spell:
        """The aim shares the magic's menu, so that the usual cast costs one question."""
        caster, target, guide = self._caster, self._target, self._guide
        pools = {magic: f"{named(magic)}, {caster.magics[magic]}d6" for magic in caster.usable}
        options = {
            m: wording(f"aims.{self._aim_of(m)}", pool=pool, stake=stakes.phrase(target, m), **self._names)
            for m, pool in pools.items()
        }
        options["reputation"] = wording("aims.reputation", **self._names)
        magic = guide.choose("magic", wording("which_magic", **self._names), options)
        if magic != "reputation":
            return Spell(caster, target, magic, self._aim_of(magic))
        return Spell(
            caster, target, guide.choose("slander", wording("which_magic", **self._names), pools), "reputation"
        )

    def _attempt(self, spell: Spell) -> Attack | None:
        """Returns the attack, if the program had to supply it."""
        guide, magic = self._guide, spell.magic
        if spell.aim == "stake":
            prompts, attacks = stake_lines(magic).intents, stake_lines(magic).attacks
        else:
            prompts = wording.variants(f"intent.{magic if spell.aim == 'person' else spell.aim}")
            # A duel without stakes draws on them all, as it did when it was begun.
            is_any = spell.aim == "person" and not self._target.stakes
            attacks = [attack for attack in tables().magics[magic].attacks if is_any or attack.aim == spell.aim]
        if self._caster.is_person:
            prompt = guide.draw("intent-prompt", prompts, **spell.slots)
            if guide.write("intent", prompt) or guide.passed_over:
                return None
        attack = guide.pick("attack", attacks)
        guide.say(fill(attack.text, spell.slots))
        return attack


def _in_words(roll: Roll) -> str:
    return capital(listed(wording(f"bands.{band}") for band in rules.bands(roll.faces)))
