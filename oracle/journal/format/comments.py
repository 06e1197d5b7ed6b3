"""Obsidian's %%comments%% and HTML comments. One that is never closed is ordinary text."""

import re
from collections.abc import Callable

from oracle.journal.format import structure

_MARK = re.compile(r"%%|<!--|-->")
_CLOSERS = {"%%": "%%", "<!--": "-->"}


def may_be_in(text: str) -> bool:
    return "%%" in text or "<!--" in text


def replaced(text: str, instead: Callable[[str], str], in_file: bool = False) -> str:
    """The text with each comment passed through `instead`.

    `in_file` is for a journal's own Markdown, where a mark with a backslash before it is only text.
    """
    if not may_be_in(text):
        return text
    places = [mark.start() for mark in _MARK.finditer(text) if mark[0] in _CLOSERS]
    in_code = structure.in_code(text, places)
    not_escaped = r"(?<!\\)" if in_file else ""
    never_closed = set()
    pieces = []
    done = 0
    for start in places:
        opener = "%%" if text[start] == "%" else "<!--"
        is_escaped = in_file and text[start - 1 : start] == "\\"
        if start < done or start in in_code or opener in never_closed or is_escaped:
            continue
        closer = re.compile(not_escaped + _CLOSERS[opener]).search(text, start + len(opener))
        if closer:
            pieces += [text[done:start], instead(text[start : closer.end()])]
            done = closer.end()
        else:
            never_closed.add(opener)
    return "".join([*pieces, text[done:]])


def without(text: str, in_file: bool = False) -> str:
    """The text without its comments. One on a line of its own takes the line, and one in a sentence a space."""
    if not may_be_in(text):
        return text
    marked = re.sub(r"(?m)^[ \t]*(?:\0[ \t]*)+$\n?", "", replaced(text, lambda comment: "\0", in_file))
    return re.sub(r"(?m)^\0 ?| ?\0(?=[\s\0.,;:!?]|$)|\0", "", marked).strip("\n")
