"""Every game that can be played, and the finding of one by whatever the player calls it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from oracle import content
from oracle.errors import OracleError, nearest
from oracle.text import roman, slug

if TYPE_CHECKING:
    from oracle.play.game import Game

# Imported on demand, so that opening one game does not pay for the rest.
_WRITTEN_IN_PYTHON = {
    "fool": "fool:Fool",
    "magician": "magician.duel:Magician",
    "requiem": "requiem.game:Requiem",
    "kingdoms": "kingdoms.errand:Kingdoms",
    "free": "free_play:FreePlay",
}
# These have commands of their own, and are in no list of games.
_UNLISTED = {
    "review": "review:Review",
    "routine": "routine:Routine",
    "reading": "tarot_reading:Reading",
    "journey": "journey:Seal",
    "first-rest": "journey:FirstRest",
    "second-rest": "journey:SecondRest",
}
_SHORTENED = {"a-requiem-for-faerie": "requiem", "kingdoms-of-faerie": "kingdoms", "free-play": "free"}
CARDS = (
    *("fool", "magician", "high-priestess", "empress", "emperor", "hierophant", "lovers", "chariot", "strength"),
    *("hermit", "wheel-of-fortune", "justice", "hanged-man", "death", "temperance", "devil", "tower", "star", "moon"),
    *("sun", "judgement", "world"),
)


def built_in_ids() -> list[str]:
    return [*_WRITTEN_IN_PYTHON, *content.names_in("arcana"), *series_ids()]


def unlisted_ids() -> list[str]:
    return ["daily", *_UNLISTED]


def series_ids() -> list[str]:
    return content.names_in("series")


def written_in_python(game_id: str) -> Game[Any] | None:
    """Only such a game can have hooks of its own, so asking after one needs no ruleset to be read."""
    place = (_WRITTEN_IN_PYTHON | _UNLISTED).get(game_id)
    if not place:
        return None
    module, name = place.split(":")
    game: Game[Any] = getattr(import_module(f"oracle.games.{module}"), name)()
    return game


def built_in(game_id: str) -> Game[Any]:
    if game := written_in_python(game_id):
        return game
    if game_id not in built_in_ids():
        raise OracleError(f"This release of oracle has no game called {game_id}. Its journal can still be read.")
    folder = "series" if game_id in series_ids() else "arcana"
    return from_copy(game_id, content.source(f"{folder}/{game_id}.toml"))


def from_copy(game_id: str, source: str) -> Game[Any]:
    """A ruleset that is known to be sound: one of ours, or the copy in a save."""
    game = _from_source(game_id, source, game_id, check=False)
    if game_id in series_ids():
        game.is_series = game.is_diary = True
        game.main_commands = content.Wording("guide").options("diary_commands")
    return game


def from_players_file(stem: str, source: str, file: str) -> Game[Any]:
    game_id = slug(stem) or "ruleset"
    numerals = (name for card in range(22) for name in (str(card), roman(card).lower()))
    is_taken = game_id in (*built_in_ids(), "daily", *numerals)
    return _from_source(f"my-{game_id}" if is_taken else game_id, source, file, check=True)


def _from_source(game_id: str, source: str, file: str, check: bool) -> Game[Any]:
    from oracle.games.ruleset.load import read
    from oracle.games.ruleset.runner import RulesetGame

    return RulesetGame(game_id, read(source, file, check), source, "original" if game_id in built_in_ids() else "user")


def all_built_in() -> list[Game[Any]]:
    """The cards in order, then the longer games."""
    return sorted(map(built_in, built_in_ids()), key=lambda game: 22 if game.about.card is None else game.about.card)


def id_named(name: str) -> str:
    """The id of the built-in game that is called this, or nothing. No ruleset is read."""
    wanted = slug(name).removeprefix("the-").replace("judgment", "judgement")
    wanted = _SHORTENED.get(wanted, wanted)
    return wanted if wanted in built_in_ids() else ""


def find(name: str, players_games: Callable[[], Iterable[Game[Any]]]) -> Game[Any]:
    if game_id := id_named(name):
        return built_in(game_id)
    wanted = slug(name).removeprefix("the-")
    names: dict[str, Game[Any]] = {}
    own = list(players_games())
    for game in [*all_built_in(), *own]:
        card = game.about.card
        for called in (game.id, slug(game.about.title), *(() if card is None else (str(card), roman(card).lower()))):
            names.setdefault(called.removeprefix("the-"), game)
    # A player's game is always reached by its own id, even if a built-in title or numeral is the same.
    names |= {game.id: game for game in own}
    if found := names.get(slug(name)) or names.get(wanted):
        return found
    raise OracleError(f"There is no game called {name}.{nearest(wanted, names) or ' `oracle games` lists them.'}")
