"""The close of a game that leaves a keepsake."""

from oracle.date_formats import short_date
from oracle.games.phrases import inside_quotes
from oracle.play.guide import Guide
from oracle.play.wording import wording
from oracle.text import closing_words

_LONGEST = 200


def keep(guide: Guide, key: str, game: str, label: str, words: str) -> str:
    """Offers the player's words to be kept, reworded or declined, and then gives back what was kept last time."""
    words = closing_words(words, _LONGEST)
    question = wording("keepsake.reword" if words else "keepsake.ask", what=label or wording("keepsake.unlabelled"))
    kept = guide.ask(key, question, words)
    if guide.passed_over:
        kept = ""
    if kept:
        guide.leave_keepsake(label, kept)
    for last in guide.keepsakes(f"{key}.last", game):
        guide.say(wording("keepsake.last_time", day=short_date(last.day), words=inside_quotes(last.text)))
    return kept
