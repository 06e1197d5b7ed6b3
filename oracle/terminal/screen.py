"""Sets things on the screen, in styles that read on light and dark backgrounds alike."""

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.text import Text
from rich.theme import Theme

from oracle.deck.pictures import DeckPictures
from oracle.journal.format.blocks import Heading, Mechanics, Narration, Passage, Prompt
from oracle.journal.format.lonelog import card_in, in_words
from oracle.play.player import (
    CardFace,
    Clear,
    Colour,
    Dice,
    FoundCoin,
    Location,
    Notice,
    Page,
    Sheet,
    Shown,
    Spread,
    Toss,
    Trail,
)
from oracle.terminal import card_pictures, coin, spreads
from oracle.terminal.card_pictures import GAP
from oracle.terminal.columns import Lines, beside, hanging, width_of, wrapped
from oracle.terminal.look import Look
from oracle.text import clean, one_line

MEASURE = 76


def _text(words: str, style: str = "") -> Text:
    return Text(clean(words), style)


class Screen:
    """Prints whatever a game shows."""

    def __init__(self, console: Console | None = None, deck: DeckPictures | None = None) -> None:
        self.console = console or Console(markup=False, highlight=False, emoji=False)
        self.look = Look(self.console, deck or DeckPictures())
        self._last: Shown | None = None

    @property
    def width(self) -> int:
        return min(self.console.width - 1, MEASURE)

    def show(self, item: Shown) -> None:
        match item:
            case Colour(left):
                self.look.colour_left = left
            case Toss():
                pass  # Only a player at the terminal has anything move.
            case Clear():
                self.console.clear()
            case Mechanics(lines) if isinstance(self._last, Spread):
                self._meanings(lines, self._last)
            case Spread() if item == self._last:
                pass
            case _:
                if not self._runs_on(item):
                    self.console.print()
                self._last = item
                self._draw(item)

    def _runs_on(self, item: Shown) -> bool:
        if isinstance(item, Mechanics):
            return isinstance(self._last, Mechanics | Dice)
        return isinstance(item, Narration) and isinstance(self._last, Heading) and self._last.kind == "scene"

    def _draw(self, item: Shown) -> None:
        look = self.look
        match item:
            case Heading(kind, text, number):
                title = f"{number} · {text}" if number else text
                rule = ("━" if kind in ("title", "part") else "─") * max(0, self.width - cell_len(title) - 1)
                self._print(Text.assemble(_text(f"{title} ", f"bold {look.accent}"), look.rule(rule)))
            case Narration(text, label):
                opening = _text(f"{label}: " if label else "", "bold")
                self._print(Text.assemble(opening, _text(one_line(text), "italic")))
            case Mechanics(lines):
                self.lines(hanging(self.console, [("·", in_words(line)) for line in lines], self.width, look.accent))
            case Prompt(time, text, veiled):
                words = f"{text} (veiled)".strip() if veiled else text
                self._print(Text.assemble(_text(f"{time} ", "dim"), _text(words, "bold")))
            case Passage(text):
                self._print(_text(text))
            case Location(text, _):
                self.console.print(_text(text, "dim"), soft_wrap=True)
            case Notice(text, is_problem):
                self._print(_text(text, "red" if is_problem else "dim"))
            case Dice(dice):
                from oracle.terminal import dice_pictures

                self.lines(beside([[], dice_pictures.dice(look, dice, self.width - 2)], 2))
            case Sheet():
                self._sheet(item)
            case Spread():
                picture = spreads.spread(look, item)
                self.lines(picture)
                if not picture:
                    self._last = None
            case Trail():
                self.lines(spreads.trail(look, item))
            case FoundCoin(face):
                self.lines(coin.found(look, face))
            case CardFace():
                picture = card_pictures.face_picture(look, item)
                paragraphs = card_pictures.face_words(look, item, self.width - width_of(picture) - GAP)
                self.lines(beside([picture, [line for lines in paragraphs for line in (Text(), *lines)]], GAP))
            case Page(markdown):
                from rich.markdown import Markdown

                with self.console.use_theme(_quiet_markdown()):
                    self._print(Markdown(clean(markdown), hyperlinks=False))

    def read_out(self, item: Shown) -> None:
        """As `show`, but for reading back: a passage has its Markdown rendered."""
        if not isinstance(item, Passage):
            self.show(item)
            return
        from oracle.terminal.prose import rendered

        self.console.print()
        self._last = item
        with self.console.use_theme(_quiet_markdown()):
            self._print(rendered(item.text))

    def question(self, prompt: str) -> None:
        self.console.print()
        if prompt:
            self._print(_text(prompt, "bold"))
        self._last = None

    def answer(self, words: str, style: str = "") -> None:
        margin = ("│ ", self.look.accent)
        self.lines([Text.assemble(margin, line) for line in wrapped(self.console, words, self.width - 2, style)])

    def lines(self, lines: Lines) -> None:
        """Prints lines that have been wrapped already."""
        if lines:
            self.console.print(Text("\n").join(lines), soft_wrap=True)

    def _meanings(self, lines: tuple[str, ...], spread: Spread) -> None:
        """The lines that record a spread, without the names that its picture has just given."""
        labels = iter([laid.position or laid.name for laid in spread.cards] if spread.cards[1:] else [])
        rows, label = [], "·"
        for line in lines:
            if card_in(line):
                label = next(labels, "·")
            else:
                rows.append((label, in_words(line)))
        if rows:
            self.console.print()
            self.lines(hanging(self.console, rows, self.width, self.look.accent))
            self._last = Mechanics(lines)

    def _sheet(self, sheet: Sheet) -> None:
        picture: Lines = []
        width = self.width
        if sheet.code:
            picture = card_pictures.card(self.look, sheet.code, sheet.title, card_pictures.fitting_size(self.look))
            width -= width_of(picture) + GAP
        lines = wrapped(self.console, sheet.title, width, "bold") if sheet.title else []
        lines += hanging(self.console, sheet.rows, width, self.look.accent)
        self.lines(beside([picture, lines], GAP) if picture else lines)

    def _print(self, renderable: RenderableType) -> None:
        self.console.print(renderable, width=self.width)


def _quiet_markdown() -> Theme:
    """Rich's own Markdown styles assume a dark background."""
    styles = {
        "code": "bold",
        "code_block": "none",
        "h2": "bold magenta",
        "h3": "bold",
        "table.header": "bold",
        "table.border": "dim",
        "block_quote": "italic",
    }
    return Theme({f"markdown.{name}": style for name, style in styles.items()})
