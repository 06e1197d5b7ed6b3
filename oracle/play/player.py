"""What a Player is shown and asked. A terminal, plain lines or a test script may stand behind it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from oracle.chance.dice import Die
from oracle.journal.format.blocks import Block


class Notice(NamedTuple):
    """For the screen only."""

    text: str
    is_problem: bool = False


class Dice(NamedTuple):
    dice: Sequence[Die]


class Sheet(NamedTuple):
    title: str
    rows: Sequence[tuple[str, str]]


class CardFace(NamedTuple):
    numeral: str
    title: str
    art: str
    caption: Sequence[str]


class Page(NamedTuple):
    markdown: str


class Location(Notice):
    """Where the journal is. It stays on one line, so that it can be copied."""


class Clear(NamedTuple):
    """Wipes the screen, so that what was on it has to be remembered."""


class Laid(NamedTuple):
    position: str
    name: str
    is_reversed: bool
    keywords: Sequence[str]


class Spread(NamedTuple):
    """A picture only: the lines that follow it name every card."""

    cards: Sequence[Laid]
    layout: Sequence[Sequence[int]]


class Trail(NamedTuple):
    """The journey as a picture: each card is `done`, `begun`, `next`, `passed` or `ahead`."""

    cards: Sequence[str]


Shown = Block | Clear | Spread | Trail | Notice | Dice | Sheet | CardFace | Page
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
