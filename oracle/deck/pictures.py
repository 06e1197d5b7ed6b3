"""The deck in use: a player's own pictures where they have them, and ours for the rest."""

from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from oracle import content
from oracle.deck.cells import Cells
from oracle.deck.layout import PLACES, pictures_in
from oracle.errors import OracleError

if TYPE_CHECKING:
    from PIL.Image import Image

OURS = content.FOLDER / "deck"
BUILT = OURS / "cells.json"
"""Our deck as terminal cells, which scripts/build_deck.py makes from the drawings."""


class DeckPictures:
    """Takes the code of an upright tarot card, such as M9 or QCu, or `back`."""

    def __init__(self, own_folder: Path | None = None, warn: Callable[[str], None] = lambda message: None) -> None:
        self._own_folder = own_folder
        self._warn = warn

    def cells(self, code: str, size: str) -> Cells:
        if code in self._own:
            from oracle.deck import mosaic

            if picture := self.own_picture(code, mosaic.SHARP_ENOUGH):
                return mosaic.cells_of(picture, size)
        return msgspec.json.decode(_built()[code], type=dict[str, Cells])[size]

    def own_picture(self, code: str, longest_side: int) -> "Image | None":
        """The player's picture of a card, unless they have none that can be shown."""
        if code not in self._own:
            return None
        from oracle.deck.images import open_picture

        try:
            return open_picture(self._own[code], longest_side)
        except OracleError as error:
            self._warn(f"{error} Our own card is shown instead.")
            del self._own[code]
            return None

    @cached_property
    def _own(self) -> dict[str, Path]:
        if not self._own_folder:
            return {}
        try:
            return pictures_in(self._own_folder)
        except (OracleError, OSError) as error:
            self._warn(f"Your deck cannot be read, so ours is shown. {error}")
            return {}


def our_drawing(code: str) -> bytes:
    """Our picture of a card, as SVG."""
    return _our_files()[code].read_bytes()


def description(code: str) -> str:
    """What our picture of a card shows, for somebody who cannot see it."""
    return content.Wording("deck/names/en")(f"alt_text.{PLACES[code].replace('/', '.')}")


@cache
def _our_files() -> dict[str, Path]:
    return pictures_in(OURS)


@cache
def _built() -> dict[str, msgspec.Raw]:
    return msgspec.json.decode(BUILT.read_bytes(), type=dict[str, msgspec.Raw])
