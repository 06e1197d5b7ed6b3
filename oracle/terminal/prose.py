"""A passage on the screen, with its Markdown rendered and its lines kept."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING
from urllib.parse import unquote

from rich.console import RenderableType
from rich.text import Text

from oracle.text import clean

if TYPE_CHECKING:
    from markdown_it.token import Token

_MAY_BE_MARKDOWN = re.compile(r"[*_`\[\\|]|==|~~|^\s*(?:#+ |>|[-+] )", re.M)


def rendered(passage: str) -> RenderableType:
    if not _MAY_BE_MARKDOWN.search(passage):
        return Text(clean(passage))
    from rich.markdown import Markdown

    from oracle.journal import obsidian
    from oracle.journal.format.escapes import escape_passage

    page = Markdown("", hyperlinks=False, code_theme="ansi_light")
    page.parsed = list(_known_to_rich(obsidian.tokens(escape_passage(clean(passage)))))
    return page


def _known_to_rich(tokens: "list[Token]") -> "Iterator[Token]":
    label = ""
    for token in tokens:
        match token.type:
            case "inline":
                opening = [token.copy(type="text", content=label, children=None)] if label else []
                label = ""
                yield token.copy(children=[*opening, *_known_to_rich(token.children or [])])
            case "softbreak":
                yield token.copy(type="hardbreak")
            case "heading_open" | "heading_close":
                yield token.copy(tag="h3")
            case "mark_open" | "mark_close":
                yield token.copy(type=token.type.replace("mark", "strong"), tag="strong")
            case "image":
                name = token.content or unquote(str(token.attrs["src"])).rpartition("/")[2]
                kind = token.meta.get("kind", "Photo")
                yield token.copy(type="text", tag="", content=clean(f"[{kind}: {name}]"), children=None)
            case "wiki":
                yield token.copy(type="text")
            case "footnote_ref":
                yield token.copy(type="text", content=f"[{token.meta['label']}]")
            case "footnote_reference_open":
                label = f"[{token.meta['label']}] "
            case "footnote_reference_close":
                pass
            case _:
                yield token
