"""What follows when the player says, in any way, that it has been a hard day."""

from oracle.app.context import Context
from oracle.content import Wording
from oracle.play.player import Notice


def heed(context: Context) -> None:
    """Starts the quiet weeks, and says once where a person can be found."""
    today = context.today()
    context.schedule.note_hard_day(today)
    if context.schedule.takes_helpline(today):
        context.player.show(Notice(Wording("daily-page/game")("helpline")))
