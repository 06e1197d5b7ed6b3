"""coin and coin find."""

import click

from oracle.app.stories.coins import coins_out, pick_up
from oracle.cli.completion import completing
from oracle.cli.context import CommandContext, playing
from oracle.cli.options import common_options
from oracle.games.fool import wording
from oracle.play.player import Notice, Sheet


@click.group(invoke_without_command=True)
@common_options
@click.pass_context
def coin(ctx: click.Context) -> None:
    """List the Fool's coins that are still out.

    \b
      oracle coin
    """
    if not ctx.invoked_subcommand:
        context = CommandContext()
        coins = coins_out(context)
        context.show(Sheet(wording("coins_out"), list(coins.items())) if coins else Notice(wording("no_coins")))


@coin.command()
@click.argument("journal", required=False, shell_complete=completing("journals"))
@common_options
def find(journal: str | None) -> None:
    """Pick up a coin now.

    \b
      oracle coin find
    """
    with playing() as context:
        pick_up(context, journal)
