"""What a sitting knows of the world outside its story."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import NamedTuple

from oracle.chance.source import Chance
from oracle.chance.tables.shelf import Shelf
from oracle.journal.entries import Entry
from oracle.journal.format.blocks import Block
from oracle.journal.keepsakes import Keepsake
from oracle.journal.recall import Memory


class Past:
    """What the rest of the library can give a story. This base class is an empty library."""

    def closing_answers(self, count: int, luck: Chance) -> list[Memory]:
        return []

    def keepsakes(self, game: str) -> list[Keepsake]:
        """The latest of one game, or with no game the latest of each card in this journey."""
        return []

    def sealed_question(self) -> list[Keepsake]:
        return []

    def throw_away(self, keepsake: Keepsake) -> None:
        """Takes a keepsake out of its journal, so that it is never given back."""

    def own_story(self) -> list[tuple[date, Block]]:
        """What may be quoted of this story's journal. It is for the screen alone, since a replay would find more."""
        return []

    def whole_story(self) -> list[tuple[date, Block]]:
        """This story's journal with its private words, for when the player searches it."""
        return []

    def own_entries(self) -> list[Entry]:
        return []

    def is_private(self) -> bool:
        """Whether this whole story is private."""
        return False

    def own_title(self) -> str:
        return ""


class Surroundings(NamedTuple):
    """The time, the tables, the settings and the past, as a sitting is given them."""

    now: Callable[[], datetime]
    today: Callable[[], date]
    shelf: Shelf
    recall: Callable[[int, Chance], list[Memory]]
    limits: Sequence[str] = ()
    """The player's limits: the themes that they have ruled out."""
    physical_dice: bool = False
    told_before: Callable[[], str] = lambda: ""
    """The narration and questions of this game's latest other stories."""
    blank_line_ends: bool = True
    past: Past = Past()
    own_spreads: Callable[[], dict[str, list[str]]] = dict
    add_photo: Callable[[str], str] | None = None
    """Copies a picture into the library, and gives the link to it."""
