"""Parts a grid with several columns of ranges, such as one for each region, into a table for each."""

import re

from oracle.chance.rows import Cells
from oracle.chance.tables import layouts
from oracle.chance.tables.model import Table, attempt, read_span

_NEVER = re.compile(r"[-‐‑‒–—−]*|n/?a", re.I)


def tables_in(name: str, header: list[str], body: list[Cells]) -> list[Table]:
    """A table for each column of ranges in the grid. Most grids hold one."""
    ranged = _range_columns(header, body)
    if len(ranged) < 2:
        return [attempt(name, layouts.from_grid, name, header, body)]
    shared = [at for at in range(len(header)) if at not in ranged]
    own = [list(range(start + 1, end)) for start, end in zip(ranged, [*ranged[1:], len(header)], strict=True)]
    tables: list[Table] = []
    for column, beside in zip(ranged, own, strict=True):
        # Either each column of ranges has its results beside it, or all share the same results.
        columns = [column, *shared]
        title = header[column]
        if all(own):
            columns = [column, *beside]
            if layouts.is_roll_heading(title):
                title = header[beside[0]]
        title = title or f"Column {column + 1}"
        headings = [layouts.dice_in(header[column]) or "roll", *(header[at] for at in columns[1:])]
        part = [(n, [cells[at] for at in columns]) for n, cells in body if not _NEVER.fullmatch(cells[column])]
        table = attempt(f"{name}/{title}", layouts.from_grid, f"{name}/{title}", headings, part)
        tables.append(table._replace(name=title, path=(name, title), heading=name))
    return tables


def _range_columns(header: list[str], body: list[Cells]) -> list[int]:
    """The columns that each run through a whole roll. Other numbers, such as `1-4` wolves, are part of a result."""
    runs = {at: run for at in range(len(header)) if (run := _run([cells[at] for _, cells in body]))}
    for_dice = {
        at: run for at, run in runs.items() if layouts.is_roll_heading(header[at]) or layouts.dice_in(header[at])
    }
    if for_dice:
        runs = {at: run for at, run in for_dice.items() if header[at].lower() not in ("number", "no", "no.", "range")}
    else:
        runs = {at: run for at, run in runs.items() if any(low < high for low, high in run)}
    if not runs or len(runs) == len(header):
        return []
    lowest = next(iter(runs.values()))[0][0]
    # A column that starts higher goes on from the one before it. Only dice of their own can excuse that.
    has_own_dice = len({layouts.dice_in(header[at]).lower() for at in runs}) == len(runs)
    columns = [at for at, run in runs.items() if run[0][0] == lowest or has_own_dice]
    are_adjacent = columns[-1] - columns[0] == len(columns) - 1
    return columns if for_dice or are_adjacent else []


def _run(cells: list[str]) -> list[tuple[int, int]]:
    """The cells as ranges, if that is what they are and they rise."""
    spans = [read_span(cell) for cell in cells if not _NEVER.fullmatch(cell)]
    run = [span for span in spans if span]
    return run if len(run) == len(spans) and run == sorted(set(run)) else []
