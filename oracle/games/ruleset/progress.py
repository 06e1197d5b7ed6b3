"""How far a story has come through its ruleset."""

from collections.abc import Callable
from typing import Any

from oracle.games.ruleset.card_words import among
from oracle.games.ruleset.format import Value
from oracle.play.save import Record, Trackers


class Progress(Record):
    """The state of a story that is played from a ruleset."""

    at: int = 0
    steps_taken: int = 0
    scenes: int = 0
    values: dict[str, Value] = {}
    hidden: dict[str, list[str]] = {}
    tables_apart: bool = False
    """Whether each table has its own no-repeat memory. A story begun without that goes on without it."""
    visited: dict[str, list[int]] = {}
    """The places of the rows that `turn_to` has given, by table."""
    last_card: str = ""


class Fault(Exception):
    """The ruleset has asked for something impossible."""


def functions_of(trackers: Trackers, deck: str) -> dict[str, Callable[..., Any]]:
    """The functions that look at the story, and not only at what they are given."""
    return {"drawn": lambda words="all": len(among(trackers.decks.get(deck, []), str(words), deck))}
