"""book."""

import click

from oracle.cli.context import CommandContext
from oracle.cli.options import common_options


@click.command()
@common_options
def book() -> None:
    """Make a book of your writing, by answering a few questions.

    Enter at every question makes a Markdown book of everything that is not private.

    \b
      oracle book
    """
    from oracle.app.diary.book import make_book

    make_book(CommandContext())
