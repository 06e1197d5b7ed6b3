"""A table, and the building of a sound one from rows as people type them."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from oracle.chance import odds
from oracle.chance.notation import MOST_SIDES, Group, parse
from oracle.errors import OracleError
from oracle.text import one_line

MOST_ROWS = 20_000
_OPEN = 10**9
_NUMBER = r"[-+]?\d{1,7}(?:\.0+)?"
_RANGES = (
    rf"(?P<low>{_NUMBER}) ?(?:-|to|\.{{2,3}}|,|/|or) ?(?P<high>{_NUMBER})",
    rf"(?P<low>{_NUMBER}) ?(?:\+|or more|or higher|and up)",
    rf"(?:>=|≥) ?(?P<low>{_NUMBER})",
    rf"(?P<high>{_NUMBER}) ?(?:-|or less|or lower|and under)",
    rf"(?:<=|≤) ?(?P<high>{_NUMBER})",
    rf"(?P<low>(?P<high>{_NUMBER}))[.):]?",
)


class FollowUp(NamedTuple):
    """Further rolls that a row calls for. An empty `table` means the same one."""

    table: str
    times: int
    distinct: bool
    dice: str = ""


class Slot(NamedTuple):
    """A place in a row's text that a roll on another table fills."""

    table: str
    words: str
    """What stands there when that table is not to be had."""
    column: str = ""
    may_be_text: bool = False
    """Older Foundry files do not say whether an id is a table's or, say, a sword's."""


Template = tuple[str | Slot, ...]
Columns = tuple[tuple[str, str], ...]


