"""`oracle journey`: shows the path, and leads to the next card."""

from contextlib import suppress
from typing import Any

from oracle import content
from oracle.app.context import Context
from oracle.app.stories import choose, sitting
from oracle.app.stories.journey_progress import RESTS, SEAL, Journey
from oracle.games import catalogue
from oracle.games.catalogue import CARDS
from oracle.games.journey import Seal, wording
from oracle.play.answers import Leave, menu
from oracle.play.game import Game
from oracle.play.player import Notice, Sheet, Trail
from oracle.text import roman


def as_data(context: Context) -> dict[str, object]:
    journey = Journey(context)
    kept = journey.keepsakes()
    cards = [
        {
            "number": number,
            "id": card,
            "finished": card in journey.finished,
            "keepsake": kept[card].text if card in kept else None,
        }
        for number, card in enumerate(CARDS)
    ]
    return {"cards": cards}


def travel(context: Context) -> None:
    journey = Journey(context)
    ahead = _within_limits(context, journey.ahead())
    _show(context, journey, ahead)
    options = {game.id: _label(journey, game) for game in ahead[: 1 + (bool(ahead) and ahead[0].id in RESTS.values())]}
    if journey.seal and CARDS[-1] in options and CARDS[0] in journey.under_way.keys() - journey.finished:
        options[CARDS[0]] = wording("coin")
    leave = {"leave": wording("leave")}
    if journey.is_over:
        context.player.show(Notice(wording("over")))
        options = (options | leave if options else leave) | {"another": wording("another")}
    with suppress(Leave):
        choice = menu(context.player, wording("what_next"), options | leave)
        if choice == "leave" or ((choice == "another" or not journey.seal) and not _seal(context)):
            return
        if choice in journey.under_way:
            sitting.resume(context, journey.under_way[choice].id)
        else:
            game = catalogue.built_in(CARDS[0] if choice == "another" else choice)
            choose.play(context, game) if game.about.card is not None else sitting.start(context, game)


def _seal(context: Context) -> bool:
    """Returns whether the player went through with it."""
    begun = [save for save in context.stories.unfinished() if save.game == SEAL and save.status == "open"]
    sitting.resume(context, begun[0].id) if begun else sitting.start(context, Seal())
    return not any(save.game == SEAL and save.status == "open" for save in context.stories.unfinished())


def _within_limits(context: Context, stations: list[str]) -> list[Game[Any]]:
    """The first two that do not touch what the player has ruled out."""
    games = []
    for game in map(catalogue.built_in, stations):
        if not content.crossed(game.about.warnings, context.settings.lines):
            games.append(game)
        if len(games) == 2:
            break
    return games


def _label(journey: Journey, game: Game[Any]) -> str:
    if not journey.seal:
        return wording("begin", title=game.about.title)
    if game.id in RESTS.values():
        return wording("rest")
    return wording(
        "go_on" if game.id in journey.under_way else "play", title=game.about.title, minutes=game.about.minutes
    )


def _show(context: Context, journey: Journey, ahead: list[Game[Any]]) -> None:
    kept, following = journey.keepsakes(), next((game.id for game in ahead if game.id in CARDS), "")
    marks = {**dict.fromkeys(journey.under_way, "begun"), following: "next", **dict.fromkeys(journey.finished, "done")}
    rows = [
        (
            f"{roman(number)} {catalogue.built_in(card).about.title}",
            f"“{kept[card].text}”"
            if card in kept
            else wording("no_keepsake" if card in journey.finished else "waiting"),
        )
        for number, card in enumerate(CARDS)
        if card in journey.finished or card in journey.under_way
    ]
    # The path comes last, so that a long list of keepsakes does not push it off the screen.
    if rows:
        context.player.show(Sheet(wording("so_far"), rows))
    context.player.show(Sheet(wording("where", done=journey.cards_done), []))
    context.player.show(Trail([marks.get(card, "ahead") for card in CARDS]))
