"""The colours and pictures that this terminal can show."""

from rich.color import Color
from rich.console import Console
from rich.style import Style
from rich.text import Text

from oracle.deck.cells import Ink
from oracle.deck.pictures import DeckPictures

GOLD, RED, CREAM, BROWN = (232, 178, 58), (200, 85, 61), (244, 234, 213), (125, 47, 58)
_GREY = (128, 128, 128)
_VIVID = (0, 160, 120)
_RAINBOW = ((0, 160, 120), (30, 140, 220), (150, 90, 230), (225, 70, 160), (235, 110, 50), (205, 160, 0))
_OUR_INKS_IN_256 = {
    "#1f2440": 235,
    "#39476b": 60,
    "#5b7fa6": 67,
    "#a9c4d4": 152,
    "#f4ead5": 230,
    "#f0cf7a": 222,
    "#e8b23a": 178,
    "#c8553d": 167,
    "#7d2f3a": 88,
    "#4f8a6b": 72,
    "#2c5548": 23,
}
"""Chosen so that each keeps its hue, which the nearest colour by arithmetic does not."""


class Look:
    """The colours and the deck of one screen."""

    def __init__(self, console: Console, deck: DeckPictures) -> None:
        self.console = console
        self.deck = deck
        self.has_pictures = console.color_system in ("256", "truecolor") and not console.no_color
        self._styles: dict[tuple[Ink, Ink], Style] = {}
        self.colour_left: float | None = None
        """From 1 to 0 in a game whose colour drains away, and otherwise None."""

    @property
    def accent(self) -> str:
        """The colour of headings, numbers and margins."""
        if self.colour_left is None:
            return "magenta"
        if not self.colour_left:
            return "default"
        if not self.has_pictures:
            return "green"
        return self.colour(self.drained(_VIVID)).name

    def colour(self, ink: Ink) -> Color:
        colour = Color.from_rgb(*ink)
        if self.console.color_system == "256" and colour.name in _OUR_INKS_IN_256:
            return Color.from_ansi(_OUR_INKS_IN_256[colour.name])
        return colour

    def inked(self, ink: Ink, ground: Ink) -> Style:
        if (ink, ground) not in self._styles:
            self._styles[ink, ground] = Style.from_color(self.colour(ink), self.colour(ground))
        return self._styles[ink, ground]

    def drained(self, ink: Ink) -> Ink:
        if self.colour_left is None:
            return ink
        return blend(_GREY, ink, self.colour_left)

    def rule(self, line: str) -> Text:
        """The line after a heading. While a game has colour to lose, it has all of them."""
        if not self.colour_left or not self.has_pictures:
            return Text(line, "not bold dim default")
        rule = Text()
        for at, character in enumerate(line):
            band, part = divmod(at / len(line) * (len(_RAINBOW) - 1), 1)
            ink = blend(_RAINBOW[int(band)], _RAINBOW[int(band) + 1], part)
            rule.append(character, Style.from_color(self.colour(self.drained(ink))))
        return rule


def blend(one: Ink, other: Ink, amount: float) -> Ink:
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(one, other, strict=True))
    return red, green, blue
