"""Copies a player's picture into the library."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from oracle import files
from oracle.app.context import Context
from oracle.errors import OracleError
from oracle.journal import photos


def read(context: Context, typed: str) -> tuple[str, bytes]:
    """The name that it will have, and its content."""
    path = _file(typed)
    data = files.read_bytes(path, photos.LIMIT)
    try:
        with photos.opened(data) as image:
            kind = image.format or ""
    except OSError as error:
        raise OracleError(f"{path} is not a picture that can be read, such as a JPEG or a PNG.") from error
    name = path.name if photos.is_picture(path.name) else f"{path.name}.{kind.lower().replace('mpo', 'jpg')}"
    return photos.name_for(name, data), data


def add(context: Context, typed: str, journal: Path) -> str:
    """Gives the link to put in the journal."""
    name, data = read(context, typed)
    try:
        photos.keep(context.library, name, lambda: data)
    except OSError as error:
        raise OracleError(f"The photo could not be saved in {context.library.photos}: {error.strerror}.") from error
    return photos.link(context.library, name, journal)


def _file(typed: str) -> Path:
    """A file that is dragged into a terminal may come in quotation marks, with backslashes, or as an address."""
    bare = typed.strip().strip("'\"")
    for spelling in (typed, bare, re.sub(r"\\(.)", r"\1", bare), unquote(bare.removeprefix("file://"))):
        if os.access(path := os.path.expanduser(spelling), os.R_OK) and os.path.isfile(path):
            return Path(path)
    raise OracleError(f"There is no picture at {typed.strip()} that can be opened.")
