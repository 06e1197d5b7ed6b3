"""The colours and pictures that this terminal can show."""

from functools import cache
from itertools import product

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
_LEVELS = (0, 95, 135, 175, 215, 255)


class Look:
    def __init__(self, console: Console, deck: DeckPictures) -> None:
        self.console = console
        self.deck = deck
        self.has_pictures = console.color_system in ("256", "truecolor") and not console.no_color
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
        if self.console.color_system == "256":
            return Color.from_ansi(_nearest_of_256(ink))
        return Color.from_rgb(*ink)

    def inked(self, ink: Ink, ground: Ink) -> Style:
        return Style.from_color(self.colour(ink), self.colour(ground))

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


@cache
def _nearest_of_256(ink: Ink) -> int:
    """Rich rounds each channel by itself, which turns a dark blue into teal or black."""

    def distance(other: tuple[int, ...]) -> float:
        red, green, blue = (a - b for a, b in zip(ink, other, strict=True))
        lighter = 0.3 * red + 0.59 * green + 0.11 * blue
        return 2 * lighter**2 + (red - lighter) ** 2 + 0.3 * (blue - lighter) ** 2

    near = [sorted(range(6), key=lambda at: abs(_LEVELS[at] - channel))[:2] for channel in ink]
    known = {16 + 36 * r + 6 * g + b: (_LEVELS[r], _LEVELS[g], _LEVELS[b]) for r, g, b in product(*near)}
    known |= {232 + step: (8 + 10 * step, 8 + 10 * step, 8 + 10 * step) for step in range(24)}
    return min(known, key=lambda number: distance(known[number]))
