"""Asks a Markdown parser what a passage is made of."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

_ADDRESS = re.compile(r"[:/#]|\w\.\w")
_LABEL = re.compile("\ue000(\\d+)\ue001")


class PlayersHeading(NamedTuple):
    """A heading that the player typed inside a passage."""

    rows: range
    level: int
    text: str
    """Given for one that is underlined, and empty for one that starts with #."""


@cache
def parser(sees_html: bool = False, tables: bool = True) -> "MarkdownIt":
    """The Markdown parser. It leaves a footnote as a paragraph, and makes an image a link so that none is loaded."""
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import reference

    def link_definition(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
        is_footnote = state.src.startswith("[^", state.bMarks[line] + state.tShift[line])
        return not is_footnote and reference(state, line, end, silent)

    markdown = MarkdownIt("js-default", {"breaks": True, "html": sees_html, "store_labels": True})
    markdown.block.ruler.at("reference", link_definition)
    return markdown.disable(["image"] if tables else ["image", "table"])


def in_code(text: str, places: list[int]) -> set[int]:
    """Those of the places that are inside a code span or block."""
    if not places or not re.search(r"`|~~~|    |\t", text):
        return set()
    # Tokens do not say where in a line they came from, so each place is labelled before parsing.
    first, *pieces = split_at(text, places)
    labelled = first + "".join(f"\ue000{at}\ue001{piece}" for at, piece in zip(places, pieces, strict=True))
    found: set[int] = set()
    for token in _tokens(parser(), labelled, {}):
        if token.type in ("code_inline", "code_block", "fence"):
            found.update(map(int, _LABEL.findall(token.content)))
    return found


def split_at(text: str, places: list[int]) -> list[str]:
    """The pieces of a text between some places, which must be in order."""
    return [text[start:end] for start, end in pairwise([0, *places, len(text)])]


def has_html(text: str) -> bool:
    """Whether a renderer would find HTML in it, with tables on or off: a table's bar cuts through a code span."""
    parsers = {parser(sees_html=True), parser(sees_html=True, tables="|" not in text)}
    return any(token.type.startswith("html_") for each in parsers for token in _tokens(each, text, {}))


def unseen_rows(text: str) -> set[int]:
    """The lines that a renderer would take for a link's definition and not show, such as `[todo]: milk`."""
    if "]:" not in text:
        return set()
    found: dict[str, Any] = {}
    used = {token.meta.get("label") for token in _tokens(parser(), text, found)}
    definitions = found.get("references", {}).items()
    idle = [link for label, link in definitions if label not in used or not _ADDRESS.search(link["href"])]
    return {link["map"][0] for link in (*idle, *found.get("duplicate_refs", ()))}


def headings(text: str) -> Iterator[PlayersHeading]:
    for token, content in pairwise(parser().parse(text)):
        is_underlined = token.markup in ("=", "-")
        if token.type == "heading_open" and token.map and not (is_underlined and token.level):
            yield PlayersHeading(range(*token.map), int(token.tag[1]), content.content if is_underlined else "")


def _tokens(markdown: "MarkdownIt", text: str, found: dict[str, Any]) -> "Iterator[Token]":
    for token in markdown.parse(text, found):
        yield token
        yield from token.children or ()
