"""The small changes that a book makes to the Markdown of a passage. Code is never touched."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath

from msgspec.structs import replace

from oracle.journal import photos
from oracle.journal.export.pieces import Piece
from oracle.journal.format import structure
from oracle.journal.format.blocks import Passage
from oracle.text import trim

# Links and addresses are matched first, so that the marks inside them are passed over.
_STRAIGHT_MARK = re.compile(
    r"""\\\\|\]\([^()\n]*\)|\[\[[^\[\]|\n]*|://[^\s"]*\w|^\ {0,3}\[[^^\]\n][^\]\n]*\]:.*"""
    r"""|(?<=[\u05d0-\u05ea])"(?=[\u05d0-\u05ea])|\\?(?P<mark>["'])""",
    re.M,
)
_OPENS_AFTER = re.compile(r"""(?:^|[\s(\[{“‘—–/>])[*_~="']*\Z""")
_CANNOT_BE_OPENED = re.compile(r"[*_~=]*(?:\s|$)|[,;:?!)]")
_ELISION = re.compile(r"\d\ds\b|(?:tis|twas|em|til|cause|n)\b", re.I)
_TAG = r"#(?=[\w/-]*[^\W\d])[\w/-]+"
_LABELS = re.compile(rf"(?:^|(?<=[.!?…”\")]) )[ \t]*{_TAG}(?:[ \t,]+{_TAG})*[ \t]*$", re.M)
_PLACEHOLDER = re.compile(r"^\((?:audio|video|photo|PDF)\)[ \t]*$", re.M)
_FOOTNOTE = re.compile(r"(?<!\\)\[\^([^\s\]]+)\](?!\()(:?)")


def curled(text: str) -> str:
    """With every straight quotation mark and apostrophe made curly."""
    if "'" not in text and '"' not in text:
        return text

    def curl(match: re.Match[str]) -> str:
        if not match["mark"]:
            return match[0]
        before = text[max(0, match.start() - 8) : match.start()]
        opens = _OPENS_AFTER.search(before) and not _CANNOT_BE_OPENED.match(text, match.end())
        if match["mark"] == '"':
            return "“" if opens else "”"
        return "‘" if opens and not _ELISION.match(text, match.end()) else "’"

    return _outside_code(_STRAIGHT_MARK, curl, text)


def without_machinery(text: str, anchors: Mapping[str, str]) -> str:
    """Without the tags that only label it, its attachments, or links that would lead nowhere from a book."""

    def live(link: photos.Link) -> str | None:
        if photos.is_address(link.target) and not link.target.startswith("dayone:"):
            return None
        if link.shows_a_picture:
            return None
        if link.is_embedded and photos.is_attachment(link.target):
            return ""
        note = PurePosixPath(link.target.partition("#")[0]).name.removesuffix(".md")
        words = link.caption or link.alias or note or link.target.lstrip("#")
        return f"[{words}](#{anchors[note]})" if note in anchors else words

    kept = photos.with_links(text, live)
    if "#" in kept:
        kept = _outside_code(_LABELS, lambda match: "", kept)
    if "(" in kept:
        kept = _outside_code(_PLACEHOLDER, lambda match: "", kept)
    return text if kept == text else trim(kept)


class Footnotes:
    """Gives a new label to each footnote whose own has been used before in the book."""

    def __init__(self) -> None:
        self._used = Counter[str]()

    def told_apart(self, pieces: list[Piece]) -> list[Piece]:
        """A mark means the note in its own passage, or else the next in its chapter, or else the last."""
        passages = {at: piece for at, piece in enumerate(pieces) if isinstance(piece, Passage) and "[^" in piece.text}
        if not passages:
            return pieces
        defined: dict[str, dict[int, str]] = {}
        for at, passage in passages.items():
            for label in {label for label, colon in _FOOTNOTE.findall(passage.text) if colon}:
                defined.setdefault(label, {})[at] = self._fresh(label)
        pieces = list(pieces)
        for at, passage in passages.items():
            pieces[at] = replace(passage, text=_relabelled(passage.text, at, defined))
        return pieces

    def _fresh(self, label: str) -> str:
        self._used[label] += 1
        return label if self._used[label] == 1 else self._fresh(f"{label}-{self._used[label]}")


def _relabelled(text: str, at: int, defined: dict[str, dict[int, str]]) -> str:
    def relabel(match: re.Match[str]) -> str:
        if not (labels := defined.get(match[1])):
            return f"\\{match[0]}"  # With no note to lead to, it is shown as it was typed.
        place = min((place for place in labels if place >= at), default=max(labels))
        return f"[^{labels[place]}]{match[2]}"

    return _outside_code(_FOOTNOTE, relabel, text)


def _outside_code(pattern: re.Pattern[str], instead: Callable[[re.Match[str]], str], text: str) -> str:
    # The end of a match is tested, since a label put at the start of a line would stop it from being indented code.
    in_code = structure.in_code(text, [match.end() - 1 for match in pattern.finditer(text)])
    return pattern.sub(lambda match: match[0] if match.end() - 1 in in_code else instead(match), text)
