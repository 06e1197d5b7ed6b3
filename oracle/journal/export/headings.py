"""How a book's headings nest, and the names by which links reach them."""

import re

from oracle.journal.format import structure
from oracle.journal.format.blocks import Passage
from oracle.journal.format.escapes import MARKER, escape_passage
from oracle.text import one_line

_MAY_HAVE_A_HEADING = re.compile(r"#[ \t]|^ {0,3}(?:-+|=+)[ \t]*$", re.M)
_PUNCTUATION = re.compile(r"[^\w -]")
_RANKS = {"title": 1, "sitting": 1, "part": 1, "scene": 2}


def anchor_of(heading: str) -> str:
    """As GitHub and pandoc's gfm reader make it."""
    words = heading.lower()
    if not words.replace(" ", "").isalnum():
        words = _PUNCTUATION.sub("", words)
    return words.replace(" ", "-")


class Outline:
    """Gives each heading in a chapter a level one below its parent's."""

    def __init__(self, chapter_level: int) -> None:
        self._chapter_level = chapter_level
        self._open: list[int] = []

    def level_of(self, kind: str) -> int:
        return self._nest(_RANKS[kind])

    def passage(self, passage: Passage) -> str:
        """As Markdown, with the player's own headings below ours and their code untouched."""
        text = escape_passage(passage.text).removeprefix(f"{MARKER}\n\n")
        if not _MAY_HAVE_A_HEADING.search(text):
            return text
        lines: list[str | None] = [*text.split("\n")]
        for rows, level, underlined in structure.headings(text):
            hashes = "#" * self._nest(2 + level)
            if underlined:
                lines[rows.start] = f"{hashes} {one_line(underlined)}"
            else:
                lines[rows.start] = re.sub("#+", hashes, lines[rows.start] or "", count=1)
            for row in rows[1:]:
                lines[row] = None
        return "\n".join(line for line in lines if line is not None)

    def _nest(self, rank: int) -> int:
        self._open = [*(above for above in self._open if above < rank), rank]
        return min(6, self._chapter_level + len(self._open))
