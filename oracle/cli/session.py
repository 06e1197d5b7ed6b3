"""What one run of the program works with, each part made on first use."""

import os
import sys
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from oracle import clock, files, settings
from oracle.cli.options import given
from oracle.errors import OracleError
from oracle.journal.library import Library
from oracle.text import clean

if TYPE_CHECKING:
    from oracle.chance.tables.shelf import Shelf
    from oracle.play.almanac import Almanac
    from oracle.play.game import Game
    from oracle.play.player import Player, Shown
    from oracle.play.stories import Stories

RULESET_LIMIT = files.MEGABYTE


class Session:
    def __init__(self, quiet: bool = False, for_play: bool = False) -> None:
        self._quiet = quiet
        self._warned: set[str] = set()
        self.seed = given("seed") or None
        try:
            self.settings = settings.load()
        except OracleError as error:
            # A game must not start without the player's lines. Everything else can do without them.
            if for_play:
                raise
            self.warn(str(error))
            self.settings = settings.salvage()
        self.library = Library(Path(given("journals") or self.settings.library), self.warn)

    def warn(self, message: str) -> None:
        if not self._quiet and message not in self._warned:
            self._warned.add(message)
            click.echo(f"Warning: {clean(message)}", err=True)

    def today(self) -> date:
        return clock.day_of(clock.now(), self.settings.day_start_minutes)

    @property
    def is_plain(self) -> bool:
        return bool(given("plain")) or not sys.stdout.isatty() or os.environ.get("TERM") == "dumb"

    @cached_property
    def player(self) -> "Player":
        if self.is_plain or not sys.stdin.isatty():
            from oracle.terminal.plain import PlainPlayer

            return PlainPlayer()
        from oracle.terminal.interactive import TerminalPlayer

        return TerminalPlayer()

    def show(self, *items: "Shown") -> None:
        """For commands that ask nothing, and so have no need of the editor."""
        from oracle.terminal.plain import PlainPlayer

        if self.is_plain:
            show = PlainPlayer().show
        else:
            from oracle.terminal.screen import Screen

            show = Screen().show
        for item in items:
            show(item)

    @cached_property
    def stories(self) -> "Stories":
        from oracle.play.stories import Stories

        return Stories(self.library)

    @cached_property
    def shelf(self) -> "Shelf":
        from oracle.chance.tables.shelf import Shelf

        return Shelf(lambda: settings.own_files("tables"), self.warn)

    @cached_property
    def almanac(self) -> "Almanac":
        from oracle.play import packs
        from oracle.play.almanac import Almanac

        def own() -> list[packs.DailyPrompt]:
            return packs.players_own(settings.own_files("prompts"), self.warn)

        return Almanac(self.library, own, self.settings.lines, self.seed)

    def games(self) -> "list[Game[Any]]":
        from oracle.games import catalogue

        return [*catalogue.all_built_in(), *self._own_games()]

    def game(self, name: str) -> "Game[Any]":
        """By id, title, numeral or file."""
        from oracle.games import catalogue
        from oracle.text import slug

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

    def names_of(self, kind: str) -> list[str]:
        if kind == "games":
            return [game.id for game in self.games()]
        if kind == "tables":
            return [entry.key for entry in self.shelf.tables]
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
    from oracle.games import catalogue

    return catalogue.from_players_file(path.stem, files.read_text(path, RULESET_LIMIT), str(path))
