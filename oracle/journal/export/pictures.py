"""The photos and tarot cards in a book."""

import re
from base64 import b64encode
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from oracle.errors import OracleError
from oracle.journal import photos
from oracle.journal.export.book import Book, Chapter

LONGEST_SIDE = 1600
_CARD_SIDE = 900
_HUGE = 100_000_000  # Pixels. Such a photo would take gigabytes to redraw at its full size.
_SVG = "{http://www.w3.org/2000/svg}"


class Photo(NamedTuple):
    data: bytes
    kind: str
    name: str
    size: tuple[int, int]

    @property
    def media_type(self) -> str:
        return "image/svg+xml" if self.kind == "svg" else f"image/{self.kind}"

    @property
    def address(self) -> str:
        """The whole picture, as a data: address."""
        return f"data:{self.media_type};base64,{b64encode(self.data).decode()}"


@cache
def design_file(name: str) -> str:
    """A style sheet or a drawing for the cover."""
    return (Path(__file__).with_name("design") / name).read_text("utf-8")


def photo(book: Book, chapter: Chapter, target: str, longest_side: int = LONGEST_SIDE) -> Photo | None:
    """Upright, and drawn afresh, so that no location or other note from the camera comes with it."""
    target = unquote(target)
    if not photos.is_picture(target):
        return None
    try:
        if not (found := book.album.picture(target, chapter.journal) if book.album else None):
            book.warn(f"{chapter.journal.id} links to a picture that is not in the library: {target}")
            return None
        path, data = found
        return photo_from(data, path, longest_side)
    except (OSError, OracleError):
        book.warn(f"{target} in {chapter.journal.id} cannot be read as a picture, so the book has only its name.")
        return None


def in_place_of(book: Book, target: str, caption: str) -> str:
    """The words for a picture or a recording that the book cannot show. A story does without the file's name."""
    if book.is_story:
        return caption
    return f"[{caption or unquote(target).rpartition('/')[2][:80]}]"


def photo_from(data: bytes, path: Path, longest_side: int = LONGEST_SIDE) -> Photo:
    """Raises OSError if the file is no picture."""
    if path.suffix.lower() == ".svg":
        return _svg_photo(data, path.stem)
    return _redrawn(data, path.stem, longest_side)


def card_picture(book: Book, code: str) -> tuple[Photo, str] | None:
    """A tarot card from the player's deck or ours, and what it shows if it is ours."""
    from oracle.deck.layout import PLACES
    from oracle.deck.pictures import description, our_drawing

    if code not in PLACES:
        return None
    if book.deck and (own := book.deck.own_picture(code, _CARD_SIDE)):
        file = BytesIO()
        own.save(file, "jpeg", quality=85)
        return Photo(file.getvalue(), "jpeg", code, own.size), ""
    return Photo(our_drawing(code), "svg", code, (90, 120)), description(code)


def cover_cards(book: Book) -> list[str]:
    """The codes of those on the cover of a book of cards: the first, the last, and one from between them."""
    numbers = list(dict.fromkeys(chapter.card for chapter in book.chapters if chapter.card is not None))
    if book.is_diary or book.design.cover:
        return []
    if len(numbers) > 3:
        numbers = [numbers[0], numbers[len(numbers) * 4 // 5], numbers[-1]]
    return [f"M{number}" for number in numbers]


def _redrawn(data: bytes, name: str, longest_side: int) -> Photo:
    from PIL import ImageOps

    with photos.opened(data) as image:
        is_drawing, colours = image.format in ("PNG", "GIF"), image.info.get("icc_profile")
        if image.width * image.height > _HUGE:
            longest_side = min(longest_side, max(image.size) // 4)
        if image.mode.startswith("I;16"):  # Pillow would make every grey above 255 white.
            image = image.convert("I").point(lambda grey: grey / 257).convert("L")
        image.thumbnail((longest_side, longest_side))
        upright = ImageOps.exif_transpose(image)
        mode = "RGBA" if upright.has_transparency_data else "RGB"
        copy = upright.convert(mode)
        copy.info = {}
        kind, file = "png" if is_drawing or mode == "RGBA" else "jpeg", BytesIO()
        copy.save(file, kind, quality=85, icc_profile=colours if upright.mode == mode else None)
    return Photo(file.getvalue(), kind, name, copy.size)


def _svg_photo(data: bytes, name: str) -> Photo:
    """Without its scripts, its notes, or any picture that it would load from elsewhere."""
    from xml.etree import ElementTree

    try:
        root = ElementTree.fromstring(data)
        for parent in list(root.iter()):
            for child in list(parent):
                links = [link for key, link in child.items() if key.endswith("href")]
                loads = child.tag == f"{_SVG}image" and not all(link.startswith("data:") for link in links)
                if loads or child.tag in (f"{_SVG}script", f"{_SVG}metadata"):
                    parent.remove(child)
        box = re.findall(r"\d*\.?\d+", root.get("viewBox", ""))[2:]
        sides = re.findall(r"\d*\.?\d+", f"{root.get('width', 300)} {root.get('height', 150)}")
        width, height = map(float, box or sides)
        if root.tag != f"{_SVG}svg" or not all(map(float, [*box, *sides])):
            raise ValueError("it has no drawing")
        ElementTree.register_namespace("", _SVG.strip("{}"))
        return Photo(ElementTree.tostring(root), "svg", name, (max(1, round(width)), max(1, round(height))))
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise OSError(str(error)) from error
