"""table list, show, roll and add."""

import sys
from functools import partial
from itertools import cycle
from pathlib import Path

import click

from oracle import content
from oracle.app.own_files import add_tables
from oracle.chance.result import Result
from oracle.chance.source import Source
from oracle.chance.tables.choices import Choices
from oracle.chance.tables.model import Row
from oracle.chance.tables.roller import roll_table
from oracle.cli.completion import completing
from oracle.cli.context import CommandContext
from oracle.cli.dice import answer_options, consult, faces_option, times_option
from oracle.cli.options import common_options, json_option, print_json
from oracle.play.answers import Leave, menu
from oracle.play.player import Sheet
from oracle.play.wording import wording
from oracle.text import counted

name_argument = click.argument("name", shell_complete=completing("tables"))
within_argument = click.argument("table_in_file", metavar="[TABLE]", default="")


@click.group()
def table() -> None:
    """Roll on random tables: ours, or your own.

    \b
      oracle table roll complications
    """


@table.command("list")
@json_option
@common_options
def list_tables(as_json: bool) -> None:
    """List the built-in tables and those you have added.

    \b
      oracle table list
    """
    context = CommandContext()
    shelved = context.shelf.tables
    context.shelf.warn_of_faults(context.shelf.with_faults)
    if as_json:
        print_json(
            [{"name": e.key, "source": e.source, "dice": e.table.dice, "rows": len(e.table.rows)} for e in shelved]
        )
        return
    rows = [(e.key, f"{e.table.dice}, {counted(len(e.table.rows), 'row')} ({e.source})") for e in shelved]
    context.show(Sheet("", rows))


@table.command()
@name_argument
@within_argument
@json_option
@common_options
def show(name: str, table_in_file: str, as_json: bool) -> None:
    """Show a table, or every table in a file.

    \b
      oracle table show places
      oracle table show notes.md
    """
    context = CommandContext()
    tables = context.shelf.find(name, table_in_file, _choices(context, as_json))
    tables = [table._replace(rows=content.allowed(table.rows, context.settings.lines)) for table in tables]
    if as_json:
        print_json(
            [
                {
                    "name": t.name,
                    "collection": list(t.path[:-1]),
                    "dice": t.dice,
                    "rows": [{"min": r.low, "max": r.high, "text": r.text} for r in t.rows],
                }
                for t in tables
            ]
        )
        return
    for table in tables:
        rows = [(_range_of(row), row.text) for row in table.rows]
        context.show(Sheet(f"{table.title} ({table.dice})", rows))


def _range_of(row: Row) -> str:
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}"


@table.command()
@name_argument
@click.argument("table_in_file", metavar="[TABLE]...", nargs=-1, shell_complete=completing("tables"))
@times_option
@faces_option
@answer_options
def roll(name: str, table_in_file: tuple[str, ...], times: int, faces: str | None, as_json: bool, log: bool) -> None:
    """Roll on one table or several, by name or file. After a file that has several, TABLE picks from it.

    \b
      oracle table roll objects --times 3
      oracle table roll action theme
      oracle table roll notes.md weather
    """
    context = CommandContext()
    choices = _choices(context, as_json)
    found = context.shelf.find_each([name, *filter(None, table_in_file)], choices)
    in_turn = cycle(found)

    def roll_next(source: Source) -> Result:
        return roll_table(context.shelf, next(in_turn), source, context.settings.lines, choices)

    consult(roll_next, as_json, log, faces, times * len(found))


def _choices(context: CommandContext, as_json: bool) -> Choices:
    """A person at a terminal is asked which table they mean, and a script is refused."""
    if sys.stdin.isatty() and sys.stdout.isatty() and not as_json:
        return Choices(partial(_which, context))
    return Choices()


def _which(context: CommandContext, name: str, keys: list[str]) -> str:
    try:
        return menu(context.player, wording("which_of_these_tables", name=name), {key: key for key in keys})
    except Leave as leaving:
        raise click.exceptions.Exit from leaving


@table.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace an earlier copy.")
@common_options
def add(file: Path, force: bool) -> None:
    """Check a file's tables and copy it to your tables folder.

    \b
      oracle table add hedge.csv
    """
    copy = add_tables(file, force)
    shelf = CommandContext().shelf
    shelf.warn_of_faults(entry for entry in shelf.with_faults if entry.table.file == copy)
    added = [entry.key for entry in shelf.tables if entry.table.file == copy]
    click.echo(f"Added {counted(len(added), 'table')} in {copy}: {', '.join(added)}")
