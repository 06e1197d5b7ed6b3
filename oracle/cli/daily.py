"""daily and write."""

import re
import sys

import click

from oracle import files
from oracle.app import pages
from oracle.cli.options import cards_option, common_options
from oracle.cli.session import Session
from oracle.errors import OracleError, nearest
from oracle.text import PASSAGE_LIMIT

_LOOKS_LIKE_AN_OPTION = re.compile(r"(?:--?|[–—])[A-Za-z][A-Za-z-]*(?:=.*)?")
_TIME_UNUSED = "Only the day is taken from --date here. Each passage gets the time at which you write it."

date_option = click.option(
    "--date", "typed_day", metavar="DATE", help="An earlier day: 2026-03-03, yesterday, 3 March."
)


@click.command()
@date_option
@click.option("--another", is_flag=True, help="Swap the day's prompt for a different one.")
@click.option("--theme", metavar="NAME", help="Swap it for one on this theme, or from this pack of your own.")
@click.option("--card", is_flag=True, help="Answer the card of the day instead.")
@cards_option
@click.option("--no-prompt", is_flag=True, help="Write on a blank page.")
@click.option("--routine", metavar="NAME", help="Answer a few fixed questions: morning, evening, or your own.")
@common_options
def daily(
    typed_day: str | None,
    another: bool,
    theme: str | None,
    card: bool,
    no_prompt: bool = False,
    routine: str | None = None,
    typed_cards: str | None = None,
) -> None:
    """Write on the day's page, with a prompt or without.

    \b
      oracle daily
      oracle daily --no-prompt
      oracle daily --theme hard-day
      oracle daily --routine evening
      oracle daily --date yesterday
    """
    from oracle.app import days

    card = card or typed_cards is not None
    is_prompted = bool(card or another or theme)
    if is_prompted + no_prompt + bool(routine) > 1:
        raise click.UsageError("Choose one of a prompt, --no-prompt and --routine.")
    session = Session(for_play=True)
    day, at = pages.moment_named(session, typed_day)
    if at:
        session.warn(_TIME_UNUSED)
    if card:
        from oracle.app.tarot import choose_card_of_the_day

        choose_card_of_the_day(session, day, typed_cards)
    elif another or theme:
        session.schedule.another(day, theme or "")
    if routine:
        days.open_routine(session, day, routine)
    elif no_prompt:
        days.open_blank_page(session, day)
    else:
        days.open_page(session, day, prompt_changed=is_prompted)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("text", nargs=-1)
@date_option
@click.option("--photo", metavar="FILE", multiple=True, help="Copy a picture into the library, and link it here.")
@common_options
def write(text: tuple[str, ...], typed_day: str | None, photo: tuple[str, ...] = ()) -> None:
    """Add TEXT, or all of standard input, word for word to the day's page.

    \b
      oracle write "The heron was back."
      oracle write --photo weir.jpg "High water."
      oracle write --date "yesterday 9am" < letter.txt
    """
    session = Session()
    day, at = pages.moment_named(session, typed_day)
    if not text and not photo and sys.stdin.isatty():
        from oracle.app import days

        if at:
            session.warn(_TIME_UNUSED)
        days.open_page(session, day, unprompted=True)
        return
    # No character takes more than four bytes.
    piped = b"" if text or sys.stdin.isatty() else sys.stdin.buffer.read(PASSAGE_LIMIT * 4 + 8)
    if len(piped) == PASSAGE_LIMIT * 4 + 8:
        raise OracleError(pages.TOO_LONG)
    words = " ".join(text) if text else files.decoded(piped, "The input")
    click.echo(f"Journal: {pages.add_entry(session, day, words, at, photo)}")
    known = [*(flag for option in write.params for flag in option.opts), "--help"]
    for word in filter(_LOOKS_LIKE_AN_OPTION.fullmatch, text):
        hint = nearest(word.partition("=")[0], known)
        session.warn(f"{word} is not an option, so it was saved as part of the entry.{hint} `oracle edit` can mend it.")
