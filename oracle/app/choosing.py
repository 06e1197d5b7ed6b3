"""From a name or a draw to a game that the player has agreed to play."""

from typing import Any

from oracle import content
from oracle.app import sittings
from oracle.app.context import Context
from oracle.app.journey import Journey, may_end_journey
from oracle.chance.source import Chance
from oracle.errors import OracleError
from oracle.play.answers import menu
from oracle.play.game import Game
from oracle.play.player import Notice, Page
from oracle.play.wording import wording
from oracle.text import listed


def play(session: Context, game: Game[Any] | None) -> None:
    """With no game, draws a card."""
    if game and game.is_series:
        for save in session.stories.unfinished():
            if save.game == game.id:
                sittings.resume(session, save.id)
                return
    luck, seen = Chance(session.seed), set[str]()
    while True:
        was_drawn = game is None
        game = game or _draw(session, luck, seen)
        seen.add(game.id)
        session.player.show(game.face)
        decision = _consent(session, game, was_drawn)
        if decision == "play" and may_end_journey(session, game):
            sittings.start(session, game)
        if decision != "another":
            return
        game = None


def _draw(session: Context, luck: Chance, seen: set[str]) -> Game[Any]:
    cards = [game for game in session.games() if game.about.card is not None]
    cards = [game for game in cards if not content.crossed(game.about.warnings, session.settings.lines)]
    if Journey(session).is_under_way:
        cards = [game for game in cards if not game.ends_journey]
    if not cards:
        raise OracleError(wording("choosing.nothing_left"))
    played = session.stories.games_finished() | {save.game for save in session.stories.unfinished()}
    cards = [game for game in cards if game.id not in seen] or cards
    return luck.pick([game for game in cards if game.id not in played] or cards)


def _consent(session: Context, game: Game[Any], was_drawn: bool) -> str:
    warnings, player = game.about.warnings, session.player
    # Whoever asks for A Loss by name needs no warning that it is about loss.
    if not was_drawn and not (content.crossed(warnings, session.settings.lines) if game.is_series else warnings):
        return "play"
    if warnings:
        player.show(Notice(wording("warnings", themes=listed(warnings)), is_problem=True))
    options = {name: wording(f"choosing.{name}") for name in ("play", "read", "another", "leave")}
    if crossed := content.crossed(warnings, session.settings.lines):
        player.show(Notice(wording("choosing.crosses", themes=listed(crossed)), is_problem=True))
        options = {name: options[name] for name in ("leave", "read", "another")} | {
            "play": wording("choosing.play_anyway")
        }
    while (decision := menu(player, wording("choosing.warned"), options)) == "read":
        player.show(Page(game.rules_page))
    return decision
