"""A cut says which lines of a journal's body are to go. It is applied to a copy for a book, or to the file itself."""

import re
from collections.abc import Iterable

from oracle.journal.entries import Entry
from oracle.journal.format import comments, markdown
from oracle.journal.format.blocks import STAR, Block, Heading, Mechanics, Narration, Prompt
from oracle.journal.library import Journal

Placed = list[tuple[Block, range]]
Cut = dict[int, str | None]
"""By line number: what stands there instead, or None for nothing."""


def removes(cut: Cut, row: int) -> bool:
    return row in cut and cut[row] is None


def of_rows(rows: Iterable[int]) -> Cut:
    return dict.fromkeys(rows)


def of_quotations(rows: Iterable[int], placed: Placed) -> Cut:
    """A cut of lines that quote. A question leaves its time, since its answer stays. An emptied fence goes too."""
    cut = of_rows(rows)
    for block, rows in placed:
        if isinstance(block, Prompt) and rows.start in cut:
            cut[rows.start] = markdown.render_block(Prompt(block.time, STAR if block.text.startswith(STAR) else ""))
        elif isinstance(block, Mechanics) and len(rows) > 2 and all(row in cut for row in rows[1:-1]):
            cut |= of_rows(rows)
    return cut


def blocks_with(entry: Entry, placed: Placed) -> range:
    """An entry's blocks, with the narration that leads up to it and the rolls that follow."""
    start, stop = entry.blocks.start, entry.blocks.stop
    while start and isinstance(placed[start - 1][0], Narration):
        start -= 1
    while stop < len(placed) and isinstance(placed[stop][0], Mechanics):
        stop += 1
    return range(start, stop)


def headings_over(kept: set[int], placed: Placed) -> set[int]:
    """The title, and the latest heading of each kind above each of some blocks."""
    over: set[int] = set()
    latest: dict[str, int] = {}
    for at, (block, _) in enumerate(placed):
        if isinstance(block, Heading):
            latest[block.kind] = at
            if block.kind == "part":
                latest.pop("scene", None)
        if at in kept:
            over.update(latest.values())
    return over


def tidied(cut: Cut, lines: list[str]) -> Cut:
    """The same cut, along with the blank lines and the bare quotation marks that it would leave doubled."""
    cut = dict(cut)
    for row in sorted(cut):
        if not removes(cut, row) or removes(cut, row + 1):
            continue
        above = next((at for at in range(row - 1, 0, -1) if not removes(cut, at)), None)
        if above is None:
            continue
        before = lines[above].strip()
        after = lines[row + 1].strip() if row + 1 < len(lines) else ""
        if after == ">" and before in ("", ">"):
            cut[row + 1] = None
        elif not after and before in ("", ">"):
            cut[above] = None
    return cut


def applied(cut: Cut, journal: Journal) -> Journal:
    """A copy of the journal with the cut made. The file is not touched."""
    if not cut:
        return journal

    def unless_it_spans_blocks(comment: str) -> str:
        # Cutting one end of such a comment would publish the rest.
        if re.search(r"\n(?:> \*|#|```)", comment):
            return "\n" * comment.count("\n")
        return comment

    lines = comments.replaced(journal.body(), unless_it_spans_blocks, in_file=True).split("\n")
    cut = tidied(cut, lines)
    kept = (cut.get(row, line) for row, line in enumerate(lines))
    return journal._replace(held="\n".join(line for line in kept if line is not None) or "\n")
