"""Shell completion."""

from collections.abc import Callable

import click


def completing(kind: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Shell completion of `games`, `tables` or `journals`."""

    def complete(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        from oracle.cli.context import CommandContext

        with ctx.scope(cleanup=False):
            return [name for name in CommandContext(quiet=True).names_of(kind) if name.startswith(typed.lower())]

    return complete
