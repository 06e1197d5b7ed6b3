"""What a tool of the oracle answers."""

from typing import NamedTuple

from oracle.chance.dice import Die, Roll


class Result(NamedTuple):
    """The answer of a roll, a question, a draw or a table."""

    lines: list[str]
    """Lonelog, for the journal and the screen."""
    data: dict[str, object]
    """The same for scripts, as --json prints it."""
    dice: tuple[Die, ...] = ()
    table_names: tuple[tuple[str, str], ...] = ()
    """Names that the player was asked about, each with the table that they picked. A replay learns them from here."""


def of_roll(roll: Roll) -> Result:
    data = {
        "expression": roll.notation,
        "label": roll.label,
        "total": roll.total,
        "dice": [die._asdict() for die in roll.dice],
    }
    if roll.challenge:
        data |= {"outcome": roll.outcome, "match": roll.is_match}
    return Result([roll.line()], data, tuple(roll.dice))
