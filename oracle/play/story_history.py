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
    """Each time that the note changed."""
    opening, latest = tag(kind, name).removesuffix("]") + "|", ""
    for day, block in story:
        for line in block.lines if isinstance(block, Mechanics) else ():
            if line.startswith(opening) and latest != (latest := line.removeprefix(opening).removesuffix("]")):
                yield day, latest


def mentions(name: str, others: Collection[str], story: Dated) -> Iterator[tuple[date, str]]:
    """Sadia Venn is also Sadia, and is Venn unless somebody else is."""
    shared = {fold(word) for other in others if other != name for word in re.findall(r"\w+", other)} | {"the"}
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
        if isinstance(block, Passage) and (prose := prose_of(block.text)):
            lines.append(Passage(closing_words(prose, 220)))
        elif isinstance(block, Mechanics) and (told := [line for line in block.lines if line[:1] not in "[("]):
            lines.append(Mechanics(tuple(told[-_LAST_MECHANICS:])))
    return lines[-_LAST_BLOCKS:]
