"""Which rows of a table belong to a card or to a number."""

from collections.abc import Iterator
from typing import NamedTuple

from oracle.games.ruleset.card_words import meant_by
from oracle.games.ruleset.format import RulesetRow


class Stop(NamedTuple):
    """A row of a numbered table, as it is come to."""

    number: int
    visit: int
    row: RulesetRow
    at: int
    """The row's place in its table."""


def rows_for_card(rows: list[RulesetRow], code: str, deck: str) -> list[RulesetRow]:
    """The rows that fit it most closely: its own before its rank's, and its rank's before its suit's."""
    fitting = [(len(meant), row) for row in rows if code in (meant := meant_by(str(row.card), deck))]
    closest = min((size for size, _ in fitting), default=0)
    return [row for size, row in fitting if size == closest]


def stops_from(rows: list[RulesetRow], number: int) -> Iterator[Stop]:
    """That number's rows in order, and then those of each higher number. Beyond either end counts as the end."""
    places: dict[tuple[int, int], list[int]] = {}
    for at, row in enumerate(rows):
        if span := row.span:
            places.setdefault(span, []).append(at)
    number = min(number, max(high for _, high in places))
    for (low, high), group in sorted(places.items()):
        if high >= number:
            yield from (Stop(max(number, low), visit, rows[at], at) for visit, at in enumerate(group, 1))
