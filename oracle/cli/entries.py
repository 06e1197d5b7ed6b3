"""browse, read, star, delete and tags."""

import sys

import click

from oracle.cli.context import CommandContext
from oracle.cli.filters import with_selection
from oracle.cli.options import common_options, json_option, print_json
from oracle.cli.pager import page
from oracle.errors import OracleError
from oracle.journal.selection import Selection
from oracle.journal.tag_counts import counts_in
from oracle.text import clean


@click.command()
@common_options
def browse() -> None:
    """Look through your journals, with a timeline beside the page.

    \b
      oracle browse
    """
    from oracle.app.browse import open_browser

    open_browser(CommandContext())


@click.command()
@click.argument("journal", required=False)
@json_option
@with_selection
def read(context: CommandContext, selection: Selection, journal: str | None, as_json: bool) -> None:
    """Page through your entries, oldest first.

    \b
      oracle read --since "last week"
      oracle read --starred --not-tag work
      oracle read yesterday
    """
    from oracle.journal.picks import picked_entries, picker_for
    from oracle.terminal.journal_text import as_blocks, journal_text

    if journal:
        found = picker_for(context.library, selection).entries([context.journal(journal)])
    else:
        found = picked_entries(context.library, selection)
    if as_json:
        print_json(
            [
                {
                    "id": entry.id,
                    "journal": entry.journal.id,
                    "time": entry.moment.isoformat(),
                    "date": entry.day.isoformat(),
                    "prompt": entry.question,
                    "text": entry.text,
                    "tags": entry.tags,
                    "starred": entry.starred,
                }
                for entry in found
            ]
        )
    elif found:
        page(journal_text(as_blocks(found), context.is_plain), context.is_plain)
    else:
        click.echo(
            "No entries match." if any(selection) or journal else "No entries yet. `oracle` starts one.", err=True
        )


@click.command()
@click.argument("entry_id", metavar="ID")
@click.option("--remove", is_flag=True, help="Take the star off.")
@common_options
def star(entry_id: str, remove: bool) -> None:
    """Star an entry. `oracle read` shows each ID, and `last` is the latest entry.

    \b
      oracle star last
      oracle star 2026-03-18-5f0c2a --remove
    """
    from oracle.app.diary import entries

    context = CommandContext()
    entry = entries.find(context, entry_id)
    entries.star(context, entry, not remove)
    click.echo(f"{'Unstarred' if remove else 'Starred'} {entry.id} in {entry.journal.on_disk}")


@click.command()
@click.argument("entry_id", metavar="ID")
@click.option("--yes", is_flag=True, help="Delete it without asking.")
@common_options
def delete(entry_id: str, yes: bool) -> None:
    """Delete one entry for good, with its copies, quotations and photos. You are shown all that, and asked.

    \b
      oracle delete 2026-03-18-5f0c2a
    """
    from oracle.app.diary import entries
    from oracle.app.diary.delete import carry_out, entry_to_delete, note_last_deleted, plan
    from oracle.terminal.journal_text import as_blocks, journal_text

    context = CommandContext()
    entry = entry_to_delete(context, entry_id)
    planned = plan(context, entry)
    besides = "".join(f"\n- {clean(consequence)}" for consequence in planned.consequences())
    if not yes:
        click.echo("".join(journal_text(as_blocks([entry]), context.is_plain)))
        if besides:
            click.echo(f"These go with it:{besides}\n")
        marker = "\ntext> " if context.is_plain else ""
        click.echo(f"Delete this entry for good? [y/N] {marker}", nl=False)
        answer = sys.stdin.readline()
        if not answer:
            raise OracleError("Nothing was deleted. A script can give --yes.")
        if answer.strip().lower() not in ("y", "yes"):
            click.echo("Kept.")
            return
    carry_out(context, planned)
    if entry_id.strip().lower() == entries.LAST:
        note_last_deleted(context)
    click.echo(f"Deleted from {entry.journal.on_disk}")
    if besides and yes:
        click.echo(f"These went with it:{besides}")


@click.command()
@json_option
@with_selection
def tags(context: CommandContext, selection: Selection, as_json: bool) -> None:
    """Count the entries that have each tag.

    \b
      oracle tags
      oracle tags --since 2026
    """
    counts = counts_in(context.library, selection)
    if as_json:
        print_json([{"tag": tag, "count": count} for tag, count in counts])
    elif counts:
        click.echo("\n".join(f"{count:>5,}  #{tag}" for tag, count in counts))
    else:
        click.echo("No tags. A #word in an entry is one.", err=True)
