"""Finds passages in past journals to give back to the player."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import NamedTuple

from oracle.journal.format.blocks import Heading, Narration, Prompt
from oracle.journal.library import Journal
from oracle.journal.privacy import quotable
from oracle.journal.prose import sentences_of
from oracle.journal.quotations import source_of
from oracle.text import closing_words, count_words


class Memory(NamedTuple):
    """The end of an old passage, and where it is from."""

    text: str
    day: date
    title: str
    question: str = ""
    source: str = ""
    """For a citation."""


def memories(journal: Journal, fewest_words: int = 5) -> list[Memory]:
    """The ends of the journal's passages that may be quoted."""
    found = []
    for entry in quotable([journal]):
        text = sentences_of(entry.text)
        if count_words(text) >= fewest_words:
            words = closing_words(text, 360)
            found.append(Memory(words, entry.day, journal.front.title, entry.question, source_of(entry)))
    return found


def told_in(journals: Iterable[Journal]) -> str:
    """All that the game said in some journals, in lower case."""
    blocks = (block for journal in journals for block in journal.blocks())
    return "\n".join(block.text for block in blocks if isinstance(block, Narration | Prompt | Heading)).lower()


def gather(journals: Iterable[Journal], count: int, below: Callable[[int], int]) -> list[Memory]:
    """Random passages, oldest first, from as many different journals as there are."""
    unread = list(journals)
    found: list[Memory] = []
    spare: list[Memory] = []
    while len(found) < count and (unread or spare):
        passages = memories(unread.pop(below(len(unread)))) if unread else spare
        if passages:
            memory = passages.pop(below(len(passages)))
            if all(memory.text != other.text for other in found):
                found.append(memory)
        if passages is not spare:
            spare += passages
    return sorted(found, key=lambda memory: memory.day)
