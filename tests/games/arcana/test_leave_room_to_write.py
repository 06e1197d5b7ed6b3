"""The cards narrate little, so that a journal is mostly the player's."""

import random
import re

from arcana import KEEPSAKE
from scripted import Story

from oracle.games.catalogue import CARDS
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Narration
from oracle.text import count_words

MINE = "Mine9"
SEEDS = range(6)


def writing_thirty_words(seed):
    """Thirty words for a passage, six for a short answer, any option, and the keepsake that is offered."""
    luck = random.Random(seed)

    def answer(question):
        if question.kind == "choose":
            return str(luck.randint(1, len(question.options)))
        if question.prompt.startswith(KEEPSAKE):
            return ""
        length = 30 if question.kind == "write" else 6
        return " ".join([MINE] * min(length, question.word_limit or length))

    return answer


def words_narrated(card):
    """The mean over some plays of it alone. Questions, labels, dice and the player's own words do not count."""
    total = 0
    for seed in SEEDS:
        journal = Story(card, writing_thirty_words(seed), seed).finish().journal
        narration = " ".join(block.text for block in markdown.parse(journal) if isinstance(block, Narration))
        total += count_words(re.sub(MINE, "", narration, flags=re.I))
    return total / len(SEEDS)


def test_cards_i_to_xxi_narrate_at_most_4000_words_of_their_own_and_none_more_than_330():
    narrated = {card: words_narrated(card) for card in CARDS[1:]}
    assert sum(narrated.values()) <= 4000, narrated
    assert max(narrated.values()) <= 330, narrated
    assert min(narrated.values()) > 20, narrated
