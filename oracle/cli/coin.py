"""coin and coin find."""

from contextlib import suppress

import click

from oracle.cli.options import common_options, completing
from oracle.cli.session import Session
from oracle.errors import OracleError
from oracle.games.fool import Coin, Fool, lines, time_out
from oracle.play.answers import Leave, menu
from oracle.play.game import state_of
from oracle.play.player import Notice, Sheet


def _coins_out(session: Session) -> dict[str, str]:
    """Descriptions by story, the oldest first."""
    saves = sorted((s for s in session.stories.unfinished() if s.game == Fool.id), key=lambda s: (s.created, s.id))
    coins: dict[str, Coin] = {save.id: state_of(Fool(), save) for save in saves}
    return {
        story: lines("listed_real" if coin.is_real else "listed_virtual", when=time_out(coin, session.today()))
        for story, coin in coins.items()
        if coin.tossed
    }


@click.group(invoke_without_command=True)
@common_options
@click.pass_context
def coin(ctx: click.Context) -> None:
    """List the Fool's coins that are still out.

    \b
      oracle coin
    """
    if not ctx.invoked_subcommand:
        session = Session()
        coins = _coins_out(session)
        session.show(Sheet(lines("coins_out"), list(coins.items())) if coins else Notice(lines("no_coins")))


@coin.command()
@click.argument("journal", required=False, shell_complete=completing("journals"))
@common_options
def find(journal: str | None) -> None:
    """Pick up a coin now.

    \b
      oracle coin find
    """
    from oracle.cli import sittings

    session = Session(for_play=True)
    coins = _coins_out(session)
    if not coins:
        raise OracleError(lines("no_coins"))
    story = session.library.find(journal).front.story if journal else ""
    if journal and story not in coins:
        raise OracleError(lines("not_a_coin", journal=journal))
    with suppress(Leave):
        if not story:
            options = {story: f"{description} ({story})" for story, description in coins.items()}
            story = menu(session.player, lines("which_found"), options) if len(coins) > 1 else next(iter(coins))
        sittings.resume(session, story)
