"""Lonelog's tags, and a line of mechanics read back: as words, and as the dice or the card that it tells of."""

import re
from typing import NamedTuple

from oracle.text import capital, one_line

_CARD = re.compile(r"^d: (?:draw=)?(.*?)=?(M\d+|(?:\d+|[AJQK]|Pg|Kn)(?:Wa|Cu|Sw|Pe|[shdc]))(r?) -> (.*)")
_FACE = r"(?:[-+]|\d+)!?d?"
_LISTED = re.compile(rf" \[((?:{_FACE}, )*{_FACE})\]")
_TALLIED = re.compile(r" \[[^\]]*(?:×\d+|\d more)\]")
# Older journals have the faces after the equals sign, and the total after the arrow.
_THROW = re.compile(r"(?<![^\s(])(\d*[dD](?:\d+|F|%)[^=]*)=((?:\(?[-+\d]+!?\)?(?:,|; )?)+)(?= |$)")


class Face(NamedTuple):
    """One die, as a line of mechanics tells of it."""

    sides: str
    shown: str
    kept: bool


class Drawn(NamedTuple):
    """One card, as a line of mechanics tells of it."""

    position: str
    code: str
    name: str
    is_reversed: bool


def tag(kind: str, name: str, note: str = "", *more: str) -> str:
    """A Lonelog tag, such as [N:Marl|owes me a boat]. Brackets and bars among its words are replaced."""
    parts = [part.translate(str.maketrans("[]|", "()/")) for part in (name, note, *more) if part]
    return f"[{kind}:{'|'.join(parts)}]"


def in_words(lonelog: str) -> str:
    """A line of mechanics without the notation's signs."""
    line = re.sub(r"^@\((.+?)\) ", r"\1: ", one_line(lonelog))
    line = re.sub(r"^\(?\[Review:(\w+)\|(.*)\|(.*)\]\)?$", r"A review of the \1 from \2 to \3", line)
    line = re.sub(r"\[(?:N|PC|L):([^|\]]*)\|([^\]]*)\]", lambda tag: f"{tag[1]}: {tag[2].replace('|', ', ')}", line)
    if line.startswith(("d: ", "tbl: ")):
        line = _LISTED.sub(lambda listed: f" ({listed[1].replace('d', ' dropped')})", line)
    line = re.sub(r"\[(?:N|PC|L):([^\]]*)\]", r"\1", line)
    line = re.sub(
        r"\[(Thread|Clock|Object|Secret|Title):([^\]]*)\]", lambda tag: f"{tag[1]}: {tag[2].replace('|', ' · ')}", line
    )
    line = _CARD.sub(lambda drawn: f"{drawn[1].strip()} -> {drawn[4]}" if drawn[1] else drawn[4], line)
    return capital(re.sub(r"^(@|\?|d:|tbl:|=>) ", "", line)).replace(" -> ", " → ")


def card_in(lonelog: str) -> Drawn | None:
    drawn = _CARD.match(lonelog)
    if not drawn:
        return None
    position, code, reversed_mark, name = drawn.groups()
    return Drawn(position.strip(), code, name.removesuffix(", reversed"), bool(reversed_mark))


def dice_in(lonelog: str) -> tuple[list[Face], str]:
    """The dice, and the rest of the line in words."""
    head, arrow, outcome = lonelog.partition(" -> ")
    if not head.startswith(("d: ", "tbl: ")) or _TALLIED.search(head):
        return [], in_words(lonelog)
    if _LISTED.search(head) or not arrow:
        return _listed_dice(head, outcome)
    return _dice_after_equals(head, outcome)


def _dice_after_equals(head: str, outcome: str) -> tuple[list[Face], str]:
    faces = []
    for notation, thrown in _THROW.findall(head):
        kinds = re.findall(r"[dD](\d+|F|%)", notation)
        for kind, group in zip(kinds, thrown.split("; "), strict=False):
            faces += [Face(kind, face.strip("()"), not face.startswith("(")) for face in group.split(",") if face]
    # Plain dice speak for themselves, and any arithmetic still needs saying.
    without_dice = _THROW.sub(lambda throw: re.sub(r"^\d*[dD]\w+$", "", throw[1]), head)
    label = one_line(without_dice.partition(" ")[2])
    if re.fullmatch(r"-?\d+", outcome):
        return faces, f"{label} = {outcome}".strip()
    return faces, in_words(f"=> {label.rstrip(',')}: {outcome}" if label else f"=> {outcome}")


def _listed_dice(head: str, outcome: str) -> tuple[list[Face], str]:
    groups = _LISTED.findall(head)
    rest = _LISTED.sub("", head).partition(" ")[2]
    if not groups and (lone := re.search(r"\b1?d\w+=(\d+)$", rest)):
        groups = [lone[1]]
    # From the right, since a label may have dice in it. The 1 of 4d6d1 is no die.
    kinds = re.findall(r"d(\d+|F|%)(?:d\d+)?", rest)
    from_the_right = list(zip(reversed(kinds), reversed(groups), strict=False))
    faces = []
    for kind, group in reversed(from_the_right):
        sides = "100" if kind == "00" else kind
        faces += [Face(sides, face.removesuffix("d"), not face.endswith("d")) for face in group.split(", ")]
    if faces:
        # Plain dice speak for themselves, and so does their total once it has a meaning.
        total = r"=-?[0-9]+$" if outcome else "(?==)"
        rest = re.sub(rf"(?<!\S)\d*d(?:\d+|F|%){total}", "", rest)
    rest = one_line(re.sub(r" ?=(-?\d+)(?= |$)", r" = \1", rest))
    return faces, in_words(f"=> {': '.join(filter(None, [rest, outcome]))}")
