"""ruleset new and check."""

import json
from pathlib import Path

import click

from oracle import content, files, settings
from oracle.cli.options import common_options
from oracle.cli.session import ruleset_file
from oracle.errors import OracleError
from oracle.text import capital, clean, one_line, slug


@click.group()
def ruleset() -> None:
    """Write games of your own.

    \b
      oracle ruleset new "The Well"
    """


@ruleset.command()
@click.argument("name", nargs=-1, required=True)
@common_options
def new(name: tuple[str, ...]) -> None:
    """Put a commented, playable starter in your rulesets folder.

    \b
      oracle ruleset new "The Well"
    """
    title = capital(one_line(clean(" ".join(name)))).removesuffix(".toml")
    if not slug(title):
        raise OracleError("A ruleset's name needs a letter or a digit in it.")
    path = settings.own_folder("rulesets") / f"{slug(title)}.toml"
    if path.exists():
        raise OracleError(f"{path} is already there. Edit it, or choose another name.")
    files.replace(
        path, content.source("starter.toml").replace('"Untitled"', json.dumps(title, ensure_ascii=False)).encode()
    )
    click.echo(f"Wrote {path}\nPlay it now with: oracle play {ruleset_file(path).id}")


@ruleset.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@common_options
def check(file: Path) -> None:
    """Find the faults in a ruleset, given its file or its name.

    \b
      oracle ruleset check the-well.toml
    """
    own = settings.own_folder("rulesets") / f"{slug(file.stem)}.toml"
    path = own if not file.exists() and own.exists() and len(file.parts) == 1 else file
    click.echo(f"{path}: {ruleset_file(path).about.title} is ready to play.")
