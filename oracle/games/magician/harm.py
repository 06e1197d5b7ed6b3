"""Where harm falls, and what is told when a magic reaches 0."""

from collections import Counter

from msgspec.structs import replace

from oracle.games.magician import rules, stakes
from oracle.games.magician.rules import Duel, Mage
from oracle.games.magician.words import lines_for, wording
from oracle.play.guide import Guide
from oracle.text import listed


def suffer(duel: Duel, guide: Guide, role: str, mage: Mage, harm: int, struck: str) -> None:
    """Lowers a magic for each point of harm. `role` is `caster` or `target`, and keeps their steps apart."""
    if not harm:
        return
    lowered = _suggested(mage, harm, struck)
    has_choice = mage.is_person and harm < mage.strength and len(mage.usable) > 1
    if has_choice and not _takes_together(guide, role, mage, lowered):
        lowered = _one_by_one(duel, guide, role, mage, harm, struck)
    for magic in lowered:
        mage.magics[magic] -= 1
    changed = list(dict.fromkeys(lowered))
    changes = [wording("falls_to", magic=magic.title(), rating=mage.magics[magic]) for magic in changed]
    guide.record(wording("harm_line", name=mage.name, changes=listed(changes)))
    spent = [magic for magic in changed if not mage.magics[magic]]
    if not mage.strength and mage.last_words:
        guide.say(wording("falls_speaking", name=mage.name, words=mage.last_words))
    elif spent and mage.strength and mage.is_person:
        _write_loss(duel, guide, role, mage, spent)


def _write_loss(duel: Duel, guide: Guide, role: str, mage: Mage, spent: list[str]) -> None:
    """Magics that go in one cast share one passage. The last of all is left to the ending."""
    lines = lines_for(duel)
    guide.say(lines("loss.told", name=mage.name, magics=listed(magic.title() for magic in spent)))
    phrases = [stakes.phrase(duel, mage, magic) for magic in spent if mage.stakes.get(magic)]
    if phrases:
        guide.write(f"{role}-loss", guide.draw("spent-prompt", lines.variants("loss.asked"), stake=phrases[0]))


def _suggested(mage: Mage, harm: int, struck: str) -> list[str]:
    after = replace(mage, magics=dict(mage.magics))
    lowers = rules.sensible_lowers if mage.is_person else rules.program_lowers
    lowered = []
    for _ in range(min(harm, mage.strength)):
        magic = lowers(after, struck)
        after.magics[magic] -= 1
        lowered.append(magic)
        struck = ""
    return lowered


def _takes_together(guide: Guide, role: str, mage: Mage, lowered: list[str]) -> bool:
    """Several points of harm cost one question, unless the player wants to place each."""
    if len(lowered) == 1:
        return False
    together = listed(_drop(mage, magic, points) for magic, points in Counter(lowered).items())
    options = {"together": together, "each": wording("place_each")}
    prompt = wording("what_falls", name=mage.name, harm=len(lowered))
    return guide.choose(f"{role}-harm", prompt, options) == "together"


def _one_by_one(duel: Duel, guide: Guide, role: str, mage: Mage, harm: int, struck: str) -> list[str]:
    after = replace(mage, magics=dict(mage.magics))
    prompt = wording("which_falls" if harm == 1 else "which_falls_first", name=mage.name)
    lowered = []
    for number in range(harm):
        options = {magic: _drop_with_stake(duel, after, magic) for magic in after.usable}
        magic = guide.choose(f"{role}-harm-{number}", prompt, options, rules.sensible_lowers(after, struck))
        after.magics[magic] -= 1
        lowered.append(magic)
        prompt, struck = wording("which_falls_next"), ""
    return lowered


def _drop(mage: Mage, magic: str, points: int) -> str:
    now = mage.magics[magic]
    return wording("lower", magic=magic.title(), now=now, then=now - points)


def _drop_with_stake(duel: Duel, mage: Mage, magic: str) -> str:
    if stake := stakes.phrase(duel, mage, magic):
        return wording("lower_stake", drop=_drop(mage, magic, 1), stake=stake)
    return _drop(mage, magic, 1)
