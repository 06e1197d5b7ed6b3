"""A passage parsed for HTML or PDF, with a place on the page for every word of it."""

import re
import unicodedata
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it.token import Token

_MARKUP = "\\`*_[<&~=^|\t"
_MAY_OPEN_A_BLOCK = re.compile(r"\n(?:[-+>#]|[^\S\n]|\d+[.)])")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_ASCII = bytes(range(128))
_LIVE = re.compile(r"(?i)(?:https?|ftp)://|mailto:|tel:|#.")
_HAS_A_DIRECTION = ("paragraph", "heading", "bullet_list", "ordered_list", "blockquote", "table")
_MOST_STYLES_AT_ONCE = 8


def plain_paragraphs(markdown: str) -> list[list[str]] | None:
    """The lines of each paragraph, if it is plain prose. Most passages are, and this is far quicker than a parser."""
    for mark in _MARKUP:
        if mark in markdown:
            return None
    if _MAY_OPEN_A_BLOCK.search(f"\n{markdown}") or _has_right_to_left(markdown):
        return None
    paragraphs = [paragraph.strip("\n").split("\n") for paragraph in markdown.split("\n\n") if paragraph.strip()]
    if any(line[-1].isspace() for lines in paragraphs for line in lines):
        return None
    return paragraphs


def tokens_of(markdown: str) -> "list[Token]":
    from oracle.journal import obsidian

    tokens = obsidian.tokens(markdown)
    for token in tokens:
        if token.type == "fence" and len(token.info.split()) > 1:  # One word there names a language.
            token.content, token.info = f"{token.info.strip()}\n{token.content}", ""
        elif token.children:
            token.children = _inline(token.children)
    if _has_right_to_left(markdown):
        _mark_directions(tokens)
    return tokens


def is_right_to_left(text: str) -> bool:
    """By its first letter."""
    if not _has_right_to_left(text):
        return False
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def _has_right_to_left(text: str) -> bool:
    """Only the few letters beyond ASCII are searched, which is much the quicker way."""
    return bool(_RIGHT_TO_LEFT.search(text.encode().translate(None, _ASCII).decode()))


def _inline(tokens: "list[Token]") -> "list[Token]":
    """A link that leads nowhere keeps only its words, and any title, which Markdown would hide, is shown."""
    kept: list[Token] = []
    opened: list[tuple[bool, str]] = []
    for token in tokens:
        title = str(token.attrs.pop("title", ""))
        is_shown = True
        if token.nesting > 0:
            is_dead = token.type == "link_open" and not _LIVE.match(str(token.attrs["href"]))
            is_shown = not is_dead and len(opened) < _MOST_STYLES_AT_ONCE
            opened.append((is_shown, title))
            title = ""
        elif token.nesting < 0:
            is_shown, title = opened.pop()
        if token.type == "image":
            token.content, title = " ".join(filter(None, [token.content, title])), ""
        if is_shown:
            kept.append(token)
        if title:
            kept.append(token.copy(type="text", tag="", nesting=0, content=f" ({title})"))
    return kept


def _mark_directions(tokens: "list[Token]") -> None:
    """Each block runs the way that its first words do."""
    waiting = []
    for token in tokens:
        if token.type.removesuffix("_open") in _HAS_A_DIRECTION:
            waiting.append(token)
        elif token.type == "inline":
            for block in waiting:
                block.attrs["dir"] = "rtl" if is_right_to_left(token.content) else "ltr"
            waiting = []