class Row(NamedTuple):
    """A table's result, and the totals that give it."""

    low: int
    high: int
    text: str
    themes: tuple[str, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    template: Template = ()
    """What a roll gives in place of `text`."""
    columns: Columns = ()
    """The parts of `text` with their headings, for references that want only one."""


class Table(NamedTuple):
    """A random table: dice, and a row for every total that they can give."""

    name: str
    dice: str
    rows: list[Row]
    id: str = ""
    """What follow-up rolls call this table, in a format that has them. A block id begins with ^."""
    path: tuple[str, ...] = ()
    """For a table that is one of a collection: the collections around it, and then its own title."""
    heading: str = ""
    """What it stands under in its file, which a reference may call it by even if it has a name of its own."""
    file: Path | None = None
    fault: str = ""
    """Why it has no rows and cannot be rolled."""
    doubt: str = ""
    """A guess made in reading it, of which the player should be told."""

    @property
    def title(self) -> str:
        return "/".join(self.path) or self.name

    def row_for(self, total: int) -> Row:
        return self.rows[max(0, bisect_right(self.rows, total, key=lambda row: row.low) - 1)]


class TypedRow(NamedTuple):
    """A row as its file has it, before its range or weight has been checked."""

    place: str
    """Where the row stands in its file, for messages."""
    text: str
    span: tuple[int, int] | None = None
    weight: int = 1
    themes: tuple[str, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    template: Template = ()
    columns: Columns = ()


def attempt(name: str, make: Callable[..., Table], *given: object) -> Table:
    """The table, or a stand-in with its fault, so that the rest of its file can still be read."""
    try:
        return make(*given)
    except OracleError as error:
        reason = str(error)
        return Table(name, "", [], fault=reason if reason.startswith(name) else f"{name}: {reason}")


def read_span(typed: str) -> tuple[int, int] | None:
    """The totals that `3`, `1–3`, `01-00`, `10+` or `-2 or less` stand for."""
    typed = re.sub("[‐‑‒–—−]", "-", one_line(typed).lower().lstrip("'"))
    match = next(filter(None, (re.fullmatch(pattern, typed) for pattern in _RANGES)), None)
    if not match:
        return None
    ends = match.groupdict()
    low, high = _end(ends.get("low"), -_OPEN), _end(ends.get("high"), _OPEN)
    if ends.get("low") == "00" and high < low:
        low = 0
    if high == 0 and 0 < low <= 10:
        high = 10  # A d10 shows its ten as 0.
    return low, high


def _end(typed: str | None, missing: int) -> int:
    if typed is None:
        return missing
    return 10 ** len(typed) if typed in ("00", "000") else int(float(typed))


def outcomes(dice: str) -> Sequence[int]:
    """Every total that the dice can give, in order."""
    tree = parse(dice).tree
    if isinstance(tree, Group) and tree == Group(tree.number, tree.faces):
        return range(tree.number * tree.faces[0], tree.number * tree.faces[-1] + 1)
    return list(odds.distribution(dice))


def first_gap(spans: Sequence[tuple[int, int]], totals: Sequence[int]) -> int | None:
    """The lowest possible total that no span covers."""
    at = 0
    for low, high in sorted(spans):
        if at < len(totals) and totals[at] < low:
            break
        at = max(at, bisect_right(totals, high))
    return totals[at] if at < len(totals) else None


def build(name: str, dice: str, typed: list[TypedRow], table_id: str = "") -> Table:
    """A table from typed rows. A gap, an overlap or a row out of the dice's reach is an error."""
    if not typed or len(typed) > MOST_ROWS:
        raise OracleError(f"{name} has {len(typed):,} rows. A table needs 1 to {MOST_ROWS:,}.")
    if not any(row.span for row in typed):
        dice, typed = _numbered(name, dice, typed)
    for row in typed:
        if not row.span or row.span[0] > row.span[1]:
            raise OracleError(f"{name}, {row.place}: this row needs a range that runs upwards, such as 3-5.")
        if not row.text.strip():
            raise OracleError(f"{name}, {row.place}: this row has a range and no result.")
    placed = sorted(((row.span, row) for row in typed if row.span), key=lambda pair: pair[0])
    spans = [span for span, _ in placed]
    dice = parse(dice).text if dice else _implied_dice(spans)
    totals = outcomes(dice)
    for ((_, high), before), ((low, _), row) in zip(placed, placed[1:], strict=False):  # noqa: RUF007
        if low <= high:
            raise OracleError(f"{name}, {row.place}: its range overlaps {before.place}. Both cover {low}.")
    for (low, high), row in placed:
        if (low > totals[-1] or high < totals[0]) and _OPEN not in (-low, high):
            raise OracleError(f"{name}, {row.place}: {dice} never reaches this row. Mend the range or the dice.")
    if (gap := first_gap(spans, totals)) is not None:
        beside = next((row for (low, _), row in placed if low > gap), placed[-1][1])
        raise OracleError(f"{name}, {beside.place}: a gap beside this row. Nothing covers {gap} on {dice}.")
    rows = [
        Row(
            min(totals[0], high) if low == -_OPEN else low,
            max(totals[-1], low) if high == _OPEN else high,
            one_line(row.text),
            row.themes,
            row.follow_ups,
            row.template,
            row.columns,
        )
        for (low, high), row in placed
    ]
    return Table(one_line(name), dice, rows, table_id)


def _numbered(name: str, dice: str, typed: list[TypedRow]) -> tuple[str, list[TypedRow]]:
    """Gives ranges to rows that have only weights."""
    weight = sum(row.weight for row in typed)
    if not 0 < weight <= MOST_SIDES:
        raise OracleError(f"{name}: its weights add up to {weight:,}. They must come to 1 to {MOST_SIDES:,}.")
    dice = dice or _flat_die(1, weight)
    totals = outcomes(dice)
    if len(totals) != weight:
        raise OracleError(f"{name}: {dice} has {len(totals)} results, and there are rows for {weight}.")
    rows, at = [], 0
    for row in typed:
        if row.weight:
            rows.append(row._replace(span=(totals[at], totals[at + row.weight - 1])))
            at += row.weight
    return dice, rows


def _implied_dice(spans: list[tuple[int, int]]) -> str:
    ends = [end for span in spans for end in span if abs(end) != _OPEN]
    low, high = min(ends), max(ends)
    if (low, high) in ((11, 66), (111, 666)):
        return f"d{high}"
    if 1 < low <= 4 and high / low in (4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    return _flat_die(low, high)


def _flat_die(low: int, high: int) -> str:
    sides = high - low + 1
    # d66 and d666 would be read as digits, so those sizes reroll the top face of the next size up.
    die = f"d{sides + 1}r{sides + 1}" if sides in (66, 666) else f"d{sides}"
    return die if low == 1 else f"{die}{low - 1:+}"
