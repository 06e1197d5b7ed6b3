"""A passage as Obsidian shows it, in tokens that the page, the book and the screen all draw from."""

import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, list_block, table
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.footnote.index import footnote_def

from oracle.journal.photos import is_attachment, is_picture
from oracle.text import fingerprint

_WIKI = re.compile(r"(!?)\[\[([^\[\]|\n]+?)(?:\\?\|([^\[\]\n]*))?\]\]")
_HIGHLIGHT = re.compile(r"==(?=[^\s=])(.{1,2000}?)(?<=[^\s=])==")
_CALLOUT = re.compile(r"\[!([\w-]+)\][-+]? *(.*)")
# As Obsidian makes them: six hexadecimal digits. Anything else after a ^ may be a word.
_BLOCK_ID = re.compile(r"(?:^| )\^(?=[a-f]*\d)(?=\d*[a-f])[a-f0-9]{6}$", re.M)
_TASK = re.compile(r"\[([xX]|\W)\] ")
_BOXES = {" ": "☐", "-": "☒"}  # Obsidian ticks a box that has any other mark in it.
_DEEPEST = 12  # Past some depth a parser or a typesetter drops the words, so deeper marks are shown as typed.
BlockRule = Callable[[StateBlock, int, int, bool], bool]


@cache
def parser() -> MarkdownIt:
    """Raw HTML stays text. A footnote may be defined in another passage, so each stays where it is."""
    markdown = MarkdownIt("js-default", {"breaks": True})
    markdown.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    blocks, ends_a_paragraph = markdown.block.ruler, ["paragraph", "reference"]
    blocks.at("table", _table, {"alt": ends_a_paragraph})
    blocks.at("footnote_def", _shallow(footnote_def), {"alt": ends_a_paragraph})
    blocks.at("list", _shallow(list_block), {"alt": [*ends_a_paragraph, "blockquote"]})
    blocks.at("blockquote", _shallow(blockquote), {"alt": [*ends_a_paragraph, "blockquote", "list"]})
    markdown.inline.ruler.before("link", "wiki", _wiki)
    markdown.inline.ruler.before("emphasis", "highlight", _highlight)
    markdown.inline.ruler.before("link", "inline_note", _inline_note)
    markdown.core.ruler.after("block", "obsidian", _blocks)
    markdown.core.ruler.after("inline", "inline_notes", _inline_notes)
    markdown.core.ruler.after("inline_notes", "attachments", _attachments)
    return markdown


def tokens(markdown: str) -> list[Token]:
    return parser().parse(markdown)


def _shallow(rule: BlockRule) -> BlockRule:
    return lambda state, line, end, silent: state.level < _DEEPEST and rule(state, line, end, silent)


