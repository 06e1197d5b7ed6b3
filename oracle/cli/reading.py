"""list, show, edit, search and calendar."""

import shutil
import sys

import click

from oracle.cli.completing import completing
from oracle.cli.filters import with_selection
from oracle.cli.options import common_options, given, json_option, print_json
from oracle.cli.paging import page
from oracle.cli.session import Session
from oracle.clock import long_date
from oracle.journal.entries import entries_in, first_words
from oracle.journal.everything import everything
from oracle.journal.library import Journal
from oracle.journal.picks import picked_journals
from oracle.journal.selection import Selection
from oracle.journal.titles import title_of, titled_blocks
from oracle.text import counted

journal_argument = click.argument("journal", default="last", shell_complete=completing("journals"))


@click.command("list")
@json_option
@with_selection
def list_journals(session: Session, selection: Selection, as_json: bool) -> None:
    """List your journals, oldest first.

    \b
      oracle list
      oracle list --tag garden --since "3 March"
    """
    journals = picked_journals(session.library, selection)
    listing = list(zip(journals, session.stories.statuses(journals, session.today()), strict=True))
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
        columns = sys.maxsize if session.is_plain else shutil.get_terminal_size().columns
        for journal, status in listing:
            # A page's id is its date, so on a screen its title gives way to its words.
            title, words = title_of(journal), _first_words(journal)
            title = "" if words and title == long_date(journal.front.day) and not session.is_plain else title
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
    session = Session()
    from oracle.terminal.reading import journal_text

    page(journal_text(titled_blocks(session.journal(journal)), session.is_plain), session.is_plain)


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
    from oracle.app import entries, mending, pages
    from oracle.app.editing import edit_journal

    session = Session()
    if typed_day:
        entry = entries.find(session, name)
        entry = mending.move(session, entry, *pages.moment_named(session, typed_day, entry.day))
    elif entries.is_an_id(session, name):
        entry = mending.edit(session, entries.find(session, name))
    else:
        click.echo(f"Journal: {edit_journal(session, name)}")
        return
    click.echo(f"Entry: {entry.id}\nJournal: {entry.journal.on_disk}")


@click.command()
@click.argument("words", nargs=-1, required=True)
@click.option("--word", is_flag=True, help="Whole words only: art, and not party.")
@json_option
@with_selection
def search(session: Session, selection: Selection, words: tuple[str, ...], as_json: bool, word: bool = False) -> None:
    """Find the journals that have all of WORDS. Quote a phrase.

    \b
      oracle search heron
      oracle search "first frost" --since 2025
    """
    from oracle.journal.search import search

    found = search(session.library, words, selection, word)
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

    width, journals = None if session.is_plain else shutil.get_terminal_size().columns - 1, 0
    for journal, hits in found:
        journals += 1
        lines = [click.style(journal.id, bold=True) + f"  {title_of(journal)}"]
        lines += match_lines(journal, hits, width, lambda words: click.style(words, reverse=True))
        click.echo("\n".join(lines) + "\n", color=not session.is_plain)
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
    from oracle.journal.tally import words_by_day
    from oracle.terminal.charts import heatmap

    session = Session()
    year = year or session.today().year
    words = words_by_day(everything(session.library, None, lambda day: day.year == year), year)
    click.echo(heatmap(year, words, drawn=not given("plain")))
