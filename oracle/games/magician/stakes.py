"""What each magic rests on: asks for it, and fits the answer into a sentence."""

import re
from collections.abc import Iterable

from oracle.games.magician.rules import MAGICS, Duel, Mage
from oracle.games.magician.words import lines_for, wording
from oracle.games.phrases import ARTICLE, FIRST_PERSON, OWNED, as_yours, inside_quotes, retold
from oracle.play.guide import Guide
from oracle.text import bare, capital, listed

WORD_LIMIT = 12


def ask_for(duel: Duel, mage: Mage, guide: Guide, key: str) -> None:
    """Nothing is suggested in a real duel, where it would be taken for the player's own."""
    lines = lines_for(duel)
    for magic in MAGICS:
        if duel.is_real:
            question, suggestion = wording(f"real.stakes.{magic}"), ""
        else:
            question = lines(f"stakes.{magic}", name=mage.name)
            suggestion = guide.draw("stake", lines.variants(f"suggestions.{magic}"))
        answer = guide.ask(f"{key}-{magic}", question, suggestion, WORD_LIMIT)
        if guide.passed_over and answer == suggestion:
            answer = ""
        mage.stakes[magic] = bare(answer)


def phrase(duel: Duel, mage: Mage, magic: str) -> str:
    """A stake as a sentence can hold it, or nothing if none was named. What cannot safely be reworded is quoted."""
    typed = mage.stakes.get(magic)
    if not typed:
        return ""
    if duel.is_real and ARTICLE.match(typed) and not FIRST_PERSON.search(typed):
        return retold(typed, mage.name, definite=False)
    if duel.is_real:
        return as_yours(typed)
    if OWNED.match(typed) or ARTICLE.match(typed) or typed.startswith(mage.name):
        return retold(typed, mage.name)
    return f"“{inside_quotes(typed)}”"


def resting_on(duel: Duel, mage: Mage, magics: Iterable[str], key: str) -> str:
    """The line under `key`, naming the stakes of these magics, or nothing if none was named."""
    phrases = [_beside_the_name(duel, mage, magic) for magic in magics if mage.stakes.get(magic)]
    if not phrases:
        return ""
    lines = lines_for(duel)
    together = lines(f"{key}.together", name=mage.name, stakes=listed(phrases))
    mentions = re.findall(rf"(?<!\w){re.escape(mage.name)}(?!\w)", together, re.I)
    if duel.is_real or len(mentions) < 2:
        return together
    # The player has typed the name, and a sentence for each stake keeps it from piling up in one.
    return lines(f"{key}.apart", name=mage.name, stakes=" ".join(f"{capital(each)}." for each in phrases))


def _beside_the_name(duel: Duel, mage: Mage, magic: str) -> str:
    """In a sentence that names Ann already, “my hand” is quoted, and does not become “Ann's hand”."""
    typed, reworded = mage.stakes[magic], phrase(duel, mage, magic)
    if not duel.is_real and mage.name in reworded and mage.name not in typed:
        return f"“{inside_quotes(typed)}”"
    return reworded
