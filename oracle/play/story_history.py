"""What a story's own journal says: of a name, of some words, and of where it stopped."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import date

from oracle.journal.format.blocks import Block, Mechanics, Passage
from oracle.journal.format.lonelog import tag
from oracle.journal.prose import prose_of
from oracle.journal.search import excerpt_with
from oracle.text import closing_words, fold

Dated = Sequence[tuple[date, Block]]
_LAST_BLOCKS = 4
_LAST_MECHANICS = 2


def notes_on(kind: str, name: str, story: Dated) -> Iterator[tuple[date, str]]:
    """The note on a person or place, with its date, each time that it changed."""
    opening = tag(kind, name).removesuffix("]") + "|"
    latest = ""
    for day, block in story:
        if not isinstance(block, Mechanics):
            continue
        for line in block.lines:
            note = line.removeprefix(opening).removesuffix("]")
            if line.startswith(opening) and note != latest:
                latest = note
                yield day, note


def mentions(name: str, others: Collection[str], story: Dated) -> Iterator[tuple[date, str]]:
    """The passages that name someone. Sadia Venn is also Sadia, and is Venn unless somebody else is."""
    shared = {"the"}
    for other in others:
        if other != name:
            shared.update(map(fold, re.findall(r"\w+", other)))
    parts = [word for word in re.findall(r"\w{3,}", name) if word[0].isupper() and fold(word) not in shared]
    whole = re.sub(r"(?i)^the ", "", name)
    for day, block in story:
        if isinstance(block, Passage):
            prose = prose_of(block.text)
            # Part of a name counts only with its capital, or Old Mill would be every old thing.
            if found := excerpt_with(prose, [whole, *(part for part in parts if part in prose)]):
                yield day, found


def last_lines(story: Dated) -> list[Block]:
    """The end of the story, with long passages cut."""
    lines: list[Block] = []
    for _, block in story[-10 * _LAST_BLOCKS :]:
        if isinstance(block, Passage):
            if prose := prose_of(block.text):
                lines.append(Passage(closing_words(prose, 220)))
        elif isinstance(block, Mechanics):
            told = [line for line in block.lines if line and not line.startswith(("[", "("))]
            if told:
                lines.append(Mechanics(tuple(told[-_LAST_MECHANICS:])))
    return lines[-_LAST_BLOCKS:]
