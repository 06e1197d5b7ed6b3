"""Finds one evening of a story, for `export --sitting`."""

from datetime import timedelta

from oracle.errors import OracleError
from oracle.journal.entries import timed
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Heading
from oracle.journal.library import Journal
from oracle.text import counted

_SAME_EVENING = timedelta(minutes=20)


def rows_of_sitting(journal: Journal, number: int) -> range:
    """Counted from 1, or -1 for the last. Midnight does not end an evening."""
    placed = markdown.placed(journal.body())
    starts, latest = list[int](), None
    for (_, moment, block), (_, rows) in zip(timed(journal, [block for block, _ in placed]), placed, strict=True):
        is_after_a_break = not starts or not latest or abs(moment - latest) > _SAME_EVENING
        if isinstance(block, Heading) and block.kind == "sitting" and is_after_a_break:
            starts.append(rows.start)
        latest = moment
    if journal.is_page or not starts:
        raise OracleError(f"{journal.id} is not a story with sittings. Name one, as in: oracle export requiem")
    if number > len(starts):
        raise OracleError(f"{journal.id} has {counted(len(starts), 'sitting')}.")
    at = number - 1 if number > 0 else len(starts) - 1
    ends = [*starts[1:], placed[-1][1].stop]
    return range(starts[at], ends[at])
