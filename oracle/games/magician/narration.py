"""Tells what a spell did. Each band is told by whoever has the right: the program in a line, a person in a passage."""

from oracle.content import Entry
from oracle.games.magician import rules, stakes
from oracle.games.magician.rules import Band, Mage
from oracle.games.magician.spell import Spell
from oracle.games.magician.words import lines_for, tables, wording
from oracle.play.guide import Guide
from oracle.text import fill

_ORDER: tuple[Band, ...] = ("true", "backfire", "excess")


def tell(spell: Spell, guide: Guide) -> None:
    """The program's lines come first, so that a person has the last word."""
    bands = [band for band in _ORDER if band in spell.shown]
    if spell.is_cancelled and "true" in bands:
        bands.remove("true")
    tellers = {band: rules.tellers(spell.duel, band, spell.caster, spell.target, spell.to_target > 0) for band in bands}
    told_by_program = [band for band in bands if not all(teller.is_person for teller in tellers[band])]
    for band in told_by_program:
        _say(spell, guide, band)
    for band in bands:
        # A share in the program's telling is not worth a second passage in one cast.
        if band in told_by_program and spell.has_passage:
            continue
        people = [teller for teller in tellers[band] if teller.is_person]
        for number, person in enumerate(people):
            is_blank = not _ask(spell, guide, band, number, person) and not guide.passed_over
            if is_blank and number == 0 and band not in told_by_program and _is_stock(spell):
                _say(spell, guide, band)


def _is_stock(spell: Spell) -> bool:
    """Whether the spell came from the invented duel's tables, whose other lines will then fit it."""
    return not spell.duel.is_real and spell.attack is not None


def _say(spell: Spell, guide: Guide, band: Band) -> None:
    if band == "true" and spell.attack:
        guide.say(fill(spell.attack.lands, spell.slots))
    elif band == "backfire":
        guide.say(guide.draw("backfire", _backfires(spell), **_slots(spell)))
    else:
        guide.say(guide.draw("excess", _excesses(spell), **_slots(spell)))


def _backfires(spell: Spell) -> list[Entry]:
    if spell.caster.is_person:
        return [*lines_for(spell.duel).variants("backfires")]
    return tables().magics[spell.magic].backfires


def _excesses(spell: Spell) -> list[Entry]:
    """Those in the tables are comic, picture the spell, and catch both magicians. One joke in a cast is enough."""
    if _is_stock(spell) and not spell.is_cancelled and "true" not in spell.shown:
        return tables().magics[spell.magic].excesses
    return [*lines_for(spell.duel).variants("excesses")]


def _ask(spell: Spell, guide: Guide, band: Band, number: int, person: Mage) -> str:
    prompt = guide.draw("ask", lines_for(spell.duel).variants(f"asked.{band}"), **_slots(spell))
    if sum(mage.is_person for mage in spell.duel.mages) > 1:
        prompt = f"{wording('told_by', name=person.name)} {prompt}"
    spell.has_passage = True
    return guide.write(f"tell-{band}-{number}", prompt)


def _slots(spell: Spell) -> dict[str, str]:
    """A line in a released save may have the slots `hit` and `other`."""
    slots = spell.slots
    return {**slots, "hit": stakes.phrase(spell.duel, spell.caster, spell.magic), "other": slots["stake"]}
