"""What a book shows as a picture: photos, dice and cards."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote

from oracle.errors import OracleError
from oracle.journal import photos
from oracle.journal.export.book import Book, Chapter
from oracle.journal.format.lonelog import Drawn, Face, card_in, dice_in
from oracle.text import roman

LONGEST_SIDE = 1600
MOST_DICE = 24
_HUGE = 100_000_000  # Pixels. Such a photo would take gigabytes to redraw at its full size.
_SVG = "{http://www.w3.org/2000/svg}"
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # Places on a grid of three by three.
_OUTLINES = {
    "4": "M12 1.5 23 21.5H1z",
    "8": "M12 .8 23.2 12 12 23.2.8 12z",
    "10": "M12 .8 23 10v5L12 23.2 1 15v-5z",
    "12": "M12 1 23.2 9.3 19 22.5H5L.8 9.3z",
    "20": "M12 .8 22 6.4v11.2L12 23.2 2 17.6V6.4z",
}
_SQUARE = "M5 1.5h14A3.5 3.5 0 0 1 22.5 5v14a3.5 3.5 0 0 1-3.5 3.5H5A3.5 3.5 0 0 1 1.5 19V5A3.5 3.5 0 0 1 5 1.5z"
_EMBLEMS = {
    "M": "M12 1l2 7.2 5.8-4-4 5.8L23 12l-7.2 2 4 5.8-5.8-4L12 23l-2-7.2-5.8 4 4-5.8L1 12l7.2-2-4-5.8 5.8 4z",
    "Wa": "M12 23V2M12 9c0-4 3-5 6-5 0 4-3 5-6 5M12 14c0-4-3-5-6-5 0 4 3 5 6 5",
    "Cu": "M5 3h14c0 7-3 10-7 10S5 10 5 3zM12 13v8M7 21h10",
    "Sw": "M12 1l2.2 3v12H9.8V4zM6.5 16h11M12 16v7",
    "Pe": "M12 1.5a10.5 10.5 0 1 0 .01 0zM12 2l5.9 18.1L2.5 8.9h19L6.1 20.1z",
    "h": "M12 21C1 13 1 4 7.5 4 10 4 12 6 12 8c0-2 2-4 4.5-4C23 4 23 13 12 21z",
    "d": "M12 2l8 10-8 10-8-10z",
    "s": "M12 2C1 10 3 17 7.5 17c2 0 4-1 4.5-3 .5 2 2.5 3 4.5 3C21 17 23 10 12 2zM12 14l-2 8h4z",
    "c": "M9.5 10.5a4.3 4.3 0 1 1 5 0A4.3 4.3 0 1 1 12 15a4.3 4.3 0 1 1-2.5-4.5zM12 15l-2 7h4z",
}


class Photo(NamedTuple):
    data: bytes
    kind: str
    name: str
    size: tuple[int, int]

    @property
    def media_type(self) -> str:
        return "image/svg+xml" if self.kind == "svg" else f"image/{self.kind}"


class Told(NamedTuple):
    """A line of mechanics, or a run of cards with what each means."""

    words: str = ""
    dice: tuple[Face, ...] = ()
    cards: tuple[tuple[Drawn, str], ...] = ()


def told(lines: tuple[str, ...]) -> Iterator[Told]:
    hand: list[tuple[Drawn, str]] = []
    for line in lines:
        if card := card_in(line):
            hand.append((card, ""))
        elif hand and not hand[-1][1] and line.startswith("=> "):
            hand[-1] = (hand[-1][0], line[3:])
        else:
            yield from [Told(cards=tuple(hand))] * bool(hand)
            dice, words = dice_in(line)
            hand = []
            left_out = f"and {len(dice) - MOST_DICE} more. " * (len(dice) > MOST_DICE)
            yield Told(left_out + words, tuple(dice[:MOST_DICE]))
    yield from [Told(cards=tuple(hand))] * bool(hand)


def die_drawing(face: Face, colour: str) -> tuple[str, str]:
    """As SVG, and the figure to print over it if it has no pips."""
    pips = _PIPS.get(int(face.shown), "") if face.sides == "6" and face.shown.isdecimal() else ""
    dots = "".join(f'<circle cx="{7 + int(at) % 3 * 5}" cy="{7 + int(at) // 3 * 5}" r="1.9"/>' for at in pips)
    outline = _OUTLINES.get(face.sides, _SQUARE)
    return _svg(outline, colour, f'<g fill="{colour}">{dots}</g>' * bool(dots)), "" if pips else face.shown


def card_drawing(card: Drawn, colour: str) -> tuple[str, str]:
    """Its suit as SVG, and its rank or numeral."""
    major, rank, suit = re.findall(r"^M(\d+)$|^(.+?)(Wa|Cu|Sw|Pe|[shdc])$", card.code)[0]
    return _svg(_EMBLEMS[suit or "M"], colour), roman(int(major) % 100) if major else rank


def _svg(path: str, colour: str, more: str = "") -> str:
    stroke = f'fill="none" stroke="{colour}" stroke-width="1.2" stroke-linejoin="round"'
    return f'<svg viewBox="0 0 24 24"><path d="{path}" {stroke}/>{more}</svg>'


def photo(book: Book, chapter: Chapter, target: str, longest_side: int = LONGEST_SIDE) -> Photo | None:
    """Upright, and drawn afresh, so that no location or other note from the camera comes with it."""
    target = unquote(target)
    try:
        if not (found := book.album.picture(target, chapter.journal) if book.album else None):
            book.warn(f"{chapter.journal.id} links to a picture that is not in the library: {target}")
            return None
        path, data = found
        return _svg_photo(data, path.stem) if path.suffix.lower() == ".svg" else _redrawn(data, path.stem, longest_side)
    except (OSError, OracleError):
        book.warn(f"{target} in {chapter.journal.id} cannot be read as a picture, so the book has only its name.")
        return None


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
