"""Errors that a player can act on. The command line prints them without a traceback."""

from collections.abc import Iterable


class OracleError(Exception):
    """Something that the player can put right. Its message is a whole sentence, addressed to them."""


class NewerFormat(OracleError):
    """A file that a later release wrote, which this one must leave alone."""


def closest(typed: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """The known word that is most like it, or nothing."""
    from difflib import get_close_matches

    matches = get_close_matches(typed, list(known), n=1, cutoff=likeness)
    return matches[0] if matches else ""


def nearest(typed: str, known: Iterable[str]) -> str:
    """A sentence that suggests the closest known word, with a space before it, or nothing."""
    close = closest(typed.lower(), known)
    return f" Did you mean {close}?" if close else ""
