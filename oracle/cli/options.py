"""Options that several commands share. Kept light: every command imports this."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


def _remember(ctx: click.Context, parameter: click.Parameter, value: object) -> None:
    if value and isinstance(value, str | bool):
        ctx.meta[f"oracle.{parameter.name}"] = value


def common_options(command: F) -> F:
    """These work before or after the command's name."""
    shared: dict[str, Any] = {"expose_value": False, "callback": _remember}
    for option in (
        click.option("--plain", is_flag=True, help="Plain lines, for screen readers and scripts.", **shared),
        click.option("--dice", type=click.Choice(["virtual", "physical"], False), help="Who rolls the dice.", **shared),
        click.option("--seed", metavar="SEED", help="Make chance repeatable.", **shared),
        click.option("--journals", type=click.Path(file_okay=False), help="The library folder.", **shared),
    ):
        command = option(command)
    return command


def given(name: str) -> str:
    """A common option's value, or nothing."""
    from_environment = os.environ.get(f"ORACLE_{name.upper()}", "") if name in ("journals", "seed") else ""
    return str(click.get_current_context().meta.get(f"oracle.{name}", from_environment))


cards_option = click.option(
    "--cards", "typed_cards", metavar="CARDS", help="Cards from your own deck, such as: the tower reversed, 3 of cups."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")


def print_json(data: object, indent: int | None = 2) -> None:
    import json

    click.echo(json.dumps(data, ensure_ascii=False, indent=indent))
