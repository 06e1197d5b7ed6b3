"""A book's pages as Typst source, in parts that are each small enough to typeset at once."""

from collections.abc import Iterator
from typing import NamedTuple

from oracle.journal.export import pictures
from oracle.journal.export.book import PAPERS, Book, Chapter
from oracle.journal.export.mechanics import Told, die_drawing, name_of, playing_card, told
from oracle.journal.export.passages import curled
from oracle.journal.export.photo_copies import Photo
from oracle.journal.export.pieces import Ornament, Piece, Refrain, is_labelled_quotation, keepsake_caption, prompt_words
from oracle.journal.export.typst_markup import Passages, content, quoted, words
from oracle.journal.format.blocks import Heading, Mechanics, Narration, Passage, Prompt
from oracle.journal.quotations import is_keepsake
from oracle.text import fingerprint

PART_SIZE = 600_000
"""In letters. Typst needs about 270 bytes of memory for each."""
LINK = "oracle-heading:"
"""Followed by a heading's number, it is where a line of the contents leads until the parts are joined."""
_BYTES_TO_A_LETTER = 30  # Of a picture's file, for the same memory.
_PIXELS_TO_A_MILLIMETRE = 12  # About 300 to the inch, as printers ask.
_MOST_DAYS_LISTED = 31
_MOST_DAYS_BOOKMARKED = 400  # A longer diary has bookmarks for its months, and is much quicker to join.
_LONG_TITLE = 40
_LONG_KEEPSAKE = 220
_LONG_REFRAIN = 600
_LARGE_TYPE = 14
_INK, _FAINT = "#4a433d", "#bbb"


class Part:
    """Typst is given everything in memory, so that a kill leaves no words or photos on the disk."""

    def __init__(self) -> None:
        self.markup: list[str] = []
        self.pictures: dict[str, str] = {}
        self.size = 0

    def add(self, markup: str) -> None:
        self.markup.append(markup)
        self.size += len(markup)

    def picture(self, name: str, photo: Photo) -> str:
        """The name to show it by. Typst takes only text from memory, so a photo goes inside an SVG drawing."""
        if name not in self.pictures:
            size = f'width="{photo.size[0]}" height="{photo.size[1]}"'
            drawing = f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{photo.address}"/></svg>'
            self.pictures[name] = drawing
            self.size += len(photo.data) // _BYTES_TO_A_LETTER
        return quoted(name)


class Bookmark(NamedTuple):
    """A heading, for the bookmarks and the contents."""

    words: str
    level: int
    is_listed: bool
    numeral: str = ""


class PageMeasures:
    """The measures of a page, in millimetres, and the type size in points."""

    def __init__(self, book: Book) -> None:
        self.width, self.height = PAPERS[book.design.paper]
        is_a_sheet = self.width > 200
        self.size = 12 if is_a_sheet else 10.5
        self.inside, self.outside, self.top, self.bottom = (38, 36, 30, 32) if is_a_sheet else (20, 17, 19, 22)
        if book.design.has_large_type:
            self.size = _LARGE_TYPE + 2 if is_a_sheet else _LARGE_TYPE

    @property
    def letters_across_a_table(self) -> int:
        return int((self.width - self.inside - self.outside) / (self.size * 0.155))

    @property
    def photo_side(self) -> int:
        """In pixels. A photo is printed at about half the depth of the text, and more than this would not show."""
        return round((self.height - self.top - self.bottom) / 2 * _PIXELS_TO_A_MILLIMETRE)

    def preamble(self, first_page: int) -> str:
        """A part that begins on a left-hand page has its margins the other way round."""
        margins = f"inside: {self.inside}mm, outside: {self.outside}mm, top: {self.top}mm, bottom: {self.bottom}mm"
        return (
            f"#let paper = (width: {self.width}mm, height: {self.height}mm)\n"
            f"#let margins = ({margins})\n#let size = {self.size}pt\n{pictures.design_file('book.typ')}\n"
            f"#set page(binding: {'left' if first_page % 2 else 'right'})\n"
        )


