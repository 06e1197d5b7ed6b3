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
    """Checks a picture, and gives the name that it will have in the library, and its content."""
    path = _file(typed)
    data = files.read_bytes(path, photos.LIMIT)
    try:
        with photos.opened(data) as image:
            kind = image.format or ""
    except OSError as error:
        raise OracleError(f"{path} is not a picture that can be read, such as a JPEG or a PNG.") from error
    name = path.name
    if not photos.is_picture(name):
        name += ".jpg" if kind == "MPO" else f".{kind.lower()}"
    return photos.name_for(name, data), data


def add(context: Context, typed: str, journal: Path) -> str:
    """Copies a picture in, and gives the link to put in the journal."""
    name, data = read(context, typed)
    try:
        photos.keep(context.library, name, lambda: data)
    except OSError as error:
        raise OracleError(f"The photo could not be saved in {context.library.photos}: {error.strerror}.") from error
    return photos.link(context.library, name, journal)


def _file(typed: str) -> Path:
    """The file that was typed. One dragged into a terminal may be quoted, have backslashes, or be an address."""
    bare = typed.strip().strip("'\"")
    for spelling in (typed, bare, re.sub(r"\\(.)", r"\1", bare), unquote(bare.removeprefix("file://"))):
        path = os.path.expanduser(spelling)
        if os.access(path, os.R_OK) and os.path.isfile(path):
            return Path(path)
    raise OracleError(f"There is no picture at {typed.strip()} that can be opened.")
