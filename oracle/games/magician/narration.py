"""Tells what a spell did. Each band is told by whoever has the right: the program in a line, a person in a passage."""

from oracle.games.magician import stakes
from oracle.games.magician.rules import Band, Duel, Mage
from oracle.games.magician.spell import Spell
from oracle.games.magician.words import stake_lines, tables, wording
from oracle.play.guide import Guide
from oracle.text import fill


class Telling:
    def __init__(self, duel: Duel, spell: Spell, guide: Guide, has_written: bool) -> None:
        self._duel = duel
        self._spell = spell
        self._guide = guide
        self._has_written = has_written
        order: tuple[Band, ...] = ("true", "backfire", "excess")
        self._bands = [band for band in order if band in spell.shown and not (band == "true" and spell.cancelled)]

    def with_stakes(self) -> None:
        """A line names what was hit before any question, since a story export may keep only the answer."""
        spell = self._spell
        pairs = ((spell.caster, spell.caster_lowered), (spell.target, spell.target_lowered))
        loss_to_write = any(mage.is_person and not mage.magics[m] for mage, lowered in pairs for m in lowered)
        for band in self._bands:
            tellers = self._tellers(band)
            people = [teller for teller in tellers if teller.is_person]
            if band == "excess":
                slots = self._excess()
            else:
                slots = self._true(bool(people)) if band == "true" else self._backfire(bool(people))
            # A share in the program's telling is not worth a second passage in one cast.
            if people != tellers and (self._has_written or loss_to_write):
                continue
            for number, person in enumerate(people):
                prompts = "excess_shared" if number else band
                is_blank = (
                    not self._ask(band, number, person, f"asked.{prompts}", slots) and not self._guide.passed_over
                )
                if is_blank and not number and self._stock_line_fits(band):
                    self._stock_line(band)

    def without_stakes(self) -> None:
        """For a duel from the first release, whose saved steps come in this order."""
        for band in self._bands:
            tellers = self._tellers(band)
            people = [teller for teller in tellers if teller.is_person]
            if people != tellers:
                self._stock_line(band)
            for number, person in enumerate(people if people == tellers or not self._has_written else []):
                telling = band if people == tellers and not number else "excess_shared"
                self._ask(band, number, person, f"tell.{telling}", self._spell.slots)

    @property
    def _was_diverted(self) -> bool:
        """Whether the target saved the stake that was aimed at, by lowering something else."""
        return self._spell.aim == "stake" and self._spell.magic not in self._spell.target_lowered

    def _true(self, by_person: bool) -> dict[str, str]:
        spell, guide = self._spell, self._guide
        is_on_stake = spell.aim == "stake" and not self._was_diverted
        hit = stakes.phrase(spell.target, spell.magic if is_on_stake else spell.target_lowered[0])
        slots = {**spell.slots, "hit": hit}
        if not by_person and not self._was_diverted:
            self._stock_line("true")
        if by_person or not is_on_stake:
            kind = "diverted" if self._was_diverted else spell.aim if by_person else "toll"
            guide.say(guide.draw("lands", wording.variants(f"lands.{kind}"), **slots))
        return slots

    def _backfire(self, by_person: bool) -> dict[str, str]:
        spell = self._spell
        slots = {**spell.slots, "hit": stakes.phrase(spell.caster, spell.caster_lowered[0])}
        lines = wording.variants("lands.backfire") if by_person else stake_lines(spell.magic).backfires
        self._guide.say(self._guide.draw("backfire", lines, **slots))
        return slots

    def _excess(self) -> dict[str, str]:
        spell = self._spell
        slots = {**spell.slots, "hit": stakes.phrase(spell.caster, spell.caster_lowered[-1])}
        if not spell.cancelled:
            slots["other"] = stakes.phrase(spell.target, spell.target_lowered[-1])
        lines = wording.variants("lands.excess_on_one" if spell.cancelled else "lands.excess_on_both")
        self._guide.say(self._guide.draw("excess", lines, **slots))
        return slots

    def _stock_line_fits(self, band: Band) -> bool:
        """Stock lines picture the spell, have it land where it was aimed, and hurt both magicians in an excess."""
        is_belied = self._was_diverted if band == "true" else band == "excess" and self._spell.cancelled
        return self._spell.attack is not None and not is_belied

    def _stock_line(self, band: Band) -> None:
        spell, table = self._spell, tables().magics[self._spell.magic]
        if band == "true" and spell.attack:
            self._guide.say(fill(spell.attack.lands, spell.slots))
        else:
            entries = table.backfires if band == "backfire" else table.excesses
            self._guide.say(self._guide.draw(band, entries, **spell.slots))

    def _ask(self, band: Band, number: int, person: Mage, prompts: str, slots: dict[str, str]) -> str:
        prompt = self._guide.draw("ask", wording.variants(prompts), **slots)
        if sum(mage.is_person for mage in self._duel.mages) > 1:
            prompt = f"{wording('told_by', name=person.name)} {prompt}"
        self._has_written = True
        return self._guide.write(f"tell-{band}-{number}", prompt)

    def _tellers(self, band: Band) -> list[Mage]:
        caster, target = self._spell.caster, self._spell.target
        if band != "excess":
            return [caster if band == "true" else target]
        standing = [self._duel.mages[seat] for seat in self._duel.standing]
        unharmed = [m for m in standing if m is not caster and not (m is target and self._spell.to_target)]
        return sorted(unharmed, key=lambda mage: not mage.is_person)[:1] or [caster, target]
