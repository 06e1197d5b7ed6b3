"""Keeps the drawn text that a player has passed over with /veil out of everything that the game says later."""

import re

from oracle.play.save import Trackers
from oracle.play.wording import wording

_SHORTEST_WORD = 12  # A shorter word by itself would be veiled wherever else it happened to stand.


class Veils:
    """What has been veiled in a story, and what has been drawn since its latest answer and so may yet be."""

    def __init__(self, trackers: Trackers) -> None:
        self._trackers = trackers
        self._drawn: list[str] = []

    def note_drawn(self, text: str) -> None:
        self._drawn.append(text)

    def forget_drawn(self) -> None:
        self._drawn = []

    def veil_drawn_in(self, shown: str) -> None:
        for text in self._drawn:
            if text in shown and (" " in text or len(text) >= _SHORTEST_WORD):
                self._trackers.veiled.append(text)

    def masked(self, text: str) -> str:
        """The text with a few neutral words in place of anything that has been veiled."""
        for veiled in self._trackers.veiled:
            text = re.sub(rf"(?<!\w){re.escape(veiled)}(?!\w)", wording("passed_over"), text, flags=re.I)
        return text
