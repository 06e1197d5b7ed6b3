"""Finds the person, place, thread or clock that a player means by part of its name."""

import re
from collections.abc import Collection

from oracle.play.guide import Guide
from oracle.play.wording import wording
from oracle.text import fold, one_line

_SHORTEST_PART = 3


def _words(name: str) -> str:
    return " ".join(re.findall(r"[\w'’]+", fold(name))).removeprefix("the ") or name


def as_noted(typed: str, names: Collection[str]) -> str:
    """The name as first noted, whatever its case now, and with or without its "the"."""
    return next((name for name in names if _words(name) == _words(typed)), one_line(typed))


def matches(typed: str, names: Collection[str]) -> list[str]:
    """The name itself, or else those that have these words in them, the last of which may be cut short."""
    if (name := as_noted(typed, names)) in names:
        return [name]
    part = f" {_words(typed)}"
    whole = [name for name in names if f"{part} " in f" {_words(name)} "]
    if whole or len(part) <= _SHORTEST_PART:
        return whole
    return [name for name in names if part in f" {_words(name)}"]


def begins(typed: str, name: str) -> bool:
    return f"{_words(name)} ".startswith(f"{_words(typed)} ")


def meant(guide: Guide, typed: str, names: Collection[str], may_be_new: bool = False) -> str:
    """The name that the player means, asking if it is not clear. Marl may be Marl Venn, or somebody new."""
    found = matches(typed, names)
    typed = one_line(typed)
    if not found:
        return typed
    if len(found) == 1 and (not may_be_new or begins(typed, found[0])):
        return found[0]
    question = wording("names.which", name=typed)
    options = {name: name for name in found}
    if not may_be_new:
        return guide.choose("/which", question, options, found[0])
    options[typed] = wording("names.new", name=typed)
    # A player who reads on and writes a passage has left it to the default.
    return guide.choose("/which", question, options, typed, prose_means=typed)
