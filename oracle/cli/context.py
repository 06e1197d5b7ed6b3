"""The context of the command line that is being run."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from oracle.app.context import Context, Options
from oracle.cli.options import given


class CommandContext(Context):
    def __init__(self, quiet: bool = False, for_play: bool = False) -> None:
        options = Options(given("journals"), given("seed"), given("dice"), bool(given("plain")))
        super().__init__(options, quiet, for_play)


@contextmanager
def playing() -> Iterator[CommandContext]:
    """For a command that plays a story. The player may leave at any question, and an ending offers a book."""
    from oracle.app.book_offer import offer_book
    from oracle.play.answers import Leave

    context = CommandContext(for_play=True)
    with suppress(Leave):
        yield context
    offer_book(context)
