"""A book as one web page that loads nothing."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote

from markdown_it.token import Token

from oracle.journal import obsidian
from oracle.journal.export import pictures
from oracle.journal.export.book import Book, Chapter, Outline
from oracle.journal.format.blocks import STAR, Block, Heading, Mechanics, Narration, Passage, Prompt
from oracle.journal.format.lonelog import Drawn, Face
from oracle.journal.photos import is_picture

_END = "</body>\n</html>\n"


def whole(book: Book) -> Iterator[str]:
    yield _head(book.title, book.span)
    # An Obsidian link to another page of the book may give its file's name or its date.
    pages = {str(c.journal.front.day): c.anchor for c in book.chapters if c.journal.is_page}
    pages |= {chapter.journal.id: chapter.anchor for chapter in book.chapters}
    if len(book.chapters) == 1:
        (chapter,) = book.each()
        yield f"<nav><h2>Contents</h2>\n{_scenes(chapter)}</nav>\n" * bool(chapter.scenes)
        body = _HtmlWriter(book, chapter, 1, pages).body()
        yield f'<article id="{escape(chapter.anchor)}">\n{body}</article>\n{_END}'
        return
    yield '<nav class="book"><h2>Contents</h2>\n'
    for month, chapters in groupby(book.chapters, lambda chapter: f"{chapter.journal.front.day:%B %Y}"):
        yield f'<p class="month">{month}</p>\n{_month(list(chapters))}'
    yield "</nav>\n"
    for chapter in book.each():
        kind = "day" if chapter.journal.is_page else "story"
        yield f'<article class="{kind}" id="{escape(chapter.anchor)}">\n<h2>{escape(chapter.title)}</h2>\n'
        yield f"{_HtmlWriter(book, chapter, 2, pages).body()}</article>\n"
    yield _END


def alone(book: Book, chapter: Chapter) -> Iterator[str]:
    yield f"{_head(chapter.title_alone, '')}<article>\n{_HtmlWriter(book, chapter, 1, {}).body()}</article>\n{_END}"


def _head(title: str, subtitle: str) -> str:
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{escape(title)}</title>
<style>
{Path(__file__).with_name("book.css").read_text("utf-8")}</style>
</head>
<body>
<header><h1>{escape(title)}</h1><p>{subtitle}</p></header>
"""


def _month(chapters: list[Chapter]) -> str:
    """Days are a row of numbers, and stories a list of titles."""
    days = "".join(
        f'<a href="#{escape(c.anchor)}" title="{escape(c.title)}">{c.journal.front.day.day}</a> '
        for c in chapters
        if c.is_plain_day
    )
    titled = "".join(
        f'<li><a href="#{escape(c.anchor)}">{escape(c.title)}</a>{_scenes(c)}</li>\n'
        for c in chapters
        if not c.is_plain_day
    )
    return f'<p class="days">{days}</p>\n' * bool(days) + f"<ul>\n{titled}</ul>\n" * bool(titled)


def _scenes(chapter: Chapter) -> str:
    links = "".join(
        f'<li class="in-{heading.kind}"><a href="#{escape(anchor)}">{escape(heading.text)}</a></li>\n'
        for heading, anchor in chapter.scenes
    )
    return f'<ul class="scenes">\n{links}</ul>\n' * bool(links)


