"""export and import."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from importlib import import_module
from pathlib import Path

import click

from oracle import files
from oracle.cli.filters import with_selection
from oracle.cli.options import common_options, completing
from oracle.cli.session import Session
from oracle.errors import OracleError
from oracle.journal.export.book import compile_book
from oracle.journal.library import Journal
from oracle.journal.selection import Selection
from oracle.text import clean, counted, slug

_WRITERS = {"md": "to_markdown", "html": "to_html", "json": "to_json"}


@click.command()
@click.argument("journal", nargs=-1, shell_complete=completing("journals"))
@click.option(
    "--format", "kind", type=click.Choice(list(_WRITERS), False), help="By default, what FILE's name says, or md."
)
@click.option(
    "--style", type=click.Choice(["full", "story"], False), default="full", help="story drops times and dice."
)
@click.option(
    "-o", "--output", metavar="FILE", help="Write a file. A folder (ending in /) gets a file for each journal."
)
@click.option("--title", help="The book's title.")
@click.option("--force", is_flag=True, help="Replace an earlier export. A journal is never replaced.")
@with_selection
def export(
    session: Session,
    selection: Selection,
    journal: tuple[str, ...],
    kind: str | None,
    style: str,
    output: str | None,
    title: str | None,
    force: bool,
) -> None:
    """Make a book of your journals: by default all of them, as Markdown, to standard output.

    \b
      oracle export -o book.md
      oracle export last --style story -o story.html
      oracle export --since 2026 -o pages/
    """
    named = list({found.file: found for found in map(session.library.find, journal)}.values())
    journals = list(filter(selection.takes, named or session.library.journals()))
    if not journals:
        raise OracleError("There are no journals to export." if not any(selection) else "No journals match.")
    book = compile_book(journals, title and clean(title), style == "story")
    target = Path(output or "-").expanduser()
    suffix = target.suffix[1:].lower()
    if suffix in ("pdf", "epub", "docx", "odt"):
        raise OracleError("Export makes .md, .html or .json. Print the HTML for a PDF, or give the Markdown to pandoc.")
    kind = kind or (suffix if suffix in _WRITERS else "md")
    writer = import_module(f"oracle.journal.export.{_WRITERS[kind]}")
    if not output or output == "-":
        sys.stdout.writelines(writer.whole(book))
        return
    outputs = {target: writer.whole(book)}
    if output.endswith(("/", os.sep)) or target.is_dir():
        outputs = {}
        for chapter in book.chapters:
            name = slug(chapter.journal.path.stem) or "journal"
            name += f"-{len(outputs)}" * (target / f"{name}.{kind}" in outputs)
            outputs[target / f"{name}.{kind}"] = writer.alone(book, chapter)
    _write(session, outputs, force)
    click.echo(f"Exported {counted(len(journals), 'journal')} to {target.absolute()}")


def _write(session: Session, outputs: dict[Path, Iterable[str]], force: bool) -> None:
    for path in outputs:
        if session.library.is_precious(path):
            raise OracleError(f"{path} is a journal or a save, and an export never replaces one. Nothing was written.")
        if os.path.lexists(path) and not force:
            raise OracleError(f"{path} is already there. Add --force to replace it. Nothing was written.")
    for path, text in outputs.items():
        files.make_folder(path.parent)
        with open(path, "w", encoding="utf-8", newline="\n", opener=files.private) as file:
            file.writelines(text)


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@common_options
def import_entries(file: Path) -> None:
    """Add jrnl's entries to each day's page. It is safe to interrupt, and to run again.

    \b
      jrnl --format json > jrnl.json
      oracle import jrnl.json
    """
    from oracle.journal import jrnl

    session = Session()
    days, added = jrnl.read(file), 0
    pages: defaultdict[date, list[Journal]] = defaultdict(list)
    for page in filter(Selection(("daily",)).takes, session.library.journals()):
        pages[page.front.day].append(page)
    try:
        with click.progressbar(days.items(), label="Importing", file=sys.stderr, hidden=len(days) < 50) as progress:
            for day, entries in progress:
                added += jrnl.add_day(session.library, day, entries, pages[day])
    except KeyboardInterrupt as interrupt:
        raise OracleError("Interrupted. Run the same command again to bring in the rest.") from interrupt
    known = sum(map(len, days.values())) - added
    click.echo(
        f"Imported {counted(added, 'entry', 'entries')} into {session.library.root}."
        + f" {known:,} already there." * bool(known)
    )
