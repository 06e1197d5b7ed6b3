"""A book in Markdown."""

import re
from collections.abc import Iterator

from oracle.journal import photos
from oracle.journal.entries import tags_of
from oracle.journal.export.book import Book, Chapter, Outline
from oracle.journal.format import front_matter
from oracle.journal.format.blocks import Heading, Narration, Passage, Prompt
from oracle.journal.format.escapes import OURS, escape_passage
from oracle.journal.format.markdown import inline, render_block
from oracle.journal.library import EXPORT_MARK
from oracle.text import one_line

_MAY_NEED_WORK = re.compile(r"\n(?: +[#`~=\[\\>-]|[-~\\]|=(?!>)|[>*+\d][^\n]{0,5}# )")
_MECHANICS = re.compile(r"\n```lonelog\n[^`]*\n```\n")
_HEADING = re.compile(r"\n#.*")
_SET_ASIDE = re.compile("\ue002(\\d+)\ue003( *)")


def whole(book: Book) -> Iterator[str]:
    yield _head(book.title)
    if book.is_one_story:
        (chapter,) = book.each()
        yield f"\n## Contents\n\n{_scenes(chapter, '')}" * bool(chapter.scenes) + _body(book, chapter, 1)
        return
    titles = [chapter.title if chapter.is_plain_day else inline(chapter.title) for chapter in book.chapters]
    yield "\n## Contents\n\n" + "".join(
        f"- [{title}](#{chapter.anchor})\n{_scenes(chapter, '  ') if chapter.scenes else ''}"
        for title, chapter in zip(titles, book.chapters, strict=True)
    )
    for title, chapter in zip(titles, book.each(), strict=True):
        yield f"\n## {title}\n{_body(book, chapter, 2)}"


def alone(book: Book, chapter: Chapter) -> Iterator[str]:
    front = chapter.journal.front
    tags = ", ".join(map(front_matter.scalar, tags_of(front.tags, book.public_blocks(chapter))))
    yield _head(chapter.title_alone, f"date: {front.day}\ntags: [{tags}]\n") + _body(book, chapter, 1)


def _head(title: str, properties: str = "") -> str:
    heading = render_block(Heading("title", title))
    return f"---\n{EXPORT_MARK}\ntitle: {front_matter.scalar(title)}\n{properties}---\n\n{heading}\n"


def _scenes(chapter: Chapter, indent: str) -> str:
    lines, is_in_a_part = [], False
    for heading, anchor in chapter.scenes:
        nested = "  " * (is_in_a_part and heading.kind == "scene")
        lines.append(f"{indent}{nested}- [{inline(heading.text)}](#{anchor})\n")
        is_in_a_part |= heading.kind == "part"
    return "".join(lines)


def _body(book: Book, chapter: Chapter, level: int) -> str:
    if not book.is_story and book.has_prompts and (text := _as_it_stands(book, chapter, level)):
        return text
    set_aside: list[str] = []

    def stand_in(comment: str) -> str:
        set_aside.append(comment)
        return f"\ue002{len(set_aside) - 1}\ue003"

    outline, parts = Outline(level), []
    for block in book.public_blocks(chapter, None if book.is_story else stand_in):
        match block:
            case Passage():
                parts.append(photos.relinked(outline.passage(block), lambda *link: book.relink(chapter, *link)))
            case Heading(_, text, number):
                parts.append(f"{'#' * outline.level(block)} {f'S{number} ' * bool(number)}{inline(text)}")
            case Narration(text, label) if book.is_story:
                parts.append(f"**{inline(label)}:** " * bool(label) + f"*{inline(text)}*")
            case Prompt("", text):
                parts.append(f"> *{inline(text)}*")
            case _:
                parts.append(render_block(block))
    text = "".join(f"\n{part}\n" for part in parts)
    return _SET_ASIDE.sub(lambda place: _comment(set_aside, place), text) if set_aside else text


def _comment(set_aside: list[str], place: re.Match[str]) -> str:
    """Nothing inside it, or after it on its line, may become live HTML."""
    from html import escape

    if int(place[1]) >= len(set_aside):
        return place[0]
    comment = set_aside[int(place[1])]
    if comment.startswith("%%"):
        words = comment[2:-2]
        return f"%%{escape_passage(words)}{' ' * words.endswith(chr(92))}%%{place[2]}"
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
    if "<" in rest or ("%" in rest and "%%" in rest) or ("[" in rest and ("]:" in rest or "![" in rest)):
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
