"""daily and write."""

import sys
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import click

from oracle import clock, files
from oracle.cli.options import common_options
from oracle.cli.session import Session
from oracle.errors import OracleError
from oracle.journal import appending, markdown
from oracle.journal.blocks import Block, Passage, Prompt
from oracle.journal.dates import read_date
from oracle.text import PASSAGE_LIMIT, clean, trim

date_option = click.option(
    "--date", "typed_day", metavar="DATE", help="An earlier day: 2026-03-03, yesterday, 3 March."
)


def _day(session: Session, typed: str | None) -> date:
    day = read_date(typed, session.today()) if typed else session.today()
    if typed and day != read_date(typed, session.today(), last=True):
        raise OracleError(f"{typed} is more than one day. Name a day, such as 3 March.")
    if day > max(session.today(), clock.now().date()):
        raise OracleError(f"{clock.long_date(day)} has not come yet.")
    return day


@click.command()
@date_option
@click.option("--another", is_flag=True, help="Swap the day's prompt for a different one.")
@click.option("--theme", metavar="NAME", help="Swap it for one on this theme, or from this pack of your own.")
@click.option("--card", is_flag=True, help="Answer the card of the day instead.")
@common_options
def daily(typed_day: str | None, another: bool, theme: str | None, card: bool) -> None:
    """Answer the day's prompt on the day's page.

    \b
      oracle daily
      oracle daily --theme play
      oracle daily --date yesterday
    """
    from oracle.cli import sittings

    session = Session(for_play=True)
    day = _day(session, typed_day)
    if card:
        session.almanac.card(day)
    elif another or theme:
        session.almanac.another(day, theme or "")
    sittings.open_page(session, day, prompt_changed=bool(card or another or theme))


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("text", nargs=-1)
@date_option
@common_options
def write(text: tuple[str, ...], typed_day: str | None) -> None:
    """Add TEXT, or all of standard input, word for word to the day's page.

    \b
      oracle write "The heron was back."
      oracle write < letter.txt
    """
    session = Session()
    day = _day(session, typed_day)
    if not text and sys.stdin.isatty():
        from oracle.cli import sittings

        sittings.open_page(session, day, unprompted=True)
        return
    # No character takes more than four bytes.
    piped = b"" if text else sys.stdin.buffer.read(PASSAGE_LIMIT * 4 + 8)
    is_too_long = len(piped) == PASSAGE_LIMIT * 4 + 8
    words = "" if is_too_long else trim(clean(" ".join(text)) if text else files.decoded(piped, "The input"))
    if is_too_long or len(words) > PASSAGE_LIMIT:
        raise OracleError(f"That is over the limit of {PASSAGE_LIMIT:,} characters. Nothing was added.")
    if not words:
        raise OracleError("There was nothing to write.")
    click.echo(f"Journal: {add_to_page(session, day, [Passage(words)], words)}")


def add_to_page(session: Session, day: date, blocks: Sequence[Block], words: str) -> Path:
    """Appends under the time, and gives the page's path. If it cannot, `words` are rescued."""
    now = clock.now()
    try:
        page = appending.add_to_page(session.library, day, markdown.render([Prompt(f"{now:%H:%M}"), *blocks]), now)
    except OSError as error:
        from oracle.journal.rescue import rescued

        raise rescued(error, session.library.root, words) from error
    session.library.check(page)
    return page
