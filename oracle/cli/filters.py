"""The options by which read, search, tags, list and export choose entries."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from oracle.cli.completion import completing
from oracle.cli.context import CommandContext
from oracle.cli.options import common_options
from oracle.journal.selection import Selection
from oracle.journal.tag_counts import check_tags
from oracle.journal.typed_dates import read_date


def with_selection(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the filters, and passes the command a session and a selection."""

    @click.option("--game", multiple=True, shell_complete=completing("games"), help="Only this game, or daily.")
    @click.option("--tag", multiple=True, help="Only entries with this #tag, or one below it.")
    @click.option("--not-tag", metavar="TAG", multiple=True, help="Leave out entries with this #tag.")
    @click.option("--starred", is_flag=True, help="Only starred entries.")
    @click.option("--since", metavar="DATE", help="From this day on.")
    @click.option("--until", metavar="DATE", help="Up to this day.")
    @click.option("--on-this-day", is_flag=True, help="Only today's date, in any year.")
    @common_options
    @wraps(command)
    def selecting(
        game: tuple[str, ...],
        tag: tuple[str, ...],
        not_tag: tuple[str, ...],
        starred: bool,
        since: str | None,
        until: str | None,
        on_this_day: bool,
        **rest: Any,
    ) -> None:
        context = CommandContext()
        today = context.today()
        selection = Selection(
            tuple(map(context.game_id, game)),
            tag,
            read_date(since, today) if since else None,
            read_date(until, today, last=True) if until else None,
            today if on_this_day else None,
            not_tag,
            starred,
        )
        check_tags(context.library, selection)
        command(context, selection, **rest)

    return selecting
