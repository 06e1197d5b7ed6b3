"""The context of the command line that is being run."""

from oracle.app.context import Context, Options
from oracle.cli.options import given


class CommandContext(Context):
    def __init__(self, quiet: bool = False, for_play: bool = False) -> None:
        super().__init__(
            Options(given("journals"), given("seed"), given("dice"), bool(given("plain"))), quiet, for_play
        )