class _HtmlWriter:
    def __init__(self, book: Book, chapter: Chapter, level: int, pages: dict[str, str]) -> None:
        self._book, self._chapter, self._pages = book, chapter, pages
        self._outline = Outline(level)
        self._anchors = (anchor for _, anchor in chapter.scenes)
        self._notes: dict[str, int] = {}

    def body(self) -> str:
        return "".join(f"{self._block(block)}\n" for block in self._book.public_blocks(self._chapter))

    def _block(self, block: Block) -> str:
        match block:
            case Passage():
                markdown, tokens = obsidian.parser(), obsidian.tokens(self._outline.passage(block))
                html = markdown.renderer.render([self._drawn(token) for token in tokens], markdown.options, {})
                return f'<div class="passage" dir="auto">{html}</div>'
            case Prompt(time, text, veiled):
                stamp = f"<time>{time}</time> " * bool(time)
                return f'<p class="prompt">{stamp}{f"{STAR * bool(text)} (veiled)" if veiled else escape(text)}</p>'
            case Narration(text, label):
                return f'<p class="narration">{f"<b>{escape(label)}</b> " * bool(label)}{escape(text)}</p>'
            case Mechanics(lines):
                return f'<div class="mechanics">{"".join(map(_mechanics, pictures.told(lines)))}</div>'
            case Heading(kind, text, number):
                level = self._outline.level(block)
                anchor = next(self._anchors, "") if kind in ("part", "scene") else ""
                named = f' id="{escape(anchor)}"' * bool(anchor)
                words = f"<span>{number}</span> " * bool(number) + escape(text)
                return f'<h{level} class="{kind}"{named}>{words}</h{level}>'

    def _drawn(self, token: Token) -> Token:
        """A token that the standard renderer knows."""
        match token.type:
            case "inline":
                return token.copy(children=[self._drawn(child) for child in token.children or ()])
            case "image":
                html = self._image(str(token.attrs["src"]), token.content)
            case "wiki":
                page, words = self._pages.get(token.meta["note"]), escape(token.content)
                html = f'<a href="#{escape(page)}">{words}</a>' if page else f'<span class="wiki">{words}</span>'
            case "footnote_ref":
                name, number = self._note(token)
                html = f'<sup><a href="#{name}">{number}</a></sup>'
            case "footnote_reference_open":
                name, number = self._note(token)
                html = f'<aside class="note" id="{name}"><sup>{number}</sup>'
            case "footnote_reference_close":
                html = "</aside>"
            case _:
                return token
        return Token("html_inline", "", 0, content=html)

    def _note(self, token: Token) -> tuple[str, int]:
        number = self._notes.setdefault(token.meta["label"], len(self._notes) + 1)
        return f"{escape(self._chapter.anchor)}-note-{number}", number

    def _image(self, source: str, caption: str) -> str:
        if "://" in source:
            return f'<a href="{escape(source)}">{escape(caption or source)}</a>'
        photo = pictures.photo(self._book, self._chapter, source) if is_picture(source) else None
        if not photo:
            return f'<span class="wiki">[{escape(caption or unquote(source).rpartition("/")[2][:80])}]</span>'
        image = f'<img alt="{escape(caption)}" src="data:{photo.media_type};base64,{b64encode(photo.data).decode()}">'
        return f'<span class="photo">{image}{escape(caption)}</span>'


def _mechanics(told: pictures.Told) -> str:
    if told.cards:
        meanings = "".join(
            f"<p><b>{escape(card.position or card.name)}</b> {escape(meaning)}</p>"
            for card, meaning in told.cards
            if meaning
        )
        return f'<div class="cards">{"".join(_card(card) for card, _ in told.cards)}</div>{meanings}'
    return f"<p>{''.join(map(_die, told.dice))}{' ' * bool(told.dice)}{escape(told.words)}</p>"


def _die(face: Face) -> str:
    drawing, figure = pictures.die_drawing(face, "currentColor")
    said = f"{face.shown} on a d{face.sides}" + ", dropped" * (not face.kept)
    kind = "die" + " dropped" * (not face.kept)
    return f'<span class="{kind}" role="img" aria-label="{escape(said)}">{drawing}<b>{escape(figure)}</b></span>'


def _card(card: Drawn) -> str:
    drawing, rank = pictures.card_drawing(card, "currentColor")
    face = f'<span class="card{" reversed" * card.is_reversed}"><b>{rank}</b>{drawing}</span>'
    position = f"<small>{escape(card.position)}</small>" * bool(card.position)
    name = escape(card.name) + ", reversed" * card.is_reversed
    return f"<figure>{face}<figcaption>{position}{name}</figcaption></figure>"
