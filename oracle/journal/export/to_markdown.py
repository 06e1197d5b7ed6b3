"""A book in Markdown."""

import re
from collections.abc import Iterator

from oracle.journal import photos
from oracle.journal.entries import tags_of
from oracle.journal.export.book import Book, Chapter
from oracle.journal.export.headings import Outline
from oracle.journal.export.passages import curled
from oracle.journal.export.pieces import Ornament, Piece, Refrain, keepsake_caption
from oracle.journal.export.wide_rows import may_have_a_table, with_every_column_headed
from oracle.journal.format import front_matter
from oracle.journal.format.blocks import Heading, Mechanics, Narration, Passage, Prompt
from oracle.journal.format.escapes import OURS, escape_passage
from oracle.journal.format.markdown import inline, render_block
from oracle.journal.library import EXPORT_MARK
from oracle.journal.quotations import is_keepsake
from oracle.text import capital, one_line

_MAY_NEED_WORK = re.compile(r"\n(?: +[#`~=\[\\>-]|[-~\\]|=(?!>)|[>*+\d][^\n]{0,5}# )")
_MECHANICS = re.compile(r"\n```lonelog\n[^`]*\n```\n")
_HEADING = re.compile(r"\n#.*")
_SET_ASIDE = re.compile("\ue002(\\d+)\ue003( *)")
_OPENS_A_BLOCK = re.compile(r"^(\d*)(?=(?<=\d)[.)] |(?<!\d)[-+>#])")
_ORNAMENT = "⁂"
_FULL_SIZE = 20_000


def whole(book: Book) -> Iterator[str]:
    author = book.design.author
    yield _head(book, f"author: {front_matter.scalar(author)}\n" if author else "") + _front_pages(book)
    if book.is_one_story:
        (chapter,) = book.each()
        if not chapter.is_fiction:
            yield f"\n*{chapter.dateline()}*\n"
        yield _body(book, chapter, 1)
    else:
        titles = [each.title if each.is_plain_day else _title(book, each.title) for each in book.chapters]
        yield "\n## Contents\n\n" + "".join(_contents(book, titles))
        for title, chapter in zip(titles, book.each(), strict=True):
            dateline = f"\n*{chapter.dateline()}*\n" if book.is_story and not chapter.journal.is_page else ""
            yield f"\n## {title}\n{dateline}{_body(book, chapter, 2)}"
    yield _back_page(book)


def alone(book: Book, chapter: Chapter) -> Iterator[str]:
    book, front = book.of_one(chapter), chapter.journal.front
    tags = ", ".join(map(front_matter.scalar, tags_of(front.tags, book.public_blocks(chapter))))
    yield _head(book, f"date: {front.day}\ntags: [{tags}]\n") + _body(book, chapter, 1) + _back_page(book)


def _title(book: Book, words: str) -> str:
    return inline(_in_the_books_marks(book, words))


def _in_the_books_marks(book: Book, words: str) -> str:
    """The full record keeps quotation marks as they were typed."""
    return curled(words) if book.is_story else words


def _head(book: Book, properties: str) -> str:
    heading = render_block(Heading("title", _in_the_books_marks(book, book.title)))
    return f"---\n{EXPORT_MARK}\ntitle: {front_matter.scalar(book.title)}\n{properties}---\n\n{heading}\n"


def _front_pages(book: Book) -> str:
    design, paragraphs = book.design, []
    if design.author:
        paragraphs.append(f"**{_title(book, design.author)}**")
    if design.cover and book.relink:
        paragraphs.append(book.relink(design.cover, ""))
    if design.dedication:
        paragraphs.append(f"*{_title(book, design.dedication)}*")
    if book.epigraph:
        paragraphs.append(f"> *{_title(book, book.epigraph)}*")
    return _spaced(paragraphs)


def _back_page(book: Book) -> str:
    sentences = [f"*{inline(sentence)}*" for sentence in book.back_matter()]
    return _spaced(["---", *sentences]) if sentences else ""


def _spaced(paragraphs: list[str]) -> str:
    return "".join(f"\n{paragraph}\n" for paragraph in paragraphs)


def _contents(book: Book, titles: list[str]) -> Iterator[str]:
    for title, chapter in zip(titles, book.chapters, strict=True):
        yield f"- [{title}](#{chapter.anchor})\n"
        is_in_a_part = False
        for heading, anchor in chapter.scenes:
            indent = "    " if is_in_a_part and heading.kind == "scene" else "  "
            yield f"{indent}- [{_title(book, heading.text)}](#{anchor})\n"
            is_in_a_part |= heading.kind == "part"


