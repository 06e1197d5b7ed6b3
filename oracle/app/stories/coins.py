"""The Fool's coins: which are out, and picking one up."""

from contextlib import suppress

from oracle.app.context import Context
from oracle.app.stories import sitting
from oracle.errors import OracleError
from oracle.games.fool import Coin, Fool, time_out, wording
from oracle.play.answers import Leave, menu
from oracle.play.game import state_of


def coins_out(context: Context) -> dict[str, str]:
    """Descriptions by story, the oldest first."""
    saves = sorted((s for s in context.stories.unfinished() if s.game == Fool.id), key=lambda s: (s.created, s.id))
    coins: dict[str, Coin] = {save.id: state_of(Fool(), save) for save in saves}
    return {
        story: wording("listed_real" if coin.is_real else "listed_virtual", when=time_out(coin, context.today()))
        for story, coin in coins.items()
        if coin.tossed
    }


def pick_up(context: Context, journal: str | None) -> None:
    coins = coins_out(context)
    if not coins:
        raise OracleError(wording("no_coins"))
    story = context.journal(journal).front.story if journal else ""
    if journal and story not in coins:
        raise OracleError(wording("not_a_coin", journal=journal))
    with suppress(Leave):
        sitting.resume(context, story or _which(context, coins))


def _which(context: Context, coins: dict[str, str]) -> str:
    if len(coins) == 1:
        return next(iter(coins))
    options = {story: f"{description} ({story})" for story, description in coins.items()}
    return menu(context.player, wording("which_found"), options)
