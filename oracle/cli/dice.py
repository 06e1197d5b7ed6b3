"""roll, odds, ask and draw. A piped roll imports nothing that it can do without."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from oracle.chance import dice
from oracle.chance.result import Result, of_roll
from oracle.chance.source import Chance, GivenFaces, Source
from oracle.cli.options import F, cards_option, common_options, given, json_option, print_json

if TYPE_CHECKING:
    from oracle.play.player import Spread

MOST_TIMES = 10_000
_TAKES_A_MINUS = {"ignore_unknown_options": True}

faces_option = click.option("--faces", metavar="1,4,6", help="The faces of dice that you rolled yourself, in order.")
times_option = click.option("--times", type=click.IntRange(1, MOST_TIMES), default=1, metavar="N", help="Roll N times.")


def answer_options(command: F) -> F:
    log = click.option("--log", is_flag=True, help="Add the result to today's page.")
    return json_option(log(common_options(command)))


def consult(
    tool: Callable[[Source], Result],
    as_json: bool,
    log: bool,
    faces: str | None = None,
    times: int = 1,
    spread: "Spread | None" = None,
) -> None:
    """Runs a tool on the right dice, then prints and perhaps logs what it says."""
    source: Source = Chance(given("seed") or None)
    if faces is not None or given("dice") == "physical":
        source = _own_dice(faces)
    results = [tool(source) for _ in range(times)]
    if isinstance(source, GivenFaces):
        source.finish()
    lines = [line for result in results for line in result.lines]
    if log:
        from oracle.app.diary.write import add_to_page
        from oracle.cli.context import CommandContext
        from oracle.journal.format.blocks import Mechanics

        context = CommandContext()
        page = add_to_page(context, context.today(), [Mechanics(tuple(lines))], "\n".join(lines))
        click.echo(f"Journal: {page}", err=True)
    if as_json:
        for result in results:
            print_json(result.data, indent=None)
    elif sys.stdout.isatty():
        from oracle.cli.context import CommandContext
        from oracle.journal.format.blocks import Mechanics
        from oracle.play.player import Dice, Shown

        pictured: list[Shown] = []
        if spread:
            pictured.append(spread)
        elif times == 1 and results[0].dice:
            pictured.append(Dice(results[0].dice))
        CommandContext(quiet=not spread).show(*pictured, Mechanics(tuple(lines)))
    else:
        click.echo("\n".join(lines))


def _own_dice(faces: str | None) -> Source:
    if faces is not None:
        return GivenFaces(faces)
    from oracle.cli.context import CommandContext
    from oracle.play.answers import Leave, ask_outside_story
    from oracle.play.physical_dice import PhysicalDice
    from oracle.play.player import Question

    player = CommandContext().player

    def ask(question: Question) -> str:
        try:
            return ask_outside_story(player, question)
        except Leave as leaving:
            raise click.exceptions.Exit from leaving

    return PhysicalDice(ask, "", Chance(given("seed") or None), {}, "")


def _joined(words: tuple[str, ...]) -> str:
    text = " ".join(words)
    if text.isascii() and text.isprintable():
        return text
    from oracle.text import clean

    return clean(text)


@click.command(context_settings=_TAKES_A_MINUS)
@click.argument("expr", nargs=-1, required=True)
@times_option
@faces_option
@answer_options
def roll(expr: tuple[str, ...], times: int, faces: str | None, as_json: bool, log: bool) -> None:
    """Roll dice.

    \b
      oracle roll 2d6+1
      oracle roll "4d6kh3 // strength" --times 6
      oracle roll d6+2 vs 2d10
      oracle roll "5d6>=5" --faces 1,4,6,6,2
    """
    consult(lambda source: of_roll(dice.roll(_joined(expr), source)), as_json, log, faces, times)


@click.command(context_settings=_TAKES_A_MINUS)
@click.argument("expr", nargs=-1, required=True)
@answer_options
def odds(expr: tuple[str, ...], as_json: bool, log: bool) -> None:
    """Show the exact odds of a roll.

    \b
      oracle odds 4d6kh3
    """
    from oracle.chance.odds import distribution, outcomes, summary
    from oracle.terminal.charts import histogram

    result = summary(_joined(expr))
    if not as_json and not outcomes(_joined(expr)):
        click.echo(histogram(distribution(_joined(expr)), bars=sys.stdout.isatty() and not given("plain")))
    consult(lambda source: result, as_json, log)


@click.command()
@click.argument("question", nargs=-1, required=True)
@click.option("--odds", "likelihood", metavar="ODDS", help="almost-certain, likely, even, unlikely or remote.")
@faces_option
@answer_options
def ask(question: tuple[str, ...], likelihood: str | None, faces: str | None, as_json: bool, log: bool) -> None:
    """Ask the oracle a yes/no question.

    \b
      oracle ask "Is the door locked?" --odds likely
    """
    from oracle.chance import yesno
    from oracle.chance.likelihood import split_odds
    from oracle.chance.tables.roller import spark
    from oracle.cli.context import CommandContext

    context = CommandContext()
    luck = Chance(context.seed and f"{context.seed}/twist")
    asked, stated = split_odds(_joined(question), likelihood or "")

    def word(table: str) -> str:
        return spark(context.shelf, table, luck, context.settings.lines)

    consult(lambda source: yesno.ask(asked, stated, source, word), as_json, log, faces)


@click.command()
@click.argument("n", nargs=-1)
@click.option("--deck", metavar="DECK", help="tarot (the default), majors or playing.")
@click.option("--spread", metavar="NAME", help="three, fork, scene, evening, cross, celtic-cross or your own.")
@cards_option
@answer_options
def draw(
    n: tuple[str, ...], deck: str | None, spread: str | None, as_json: bool, log: bool, typed_cards: str | None = None
) -> None:
    """Draw N cards, or a named spread.

    \b
      oracle draw
      oracle draw 5 --deck playing
      oracle draw --spread fork
      oracle draw --cards "the tower rx, 3 of cups" --log
    """
    from oracle.app import tarot
    from oracle.chance import cards
    from oracle.cli.context import CommandContext
    from oracle.play.physical_cards import picture

    context = CommandContext()
    wanted, codes = tarot.draw(context, list(filter(None, [*n, deck, spread])), typed_cards, may_ask=not as_json)
    consult(lambda source: cards.reading(wanted, codes), as_json, log, spread=picture(wanted, codes))
