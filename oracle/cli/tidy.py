"""tidy."""

import click

from oracle.app.stories.tidy import tidy_library
from oracle.cli.context import CommandContext
from oracle.cli.options import common_options


@click.command()
@click.option("--yes", is_flag=True, help="Remove them without asking.")
@common_options
def tidy(yes: bool) -> None:
    """Show and remove what deleted journals and sync tools have left behind. No journal is removed.

    \b
      oracle tidy
      oracle tidy --yes
    """
    tidy_library(CommandContext(), yes)
