"""export."""

import io
import sys

import click

from oracle.app.diary.book_contents import Contents, journals_for, left_out_notice
from oracle.app.diary.export import FORMATS, BookDesign, book_of, format_for, is_folder, text_of, write_book
from oracle.cli.completion import completing
from oracle.cli.context import CommandContext
from oracle.cli.filters import with_selection
from oracle.cli.progress import progress
from oracle.journal.export.book import PAPERS
from oracle.journal.selection import Selection
from oracle.text import counted


@click.command()
@click.argument("journal", nargs=-1, shell_complete=completing("journals"))
@click.option(
    "--format",
    "kind",
    type=click.Choice(list(FORMATS), False),
    help="By default, what FILE's name says, or md.",
)
@click.option(
    "--style",
    type=click.Choice(["full", "story"], False),
    default="full",
    help="story is your own words as a book. full has every roll and question too.",
)
@click.option(
    "-o", "--output", metavar="FILE", help="Write a file. A folder (ending in /) gets a file for each journal."
)
@click.option("--title", default="", help="The book's title.")
@click.option("--author", default="", help="The name on the cover.")
@click.option("--dedication", default="", help="A line for the page after the cover.")
@click.option("--cover", default="", metavar="PHOTO", help="A photo for the cover.")
@click.option("--paper", type=click.Choice(list(PAPERS), False), help="The size of a PDF's pages. By default, a5.")
@click.option("--large-type", is_flag=True, help="Set a PDF in larger type.")
@click.option("--force", is_flag=True, help="Replace an earlier export. A journal is never replaced.")
@click.option("--journey", is_flag=True, help="The Fool's journey as one book. With --until, an earlier journey.")
@click.option("--include-private", is_flag=True, help="Keep private entries, as for a backup.")
@click.option("--leave-out", metavar="ID", multiple=True, help="Leave out this entry. `oracle read` shows the ids.")
@click.option("--no-prompts", is_flag=True, help="Leave out the questions, and in a story the narration too.")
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
    title: str,
    author: str,
    dedication: str,
    cover: str,
    paper: str | None,
    large_type: bool,
    force: bool,
    journey: bool,
    include_private: bool,
    leave_out: tuple[str, ...],
    no_prompts: bool,
    sitting: str | None,
    names: str,
) -> None:
    """Make a book of your journals: by default all of them, as Markdown, to standard output.

    Private entries are left out, along with whatever quotes them. `oracle book` makes one by asking.

    \b
      oracle export -o book.md
      oracle export last --style story -o story.html
      oracle export --not-tag work -o book.pdf
      oracle export --journey --style story --author "Ada Quill" -o journey.pdf
      oracle export --since 2026 -o pages/
    """
    if journey and journal:
        raise click.UsageError("--journey chooses its own journals, so name none.")
    if names != "oracle" and not is_folder(output or "-"):
        raise click.UsageError("--names is for a folder, as in: oracle export --names obsidian -o vault/Daily/")
    kind = format_for(output or "", kind)
    is_printed = not output or output == "-"
    if kind != "pdf" and (paper or large_type):
        raise click.UsageError("--paper and --large-type are for a PDF, as in: oracle export --paper a4 -o book.pdf")
    if kind == "json" and (author or dedication or cover):
        raise click.UsageError("JSON has no cover, so it takes no --author, --dedication or --cover.")
    if cover and kind == "md" and (is_printed or is_folder(output or "")):
        raise click.UsageError("--cover is for a book in one file, as in: oracle export --cover photo.jpg -o book.md")
    contents = Contents(selection, journal, journey, sitting or "", include_private, leave_out)
    journals, left_out = journals_for(context, contents)
    if left_out:
        click.echo(left_out_notice(left_out, contents), err=True)
    look = BookDesign(title, style == "story", not no_prompts, author, dedication, cover, paper or "a5", large_type)
    book = book_of(context, journals, journey, look, kind)
    with progress("Exporting", len(book.chapters), not (is_printed and sys.stdout.isatty())) as book.tick:
        if not output or is_printed:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(write_through=False)  # Otherwise PYTHONUNBUFFERED costs a write for each page.
            sys.stdout.writelines(text_of(book, kind))
            return
        target = write_book(context.library, book, kind, output, force, names)
    click.echo(f"Exported {counted(len(book.chapters), 'journal')} to {target}")