class Pages:
    def __init__(self, book: Book) -> None:
        self._book = book
        self.layout = PageMeasures(book)
        self.marks: list[Bookmark] = []
        """Every heading so far, by its number."""
        self._part = Part()
        self._plain_days = sum(chapter.is_plain_day for chapter in book.chapters)
        self._cards: dict[str, Photo] = {}

    def front(self, listed: list[tuple[int, Bookmark, int]]) -> Part:
        """The cover, and whatever else goes before the text. `listed` has each heading's number and page."""
        book, part = self._book, Part()
        part.pictures = {"hills": pictures.design_file("hills.svg"), "moon": pictures.design_file("moon.svg")}
        if photo := book.design.cover:
            emblem = f"cover-photo({part.picture('cover', photo)}, {photo.size[0]}, {photo.size[1]})"
        elif codes := pictures.cover_cards(book):
            emblem = f"cover-cards({', '.join(self._card(code, part) for code in codes)})"
        else:
            emblem = 'picture("moon", width: 42%)'
        lines = ", ".join(content(curled(line)) for line in (book.title, book.design.author, book.span))
        part.add(f"#cover({lines}, {emblem}, {_truth(len(book.title) > _LONG_TITLE)})")
        for line, scale in ((book.design.dedication, 1.1), (book.epigraph, 1.5)):
            if line:
                part.add(f"#leaf({content(curled(line))}, {scale}em)")
        if listed:
            rows = (
                f'("{LINK}{number}", {mark.level}, {quoted(mark.numeral)}, {content(mark.words)}, "{page}")'
                for number, mark, page in listed
            )
            part.add(f"#contents({_truth(any(mark.numeral for _, mark, _ in listed))}, {', '.join(rows)})")
        return part

    def foreseen(self) -> list[Bookmark]:
        """The lines that the contents will have, so that their pages can be counted first."""
        marks, month = [], ""
        for chapter in self._book.chapters:
            if self._has_months and month != (month := chapter.month):
                marks.append(Bookmark(month, 0, True))
            if self._has_chapters:
                marks.append(self._mark_of(chapter))
            marks += [self._mark_within(chapter, heading) for heading, _ in chapter.scenes]
        return [mark for mark in marks if mark.is_listed]

    def body(self) -> Iterator[Part]:
        """A part ends its last page, so it ends with a year if it can, or else with a month or a chapter."""
        before: Chapter | None = None
        for chapter in self._book.each():
            if before and self._part.size > PART_SIZE * self._fullness_for_a_break(before, chapter):
                yield self._finished_part()
            if self._has_months and (not before or before.month != chapter.month):
                self._part.add(f"#month({self._number(Bookmark(chapter.month, 0, True))}, {quoted(chapter.month)})")
            if self._has_chapters:
                self._part.add(self._opening(chapter))
            for markup in _TypstChapter(self, self._book, chapter).markup():
                self._part.add(markup)
                if self._part.size > PART_SIZE * 1.5:
                    yield self._finished_part()
            before = chapter
        if sentences := self._book.back_matter():
            self._part.add(f"#back-matter({', '.join(map(content, sentences))})")
        if self._part.markup:
            yield self._finished_part()

    def heading(self, chapter: Chapter, heading: Heading) -> str:
        mark = self._mark_within(chapter, heading)
        number = self._number(mark)
        if heading.kind == "scene":
            title = f"{heading.number} · {mark.words}" if heading.number else mark.words
            return (
                f"#{'speaker' if self._book.is_story and chapter.is_fiction else 'scene'}({number}, {content(title)})"
            )
        return f"#part({number}, {content(mark.words)}, {_truth(self._book.is_one_story)})"

    def card(self, code: str) -> str:
        return self._card(code, self._part)

    def photo(self, photo: Photo) -> str:
        return self._part.picture(fingerprint(photo.data), photo)

    @property
    def _has_chapters(self) -> bool:
        return len(self._book.chapters) > 1

    @property
    def _has_months(self) -> bool:
        return self._has_chapters and self._book.is_diary

    def _fullness_for_a_break(self, before: Chapter, chapter: Chapter) -> float:
        if not self._book.is_diary or before.journal.front.day.year != chapter.journal.front.day.year:
            return 0.4
        return 1 if before.month != chapter.month else 1.3

    def _finished_part(self) -> Part:
        part, self._part = self._part, Part()
        return part

    def _number(self, mark: Bookmark) -> int:
        self.marks.append(mark)
        return len(self.marks) - 1

    def _mark_of(self, chapter: Chapter) -> Bookmark:
        if not self._book.is_diary:
            return Bookmark(curled(chapter.name), 0, True, chapter.numeral)
        title = chapter.title if chapter.journal.is_page else chapter.name
        return Bookmark(curled(title), 1, self._plain_days <= _MOST_DAYS_LISTED or not chapter.is_plain_day)

    def _mark_within(self, chapter: Chapter, heading: Heading) -> Bookmark:
        level = int(self._has_months) + int(self._has_chapters)
        if heading.kind == "scene" and any(each.kind == "part" for each, _ in chapter.scenes):
            level += 1
        return Bookmark(curled(heading.text), level, bool(chapter.scenes) and heading.kind != "title")

    def _opening(self, chapter: Chapter) -> str:
        mark = self._mark_of(chapter)
        title = content(mark.words)
        if chapter.is_plain_day and self._plain_days > _MOST_DAYS_BOOKMARKED:
            return f"#unmarked-day({title})"
        number = self._number(mark)
        if chapter.journal.is_page:
            return f"#day({number}, {title})"
        face = "none" if chapter.card is None else self.card(f"M{chapter.card}")
        dateline, runs_on = quoted(chapter.dateline()), _truth(self._book.is_diary)
        return f"#chapter({number}, {title}, {dateline}, {face}, {quoted(chapter.numeral)}, {runs_on})"

    def _card(self, code: str, part: Part) -> str:
        if code not in self._cards:
            found = pictures.card_picture(self._book, code)
            self._cards[code] = found[0] if found else playing_card(code)
        if self._cards[code].kind == "svg":
            part.pictures[code] = self._cards[code].data.decode()
        return part.picture(code, self._cards[code])


