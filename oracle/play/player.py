"""What a Player is shown and asked. A terminal, plain lines or a test script may stand behind it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from oracle.journal.format.blocks import Block

if TYPE_CHECKING:
    from oracle.chance.dice import Die


class Notice(NamedTuple):
    """For the screen only."""

    text: str
    is_problem: bool = False


class Dice(NamedTuple):
    dice: Sequence["Die"]


class Sheet(NamedTuple):
    title: str
    rows: Sequence[tuple[str, str]]
    code: str = ""
    """The card that is pictured beside it, if any."""


class CardFace(NamedTuple):
    """A card's picture, with words beside it."""

    code: str
    """A card's code, or `back`."""
    title: str
    summary: str = ""
    small_print: Sequence[str] = ()
    numeral: str = ""
    warning: str = ""
    name: str = ""
    """What the card is called."""
    caption: str = ""
    """With a caption, the card's name and the caption go below its picture."""
    is_small: bool = False
    art: str = ""
    """A picture made of letters, which a player's ruleset may have in place of a card."""


class Toss(NamedTuple):
    """A coin going up. It moves, and so is never shown again on a replay."""


class FoundCoin(NamedTuple):
    face: str


class Colour(NamedTuple):
    """How much colour the screen has left, from 1 to 0. None is the usual look."""

    left: float | None


class Page(NamedTuple):
    markdown: str


class Location(Notice):
    """Where the journal is. It stays on one line, so that it can be copied."""


class Clear(NamedTuple):
    """Wipes the screen, so that what was on it has to be remembered."""


class Laid(NamedTuple):
    position: str
    code: str
    name: str
    keywords: Sequence[str]


class Spread(NamedTuple):
    """A picture only: the lines that follow it name every card, for whoever cannot see it."""

    cards: Sequence[Laid]
    layout: Sequence[Sequence[int]]
    lit: int | None = None
    """The place of the card that is being read."""


class Trail(NamedTuple):
    """The journey as a picture: each card is `done`, `begun`, `next`, `passed` or `ahead`."""

    cards: Sequence[str]


Shown = Block | Clear | Spread | Trail | Notice | Dice | Sheet | CardFace | Page | Toss | FoundCoin | Colour
Kind = Literal["write", "text", "choose", "dice"]


class Question(NamedTuple):
    kind: Kind
    prompt: str
    options: Sequence[str] = ()
    default: str = ""
    """What Enter alone gives: suggested words, or an option's number."""
    secret: bool = False
    word_limit: int = 0
    handful: tuple[range, int] = (range(0), 0)
    """The faces and the number of the dice that the player is to roll."""
    open_ended: bool = False
    """One of a run of passages that goes on until the player stops."""
    asks_oracle: bool = False
    """Whether a line that starts with ? stands for /ask."""
    draft: str = ""
    status: str = ""
    commands: Mapping[str, str] = {}
    complete: Callable[[str], Sequence[str]] = lambda command: ()
    keep_draft: Callable[[str], None] = lambda text: None
    blank_line_ends: bool = True
    """If not, a blank line is a paragraph break, and Ctrl-D ends the passage."""
    prose_means: str = ""
    """The number of the option that is chosen by typing a sentence instead."""
    check: Callable[[str], None] = lambda typed: None
    """Raises OracleError if an answer will not do."""
    history: Sequence[str] = ()
    """Earlier commands, with the latest last."""
    goes_on: bool = False
    """Whether it only makes room for another paragraph at the question before."""
    header: CardFace | None = None
    """A card and some words that go with a menu."""
    preview: Callable[[int], CardFace] | None = None
    """Gives the card that goes with an option's number."""
    by_name: Callable[[str], str] = lambda typed: ""
    """What a name that is not on the menu stands for: an option's number, another answer, or nothing."""

    def is_command(self, line: str) -> bool:
        words = line.lower().split()
        if words and words[0].startswith("/"):
            return words[0][1:] in self.commands
        return self.asks_oracle and line.startswith("?") and any(map(str.isalnum, line))


class Reply(NamedTuple):
    text: str
    command: str = ""
    """A command line typed below the text, which is then still unfinished."""
    stop: Literal["", "interrupt", "ctrl-d", "end-of-input"] = ""


class Player(Protocol):
    edits: bool
    """Whether a draft handed back can be changed, and not only added to."""
    is_person: bool

    def show(self, item: Shown) -> None: ...

    def ask(self, question: Question) -> Reply: ...
