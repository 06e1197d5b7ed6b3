"""ruleset new and check."""

from pathlib import Path

import click

from oracle.app.context import RULESET_LIMIT, ruleset_file
from oracle.app.own_files import STARTERS, new_ruleset, ruleset_named
from oracle.cli.options import common_options
from oracle.text import clean, counted, listed


@click.group()
def ruleset() -> None:
    """Write games of your own.

    \b
      oracle ruleset new "The Well"
    """


@ruleset.command()
@click.argument("name", nargs=-1, required=True)
@click.option(
    "--kind",
    type=click.Choice(list(STARTERS)),
    default="dice",
    help="A short game with a die (the default), one driven by cards, or one of numbered prompts.",
)
@common_options
def new(name: tuple[str, ...], kind: str = "dice") -> None:
    """Put a commented, playable starter in your rulesets folder.

    \b
      oracle ruleset new "The Well"
      oracle ruleset new "The Ferry" --kind cards
    """
    paths = new_ruleset(" ".join(name), kind)
    for path in paths:
        click.echo(f"Wrote {path}")
    click.echo(f"Play it now with: oracle play {ruleset_file(paths[0]).id}")


@ruleset.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@common_options
def check(file: Path) -> None:
    """Find the faults in a ruleset, given its file or its name.

    \b
      oracle ruleset check the-well.toml
    """
    from oracle.app import ruleset_check
    from oracle.app.ruleset_files import read_whole

    path = ruleset_named(file)
    source, prompt_files = read_whole(path, RULESET_LIMIT)
    for read in prompt_files:
        unused = f" Columns not used: {listed(read.unused)}." if read.unused else ""
        click.echo(clean(f"Table “{read.table}” has {counted(len(read.rows), 'row')} from {read.file}.{unused}"))
    click.echo(f"{path}: {ruleset_check.checked(source, str(path)).title} is ready to play.")
