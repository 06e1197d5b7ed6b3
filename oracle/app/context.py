"""What one run of the program works with, each part made on first use."""

import os
import sys
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from oracle import clock, files, settings
from oracle.errors import OracleError
from oracle.journal.library import Journal, Library
from oracle.storage import checkout
from oracle.storage.encryption.detect import journal_names
from oracle.storage.open_store import asks_for_passphrase
from oracle.text import clean, slug

if TYPE_CHECKING:
    from oracle.chance.tables.shelf import Shelf
    from oracle.daily.schedule import PromptSchedule
    from oracle.deck.pictures import DeckPictures
    from oracle.play.game import Game
    from oracle.play.player import Player, Shown
    from oracle.stories.saves import Stories

RULESET_LIMIT = files.MEGABYTE


class Options(NamedTuple):
    """What was asked for on this run. Each wins over the settings."""

    journals: str = ""
    seed: str = ""
    dice: str = ""
    plain: bool = False


class Context:
    def __init__(
        self, options: Options, quiet: bool = False, for_play: bool = False, library: Library | None = None
    ) -> None:
        self.options = options
        self._quiet = quiet
        self._warned: set[str] = set()
        self.must_stop = False
        """Whether the terminal has been closed, or the machine is shutting down."""
        self.has_made_a_book = False
        self.left_out_of_books: set[str] = set()
        """Entries that were left out of one book, and so start out of the next."""
        self.story_just_ended = ""
        """The id of a story that a book could now be offered of, or `journey`."""
        self.seed = options.seed or None
        try:
            self.settings = settings.load()
        except OracleError as error:
            # A game must not start without the player's limits. Everything else can do without them.
            if for_play:
                raise
            self.warn(str(error))
            self.settings = settings.salvage()
        if self.settings.lines:
            from oracle.app.themes import as_meant

            self.settings = replace(self.settings, lines=as_meant(self.settings.lines))
        if not library and not quiet:
            self.settings = checkout.settle(self.settings, options.journals)
        self.library_root = library.root if library else Path(options.journals or self.settings.library)
        self.library_root = self.library_root.expanduser().absolute()
        if library:
            self.library = library

    @cached_property
    def library(self) -> Library:
        """An encrypted one asks for its passphrase now."""
        return Library(self.library_root, self.warn, self.settings.day_start_minutes, self.settings.notes_folder)

    def warn(self, message: str) -> None:
        if not self._quiet and message not in self._warned:
            self._warned.add(message)
            print(f"Warning: {clean(message)}", file=sys.stderr, flush=True)

    def today(self) -> date:
        return clock.day_of(clock.now(), self.settings.day_start_minutes)

    def journal(self, name: str) -> Journal:
        from oracle.journal.find import find

        return find(self.library, name, self.today())

    @property
    def has_own_dice(self) -> bool:
        return (self.options.dice or self.settings.dice) == "physical"

    def own_spreads(self) -> dict[str, list[str]]:
        from oracle.daily.own_spreads import read_all

        return read_all(settings.own_files("spreads"), self.warn)

    @property
    def is_plain(self) -> bool:
        return self.options.plain or not sys.stdout.isatty() or os.environ.get("TERM") == "dumb"

    @cached_property
    def player(self) -> "Player":
        if self.is_plain or not sys.stdin.isatty():
            from oracle.terminal.plain import PlainPlayer

            return PlainPlayer()
        from oracle.terminal.interactive import TerminalPlayer

        return TerminalPlayer(self.deck, may_move=self.settings.motion == "on")

    def show(self, *items: "Shown") -> None:
        """For commands that ask nothing, and so have no need of the editor."""
        from oracle.terminal.plain import PlainPlayer

        if self.is_plain:
            show = PlainPlayer().show
        else:
            from oracle.terminal.screen import Screen

            show = Screen(deck=self.deck).show
        for item in items:
            show(item)

    @cached_property
    def stories(self) -> "Stories":
        from oracle.stories.saves import Stories

        return Stories(self.library)

    @cached_property
    def deck(self) -> "DeckPictures":
        from oracle.deck.pictures import DeckPictures

        return DeckPictures(self.settings.deck_folder, self.warn)

    @cached_property
    def shelf(self) -> "Shelf":
        from oracle.chance.tables.shelf import Shelf

        return Shelf(lambda: settings.own_files("tables"), self.warn)

    @cached_property
    def schedule(self) -> "PromptSchedule":
        from oracle.daily import packs
        from oracle.daily.schedule import PromptSchedule

        def own() -> list[packs.DailyPrompt]:
            return packs.players_own(settings.own_files("prompts"), self.warn)

        return PromptSchedule(
            self.library, own, self.settings.lines, self.seed, self.settings.voice, self.settings.look_backs == "on"
        )

    def games(self) -> "list[Game[Any]]":
        from oracle.games import catalogue

        return [*catalogue.all_built_in(), *self._own_games()]

    def game(self, name: str) -> "Game[Any]":
        """By id, title, numeral or file."""
        from oracle.games import catalogue

        if name.lower().endswith(".toml") or (os.sep in name and os.path.isfile(name)):
            return ruleset_file(Path(name))
        try:
            return catalogue.find(name, self._own_games)
        except OracleError:
            # If it is a broken ruleset that was asked for, its faults are the better message.
            for path in settings.own_files("rulesets"):
                if slug(path.stem) == slug(name):
                    ruleset_file(path)
            raise

    def game_id(self, name: str) -> str:
        """A game that has since been deleted is still known by its journals."""
        from oracle.games.catalogue import built_in_ids, unlisted_ids

        typed = slug(name)
        if typed in (*unlisted_ids(), *built_in_ids()) or self.library.journals(
            lambda text: f"\ngame: {typed}\n" in text
        ):
            return typed
        return self.game(name).id

    def names_of(self, kind: str) -> list[str]:
        if kind == "games":
            return [game.id for game in self.games()]
        if kind == "tables":
            return [entry.key for entry in self.shelf.tables]
        if asks_for_passphrase(self.library_root):
            return ["last", *journal_names(self.library_root)]  # Completion must not stop to ask.
        return ["last", *(journal.id for journal in self.library.journals())]

    def _own_games(self) -> "list[Game[Any]]":
        games = []
        for path in settings.own_files("rulesets"):
            try:
                games += [ruleset_file(path)] if path.suffix.lower() == ".toml" else []
            except (OracleError, OSError):
                self.warn(f'Skipped a ruleset that needs mending. See why with: oracle ruleset check "{path}"')
        return games


def ruleset_file(path: Path) -> "Game[Any]":
    from oracle.app.ruleset_files import read_whole
    from oracle.games import catalogue

    return catalogue.from_players_file(path.stem, read_whole(path, RULESET_LIMIT)[0], str(path))
