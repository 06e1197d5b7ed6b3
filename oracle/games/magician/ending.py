"""The four endings. Each names what was spared, and leaves a keepsake."""

from oracle.content import text_of
from oracle.games import keepsake
from oracle.games.magician import rules, stakes
from oracle.games.magician.rules import Duel, Mage
from oracle.games.magician.words import lines_for, tables, wording
from oracle.games.phrases import inside_quotes
from oracle.play.guide import Guide
from oracle.text import fill, fingerprint, listed


def end(duel: Duel, guide: Guide, game: str) -> None:
    lines, outcome = lines_for(duel), rules.outcome(duel)
    standing = [duel.mages[seat] for seat in duel.standing]
    winner = standing[0] if standing else duel.mages[0]
    slots = {"you": duel.mages[0].name, "winner": winner.name}
    guide.scene(lines(f"endings.{outcome}.title"))
    guide.say(lines(f"endings.{outcome}.told", **slots))
    for mage in standing:
        if mage.is_person or not duel.is_real:
            guide.say(_spared(duel, mage))
    if duel.is_real and _has_spent_a_stake(duel.mages[0]):
        guide.say(wording("real.only_magic"))
    if quarrel := _quarrel(duel, guide):
        guide.say(lines("it_began", words=inside_quotes(quarrel)))
    words = guide.write("last", guide.draw("closing-prompt", lines.variants(f"endings.{outcome}.asked"), **slots))
    keepsake.keep(guide, "keepsake", game, lines("keepsake"), words)
    guide.end()


def _spared(duel: Duel, mage: Mage) -> str:
    """A magic goes by its stake, or by its own name if it was given none."""
    left = [magic for magic in rules.MAGICS if mage.magics[magic]]
    sentences = [stakes.resting_on(duel, mage, left, "spared")]
    if unnamed := [magic.title() for magic in left if not mage.stakes.get(magic)]:
        sentences.append(lines_for(duel)("spared.magics", name=mage.name, magics=listed(unnamed)))
    return " ".join(sentences)


def _has_spent_a_stake(mage: Mage) -> bool:
    return any(stake and not mage.magics[magic] for magic, stake in mage.stakes.items())


def _quarrel(duel: Duel, guide: Guide) -> str:
    """The player's account, or else an invented duel's first grievance. Empty if that was veiled."""
    if duel.kind == "voice":
        return ""  # The account may well be in the voice's own words, which are not to be said again.
    if duel.quarrel or duel.is_real:
        return duel.quarrel
    # The record of what has been drawn is the one place where every release's saves keep it.
    known = {fingerprint(text_of(entry)): text_of(entry) for entry in tables().grievances}
    drawn = next((known[mark] for mark in guide.trackers.used if mark in known), "")
    grievance = fill(drawn, {"you": duel.mages[0].name, "rival": duel.mages[1].name})
    return "" if grievance in guide.trackers.veiled else grievance