def _table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A table is as wide as its longest row, where Markdown would drop the cells that have no heading."""
    first = len(state.tokens)
    if not table(state, line, end, silent):
        return False
    made = state.tokens[first:]
    rows = [_cells(getLine(state, token.map[0])) for token in made if token.type == "tr_open" and token.map]
    if not rows:
        return True
    headed, widest, each_row = len(rows[0]), max(map(len, rows)), iter(rows)
    del state.tokens[first:]
    for token in made:
        if token.type == "tr_close":
            row = next(each_row)
            tag = "th" if row is rows[0] else "td"
            for column in range(headed, widest):
                words = row[column].strip() if column < len(row) else ""
                cell = Token("inline", "", 0, content=words, children=[])
                state.tokens += [Token(f"{tag}_open", tag, 1), cell, Token(f"{tag}_close", tag, -1)]
        state.tokens.append(token)
    return True


def _cells(line: str) -> list[str]:
    cells = escapedSplit(line.strip())
    if cells and not cells[0]:
        del cells[0]
    if cells and not cells[-1]:
        del cells[-1]
    return cells


def _wiki(state: StateInline, silent: bool) -> bool:
    match = _WIKI.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    is_embed, target, alias = match[1], match[2].strip(), match[3]
    if not silent and is_embed and is_picture(target):
        image = state.push("image", "img", 0)
        image.attrs, image.children = {"src": state.md.normalizeLink(target)}, []
        if alias and not re.fullmatch(r"\d+(?:x\d+)?", alias):  # A number there is the picture's size.
            image.content = alias
    elif not silent:
        note, _, place = target.partition("#")
        heading = "" if place.startswith("^") else place
        shown = " › ".join(filter(None, [note.rpartition("/")[2], heading]))
        link = state.push("wiki", "", 0)
        link.content, link.meta = alias or shown or target, {"note": note.rpartition("/")[2].removesuffix(".md")}
    state.pos = match.end()
    return True


def _highlight(state: StateInline, silent: bool) -> bool:
    match = _HIGHLIGHT.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        end, (state.pos, state.posMax) = state.posMax, match.span(1)
        state.push("mark_open", "mark", 1)
        state.md.inline.tokenize(state)
        state.push("mark_close", "mark", -1)
        state.posMax = end
    state.pos = match.end()
    return True


def _inline_note(state: StateInline, silent: bool) -> bool:
    """A footnote written in place, as in ^[this]. Its label comes from its words, since a page has many passages."""
    if not state.src.startswith("^[", state.pos, state.posMax) or state.src.startswith("^[[", state.pos):
        return False
    end = state.md.helpers.parseLinkLabel(state, state.pos + 1)
    if end <= state.pos + 2 or state.src.startswith("(", end + 1):
        return False
    if not silent:
        words = state.src[state.pos + 2 : end]
        label = fingerprint(words)[:6]
        state.push("footnote_ref", "", 0).meta = {"label": label}
        state.env.setdefault("inline_notes", {})[label] = words
    state.pos = end + 1
    return True


def _inline_notes(state: StateCore) -> None:
    """Defines each such footnote at the end of its passage."""
    while notes := state.env.pop("inline_notes", None):
        for label, words in notes.items():
            children = state.md.inline.parse(words, state.md, state.env, [])
            state.tokens += [
                Token("footnote_reference_open", "", 1, meta={"label": label}),
                Token("paragraph_open", "p", 1, block=True),
                Token("inline", "", 0, content=words, children=children),
                Token("paragraph_close", "p", -1, block=True),
                Token("footnote_reference_close", "", -1),
            ]


def _attachments(state: StateCore) -> None:
    """No book holds an attachment, so a link to one keeps only its words."""
    for inline in state.tokens:
        kept, is_dropped = [], False
        for token in inline.children or ():
            if token.type == "link_open":
                is_dropped = is_attachment(unquote(str(token.attrs["href"])))
            elif token.type == "image" and is_attachment(unquote(str(token.attrs["src"]))):
                token.meta = {"kind": "Attached"}
            if not (is_dropped and token.type in ("link_open", "link_close")):
                kept.append(token)
        if inline.children:
            inline.children = kept


def _blocks(state: StateCore) -> None:
    """Callouts get their titles, tasks their boxes, and blocks lose their ids."""
    for (outer, _), inline in zip(pairwise(state.tokens), state.tokens[2:], strict=False):
        if inline.type != "inline":
            continue
        if outer.type == "blockquote_open" and (callout := _CALLOUT.match(inline.content)):
            outer.attrs["class"] = "callout"
            title = callout[2].strip().replace("**", "") or callout[1].capitalize()
            inline.content = f"**{title}**{inline.content[callout.end() :]}"
        elif outer.type == "list_item_open" and (task := _TASK.match(inline.content)):
            outer.attrs["class"] = "task"
            inline.content = f"{_BOXES.get(task[1], '☑')} {inline.content[task.end() :]}"
    for token in state.tokens:
        if token.type == "inline":
            token.content = _BLOCK_ID.sub("", token.content).rstrip()
