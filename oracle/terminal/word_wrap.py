"""Word wrap for the editor, which by itself would break lines in mid-word."""

from bisect import bisect_right
from itertools import accumulate, pairwise

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.layout.utils import explode_text_fragments
from prompt_toolkit.utils import get_cwidth

from oracle.terminal.screen import MEASURE

GUTTER = "│ "


def row_starts(line: str, columns: int) -> list[int]:
    """Where each row of a wrapped line begins."""
    room = max(2, min(columns - 1, MEASURE) - len(GUTTER))
    starts, used, after_space = [0], 0, 0
    for at, character in enumerate(line):
        width = get_cwidth(character)
        # One space may hang past the measure, so that the next row starts with a word.
        limit = room + 1 if character == " " else room
        if used + width > limit:
            starts.append(after_space if after_space > starts[-1] else at)
            used = get_cwidth(line[starts[-1] : at])
        used += width
        if character == " ":
            after_space = at + 1
    return starts


class WordWrap(Processor):
    """Pads each row to the window's edge, where prompt_toolkit then breaks it."""

    def apply_transformation(self, given: TransformationInput) -> Transformation:
        fragments = list(explode_text_fragments(given.fragments))
        line = "".join(fragment[1] for fragment in fragments)
        starts = row_starts(line, given.width)
        pads = [max(0, given.width - len(GUTTER) - get_cwidth(line[a:b])) for a, b in pairwise(starts)]
        for start, pad in reversed(list(zip(starts[1:], pads, strict=True))):
            fragments.insert(start, ("", " " * pad))
        added = [0, *accumulate(pads)]
        shown_starts = [start + extra for start, extra in zip(starts, added, strict=True)]
        return Transformation(
            fragments,
            source_to_display=lambda at: at + added[bisect_right(starts, at) - 1],
            display_to_source=lambda at: at - added[bisect_right(shown_starts, at) - 1],
        )


def move_by_row(buffer: Buffer, rows: int, columns: int) -> None:
    """Moves the cursor up or down the rows as they appear, not the lines as they are stored."""
    starts, offset = [], 0
    for line in buffer.document.lines:
        starts += [offset + start for start in row_starts(line, columns)]
        offset += len(line) + 1
    row = bisect_right(starts, buffer.cursor_position) - 1
    if 0 <= row + rows < len(starts):
        last = [*starts, offset][row + rows + 1] - 1
        buffer.cursor_position = min(starts[row + rows] + buffer.cursor_position - starts[row], last)
