"""daily and write."""

import re
import sys
from itertools import pairwise

import click

from oracle import files
from oracle.app.diary.write import TOO_LONG, add_entry, moment_named
from oracle.cli.context import CommandContext
from oracle.cli.options import cards_option, common_options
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
    from oracle.app.diary import page

    card = card or typed_cards is not None
    is_prompted = bool(card or another or theme)
    if [is_prompted, no_prompt, bool(routine)].count(True) > 1:
        raise click.UsageError("Choose one of a prompt, --no-prompt and --routine.")
    context = CommandContext(for_play=True)
    day, at = moment_named(context, typed_day)
    if at:
        context.warn(_TIME_UNUSED)
    if card:
        from oracle.app.tarot import choose_card_of_the_day

        choose_card_of_the_day(context, day, typed_cards)
    elif another or theme:
        context.schedule.another(day, theme or "")
    if routine:
        page.open_routine(context, day, routine)
    elif no_prompt:
        page.open_blank_page(context, day)
    else:
        page.open_page(context, day, prompt_changed=is_prompted)


class _TakesText(click.Command):
    """A word that looks like an option must be one. Other text may start with a dash, as "-5 and falling" does."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        known = [flag for option in self.get_params(ctx) for flag in option.opts if flag.startswith("-")]
        words = [*args[: args.index("--")], "--"] if "--" in args else args
        for word in words:
            name = word.partition("=")[0]
            if _LOOKS_LIKE_AN_OPTION.fullmatch(word) and name not in known:
                hint = nearest(name, known) or f" To write it as it is, put -- before it: oracle write -- {word}"
                raise click.UsageError(f"{name} is not an option, so nothing was written.{hint}", ctx)
        # Otherwise click would find -h in the first letter of "-had a fall". It takes what is marked for text.
        takes_a_value = [flag for o in self.params if isinstance(o, click.Option) and not o.is_flag for flag in o.opts]
        marked = [
            f"\0{word}" if _is_dashed_text(word, known) and before not in takes_a_value else word
            for before, word in pairwise(["", *words])
        ]
        rest = super().parse_args(ctx, [*marked, *args[len(words) :]])
        ctx.params["text"] = tuple(word.removeprefix("\0") for word in ctx.params.get("text") or ())
        return rest


def _is_dashed_text(word: str, options: list[str]) -> bool:
    return word.startswith("-") and word != "--" and word.partition("=")[0] not in options


@click.command(cls=_TakesText)
@click.argument("text", nargs=-1)
@date_option
@click.option("--photo", metavar="FILE", multiple=True, help="Copy a picture into the library, and link it here.")
@click.option("--private", is_flag=True, help="Keep it out of books, and from being quoted.")
@common_options
def write(text: tuple[str, ...], typed_day: str | None, photo: tuple[str, ...], private: bool) -> None:
    """Add TEXT, or all of standard input, word for word to the day's page.

    \b
      oracle write "The heron was back."
      oracle write --private "I have not told anybody."
      oracle write --photo weir.jpg "High water."
      oracle write --date "yesterday 9am" < letter.txt
    """
    context = CommandContext()
    day, at = moment_named(context, typed_day)
    if not text and not photo and sys.stdin.isatty():
        from oracle.app.diary import page

        if at:
            context.warn(_TIME_UNUSED)
        page.open_page(context, day, unprompted=True, is_private=private)
        return
    # No character takes more than four bytes.
    piped = b"" if text or sys.stdin.isatty() else sys.stdin.buffer.read(PASSAGE_LIMIT * 4 + 8)
    if len(piped) == PASSAGE_LIMIT * 4 + 8:
        raise OracleError(TOO_LONG)
    words = " ".join(text) if text else files.decoded(piped, "The input")
    click.echo(f"Journal: {add_entry(context, day, words, at, photo, private)}")
