"""Writes a book to standard output, a file or a folder."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from oracle import files
from oracle.app.context import Context
from oracle.errors import OracleError
from oracle.journal import photos
from oracle.journal.all_journals import everything
from oracle.journal.export.book import Book, Chapter
from oracle.journal.format.tags import PRIVATE, key_of
from oracle.journal.library import EXPORT_MARK, Journal, Library
from oracle.journal.picks import Omission, Picker, in_order
from oracle.journal.selection import Hidden, Selection
from oracle.journal.titles import title_of
from oracle.text import counted, fingerprint, listed, one_line, slug

FORMATS = {"md": "to_markdown", "html": "to_html", "json": "to_json", "pdf": "to_pdf"}
_FULL_SIZE = 20_000


class Contents(NamedTuple):
    """What goes in a book."""

    selection: Selection
    names: Sequence[str] = ()
    is_journey: bool = False
    sitting: str = ""
    has_private: bool = False


def journals_for(context: Context, contents: Contents) -> tuple[list[Journal], int]:
    """The journals, cut down to what is wanted and may be shown, and how many entries were left out."""
    selection = contents.selection
    omission = Omission(selection.unwanted if contents.has_private else [*selection.unwanted, Hidden()])
    whole_library, picker = everything(context.library, seen=omission.look_at), Picker(selection, omission)
    if contents.is_journey:
        candidates = _journey(context, selection)
    else:
        candidates = (
            list({found.file: found for found in map(context.journal, contents.names)}.values()) or whole_library
        )
    if contents.sitting:
        journals = _one_sitting(context, picker, candidates, contents)
    else:
        journals = picker.journals(candidates)
    if not journals and picker.left_out:
        raise OracleError(f"Nothing is left to export. {left_out_notice(picker.left_out, contents)}")
    if not journals:
        raise OracleError("No journals match." if any(selection) else "There are no journals to export.")
    return in_order(journals) if candidates is whole_library else journals, picker.left_out


def left_out_notice(count: int, contents: Contents) -> str:
    entries, tags = counted(count, "entry", "entries"), contents.selection.not_tags
    if contents.has_private:
        return f"Left out {entries} tagged {listed(tags, 'or')}."
    if others := [tag for tag in tags if key_of(tag) != PRIVATE]:
        return f"Left out {entries}, as private or tagged {listed(others, 'or')}."
    return f"Left out {counted(count, 'private entry', 'private entries')}. For a backup, add --include-private."


def _journey(context: Context, selection: Selection) -> list[Journal]:
    from oracle.app.stories.journey_progress import Journey
    from oracle.games.journey import wording

    if not (journals := Journey(context, selection.until).journals()):
        raise OracleError(wording("nothing"))
    return journals


def _one_sitting(context: Context, picker: Picker, journals: list[Journal], contents: Contents) -> list[Journal]:
    """Of the story that was last written in, if there are several."""
    from oracle.journal.export.sittings import rows_of_sitting

    which = contents.sitting
    if not re.fullmatch(r"last|[1-9]\d{0,4}", which.lower()):
        raise OracleError(f"--sitting takes last or a number from 1, and not {which}.")
    selected = {journal.file for journal in Picker(contents.selection, Omission([])).journals(journals)}
    journals = [journal for journal in journals if journal.file in selected]
    if not journals:
        return []
    stories = [journal for journal in journals if not journal.is_page] or journals
    latest = max(reversed(stories), key=lambda journal: context.library.store.changed_at(journal.path))
    part = picker.pick(latest, rows_of_sitting(latest, int(which) if which.isdecimal() else -1)).journal
    return [part] if part else []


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
        if library.notes and path.exists() and _is_a_note(path, library.notes):
            raise OracleError(f"{path} is one of your notes, and an export never replaces one. Nothing was written.")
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


def _is_a_note(path: Path, notes: Path) -> bool:
    if path.suffix.lower() != ".md" or not path.resolve().is_relative_to(notes.resolve()):
        return False
    return EXPORT_MARK.encode() not in path.read_bytes()[:500]


def _obsidian_name(chapter: Chapter) -> str:
    front = chapter.journal.front
    title = "" if front.is_page else re.sub(r'[\\/:*?"<>|#^\[\]]', " ", title_of(chapter.journal))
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
