"""A book as one web page that loads nothing."""

from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING

from oracle.journal.export import pictures
from oracle.journal.export.book import Book, Chapter
from oracle.journal.export.headings import Outline
from oracle.journal.export.mechanics import Told, die_drawing, name_of, playing_card, told
from oracle.journal.export.passages import curled
from oracle.journal.export.photo_copies import Photo
from oracle.journal.export.pieces import Ornament, Piece, Refrain, is_labelled_quotation, keepsake_caption, prompt_words
from oracle.journal.export.tokens import plain_paragraphs, tokens_of
from oracle.journal.format.blocks import Heading, Mechanics, Narration, Passage, Prompt
from oracle.journal.format.lonelog import Face
from oracle.journal.quotations import is_keepsake

if TYPE_CHECKING:
    from markdown_it.token import Token


def whole(book: Book) -> Iterator[str]:
    cards = _Cards(book)
    yield _head(book) + _cover(book, cards)
    is_alone = len(book.chapters) == 1
    if not is_alone:
        yield f'<nav class="book"><h2>Contents</h2>\n{"".join(_contents(book))}</nav>\n'
    elif book.chapters[0].scenes:
        yield f"<nav><h2>Contents</h2>\n{_scenes(book.chapters[0])}</nav>\n"
    for chapter in book.each():
        kinds = ["day" if chapter.journal.is_page else "story"]
        if book.is_story and chapter.is_fiction:
            kinds.append("tale")
        opening = "" if is_alone else _opening(chapter, cards)
        body = _HtmlChapter(book, chapter, 1 if is_alone else 2, cards).body()
        yield f'<article class="{" ".join(kinds)}" id="{escape(chapter.anchor)}">\n{opening}{body}</article>\n'
    if sentences := book.back_matter():
        yield f"<footer>{''.join(f'<p>{escape(sentence)}</p>' for sentence in sentences)}</footer>\n"
    yield f"{cards.styles()}</body>\n</html>\n"


def alone(book: Book, chapter: Chapter) -> Iterator[str]:
    return whole(book.of_one(chapter))


class _Cards:
    """Each card's picture is put in the page once, as a style, however often it is shown."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._pictures: dict[str, tuple[Photo, str]] = {}

    def face(self, code: str, name: str, is_reversed: bool = False) -> str:
        if code not in self._pictures:
            self._pictures[code] = pictures.card_picture(self._book, code) or (playing_card(code), "")
        kind = f"card card-{code} reversed" if is_reversed else f"card card-{code}"
        return f'<span class="{kind}" role="img" aria-label="{escape(self._pictures[code][1] or name)}"></span>'

    def styles(self) -> str:
        rules = ""
        for code, (picture, _) in self._pictures.items():
            wide, high = picture.size
            rules += f".card-{code} {{ aspect-ratio: {wide} / {high}; background-image: url({picture.address}); }}\n"
        return f"<style>\n{rules}</style>\n" if rules else ""


def _words(text: str) -> str:
    return escape(curled(text))


def _head(book: Book) -> str:
    author = f'<meta name="author" content="{escape(book.design.author)}">\n' if book.design.author else ""
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
{author}<title>{_words(book.title)}</title>
<style>
{pictures.design_file("book.css")}</style>
</head>
<body class="{"diary" if book.is_diary else "stories"}">
"""


def _cover(book: Book, cards: _Cards) -> str:
    design = book.design
    if design.cover:
        picture = f'<img alt="" src="{design.cover.address}">'
    else:
        picture = "".join(cards.face(code, "A tarot card") for code in pictures.cover_cards(book))
    author = f'<p class="author" dir="auto">{_words(design.author)}</p>' if design.author else ""
    html = (
        f'<header class="cover"><h1 dir="auto">{_words(book.title)}</h1>{author}<p>{book.span}</p>\n'
        f'<div class="emblem" aria-hidden="true">{picture or _drawing("moon.svg")}</div>\n'
        f'<div class="hills" aria-hidden="true">{_drawing("hills.svg")}</div></header>\n'
    )
    for kind, words in (("dedication", design.dedication), ("epigraph", book.epigraph)):
        if words:
            html += f'<p class="{kind}" dir="auto">{_words(words)}</p>\n'
    return html


def _drawing(name: str) -> str:
    return pictures.design_file(name).replace(' xmlns="http://www.w3.org/2000/svg"', "")


def _contents(book: Book) -> Iterator[str]:
    """A diary goes by months, with its days as a row of numbers."""
    if not book.is_diary:
        yield _titles(book, book.chapters)
        return
    for month, in_month in groupby(book.chapters, lambda chapter: chapter.month):
        chapters = list(in_month)
        yield f'<p class="month">{month}</p>\n'
        if days := [each for each in chapters if each.is_plain_day]:
            links = (f'<a href="#{each.anchor}" title="{each.title}">{each.journal.front.day.day}</a>' for each in days)
            yield f'<p class="days">{" ".join(links)}</p>\n'
        if titled := [each for each in chapters if not each.is_plain_day]:
            yield _titles(book, titled)


def _titles(book: Book, chapters: list[Chapter]) -> str:
    items = ""
    for chapter in chapters:
        words = _words(chapter.title if book.is_diary else chapter.name)
        numeral = f"<span>{chapter.numeral}</span> " if book.has_cards and not book.is_diary else ""
        items += f'<li><a href="#{escape(chapter.anchor)}">{numeral}{words}</a>{_scenes(chapter)}</li>\n'
    return f"<ul>\n{items}</ul>\n"


def _scenes(chapter: Chapter) -> str:
    links = "".join(
        f'<li class="in-{heading.kind}"><a href="#{escape(anchor)}">{_words(heading.text)}</a></li>\n'
        for heading, anchor in chapter.scenes
    )
    return f'<ul class="scenes">\n{links}</ul>\n' if links else ""


