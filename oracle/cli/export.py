"""export."""

import sys

import click

from oracle.app.diary.export import (
    FORMATS,
    Contents,
    format_for,
    is_folder,
    journals_for,
    left_out_notice,
    text_of,
    write_book,
)
from oracle.cli.completion import completing
from oracle.cli.context import CommandContext
from oracle.cli.filters import with_selection
from oracle.cli.progress import progress
from oracle.journal.export.book import compile_book
from oracle.journal.photos import Album
from oracle.journal.selection import Selection
from oracle.text import clean, counted


@click.command()
@click.argument("journal", nargs=-1, shell_complete=completing("journals"))
@click.option(
    "--format",
    "kind",
    type=click.Choice(list(FORMATS), False),
    help="By default, what FILE's name says, or md.",
)
@click.option(
    "--style", type=click.Choice(["full", "story"], False), default="full", help="story drops times and dice."
)
@click.option(
    "-o", "--output", metavar="FILE", help="Write a file. A folder (ending in /) gets a file for each journal."
)
@click.option("--title", help="The book's title.")
@click.option("--force", is_flag=True, help="Replace an earlier export. A journal is never replaced.")
@click.option("--journey", is_flag=True, help="The Fool's journey as one book. With --until, an earlier journey.")
@click.option("--include-private", is_flag=True, help="Keep private entries, as for a backup.")
@click.option("--no-prompts", is_flag=True, help="Leave out the questions.")
@click.option("--sitting", metavar="last|N", help="Only one evening of a story.")
@click.option(
    "--names",
    type=click.Choice(["oracle", "obsidian"], False),
    default="oracle",
    help="In a folder, obsidian names a day's page 2026-03-18.md.",
)
@with_selection
def export(
    context: CommandContext,
    selection: Selection,
    journal: tuple[str, ...],
    kind: str | None,
    style: str,
    output: str | None,
    title: str | None,
    force: bool,
    journey: bool,
    include_private: bool,
    no_prompts: bool,
    sitting: str | None,
    names: str,
) -> None:
    """Make a book of your journals: by default all of them, as Markdown, to standard output.

    Private entries are left out, along with whatever quotes them.

    \b
      oracle export -o book.md
      oracle export last --style story -o story.html
      oracle export --not-tag work -o book.pdf
      oracle export --journey -o journey.html
      oracle export --since 2026 -o pages/
    """
    if journey and journal:
        raise click.UsageError("--journey chooses its own journals, so name none.")
    if names != "oracle" and not is_folder(output or "-"):
        raise click.UsageError("--names is for a folder, as in: oracle export --names obsidian -o vault/Daily/")
    kind = format_for(output or "", kind)
    contents = Contents(selection, journal, journey, sitting or "", include_private)
    journals, left_out = journals_for(context, contents)
    if left_out:
        click.echo(left_out_notice(left_out, contents), err=True)
    if journey:
        from oracle.content import Wording

        title = title or Wording("fool/journey")("book")
    book = compile_book(journals, title and clean(title), style == "story")
    book = book._replace(has_prompts=not no_prompts, album=Album(context.library), warn=context.warn)
    is_printed = not output or output == "-"
    with progress("Exporting", len(journals), not (is_printed and sys.stdout.isatty())) as tick:
        if not output or is_printed:
            sys.stdout.writelines(text_of(book._replace(tick=tick), kind))
            return
        target = write_book(context.library, book._replace(tick=tick), kind, output, force, names)
    click.echo(f"Exported {counted(len(journals), 'journal')} to {target}")
