"""From a name or a draw to a game that the player has agreed to play."""

from typing import Any

from oracle import content
from oracle.app.context import Context
from oracle.app.stories import sitting
from oracle.app.stories.journey_progress import Journey, may_end_journey
from oracle.chance.source import Chance
from oracle.errors import OracleError
from oracle.play.answers import menu
from oracle.play.game import Game
from oracle.play.player import Notice, Page
from oracle.play.wording import wording
from oracle.text import listed


def play(context: Context, game: Game[Any] | None) -> None:
    """With no game, draws a card."""
    if game and game.is_series:
        for save in context.stories.unfinished():
            if save.game == game.id:
                sitting.resume(context, save.id)
                return
    luck, seen = Chance(context.seed), set[str]()
    while True:
        was_drawn = game is None
        game = game or _draw(context, luck, seen)
        seen.add(game.id)
        context.player.show(game.face)
        decision = _consent(context, game, was_drawn)
        if decision == "play" and may_end_journey(context, game):
            sitting.start(context, game)
        if decision != "another":
            return
        game = None


def _draw(context: Context, luck: Chance, seen: set[str]) -> Game[Any]:
    cards = [game for game in context.games() if game.about.card is not None]
    cards = [game for game in cards if not content.crossed(game.about.warnings, context.settings.lines)]
    if Journey(context).is_under_way:
        cards = [game for game in cards if not game.ends_journey]
    if not cards:
        raise OracleError(wording("choosing.nothing_left"))
    played = context.stories.games_finished() | {save.game for save in context.stories.unfinished()}
    cards = [game for game in cards if game.id not in seen] or cards
    return luck.pick([game for game in cards if game.id not in played] or cards)


def _consent(context: Context, game: Game[Any], was_drawn: bool) -> str:
    warnings, player = game.about.warnings, context.player
    crossed = content.crossed(warnings, context.settings.lines)
    # Whoever asks for A Loss by name need not agree to its being about loss.
    needs_no_warning = not warnings or (game.is_series and not crossed)
    if needs_no_warning and not was_drawn:
        return "play"
    options = {name: wording(f"choosing.{name}") for name in ("play", "read", "another", "leave")}
    if crossed:
        player.show(Notice(wording("choosing.crosses", themes=listed(crossed)), is_problem=True))
        options = {name: options[name] for name in ("leave", "read", "another")}
        options["play"] = wording("choosing.play_anyway")
    if game.bookends.after:  # On the journey, the path chooses the card.
        del options["another"]
    while (decision := menu(player, wording("choosing.warned"), options)) == "read":
        player.show(Page(game.rules_page))
    return decision