class _TypstChapter:
    def __init__(self, pages: Pages, book: Book, chapter: Chapter) -> None:
        self._pages, self._book, self._chapter = pages, book, chapter
        self._is_a_tale = book.is_story and chapter.is_fiction

    def markup(self) -> Iterator[str]:
        pieces = self._book.pieces(self._chapter)
        written = [piece for piece in pieces if isinstance(piece, Passage)]
        passages = Passages(written, self._image, self._pages.layout.letters_across_a_table)
        if self._book.is_one_story and pieces and not isinstance(pieces[0], Heading):
            yield "#prologue()"
        for before, piece, following in zip([None, *pieces], pieces, [*pieces[1:], None], strict=False):
            if isinstance(piece, Passage):
                yield self._prose(passages.markup(piece))
            else:
                yield self._piece(before, piece, following)
        yield from passages.notes_left_over()

    def _prose(self, markup: str) -> str:
        return f"#tale[#parbreak();{markup}#parbreak();]" if self._is_a_tale else markup

    def _piece(self, before: Piece | None, piece: Piece, following: Piece | None) -> str:
        is_led_to = _truth(isinstance(before, Narration) and not before.label)
        match piece:
            case Prompt(time):
                return f"#prompt({quoted(time)}, {content(prompt_words(piece))}, {is_led_to})"
            case Narration(text) if is_keepsake(piece):
                is_long = _truth(len(text) > _LONG_KEEPSAKE)
                keepsake = f"keepsake({content(text)}, {content(keepsake_caption(piece))}, {is_long})"
                return f"#{keepsake}" if following or self._book.is_diary else f"#closing({keepsake})"
            case Narration(text, label) if is_labelled_quotation(piece):
                return f"#labelled({content(label)}, {content(text)})"
            case Narration(text) if isinstance(following, Refrain):
                return f"#tale(block(sticky: true, {content(text)}))"
            case Narration(text, label) if self._is_a_tale:
                return self._prose(words(f"{label}: {text}" if label else text))
            case Narration(text, label):
                leads_in = isinstance(following, Prompt)
                return f"#narration({content(label)}, {content(text)}, {is_led_to}, {_truth(leads_in)})"
            case Refrain(text):
                return f"#tale(refrain({content(text)}, {_truth(len(text) > _LONG_REFRAIN)}))"
            case Ornament():
                return "#ornament()"
            case Mechanics(lines):
                return "\n".join(self._mechanics(list(told(lines))))
            case Heading("sitting", text):
                return f"#sitting({quoted(text)})"
            case Heading():
                return self._pages.heading(self._chapter, piece)
        return ""

    def _mechanics(self, lines: list[Told]) -> Iterator[str]:
        waiting: list[str] = []
        for line in lines:
            if not line.cards:
                waiting.append(_with_its_dice(line))
                continue
            if waiting:
                yield f"#mechanics({', '.join(waiting)})"
            hand = (
                (self._pages.card(card.code), _truth(card.is_reversed), content(card.position), content(name_of(card)))
                for card, _ in line.cards
            )
            yield "#cards(" + ", ".join(f"({', '.join(card)})" for card in hand) + ")"
            waiting = [content(f"{card.position or card.name}: {meaning}") for card, meaning in line.cards if meaning]
        if waiting:
            yield f"#mechanics({', '.join(waiting)})"

    def _image(self, source: str, caption: str) -> str:
        if not (photo := pictures.photo(self._book, self._chapter, source, self._pages.layout.photo_side)):
            return f"#emph[{words(pictures.in_place_of(self._book, source, caption))}];"
        name = self._pages.photo(photo)
        return f"#photo({name}, {photo.size[0]}, {photo.size[1]}, {content(caption)});"


def _with_its_dice(line: Told) -> str:
    dice = ""
    for face in line.dice:
        drawing, figure = die_drawing(face, _INK if face.kept else _FAINT)
        drawing = drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        dice += f"#die({quoted(drawing)}, {quoted(figure)}, {_truth(face.kept)});"
    return f"[{dice} {words(line.words)}]"


def _truth(value: bool) -> str:
    return "true" if value else "false"
