"""What a search found, as lines for the screen."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from oracle.date_formats import short_date
from oracle.journal.library import Journal
from oracle.journal.search import PlacedHit

_INDENT = 9


def match_lines(
    journal: Journal, hits: list[PlacedHit], width: int | None, mark: Callable[[str], str]
) -> Iterator[str]:
    """A page's title is its date. In a story, the date and scene stand above their matches."""
    place = ""
    for hit in hits:
        if not journal.is_page and place != (place := f"{short_date(hit.day)} · {hit.scene}".strip(" ·")):
            yield f"  {place}"
        for start, end in pairwise([0, *_breaks(hit.text, width), len(hit.text)]):
            row = hit.text[start:end].rstrip()
            for low, high in reversed(hit.spans):
                low, high = max(low, start) - start, min(high, end) - start
                row = row[:low] + mark(row[low:high]) + row[high:] if low < high else row
            yield f"  {'' if start else hit.time:5}  {row}"


def _breaks(text: str, width: int | None) -> Iterator[int]:
    if width is None:
        return
    from rich.cells import cell_len

    start = after_space = 0
    for at, letter in enumerate(text):
        if letter == " ":
            after_space = at + 1
        elif cell_len(text[start : at + 1]) > max(10, width - _INDENT):
            start = after_space if after_space > start else at
            yield start
