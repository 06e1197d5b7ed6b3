"""A book as a PDF. Typst holds a whole document in memory, so it sets a long one in parts, which pypdf joins."""

import unicodedata
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from typing import TYPE_CHECKING, Any

from oracle.errors import OracleError
from oracle.journal import photos
from oracle.journal.export.book import Book, Chapter
from oracle.journal.export.typst_markup import quoted
from oracle.journal.export.typst_pages import LINK, Bookmark, PageMeasures, Pages, Part

if TYPE_CHECKING:
    from pypdf import PdfWriter

MOST_LETTERS = 20_000_000
"""About 8,000 pages. A photo counts as the letters that would need as much memory."""
_PIXELS_TO_A_LETTER = 50
_UNASSIGNED = "\U000efffd"  # No font has it.
_RUNS_REMEMBERED = 10

Place = tuple[int, float]
"""The index of a page, and a height on it."""


def check_installed() -> None:
    try:
        import pypdf  # noqa: F401
        import typst  # noqa: F401
    except ImportError as error:
        raise OracleError(
            'A PDF needs the pdf extra. In oracle\'s folder, run: pipx install --force ".[pdf]" (or: scripts/setup pdf)'
        ) from error


def whole(book: Book) -> Iterator[bytes]:
    from pypdf import PdfWriter

    _refuse_if_too_long(book)
    pages, press, pdf = Pages(book), _Press(), PdfWriter()
    # The contents are set once with no page numbers, to learn which page the text begins on.
    foreseen = [(0, mark, 0) for mark in pages.foreseen()]
    front_pages = len(_read(press.set(pages.layout.preamble(1), pages.front(foreseen))).pages)
    places: dict[int, Place] = {}
    for reader in _parts_set(pages, press, front_pages + 1):
        places |= _places_in(reader, front_pages + len(pdf.pages))
        pdf.append(reader, import_outline=False)
        pdf.reset_translation(reader)
    listed = [(number, mark, places[number][0] + 1) for number, mark in enumerate(pages.marks) if mark.is_listed]
    pdf.merge(0, _read(press.set(pages.layout.preamble(1), pages.front(listed))), import_outline=False)
    _link_the_contents(pdf, front_pages, places)
    _add_bookmarks(pdf, pages.marks, places)
    pdf.metadata = {"/Title": book.title, "/Author": book.design.author, "/Creator": "oracle"}
    if missing := press.letters_without_a_font():
        book.warn(f"No font on this machine has {' '.join(missing[:20])}, so the PDF shows a box for each.")
    file = BytesIO()
    pdf.write(file)
    yield file.getvalue()


def alone(book: Book, chapter: Chapter) -> Iterator[bytes]:
    return whole(book.of_one(chapter))


def _parts_set(pages: Pages, press: "_Press", first_page: int) -> Iterator[Any]:
    """Typst works on each part while the one before it is joined, and the one after it is written."""
    with ThreadPoolExecutor(1) as beside:
        setting: Future[bytes] | None = None
        for part in pages.body():
            finished = _read(setting.result()) if setting else None
            if finished:
                first_page += len(finished.pages)
            numbering = f"#set page(footer: folio())\n#counter(page).update({first_page})\n"
            setting = beside.submit(press.set, pages.layout.preamble(first_page) + numbering, part)
            if finished:
                yield finished
        if setting:
            yield _read(setting.result())


def _refuse_if_too_long(book: Book) -> None:
    letters_to_a_photo = PageMeasures(book).photo_side ** 2 // _PIXELS_TO_A_LETTER
    letters = 0
    for chapter in book.chapters:
        raw = chapter.journal.raw()
        letters += len(raw)
        if "![" in raw:
            shown = [link for link in photos.links_in(raw) if link.shows_a_picture]
            letters += len(shown) * letters_to_a_photo
        if letters > MOST_LETTERS:
            raise OracleError(
                "That is too much for one PDF, which holds about 8,000 pages of words or "
                f"{round(MOST_LETTERS // letters_to_a_photo, -2):,} photos. {_smaller_book(book)}"
            )


def _smaller_book(book: Book) -> str:
    first, last = book.chapters[0].journal.front.day, book.chapters[-1].journal.front.day
    if first.year == last.year:
        return f"Make one for each month, as with --since {last:%Y-%m} --until {last:%Y-%m}, or make the book as HTML."
    return f"Make one for each year, as with --since {last.year} --until {last.year}, or make the book as HTML."


class _Press:
    def __init__(self) -> None:
        import typst

        self._typst: Any = typst
        self._fonts = typst.Fonts()
        self._letters: set[str] = set()

    def set(self, preamble: str, part: Part) -> bytes:
        source = "\n\n".join(part.markup)
        self._letters.update(source)
        try:
            pdf: bytes = self._compile(preamble + source, sys_inputs=part.pictures, pdf_tags=False)
        except self._typst.TypstError as error:
            raise OracleError(f"The book could not be typeset: {error.message}. HTML may still work.") from error
        # Typst lets go of a document only when it has not used it for so many runs.
        for _ in range(_RUNS_REMEMBERED + 1):
            self._compile("", format="svg")
        return pdf

    def letters_without_a_font(self) -> list[str]:
        """Typst does not say, so each unusual letter is drawn on a page of its own, beside one that no font has."""
        letters = sorted(each for each in self._letters if each > "ſ" and unicodedata.category(each)[0] in "LNPS")
        pages = "#pagebreak()".join(f"#{quoted(letter)};" for letter in [_UNASSIGNED, "a", *letters])
        source = f"#set page(width: 20pt, height: 20pt, margin: 0pt)\n#set text(dir: ltr)\n{pages}"
        box, _, *drawn = self._compile(source, format="svg")
        return [letter for letter, page in zip(letters, drawn, strict=True) if page == box]

    def _compile(self, source: str, **how: Any) -> Any:
        return self._typst.compile(source.encode(), font_paths=self._fonts, **how)


def _read(pdf: bytes) -> Any:
    from pypdf import PdfReader

    return PdfReader(BytesIO(pdf))


def _places_in(reader: Any, pages_before: int) -> dict[int, Place]:
    """Each heading's bookmark is its number."""
    return {
        int(bookmark.title): (pages_before + reader.get_destination_page_number(bookmark), float(bookmark.top))
        for bookmark in reader.outline
    }


def _link_the_contents(pdf: "PdfWriter", front_pages: int, places: dict[int, Place]) -> None:
    from pypdf.generic import Destination, Fit, NameObject

    for page in pdf.pages[:front_pages]:
        for link in (each.get_object() for each in page.get("/Annots", ())):
            index, top = places[int(link.pop("/A")["/URI"].removeprefix(LINK))]
            target: Any = pdf.pages[index].indirect_reference
            link[NameObject("/Dest")] = Destination("", target, Fit.xyz(top=top)).dest_array
            link.pop("/Contents", None)


def _add_bookmarks(pdf: "PdfWriter", marks: list[Bookmark], places: dict[int, Place]) -> None:
    from pypdf.generic import Fit

    above: list[tuple[int, Any]] = []
    for number, mark in enumerate(marks):
        above = [(level, bookmark) for level, bookmark in above if level < mark.level]
        index, top = places[number]
        parent = above[-1][1] if above else None
        bookmark = pdf.add_outline_item(
            title=mark.words, page_number=index, parent=parent, fit=Fit.xyz(top=top), is_open=False
        )
        above.append((mark.level, bookmark))
