"""Finds the word that a slip of the fingers was meant to be."""

from collections.abc import Iterable

from oracle.errors import closest

_VERY_ALIKE = 0.87


def meant_word(typed: str, known: Iterable[str]) -> str:
    """A known word that starts with the same letter and is one slip away or very alike, or nothing."""
    candidates = [word for word in known if word[:1] == typed[:1]]
    for word in candidates:
        if _is_one_slip(typed, word):
            return word
    return closest(typed, candidates, _VERY_ALIKE)


def _is_one_slip(typed: str, word: str) -> bool:
    """Whether one letter is wrong, extra or missing, or two have changed places."""
    while typed and typed[:1] == word[:1]:
        typed, word = typed[1:], word[1:]
    is_swapped = typed[:2] == word[:2][::-1] and typed[2:] == word[2:]
    return typed[1:] == word[1:] or typed[1:] == word or typed == word[1:] or is_swapped
