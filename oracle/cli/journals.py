"""list, show, edit, search and calendar."""

import shutil
import sys

import click

from oracle.cli.completion import completing
from oracle.cli.context import CommandContext
from oracle.cli.filters import with_selection
from oracle.cli.options import common_options, given, json_option, print_json
from oracle.cli.pager import page
from oracle.date_formats import long_date
from oracle.journal.all_journals import everything
from oracle.journal.entries import entries_in, first_words
from oracle.journal.library import Journal
from oracle.journal.picks import picked_journals
from oracle.journal.selection import Selection
from oracle.journal.titles import title_of, titled_blocks
from oracle.text import counted

journal_argument = click.argument("journal", default="last", shell_complete=completing("journals"))


@click.command("list")
@json_option
@with_selection
def list_journals(context: CommandContext, selection: Selection, as_json: bool) -> None:
    """List your journals, oldest first.

    \b
      oracle list
      oracle list --tag garden --since "3 March"
    """
    journals = picked_journals(context.library, selection)
    listing = list(zip(journals, context.stories.statuses(journals, context.today()), strict=True))
    if as_json:
        print_json(
            [
                {
                    "id": journal.id,
                    "path": str(journal.on_disk),
                    "game": journal.front.game,
                    "title": title_of(journal),
                    "created": journal.front.created.isoformat(),
                    "status": status,
                    "first_words": _first_words(journal),
                }
                for journal, status in listing
            ]
        )
    elif journals:
        width = min(40, max(len(journal.id) for journal in journals))
        columns = sys.maxsize if context.is_plain else shutil.get_terminal_size().columns
        for journal, status in listing:
            # A page's id is its date, so on a screen its title gives way to its words.
            title, words = title_of(journal), _first_words(journal)
            title = "" if words and title == long_date(journal.front.day) and not context.is_plain else title
            line = f"{journal.id:<{width}}  {status:<8}  {'  '.join(filter(None, [title, words]))}"
            click.echo(line if len(line) < columns else line[: columns - 2].rstrip() + "…")
    else:
        click.echo("No journals match." if any(selection) else "No journals yet. `oracle` starts one.", err=True)


def _first_words(journal: Journal) -> str:
    return first_words(entries_in(journal))


@click.command()
@journal_argument
@common_options
def show(journal: str) -> None:
    """Read a journal: by default, the last one written in.

    \b
      oracle show
      oracle show yesterday
      oracle show "The Hermit"
    """
    context = CommandContext()
    from oracle.terminal.journal_text import journal_text

    page(journal_text(titled_blocks(context.journal(journal)), context.is_plain), context.is_plain)


@click.command()
@click.argument("name", metavar="[ID|JOURNAL]", default="last", shell_complete=completing("journals"))
@click.option("--date", "typed_day", metavar="DATE", help="Move the entry to this day, or day and time.")
@common_options
def edit(name: str, typed_day: str | None) -> None:
    """Mend one entry, or open a whole journal in your own editor.

    `oracle read` shows each entry's ID. A whole journal opens in $VISUAL or $EDITOR.

    \b
      oracle edit 5f0c2a
      oracle edit 5f0c2a --date "yesterday 9am"
      oracle edit last
    """
    from oracle.app.diary import edit_entry, entries, write
    from oracle.app.diary.edit_journal import edit_journal

    context = CommandContext()
    if typed_day:
        entry = entries.find(context, name)
        entry = edit_entry.move(context, entry, *write.moment_named(context, typed_day, entry.day))
    elif entries.is_an_id(context, name):
        entry = edit_entry.edit(context, entries.find(context, name))
    else:
        click.echo(f"Journal: {edit_journal(context, name)}")
        return
    click.echo(f"Entry: {entry.id}\nJournal: {entry.journal.on_disk}")


@click.command()
@click.argument("words", nargs=-1, required=True)
@click.option("--word", is_flag=True, help="Whole words only: art, and not party.")
@json_option
@with_selection
def search(
    context: CommandContext, selection: Selection, words: tuple[str, ...], as_json: bool, word: bool = False
) -> None:
    """Find the journals that have all of WORDS. Quote a phrase.

    \b
      oracle search heron
      oracle search "first frost" --since 2025
    """
    from oracle.journal.search import search

    found = search(context.library, words, selection, word)
    if as_json:
        print_json(
            [
                {
                    "id": journal.id,
                    "path": str(journal.on_disk),
                    "matches": [hit._asdict() | {"date": hit.day.isoformat(), "scene": hit.scene} for hit in hits],
                }
                for journal, hits in found
            ]
        )
        return
    from oracle.terminal.matches import match_lines

    width, journals = None if context.is_plain else shutil.get_terminal_size().columns - 1, 0
    for journal, hits in found:
        journals += 1
        lines = [click.style(journal.id, bold=True) + f"  {title_of(journal)}"]
        lines += match_lines(journal, hits, width, lambda words: click.style(words, reverse=True))
        click.echo("\n".join(lines) + "\n", color=not context.is_plain)
    sys.stdout.flush()
    click.echo(f"Found in {counted(journals, 'journal')}." if journals else "Nothing found.", err=True)


@click.command()
@click.argument("year", type=click.IntRange(1, 9999), required=False)
@common_options
def calendar(year: int | None) -> None:
    """Draw a year's writing as a heatmap.

    \b
      oracle calendar
      oracle calendar 2025
    """
    from oracle.journal.word_counts import words_by_day
    from oracle.terminal.charts import heatmap

    context = CommandContext()
    year = year or context.today().year
    words = words_by_day(everything(context.library, None, lambda day: day.year == year), year)
    click.echo(heatmap(year, words, drawn=not given("plain")))
