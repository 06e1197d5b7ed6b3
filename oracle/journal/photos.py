"""Pictures and attachments in a library: where they are kept, and how a journal links to them."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote, unquote

from oracle.journal.format import structure
from oracle.journal.library import Journal, Library
from oracle.text import fingerprint, slug

if TYPE_CHECKING:
    from PIL.Image import Image

LIMIT = 200_000_000
ATTACHMENT_LIMIT = 2_000_000_000
SUFFIXES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".bmp", ".tif", ".tiff", ".heic", ".heif", ".svg")
_SOUNDS = (".m4a", ".mp3", ".wav", ".aac", ".ogg", ".opus", ".flac", ".caf", ".3gp")
_VIDEOS = (".mov", ".mp4", ".m4v", ".webm", ".mkv", ".ogv", ".avi")
_MOST_PIXELS = 300_000_000  # A phone's camera has up to 200 million.
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "BMP", "TIFF", "HEIF")
_LINK = re.compile(
    r"(?P<bang>!?)(?:\[\[(?P<wiki>[^\[\]|\n]+?)(?:\\?\|(?P<alias>[^\[\]\n]*))?\]\]"
    r"|\[(?P<caption>[^\[\]\n]*)\]"
    r"""\((?:<(?P<spaced>[^<>\n]+)>|(?P<path>(?:[^\s()]|\([^\s()]*\))+))(?: "[^"\n]*")?\))"""
)
_ADDRESS = re.compile(r"(?i)[a-z][a-z0-9+.-]*://|(?:data|mailto|tel|geo):")


class Link(NamedTuple):
    """A link or an embedded file, in Markdown's form or Obsidian's."""

    target: str
    caption: str
    is_embedded: bool
    alias: str = ""
    """What follows the bar in [[target|alias]]."""

    @property
    def file(self) -> str:
        """The target without a place in it, such as #page=3. A picture's name may have a # of its own."""
        return self.target if is_picture(self.target) else self.target.partition("#")[0]

    @property
    def shows_a_picture(self) -> bool:
        return self.is_embedded and is_picture(self.target)


def is_address(target: str) -> bool:
    return bool(_ADDRESS.match(target))


def is_picture(target: str) -> bool:
    return target.lower().endswith(SUFFIXES) and "://" not in target


def is_attachment(target: str) -> bool:
    """Whether a link is to a recording, a video or a PDF, or any other file that an import has copied in."""
    path = PurePosixPath(target.lower().partition("#")[0])
    if is_address(target) or is_picture(target) or path.suffix in ("", ".md"):
        return False
    return path.suffix in (*_SOUNDS, *_VIDEOS, ".pdf") or path.parent.name == "attachments"


def name_for(original: str, data: bytes) -> str:
    """A file's name in the library. The same file always gets the same name, and another never does."""
    return f"{slug(Path(original).stem) or 'photo'}-{fingerprint(data)}{Path(original).suffix.lower()}"


def keep(library: Library, name: str, read: Callable[[], bytes]) -> None:
    if not library.store.exists(library.photos / name):
        library.store.replace(library.photos / name, read())


@contextmanager
def opened(data: bytes) -> Iterator["Image"]:
    """The picture, not yet decoded. Raises OSError if it is none, or is too big to decode."""
    import warnings

    import pillow_heif
    from PIL import Image

    pillow_heif.register_heif_opener()
    Image.MAX_IMAGE_PIXELS = _MOST_PIXELS
    with warnings.catch_warnings():
        warnings.simplefilter("error", Image.DecompressionBombWarning)
        try:
            with Image.open(BytesIO(data), formats=_FORMATS) as image:
                yield image
        except (ValueError, SyntaxError, EOFError, RuntimeError) as error:
            raise OSError(str(error)) from error
        except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
            raise OSError(str(error)) from error


def link(library: Library, name: str, journal: Path, caption: str = "") -> str:
    """The link to a photo. It is relative, which Obsidian follows wherever in the vault the library is."""
    return link_to(Path(os.path.relpath(library.photos / name, journal.parent)).as_posix(), caption)


def link_to(path: str, caption: str = "") -> str:
    return f"![{caption}]({quote(path)})"


def with_links(text: str, instead: Callable[[Link], str | None]) -> str:
    """Passes each link outside code to `instead`, which gives None to leave it."""
    if "](" not in text and "[[" not in text:
        return text
    in_code = structure.in_code(text, [match.start() for match in _LINK.finditer(text)])

    def one(match: re.Match[str]) -> str:
        if match.start() in in_code:
            return match[0]
        target = (match["wiki"] or unquote(match["spaced"] or match["path"])).strip()
        new = instead(Link(target, match["caption"] or "", bool(match["bang"]), match["alias"] or ""))
        return match[0] if new is None else new

    return _LINK.sub(one, text)


def links_in(text: str) -> list[Link]:
    found: list[Link] = []
    with_links(text, found.append)
    return found


def relinked(text: str, instead: Callable[[str, str], str | None]) -> str:
    """Passes each embedded picture's target and caption to `instead`, which gives None to leave it."""

    def one(link: Link) -> str | None:
        return instead(link.target, link.caption) if link.shows_a_picture else None

    return with_links(text, one) if "![" in text else text


def without(text: str) -> str:
    """The text without its pictures and attachments. A link that is part of a sentence leaves its words."""

    def one(link: Link) -> str | None:
        if link.is_embedded:
            return "" if is_picture(link.target) or is_attachment(link.target) else None
        if is_attachment(link.target):
            return link.caption or link.alias
        return None

    return with_links(text, one)


class Album:
    """Finds the file that a link means, as Obsidian would, and never outside the library."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def find(self, target: str, journal: Path) -> Path | None:
        root, name = self._library.root, PurePosixPath(target).name
        for place in (journal.parent / target, root / target, self._library.photos / name):
            path = Path(os.path.normpath(place))
            if path.is_relative_to(root) and self._library.store.exists(path):
                return path
        return self._by_name.get(name.lower())

    def picture(self, target: str, journal: Journal) -> tuple[Path, bytes] | None:
        if journal.vault:
            return journal.vault.picture(target, journal.path)
        path = self.find(target, journal.path)
        return (path, self._library.store.read(path)) if path else None

    def files_linked(self, text: str, journal: Path) -> Iterator[Path]:
        """The files in photos/ and attachments/ that a text links to. Any other file is the player's own."""
        library = self._library
        for link in links_in(text):
            target = link.file
            if is_address(target):
                continue
            path = self.find(target, journal) if is_picture(target) else library.attachments / Path(target).name
            if path and path.parent in (library.photos, library.attachments) and library.store.exists(path):
                yield path

    @cached_property
    def _by_name(self) -> dict[str, Path]:
        found = self._library.store.files_ending(SUFFIXES, self._library.warn)
        return {name.lower(): Path(path) for name, path in sorted(found)}
