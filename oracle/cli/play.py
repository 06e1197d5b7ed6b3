"""play, resume, games and rules."""

from typing import Any

import click

from oracle import content
from oracle.cli.completion import completing
from oracle.cli.context import CommandContext, playing
from oracle.cli.options import common_options, json_option, print_json
from oracle.play.game import Game
from oracle.play.player import Notice, Page, Sheet
from oracle.play.wording import wording
from oracle.text import listed, roman


@click.command()
@click.argument("game", nargs=-1, shell_complete=completing("games"))
@common_options
def play(game: tuple[str, ...]) -> None:
    """Start a game, or with no GAME draw a card.

    \b
      oracle play requiem
      oracle play "The Hermit"
      oracle play IX
      oracle play my-game.toml
    """
    from oracle.app.stories import choose

    with playing() as context:
        choose.play(context, context.game(" ".join(game)) if game else None)


@click.command()
@click.argument("journal", required=False, shell_complete=completing("journals"))
@common_options
def resume(journal: str | None) -> None:
    """Continue a story: by default, the latest unfinished one.

    \b
      oracle resume
      oracle resume requiem
    """
    from oracle.app.resume import resume_named

    with playing() as context:
        resume_named(context, journal)


@click.command()
@json_option
@common_options
def games(as_json: bool) -> None:
    """List the games, with what each needs and which you have finished.

    \b
      oracle games
    """
    context = CommandContext()
    found, finished = context.games(), context.stories.games_finished()
    if as_json:
        print_json([_described(game) | {"finished": game.id in finished} for game in found])
        return
    groups: dict[str, list[tuple[str, str]]] = {}
    for game in found:
        name = game.id
        if game.about.card is not None:
            numeral = roman(game.about.card)
            name = f"{numeral} {name}" if context.is_plain else f"{numeral:>5} {name}"
        groups.setdefault(_group(game), []).append((name, _facts(game, game.id in finished, context.settings.lines)))
    context.show(*(Sheet(title, rows) for title, rows in groups.items()), Notice(wording("listing")))


def _group(game: Game[Any]) -> str:
    if game.origin == "user":
        return "Your own"
    if game.is_series:
        return "Series, over real days"
    return "Longer games" if game.about.card is None else "The arcana"


def _facts(game: Game[Any], is_finished: bool, limits: tuple[str, ...]) -> str:
    about = game.about
    facts = [f"{about.minutes} min", *about.materials]
    if about.kind != "game":
        facts.append(about.kind)
    if game.origin == "adapted":
        facts.append("adapted")
    if is_finished:
        facts.append("finished ✓")
    line = f"{about.title}: {', '.join(facts)}"
    if about.warnings:
        line += f". Warnings: {listed(about.warnings)}"
    if content.crossed(about.warnings, limits):
        line += " (behind your lines)"
    return line


def _described(game: Game[Any]) -> dict[str, object]:
    about = game.about
    return {
        "id": game.id,
        "title": about.title,
        "number": about.card,
        "kind": about.kind,
        "origin": game.origin,
        "minutes": about.minutes,
        "requires": about.materials,
        "warnings": about.warnings,
    }


@click.command()
@click.argument("game", nargs=-1, required=True, shell_complete=completing("games"))
@common_options
def rules(game: tuple[str, ...]) -> None:
    """Read a game's whole ruleset and its warnings.

    \b
      oracle rules magician
    """
    context = CommandContext()
    name = " ".join(game)
    if name.lower() == "daily":
        from oracle.games.daily_page import Daily

        context.show(Page(Daily.rules()))
    elif name.lower() in ("review", "reading", "journey"):
        from oracle.games.catalogue import built_in

        context.show(Page(built_in(name.lower()).rules_page))
    else:
        context.show(Page(context.game(name).rules_page))
