"""How much was written on each day."""

from collections import Counter
from contextlib import suppress
from datetime import date, datetime

from oracle.clock import day_of
from oracle.journal.blocks import Heading, Passage
from oracle.journal.library import Journal
from oracle.text import count_words


def words_by_day(journals: list[Journal], year: int, day_starts_at: int) -> Counter[date]:
    """A day's page counts for its own day, and a story for the day of each sitting."""
    words: Counter[date] = Counter()
    for journal in journals:
        day, is_story = journal.front.day, journal.front.game != "daily"
        if day.year == year or (is_story and day.year <= year + 1):
            for block in journal.blocks():
                if isinstance(block, Passage):
                    words[day] += count_words(block.text)
                elif is_story and isinstance(block, Heading) and block.kind == "sitting":
                    with suppress(ValueError):
                        day = day_of(datetime.strptime(block.text.split(" (")[0], "%A %d %B %Y, %H:%M"), day_starts_at)
    return words
