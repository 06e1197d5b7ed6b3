"""review."""

import click

from oracle.cli.context import CommandContext
from oracle.cli.options import common_options
from oracle.journal.typed_dates import read_date


@click.command()
@click.argument("period", type=click.Choice(["week", "month", "year"], False), default="week")
@click.option("--date", "typed_day", metavar="DATE", help="Review the time that ends then: 2026-03-08, March, 2025.")
@common_options
def review(period: str, typed_day: str | None) -> None:
    """Read your own lines from a week, a month or a year, and say what you see.

    \b
      oracle review week
      oracle review month --date March
    """
    from oracle.app.diary import page

    context = CommandContext(for_play=True)
    today = context.today()
    page.review(context, period, min(today, read_date(typed_day, today, last=True)) if typed_day else None)