def _opening(chapter: Chapter, cards: _Cards) -> str:
    if chapter.journal.is_page:
        return f"<h2>{_words(chapter.title)}</h2>\n"
    card = ""
    if chapter.card is not None:
        card = f'{cards.face(f"M{chapter.card}", chapter.name)}<p class="numeral">{chapter.numeral}</p>'
    return f'<header>{card}<h2 dir="auto">{_words(chapter.name)}</h2><p>{chapter.dateline()}</p></header>\n'


class _HtmlChapter:
    def __init__(self, book: Book, chapter: Chapter, level: int, cards: _Cards) -> None:
        self._book, self._chapter, self._cards = book, chapter, cards
        self._outline = Outline(level)
        self._anchors = (anchor for _, anchor in chapter.scenes)
        self._notes: dict[str, int] = {}

    def body(self) -> str:
        return "".join(f"{self._piece(piece)}\n" for piece in self._book.pieces(self._chapter))

    def _piece(self, piece: Piece) -> str:
        match piece:
            case Passage():
                return f'<div class="passage" dir="auto">{self._passage(piece)}</div>'
            case Prompt(time):
                stamp = f"<time>{time}</time> " if time else ""
                return f'<p class="prompt">{stamp}{escape(prompt_words(piece))}</p>'
            case Narration(text) if is_keepsake(piece):
                caption = f"<figcaption>{escape(keepsake_caption(piece))}</figcaption>"
                return f'<figure class="keepsake"><p dir="auto">{escape(text)}</p>{caption}</figure>'
            case Narration(text, label) if is_labelled_quotation(piece):
                return f'<p class="quoted"><small>{escape(label)}</small> {escape(text)}</p>'
            case Narration(text, label):
                lead = f"<b>{escape(label)}</b> " if label else ""
                return f'<p class="narration">{lead}{escape(text)}</p>'
            case Refrain(text):
                return f'<p class="refrain" dir="auto">{escape(text)}</p>'
            case Ornament():
                return '<hr class="ornament">'
            case Mechanics(lines):
                return "".join(map(self._mechanics, told(lines)))
            case Heading():
                return self._heading(piece)

    def _heading(self, heading: Heading) -> str:
        if heading.kind == "sitting" and self._book.is_story:
            return f'<p class="sitting">{escape(heading.text)}</p>'
        level = self._outline.level_of(heading.kind)
        anchor = next(self._anchors, "") if heading.kind in ("part", "scene") else ""
        named = f' id="{escape(anchor)}"' if anchor else ""
        number = f"<span>{heading.number}</span> " if heading.number else ""
        return f'<h{level} class="{heading.kind}"{named}>{number}{escape(heading.text)}</h{level}>'

    def _mechanics(self, line: Told) -> str:
        if not line.cards:
            return f'<p class="mechanics">{" ".join([*map(_die, line.dice), escape(line.words)])}</p>'
        figures, meanings = "", ""
        for card, meaning in line.cards:
            position = f"<small>{escape(card.position)}</small>" if card.position else ""
            face = self._cards.face(card.code, card.name, card.is_reversed)
            figures += f"<figure>{face}<figcaption>{position}{escape(name_of(card))}</figcaption></figure>"
            if meaning:
                meanings += f'<p class="mechanics"><b>{escape(card.position or card.name)}</b> {escape(meaning)}</p>'
        return f'<div class="cards">{figures}</div>{meanings}'

    def _passage(self, passage: Passage) -> str:
        if paragraphs := plain_paragraphs(passage.text):
            escaped = ("<br>\n".join(escape(line, quote=False) for line in lines) for lines in paragraphs)
            return "".join(f"<p>{paragraph}</p>\n" for paragraph in escaped)
        from oracle.journal.obsidian import parser

        tokens = [self._drawn(token) for token in tokens_of(self._outline.passage(passage))]
        return str(parser().renderer.render(tokens, parser().options, {}))

    def _drawn(self, token: "Token") -> "Token":
        """A token that the standard renderer knows."""
        match token.type:
            case "inline":
                return token.copy(children=[self._drawn(child) for child in token.children or ()])
            case "list_item_open" if token.info not in ("", "1"):  # A year can begin a line, and is not to be changed.
                return token.copy(attrs={**token.attrs, "value": token.info})
            case "image":
                html = self._image(str(token.attrs["src"]), token.content)
            case "wiki":
                html = escape(token.content)
                if anchor := self._book.anchors.get(token.meta["note"]):
                    html = f'<a href="#{escape(anchor)}">{html}</a>'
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
        return token.copy(type="html_inline", tag="", nesting=0, content=html, children=None)

    def _note(self, token: "Token") -> tuple[str, int]:
        number = self._notes.setdefault(token.meta["label"], len(self._notes) + 1)
        return f"{escape(self._chapter.anchor)}-note-{number}", number

    def _image(self, source: str, caption: str) -> str:
        if source.startswith(("http://", "https://")):
            return f'<a href="{escape(source)}">{escape(caption or source)}</a>'
        if not (photo := pictures.photo(self._book, self._chapter, source)):
            return f"<i>{escape(pictures.in_place_of(self._book, source, caption))}</i>"
        return f'<span class="photo"><img alt="{escape(caption)}" src="{photo.address}">{escape(caption)}</span>'


def _die(face: Face) -> str:
    drawing, figure = die_drawing(face, "currentColor")
    said, kind = f"{face.shown} on a d{face.sides}", "die"
    if not face.kept:
        said, kind = f"{said}, dropped", "die dropped"
    return f'<span class="{kind}" role="img" aria-label="{escape(said)}">{drawing}<b>{escape(figure)}</b></span>'
