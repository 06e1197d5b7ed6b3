"""The copy of a photo that goes in a book: upright, no larger than is needed, and without the camera's notes."""

import re
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from oracle.journal import photos

LONGEST_SIDE = 1600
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


def photo_from(data: bytes, path: Path, longest_side: int = LONGEST_SIDE) -> Photo:
    """Raises OSError if the file is no picture."""
    if path.suffix.lower() == ".svg":
        return _svg_photo(data, path.stem)
    return _redrawn(data, path.stem, longest_side)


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
