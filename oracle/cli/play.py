"""play, resume, games and rules."""

from contextlib import suppress
from typing import Any

import click

from oracle import content
from oracle.cli.completion import completing
from oracle.cli.context import CommandContext
from oracle.cli.options import common_options, json_option, print_json
from oracle.play.answers import Leave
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

    context = CommandContext(for_play=True)
    with suppress(Leave):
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

    resume_named(CommandContext(for_play=True), journal)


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
        about = game.about
        group = (
            "Your own"
            if game.origin == "user"
            else "Series, over real days"
            if game.is_series
            else "Longer games"
            if about.card is None
            else "The arcana"
        )
        numeral = "" if about.card is None else roman(about.card)
        facts = [f"{about.minutes} min", *about.materials, *([about.kind] * (about.kind != "game"))]
        facts += ["adapted"] * (game.origin == "adapted") + ["finished ✓"] * (game.id in finished)
        warnings = f". Warnings: {listed(about.warnings)}" if about.warnings else ""
        ruled_out = " (behind your lines)" * bool(content.crossed(about.warnings, context.settings.lines))
        name = f"{numeral:>5} {game.id}" if numeral and not context.is_plain else f"{numeral} {game.id}".strip()
        groups.setdefault(group, []).append((name, f"{about.title}: {', '.join(facts)}{warnings}{ruled_out}"))
    context.show(*(Sheet(title, rows) for title, rows in groups.items()), Notice(wording("listing")))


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
