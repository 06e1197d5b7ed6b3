"""Makes a book, and writes it to standard output, a file or a folder."""

import os
import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from oracle import files
from oracle.app.context import Context
from oracle.errors import OracleError
from oracle.journal import photos
from oracle.journal.export.book import Book, Chapter, Design
from oracle.journal.export.chapters import compile_book, opened_question, usual_title
from oracle.journal.library import EXPORT_MARK, Journal, Library
from oracle.text import clean, fingerprint, one_line, slug

if TYPE_CHECKING:
    from oracle.journal.export.photo_copies import Photo

FORMATS = {"md": "to_markdown", "html": "to_html", "json": "to_json", "pdf": "to_pdf"}


class BookDesign(NamedTuple):
    """How a book is to look."""

    title: str = ""
    is_story: bool = False
    has_prompts: bool = True
    author: str = ""
    dedication: str = ""
    cover: str = ""
    """The path of a photo."""
    paper: str = "a5"
    has_large_type: bool = False


def title_for(journals: list[Journal], is_journey: bool) -> str:
    """What a book is called unless the player says otherwise."""
    if not is_journey:
        return usual_title(journals)
    from oracle.content import Wording

    return Wording("fool/journey")("book")


def book_of(context: Context, journals: list[Journal], is_journey: bool, look: BookDesign, kind: str) -> Book:
    title = one_line(clean(look.title)) or title_for(journals, is_journey)
    has_pictures = kind in ("html", "pdf")
    cards = _cards_of(context, journals) if has_pictures or look.is_story else {}
    book = compile_book(journals, title, look.is_story, look.has_prompts, cards)
    cover = cover_photo(look.cover) if look.cover else None
    author, dedication = one_line(clean(look.author)), one_line(clean(look.dedication))
    book.design = Design(author, dedication, cover, look.paper, look.has_large_type)
    book.album, book.warn = photos.Album(context.library), context.warn
    book.card_line = _card_line
    if has_pictures:
        book.deck = context.deck
    if is_journey:
        book.epigraph = opened_question(journals)
    return book


def cover_photo(name: str) -> "Photo":
    from oracle.journal.export.photo_copies import photo_from

    path = Path(name).expanduser()
    if not path.is_file():
        raise OracleError(f"There is no file {path} for the cover.")
    try:
        return photo_from(files.read_bytes(path, photos.LIMIT), path)
    except OSError as error:
        raise OracleError(f"{path} cannot be read as a picture.") from error


def _card_line(shown_name: str) -> str:
    from oracle.chance import cards

    name, _, reversal = shown_name.partition(", ")
    for card in cards.deck("tarot"):
        if card.name == name and reversal in ("", "reversed"):
            return cards.draw_line(f"{card.code}r" if reversal else card.code)
    return ""


def _cards_of(context: Context, journals: list[Journal]) -> dict[str, int]:
    """The number of each game that is a card. Rulesets are read only if one of the games may be the player's own."""
    games = {journal.front.game for journal in journals if not journal.is_page}
    if not games:
        return {}
    from oracle.games.catalogue import CARDS, built_in_ids, unlisted_ids

    if games <= {*built_in_ids(), *unlisted_ids()}:
        return {game: number for number, game in enumerate(CARDS)}
    return {game.id: game.about.card for game in context.games() if game.about.card is not None}


def format_for(output: str, asked: str | None) -> str:
    suffix = Path(output).suffix[1:].lower()
    if suffix in ("epub", "docx", "odt"):
        raise OracleError("Export makes .md, .html, .pdf or .json. For others, give the Markdown to pandoc.")
    kind = asked or {"htm": "html", "html": "html", "json": "json", "pdf": "pdf"}.get(suffix, "md")
    if kind == "pdf":
        _writer(kind).check_installed()
        if output in ("", "-"):
            raise OracleError("A PDF needs a file, as in: oracle export -o book.pdf")
    return kind


def text_of(book: Book, kind: str) -> Iterable[str]:
    text: Iterable[str] = _writer(kind).whole(book)
    return text


def is_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or Path(output).expanduser().is_dir()


def write_book(library: Library, book: Book, kind: str, output: str, force: bool, names: str = "oracle") -> Path:
    """A folder gets a file for each journal. Every name is checked before anything is written."""
    target = Path(output).expanduser()
    if not is_folder(output):
        _check(library, target, force)
        book.relink = _PhotoFolder(library, target.with_name(f"{target.stem}-photos")).link_to_a_copy
        _write(target, _writer(kind).whole(book))
        return target.absolute()
    book.relink = _PhotoFolder(library, target / "photos").link_to_a_copy
    chapters: dict[Path, Chapter] = {}
    for chapter in book.chapters:
        name = _obsidian_name(chapter) if names == "obsidian" else slug(chapter.journal.path.stem) or "journal"
        if target / f"{name}.{kind}" in chapters:
            name += f"-{len(chapters)}"
        chapters[target / f"{name}.{kind}"] = chapter
    for path in chapters:
        _check(library, path, force)
    for path, chapter in chapters.items():
        _write(path, _writer(kind).alone(book, chapter))
        book.tick()
    return target.absolute()


def _check(library: Library, path: Path, force: bool) -> None:
    if library.notes and path.exists() and _is_a_note(path, library.notes):
        raise OracleError(f"{path} is one of your notes, and an export never replaces one. Nothing was written.")
    if library.is_precious(path):
        raise OracleError(f"{path} is a journal or a save, and an export never replaces one. Nothing was written.")
    if os.path.lexists(path) and not force:
        raise OracleError(f"{path} is already there. Add --force to replace it. Nothing was written.")


def _is_a_note(path: Path, notes: Path) -> bool:
    if path.suffix.lower() != ".md" or not path.resolve().is_relative_to(notes.resolve()):
        return False
    return EXPORT_MARK.encode() not in path.read_bytes()[:500]


def _obsidian_name(chapter: Chapter) -> str:
    front = chapter.journal.front
    title = "" if front.is_page else re.sub(r'[\\/:*?"<>|#^\[\]]', " ", chapter.name)
    return one_line(f"{front.day} {title[:60]}").rstrip(". ")


def _write(path: Path, pieces: Iterator[str] | Iterator[bytes]) -> None:
    data = (piece if isinstance(piece, bytes) else str(piece).encode() for piece in pieces)
    if path.exists() and not path.is_file():  # A pipe or a device is written to, and never replaced.
        with open(path, "wb") as stream:
            stream.writelines(data)
    else:
        files.publish(path.resolve(), data)


class _PhotoFolder:
    """Has copies beside a book in Markdown. Each is named for its content, so that none replaces another file."""

    def __init__(self, library: Library, folder: Path) -> None:
        self._folder = folder.with_name("exported-photos") if library.is_precious(folder) else folder

    def link_to_a_copy(self, copy: "Photo", caption: str) -> str:
        name = f"{re.sub(r'-[0-9a-f]{10}$', '', slug(copy.name))}-{fingerprint(copy.data)}.{copy.kind.replace('e', '')}"
        if not (self._folder / name).exists():
            files.replace(self._folder / name, copy.data)
        return photos.link_to(f"{self._folder.name}/{name}", caption)


def _writer(kind: str) -> Any:
    return import_module(f"oracle.journal.export.{FORMATS[kind]}")
