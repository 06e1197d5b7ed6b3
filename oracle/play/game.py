"""What a game is made of: its header, its slash commands, and the class that every game extends."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import msgspec

from oracle.errors import OracleError
from oracle.play.guide import Guide
from oracle.play.player import CardFace
from oracle.play.save import Bookends, Save, Trackers
from oracle.play.wording import wording
from oracle.text import listed, roman

State = TypeVar("State")
Origin = Literal["adapted", "original", "user"]


class About(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """A game's header, in a ruleset and in our own game.toml files."""

    title: str
    card: int | None = None
    kind: Literal["game", "provocation"] = "game"
    summary: str = ""
    players: int = 1
    materials: list[str] = []
    minutes: int = 10
    warnings: list[str] = []
    author: str = ""
    rules: str = ""
    art: str = ""

    def credit_line(self, origin: Origin = "original") -> str:
        """The sentence that says whose game it is."""
        if origin == "original" and self.card is not None:
            return wording("credit.card")
        if origin == "user" and not self.author:
            return wording("credit.unsigned", author=self.author)
        return wording(f"credit.{origin}", author=self.author)

    def needs_line(self) -> str:
        """The sentence that says how long it takes, and what to have at hand."""
        return wording("needs", minutes=self.minutes, materials=listed(self.materials) or wording("nothing"))

    def rules_page(self, credit: str = "") -> str:
        """What `oracle rules` shows, in Markdown. By default it is credited as a game of our own."""
        parts = [f"# {self.title}", f"{credit or self.credit_line()} {self.needs_line()}"]
        if self.warnings:
            parts.append(wording("warnings", themes=listed(self.warnings)))
        if self.rules.strip():
            parts.append(self.rules.strip())
        parts.append(wording("safety"))
        return "\n\n".join(parts)


class Tool(NamedTuple):
    """A slash command that is part of the story: it is saved, replayed on resume, and can be undone."""

    usage: str
    help: str
    run: Callable[[Any, Guide, str], bool | None]
    """Takes the game's state, the Guide and the rest of the line, and returns True to end the scene.

    If it refuses, it must do so before it changes anything.
    """
    at_passages_only: bool = False
    suggestions: Callable[[Guide], Sequence[str]] = lambda guide: ()

    @property
    def name(self) -> str:
        return self.usage.split()[0][1:]


class Game(ABC, Generic[State]):
    """The base of every game. A game keeps all that it must remember in its state, and plays through the Guide."""

    id: str
    about: About
    origin: Origin = "original"
    state_type: type[State]
    tags: Sequence[str] = ()
    tools: Sequence[Tool] = ()
    source = ""
    """A ruleset's text, to be copied into the save."""
    main_commands: Mapping[str, str] = {}
    """If there are any, /help lists only the game's tools and these, in these words."""
    ends_journey = False
    """Whether finishing it opens the journey's sealed question for good."""
    is_private = False
    """Whether every passage of this sitting is."""
    is_diary = False
    """Whether it is about the player's own life, and so is not to be spoken of as a game."""
    is_campaign = False
    """Whether it runs for weeks, and so is resumed with its last few lines."""
    is_series = False
    """Whether playing it again goes on with its unfinished story, with a recap that quotes nothing."""
    avoids_earlier_stories = False
    """Whether draws prefer lines that the library's latest stories of this game do not have."""
    waits_for_news = False
    """Whether a waiting story is offered only on a day when `news` has something to say."""
    bookends = Bookends()
    """What a new story of it is asked before and after. The journey sets these on a card."""

    def start(self) -> State:
        return self.state_type()

    @abstractmethod
    def play(self, state: State, guide: Guide) -> None:
        """Plays one scene or turn, changing the state. A checkpoint follows."""

    def toolbar(self, state: State) -> str:
        return ""

    def status(self, state: State) -> list[tuple[str, str]]:
        return []

    def toolbar_with(self, state: State, trackers: Trackers) -> str:
        """The toolbar, for a game that needs the Guide's trackers to fill it in."""
        return self.toolbar(state)

    def status_with(self, state: State, trackers: Trackers) -> list[tuple[str, str]]:
        return self.status(state)

    def recap(self, state: State) -> str:
        return self.toolbar(state)

    def colour_left(self, state: State) -> float | None:
        """From 1 to 0, in a game that drains the screen of its colour."""
        return None

    def news(self, state: State, luck: Callable[[int], int], today: date) -> str:
        """Says what has happened to a waiting story, if anything. `luck(n)` is below n, and the same all day."""
        return ""

    def is_open_ended(self, state: State) -> bool:
        """Whether each scene from here on is just one more passage, so that playing one again repeats nothing."""
        return False

    def is_over_when_left(self, state: State, said_done: bool, has_draft: bool) -> bool:
        return False

    @property
    def credit(self) -> str:
        if self.is_series:
            return wording("credit.series")
        return self.about.credit_line(self.origin)

    @property
    def needs(self) -> str:
        return self.about.needs_line()

    @property
    def face(self) -> CardFace:
        about = self.about
        face = CardFace("back", about.title, about.summary, [self.needs, self.credit], name=about.title)
        if self.origin == "user":
            face = face._replace(art=about.art)
        if about.card is not None:
            face = face._replace(numeral=roman(about.card))
        if about.card in range(22):
            face = face._replace(code=f"M{about.card}")
        if about.warnings and not self.is_series:
            face = face._replace(warning=wording("warnings", themes=listed(about.warnings)))
        return face

    @property
    def rules_page(self) -> str:
        return self.about.rules_page(self.credit)


def state_of(game: Game[Any], save: Save) -> Any:
    """A fresh copy of the state at the latest checkpoint."""
    try:
        return msgspec.convert(msgspec.to_builtins(save.scenes[-1].state), game.state_type)
    except (msgspec.ValidationError, IndexError) as error:
        raise OracleError(wording("damaged_save", story=save.id, cause=error)) from error
