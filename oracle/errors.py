"""Errors that a player can act on. The command line prints them without a traceback."""

from collections.abc import Iterable


class OracleError(Exception):
    """Its message is a whole sentence, addressed to the player."""


class NewerFormat(OracleError):
    """A later release wrote the file, so this one must leave it alone."""


def nearest(typed: str, known: Iterable[str]) -> str:
    """A sentence that suggests the closest known word, with a space before it, or nothing."""
    from difflib import get_close_matches

    close = get_close_matches(typed.lower(), list(known), n=1)
    return f" Did you mean {close[0]}?" if close else ""
