"""Where harm falls, and what is lost when a magic reaches 0."""

from collections import Counter

from msgspec.structs import replace

from oracle.games.magician import rules, stakes
from oracle.games.magician.rules import Mage
from oracle.games.magician.words import wording
from oracle.play.guide import Guide
from oracle.text import listed


def suffer(guide: Guide, role: str, mage: Mage, harm: int, struck: str) -> list[str]:
    """Lowers a magic for each point of harm, and returns them in order."""
    lowered = _suggested(mage, harm, struck)
    has_choice = mage.is_person and harm < mage.strength and len(mage.usable) > 1
    if has_choice and lowered and not _takes_together(guide, role, mage, lowered):
        lowered = _one_by_one(guide, role, mage, harm, struck)
    for magic in lowered:
        mage.magics[magic] -= 1
    if lowered:
        changes = (wording("falls_to", magic=m.title(), rating=mage.magics[m]) for m in dict.fromkeys(lowered))
        guide.record(wording("harm_line", name=mage.name, changes=listed(changes)))
    return lowered


def tell_losses(guide: Guide, role: str, mage: Mage, lowered: list[str]) -> None:
    """Stakes that go in one cast share one passage."""
    spent = [magic for magic in dict.fromkeys(lowered) if not mage.magics[magic]]
    if spent and mage.stakes:
        for magic in spent:
            lines = wording.variants("loss.person" if mage.is_person else "loss.program")
            guide.say(guide.draw("loss", lines, name=mage.name, magic=magic.title(), stake=stakes.phrase(mage, magic)))
        if mage.is_person:
            guide.write(f"{role}-loss", guide.draw("loss-prompt", wording.variants("loss.asked"), name=mage.name))
    if lowered and not mage.strength:
        guide.say(wording("falls_speaking" if mage.last_words else "falls", name=mage.name, words=mage.last_words))


def _suggested(mage: Mage, harm: int, struck: str) -> list[str]:
    after, lowered = replace(mage, magics=dict(mage.magics)), list[str]()
    lowers = rules.sensible_lowers if mage.is_person else rules.program_lowers
    for _ in range(min(harm, mage.strength)):
        lowered.append(lowers(after, "" if lowered else struck))
        after.magics[lowered[-1]] -= 1
    return lowered


def _takes_together(guide: Guide, role: str, mage: Mage, lowered: list[str]) -> bool:
    """Several points of harm cost one question, unless the player wants to place each."""
    if len(lowered) == 1 or not mage.stakes:
        return False
    together = listed(_drop(mage, magic, points) for magic, points in Counter(lowered).items())
    options = {"together": together, "each": wording("place_each")}
    prompt = wording("what_falls", name=mage.name, harm=len(lowered))
    return guide.choose(f"{role}-harm", prompt, options) == "together"


def _one_by_one(guide: Guide, role: str, mage: Mage, harm: int, struck: str) -> list[str]:
    after, lowered = replace(mage, magics=dict(mage.magics)), list[str]()
    for number in range(harm):
        options = {magic: _drop(after, magic, 1) for magic in after.usable}
        prompt = wording("which_falls" if harm == 1 else f"which_falls_{number + 1}", name=mage.name)
        default = rules.sensible_lowers(after, "" if lowered else struck)
        lowered.append(guide.choose(f"{role}-harm-{number}", prompt, options, default))
        after.magics[lowered[-1]] -= 1
    return lowered


def _drop(mage: Mage, magic: str, points: int) -> str:
    now = mage.magics[magic]
    key = "lower" if not mage.stakes else "lower_stake" if now > points else "lose_stake"
    return wording(key, magic=magic.title(), now=now, then=now - points, stake=stakes.phrase(mage, magic))