def _body(book: Book, chapter: Chapter, level: int) -> str:
    if not book.is_story and book.has_prompts and (text := _as_it_stands(book, chapter, level)):
        return text
    outline = Outline(level)
    if book.is_story:
        return _spaced([_in_a_story(book, chapter, outline, piece) for piece in book.pieces(chapter)])
    set_aside: list[str] = []

    def stand_in(comment: str) -> str:
        set_aside.append(comment)
        return f"\ue002{len(set_aside) - 1}\ue003"

    pieces = book.footnotes.told_apart(book.kept(chapter, stand_in))
    text = _spaced([_in_any_style(book, chapter, outline, piece) for piece in pieces])
    return _SET_ASIDE.sub(lambda place: _comment(set_aside, place), text) if set_aside else text


def _in_a_story(book: Book, chapter: Chapter, outline: Outline, piece: Piece) -> str:
    match piece:
        case Heading("sitting", day):
            return f"*{day}*"
        case Narration(text) if is_keepsake(piece):
            caption = inline(capital(keepsake_caption(piece)))
            return f"> **{inline(text)}**\n>\n> *{caption}*" if caption else f"> **{inline(text)}**"
        case Narration(text, label) if label:
            return f"*{inline(label)}:* {inline(text)}"
        case Narration(text) if chapter.is_fiction:
            return _OPENS_A_BLOCK.sub(r"\1\\", inline(text))
        case Narration(text):
            return f"*{inline(text)}*"
        case Mechanics(lines):
            from oracle.journal.format.lonelog import in_words

            return "\n".join(f"- *{inline(in_words(line).replace(' → ', ': '))}*" for line in lines)
    return _in_any_style(book, chapter, outline, piece)


def _in_any_style(book: Book, chapter: Chapter, outline: Outline, piece: Piece) -> str:
    match piece:
        case Ornament():
            return _ORNAMENT
        case Refrain(text):
            return f"*{inline(text)}*"
        case Passage():
            text = with_every_column_headed(outline.passage(piece))
            return photos.relinked(text, lambda *link: _link_to_a_copy(book, chapter, *link))
        case Heading(kind, text, number):
            words = f"S{number} {inline(text)}" if number else inline(text)
            return f"{'#' * outline.level_of(kind)} {words}"
        case Prompt("", text):
            return f"> *{inline(text)}*"
        case _:
            return render_block(piece)


def _link_to_a_copy(book: Book, chapter: Chapter, target: str, caption: str) -> str | None:
    """None leaves the journal's own link. A story has only the caption of a picture that is missing."""
    if not book.relink:
        return None
    from urllib.parse import quote

    from oracle.journal.export.pictures import photo

    if copy := photo(book, chapter, quote(target), _FULL_SIZE):
        return book.relink(copy, caption)
    return caption if book.is_story else None


def _comment(set_aside: list[str], place: re.Match[str]) -> str:
    """Nothing inside it, or after it on its line, may become live HTML."""
    from html import escape

    if int(place[1]) >= len(set_aside):
        return place[0]
    comment = set_aside[int(place[1])]
    if comment.startswith("%%"):
        words = comment[2:-2]
        closer = " %%" if words.endswith("\\") else "%%"
        return f"%%{escape_passage(words)}{closer}{place[2]}"
    before = place.string[place.string.rfind("\n", 0, place.start()) + 1 : place.start()]
    is_followed = place.string[place.end() : place.end() + 1] != "\n"
    gap = "\n" if is_followed and not re.search(r"[^\W\d]", before) else place[2]
    return f"<!-- {escape(one_line(comment[4:-3]), quote=False)} -->{gap}"


def _as_it_stands(book: Book, chapter: Chapter, level: int) -> str:
    """Most journals have nothing to escape, and only our own headings to move. For any other, this is empty."""
    title, _, rest = book.body(chapter).lstrip("\n").partition("\n")
    rest = "\n" + rest.strip("\n") + "\n"
    if title != f"# {chapter.journal.front.title}" or _MAY_NEED_WORK.search(rest):
        return ""
    if (
        "<" in rest
        or ("%" in rest and "%%" in rest)
        or ("[" in rest and ("]:" in rest or "![" in rest or "[^" in rest))
    ):
        return ""
    if may_have_a_table(rest):
        return ""
    if "`" in rest and rest.count("```") != 2 * len(_MECHANICS.findall(rest)):
        return ""
    if "#" not in rest:
        return rest
    outline, strangers = Outline(level), []

    def moved(line: re.Match[str]) -> str:
        ours = OURS.fullmatch(line[0], 1)
        if not ours or ours["title"]:
            strangers.extend(re.findall(r"^\n#+(?:\s|$)", line[0]))
            return line[0]
        kind = ours.lastgroup or ""
        number = f"S{ours['number']} " if ours["number"] else ""
        return f"\n{'#' * outline.level_of(kind)} {number}{ours[kind]}"

    rest = _HEADING.sub(moved, rest)
    return "" if strangers else rest.replace("*\n>\n> *", "*\n\n> *")
