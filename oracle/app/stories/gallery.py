"""The gallery of games: each with its card, what it is, how long it takes, and whether it has been played."""

from typing import Any

from oracle.app.context import Context
from oracle.deck.layout import BACK
from oracle.games import catalogue
from oracle.play.answers import menu
from oracle.play.game import Game
from oracle.play.player import CardFace
from oracle.play.wording import home_wording
from oracle.text import roman, slug


def pick_game(context: Context, of_the_cards: bool) -> str:
    """The id of one of the 22 cards, or of one of the other games, or nothing if the player goes back."""
    everything = context.games()
    if of_the_cards:
        # The Fool comes last, as in many decks, so that every other card's number is its numeral.
        games = [game for card in (*catalogue.CARDS[1:], "fool") for game in everything if game.id == card]
    else:
        games = [game for game in everything if game.id not in catalogue.CARDS]
    played = context.stories.games_finished()
    faces = {game.id: _face(game, game.id in played) for game in games}
    options = {game.id: f"{game.about.title} ✓" if game.id in played else game.about.title for game in games}
    ids = {game.id: game.id for game in everything}
    for number, card in enumerate(catalogue.CARDS):
        ids |= {str(number): card, roman(number).lower(): card}
    return menu(
        context.player,
        home_wording("which_game"),
        options | {"": home_wording("back")},
        preview=lambda game: faces.get(game, CardFace(BACK, "")),
        by_name=lambda typed: ids.get(slug(typed)) or catalogue.id_named(typed),
    )


def _face(game: Game[Any], is_played: bool) -> CardFace:
    played = home_wording("played" if is_played else "not_played")
    return game.face._replace(small_print=[game.needs, played])
