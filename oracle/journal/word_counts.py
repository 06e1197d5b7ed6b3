"""How much was written on each day."""

from collections import Counter
from datetime import date

from oracle.journal.entries import dated_blocks
from oracle.journal.format.blocks import Passage
from oracle.journal.library import Journal
from oracle.text import count_words


def words_by_day(journals: list[Journal], year: int) -> Counter[date]:
    words: Counter[date] = Counter()
    for journal in journals:
        if journal.front.day.year == year or (not journal.is_page and journal.front.day.year <= year + 1):
            for day, block in dated_blocks(journal):
                if isinstance(block, Passage):
                    words[day] += count_words(block.text)
    return words
