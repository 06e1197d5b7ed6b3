"""journey."""

import click

from oracle.cli.context import CommandContext, playing
from oracle.cli.options import common_options, json_option, print_json


@click.command()
@json_option
@common_options
def journey(as_json: bool) -> None:
    """See where you are among the 22 cards, with your keepsakes, and go on.

    \b
      oracle journey
    """
    from oracle.app.stories.journey import as_data, travel

    if as_json:
        print_json(as_data(CommandContext()))
    else:
        with playing() as context:
            travel(context)
