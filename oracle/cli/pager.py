"""Prints text, through the pager if it is longer than the screen."""

import shutil
from collections.abc import Iterator
from itertools import chain

import click


def page(pieces: Iterator[str], is_plain: bool) -> None:
    opening = ""
    for piece in pieces:
        opening += piece
        if is_plain:
            click.echo(opening, nl=False)
            opening = ""
        elif opening.count("\n") >= shutil.get_terminal_size().lines:
            click.echo_via_pager(chain([opening], pieces))
            return
    click.echo(opening, nl=False)
