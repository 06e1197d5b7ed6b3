"""Writes a book to standard output, a file or a folder."""

import os
import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from oracle import files
from oracle.app.context import Context
from oracle.errors import OracleError
from oracle.journal import photos
from oracle.journal.export.book import Book, Chapter
from oracle.journal.library import Journal, Library
from oracle.journal.selection import Selection
from oracle.journal.titles import title_of
from oracle.text import fingerprint, one_line, slug

FORMATS = {"md": "to_markdown", "html": "to_html", "json": "to_json", "pdf": "to_pdf"}
_FULL_SIZE = 20_000


def journals_to_export(session: Context, names: Iterable[str], selection: Selection) -> list[Journal]:
    named = list({found.file: found for found in map(session.journal, names)}.values())
    journals = named or session.library.journals()
    journals = list(filter(selection.takes, journals)) if any(selection) else journals
    if not journals:
        raise OracleError("There are no journals to export." if not any(selection) else "No journals match.")
    return journals


def journey_to_export(session: Context, selection: Selection, title: str | None) -> tuple[list[Journal], str]:
    from oracle.app.journey import Journey
    from oracle.games.journey import wording

    journals = list(filter(selection.takes, Journey(session, selection.until).journals()))
    if not journals:
        raise OracleError(wording("nothing"))
    return journals, title or wording("book")


def one_sitting(session: Context, journals: list[Journal], which: str) -> list[Journal]:
    """Of the story that was last written in, if there are several."""
    from oracle.journal.export import cutting

    if not re.fullmatch(r"last|[1-9]\d{0,4}", which.lower()):
        raise OracleError(f"--sitting takes last or a number from 1, and not {which}.")
    stories = [journal for journal in journals if journal.front.game != "daily"] or journals
    latest = max(reversed(stories), key=lambda journal: session.library.store.changed_at(journal.path))
    return [cutting.one_sitting(latest, int(which) if which.isdecimal() else -1, session.settings.day_start_minutes)]


def without_tagged(library: Library, journals: list[Journal], tags: tuple[str, ...]) -> list[Journal]:
    from oracle.journal.export import cutting

    if not (kept := cutting.without_tagged(library, journals, tags)):
        raise OracleError("--not-tag leaves nothing to export.")
    return kept


def format_for(output: str, asked: str | None) -> str:
    suffix = Path(output).suffix[1:].lower()
    if suffix in ("epub", "docx", "odt"):
        raise OracleError("Export makes .md, .html, .pdf or .json. For others, give the Markdown to pandoc.")
    kind = asked or {"htm": "html", "html": "html", "json": "json", "pdf": "pdf"}.get(suffix, "md")
    if kind == "pdf":
        _writer(kind).typesetter()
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
    album = _Photos(
        library, book, target / "photos" if is_folder(output) else target.with_name(f"{target.stem}-photos")
    )
    book = book._replace(relink=album.relink)
    chapters: dict[Path, Chapter] = {}
    for chapter in book.chapters if is_folder(output) else ():
        name = _obsidian_name(chapter) if names == "obsidian" else slug(chapter.journal.path.stem) or "journal"
        name += f"-{len(chapters)}" * (target / f"{name}.{kind}" in chapters)
        chapters[target / f"{name}.{kind}"] = chapter
    for path in chapters or [target]:
        if library.is_precious(path):
            raise OracleError(f"{path} is a journal or a save, and an export never replaces one. Nothing was written.")
        if os.path.lexists(path) and not force:
            raise OracleError(f"{path} is already there. Add --force to replace it. Nothing was written.")
    for path, chapter in chapters.items():
        _write(path, _writer(kind).alone(book, chapter))
        book.tick()
    if not chapters:
        _write(target, _writer(kind).whole(book))
    return target.absolute()


def _obsidian_name(chapter: Chapter) -> str:
    front = chapter.journal.front
    title = "" if front.game == "daily" else re.sub(r'[\\/:*?"<>|#^\[\]]', " ", title_of(chapter.journal))
    return one_line(f"{front.day} {title[:60]}").rstrip(". ")


def _write(path: Path, pieces: Iterator[str] | Iterator[bytes]) -> None:
    data = (piece if isinstance(piece, bytes) else str(piece).encode() for piece in pieces)
    if path.exists() and not path.is_file():  # A pipe or a device is written to, and never replaced.
        with open(path, "wb") as stream:
            stream.writelines(data)
    else:
        files.publish(path.resolve(), data)


class _Photos:
    """Puts copies beside a book in Markdown. Each is named for its content, so that none replaces another file."""

    def __init__(self, library: Library, book: Book, folder: Path) -> None:
        self._book = book
        self._folder = folder.with_name("exported-photos") if library.is_precious(folder) else folder

    def relink(self, chapter: Chapter, target: str, caption: str) -> str | None:
        from urllib.parse import quote

        from oracle.journal.export.pictures import photo

        if not (copy := photo(self._book, chapter, quote(target), _FULL_SIZE)):
            return None
        name = f"{re.sub(r'-[0-9a-f]{10}$', '', slug(copy.name))}-{fingerprint(copy.data)}.{copy.kind.replace('e', '')}"
        if not (self._folder / name).exists():
            files.replace(self._folder / name, copy.data)
        return photos.link_to(f"{self._folder.name}/{name}", caption)


def _writer(kind: str) -> Any:
    return import_module(f"oracle.journal.export.{FORMATS[kind]}")
