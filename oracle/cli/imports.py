"""import."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from oracle.cli.context import CommandContext
from oracle.cli.options import common_options
from oracle.cli.progress import progress
from oracle.date_formats import short_date
from oracle.errors import OracleError
from oracle.text import counted, listed

if TYPE_CHECKING:
    from oracle.app.diary.imports import ImportOutcome


@click.command("import")
@click.argument("file", metavar="SOURCE", type=click.Path(exists=True, path_type=Path))
@click.option("--private", metavar="NAME", multiple=True, help="A Day One journal whose entries are all #private.")
@click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
@common_options
def import_entries(file: Path, private: tuple[str, ...] = (), dry_run: bool = False) -> None:
    """Move in from Day One, jrnl, or a folder of dated Markdown notes. It is safe to interrupt, and to run again.

    \b
      oracle import "Day One.zip" --dry-run
      oracle import "Day One.zip" --private Dreams
      oracle import ~/Vault/Daily
      oracle import jrnl.json
    """
    from oracle.app.diary import imports
    from oracle.journal.importers.sources import opened

    context = CommandContext()
    library = context.library
    ask = _ask if sys.stdin.isatty() and sys.stderr.isatty() and not private and not dry_run else None
    try:
        with opened(file, library.root) as incoming:
            journals = imports.choose_private(library, incoming, private, ask)
            with nullcontext() if dry_run or not incoming.entries else imports.alone(library):
                work = imports.Import(library, incoming, dry_run)
                with progress("Importing", len(work.days)) as tick:
                    outcome = work.run(journals, tick)
    except KeyboardInterrupt as interrupt:
        raise OracleError("Interrupted. Run the same command again to bring in the rest.") from interrupt
    for line in incoming.skipped:
        click.echo(line, err=True)
    if incoming.skipped and not incoming.entries:
        raise OracleError(f"Nothing in {file} could be imported.")
    report = _report(outcome, library.root, dry_run)
    if incoming.skipped:
        report.append(f"{len(incoming.skipped):,} skipped.")
    if journals:
        report.append(f"Private: {listed(journals)}.")
    if dry_run and work.days:
        report.append(f"They run from {short_date(min(work.days))} to {short_date(max(work.days))}.")
    click.echo(" ".join(report))


def _ask(journal: str, entries: int) -> bool:
    return click.confirm(f"Is the journal “{journal}” ({counted(entries, 'entry', 'entries')}) private?", err=True)


def _report(outcome: "ImportOutcome", root: Path, is_dry_run: bool) -> list[str]:
    what = [counted(outcome.entries, "entry", "entries")]
    if outcome.photos:
        what.append(counted(outcome.photos, "photo"))
    if outcome.attachments:
        what.append(counted(outcome.attachments, "attachment"))
    report = [f"{'Would import' if is_dry_run else 'Imported'} {listed(what)} into {root}."]
    if outcome.already_there:
        report.append(f"{outcome.already_there:,} already there.")
    if outcome.imported_before:
        report.append(f"{outcome.imported_before:,} imported before, and since edited or deleted.")
    if outcome.made_private:
        report.append(f"{outcome.made_private:,} {'would be' if is_dry_run else 'now'} marked #private.")
    return report
