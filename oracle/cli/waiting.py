"""Stories between sittings: which game each is, whether it can go on, and what has happened meanwhile."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from oracle.chance.source import Chance
from oracle.cli.session import Session
from oracle.errors import OracleError
from oracle.games import catalogue
from oracle.play.game import Game, lines, state_of
from oracle.play.save import Save


def game_of(session: Session, save: Save) -> Game[Any]:
    if save.page:
        from oracle.games.daily import Daily

        return Daily(session.almanac, save.page, save.title)
    return catalogue.from_copy(save.game, save.ruleset) if save.ruleset else catalogue.built_in(save.game)


def is_due(save: Save, today: date) -> bool:
    return save.wait_until is None or save.wait_until <= today


def is_coin(save: Save) -> bool:
    return save.game == "fool" and save.status == "waiting"


def news(session: Session, saves: list[Save], apart_from: str = "") -> Iterator[tuple[Save, str]]:
    """The coins that turn up today. Looking twice in a day gives no second chance."""
    today = session.today()
    for save in saves:
        if is_coin(save) and save.id != apart_from:
            game = game_of(session, save)
            try:
                if line := game.news(state_of(game, save), Chance(f"{save.seed}/{save.id}/{today}").below, today):
                    yield save, line
            except OracleError as error:
                session.warn(str(error))


def point_out_late_edits(session: Session, saves: list[Save]) -> None:
    for path in session.stories.late_edits(saves):
        session.warn(lines("late_edit", path=path))
