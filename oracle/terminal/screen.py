"""Sets things on the screen, in styles that read on light and dark backgrounds alike."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text
from rich.theme import Theme

from oracle.journal.format.blocks import Heading, Mechanics, Narration, Passage, Prompt
from oracle.journal.format.lonelog import in_words
from oracle.play.player import CardFace, Clear, Dice, Location, Notice, Page, Sheet, Shown, Spread, Trail
from oracle.terminal import pictures
from oracle.text import clean, one_line

MEASURE = 76


def _text(words: str, style: str = "") -> Text:
    return Text(clean(words), style)


class Screen:
    def __init__(self, console: Console | None = None) -> None:
        self.console = console or Console(markup=False, highlight=False, emoji=False)
        self._last: type | None = None

    @property
    def width(self) -> int:
        return min(self.console.width - 1, MEASURE)

    def show(self, item: Shown) -> None:
        runs_on = isinstance(item, Mechanics) and self._last in (Mechanics, Dice)
        if not runs_on:
            self.console.print()
        self._last = type(item)
        match item:
            case Heading(kind, text, number):
                title = f"{number} · {text}" if number else text
                rule = ("━" if kind in ("title", "part") else "─") * max(0, self.width - cell_len(title) - 1)
                self._print(_text(title, "bold magenta").append(f" {rule}", "not bold dim"))
            case Narration(text, label):
                self._print(_text(f"{label}: " * bool(label), "bold").append(clean(one_line(text)), "not bold italic"))
            case Mechanics(lines):
                self.hanging([("·", in_words(line)) for line in lines], "magenta")
            case Prompt(time, text, veiled):
                self._print(
                    _text(f"{time} ", "dim").append(
                        clean(f"{text} (veiled)".strip() if veiled else text), "not dim bold"
                    )
                )
            case Passage(text):
                self._print(_text(text))
            case Location(text, _):
                self.console.print(_text(text), soft_wrap=True)
            case Notice(text, is_problem):
                self._print(_text(text, "red" if is_problem else "dim"))
            case Dice(dice):
                if picture := pictures.dice(dice, self.width - 2):
                    self._print(Padding(picture, (0, 0, 0, 2), expand=False))
            case Sheet(title, rows):
                if title:
                    self._print(_text(title, "bold"))
                self.hanging(rows, "magenta")
            case Spread():
                self._print(pictures.spread(item, self.width))
            case Trail():
                self._print(pictures.trail(item))
            case Clear():
                self.console.clear()
            case CardFace():
                self._card(item)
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
        self._last = Passage
        with self.console.use_theme(_quiet_markdown()):
            self._print(rendered(item.text))

    def question(self, prompt: str, options: Sequence[str]) -> None:
        self.console.print()
        self._print(_text(prompt, "bold"))
        self.hanging([(f"{number:>2})", one_line(option)) for number, option in enumerate(options, 1)], "magenta")
        self._last = None

    def answer(self, words: str, style: str = "") -> None:
        for line in _text(words, style).wrap(self.console, self.width - 2):
            line.rstrip()
            self.console.print(Text("│ ", "magenta").append(line.plain, f"default {style}"), soft_wrap=True)

    def hanging(self, rows: Sequence[tuple[str, str]], style: str) -> None:
        """Two columns, the second wrapped beside the first."""
        indent = min(max((cell_len(name) for name, _ in rows), default=0) + 1, self.width // 2)
        indent += indent > 4
        for name, value in rows:
            if cell_len(name) >= indent:
                self._print(_text(name, style))
                name = ""
            for line in _text(value).wrap(self.console, self.width - indent):
                line.rstrip()
                label = _text(name + " " * (indent - cell_len(name)), style)
                self.console.print(Text.assemble(label, line), soft_wrap=True)
                name = ""

    def _card(self, face: CardFace) -> None:
        from rich.table import Table

        summary, *small_print = face.caption
        caption = Text.assemble("\n", _text(summary, "italic"), *(_text(f"\n\n{line}", "dim") for line in small_print))
        beside = Table.grid(padding=(0, 2))
        beside.add_column(no_wrap=True, min_width=pictures.CARD_WIDTH + 2)
        beside.add_row(pictures.card(face), caption)
        self._print(beside)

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
