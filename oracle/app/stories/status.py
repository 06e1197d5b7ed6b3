"""Stories between sittings: which game each is, whether it can go on, and what has happened meanwhile."""

from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING, Any

from oracle.app.context import Context
from oracle.chance.source import Chance
from oracle.daily.ledger import read_ledger, write_ledger
from oracle.errors import OracleError
from oracle.games import catalogue
from oracle.journal.library import Journal
from oracle.journal.titles import title_of
from oracle.play.save import Save
from oracle.play.wording import wording

if TYPE_CHECKING:
    from oracle.play.game import Game


def game_of(context: Context, save: Save) -> "Game[Any]":
    if save.page and save.is_daily:
        from oracle.games.daily_page import Daily

        return Daily(context.schedule, save.page, save.title)
    return catalogue.from_copy(save.game, save.ruleset) if save.ruleset else catalogue.built_in(save.game)


def journal_of(context: Context, save: Save) -> Journal | None:
    return context.library.journal_at(context.library.root / save.journal)


def title_now(context: Context, save: Save) -> str:
    """A story's title, which may have been given in play or edited by hand since it began."""
    journal = None if save.page else journal_of(context, save)
    return title_of(journal) if journal else save.title


def is_due(save: Save, today: date) -> bool:
    return save.wait_until is None or save.wait_until <= today


def waits_for_news(save: Save) -> bool:
    if save.status != "waiting" or save.ruleset:
        return False
    game = catalogue.written_in_python(save.game)
    return game is not None and game.waits_for_news


def news(context: Context, saves: list[Save], apart_from: str = "") -> Iterator[tuple[Save, str]]:
    """The stories that have news. Looking twice in a day gives no second chance, and news stays once it has come."""
    waiting = [save for save in saves if waits_for_news(save)]
    if not waiting:
        return
    from oracle.play.game import state_of  # The home screen has no other need of the games.

    today, ledger = context.today(), read_ledger(context.library)
    for save in waiting:
        if save.id == apart_from:
            continue
        game = game_of(context, save)
        luck = Chance(f"{save.seed}/{save.id}/{ledger.news_came.get(save.id, today)}")
        try:
            line = game.news(state_of(game, save), luck.below, today)
        except OracleError as error:
            context.warn(str(error))
            continue
        if line and save.id not in ledger.news_came:
            ledger.news_came[save.id] = today
            write_ledger(context.library, ledger)
        if line:
            yield save, line


def point_out_late_edits(context: Context, saves: list[Save]) -> None:
    for path in context.stories.late_edits(saves):
        context.warn(wording("late_edit" if path.suffix == ".md" else "late_edit_encrypted", path=path))
