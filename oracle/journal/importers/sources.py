"""Tells what kind of thing a player has asked to import."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from oracle import files
from oracle.errors import OracleError
from oracle.journal.importers import day_one, jrnl, notes
from oracle.journal.importers.incoming import Incoming


@contextmanager
def opened(path: Path, library_root: Path) -> Iterator[Incoming]:
    """Reads a file or folder with the importer that fits it. A zip stays open, so its files can be read in turn."""
    if path.is_dir():
        is_day_ones = not any(path.rglob("*.md")) and any(_is_day_ones(_text(file)) for file in path.glob("*.json"))
        yield day_one.read_folder(path) if is_day_ones else notes.read(path, library_root)
    elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        try:
            archive = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError) as error:
            raise OracleError(f"{path} is a damaged zip, or one that has not finished downloading.") from error
        with archive:
            yield day_one.read_zip(archive, path)
    elif path.suffix.lower() in (".md", ".markdown"):
        raise OracleError(f"{path} is one note. Import the folder that it is in.")
    elif jrnl.is_journal(text := _text(path)):
        incoming = Incoming(path)
        try:
            incoming.entries = jrnl.entries_in(text)
        except OracleError as error:
            incoming.skip(path, error)
        yield incoming
    elif not text.strip():
        raise OracleError(f"{path} is empty.")
    elif _is_day_ones(text):
        yield day_one.read_json(text, path)
    else:
        yield jrnl.read_json(text, path)


def _text(path: Path) -> str:
    return files.read_text(path, day_one.JSON_LIMIT)


def _is_day_ones(text: str) -> bool:
    return bool(re.search(r'(?<!\\)"creationDate"\s*:', text))
