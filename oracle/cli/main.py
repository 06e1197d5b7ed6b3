"""The `oracle` command, and the one place where errors become messages."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from oracle.cli.options import common_options
from oracle.errors import OracleError

_FAMILIES = {
    "play": ("play", "resume", "games", "rules"),
    "journey": ("journey",),
    "coin": ("coin",),
    "daily": ("daily", "write"),
    "review": ("review",),
    "dice": ("roll", "odds", "ask", "draw"),
    "tarot": ("reading", "card", "cards"),
    "tables": ("table",),
    "rulesets": ("ruleset",),
    "entries": ("browse", "read", "star", "delete", "tags"),
    "journals": ("list", "show", "edit", "search", "calendar"),
    "book": ("book",),
    "export": ("export",),
    "imports": ("import",),
    "encryption": ("encrypt", "decrypt", "passphrase"),
    "tidy": ("tidy",),
    "config": ("config",),
    "help": ("help",),
}
_NEW_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # At the usual 700, collecting is a tenth of a short run.
_FAMILY_OF = {name: family for family, names in _FAMILIES.items() for name in names}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_FAMILY_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _FAMILY_OF:
            return None
        members = vars(import_module(f"oracle.cli.{_FAMILY_OF[cmd_name]}")).values()
        return next(member for member in members if isinstance(member, click.Command) and member.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] in _FAMILY_OF or args[0].startswith("-") or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        from oracle.cli.help import as_meant

        return super().resolve_command(ctx, as_meant(ctx, args, list(_FAMILY_OF)))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from oracle.cli.help import write_commands

        write_commands(self, ctx, formatter)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The commands matter more, and so come first."""
        self.format_commands(ctx, formatter)
        click.Command.format_options(self, ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            # The reader has had enough. Python would complain again as it flushes on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except (OracleError, OSError) as error:
            from oracle.text import clean

            cause = getattr(error, "strerror", None)
            place = getattr(error, "filename", None)
            raise click.ClickException(clean(f"{place}: {cause}." if place else cause or str(error))) from error
        return result


@click.group(
    "oracle", cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@common_options
@click.version_option(package_name="solo-oracle")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """A diary, and a box of games to play alone by writing. With no command, it opens the home screen.

    \b
      oracle
      oracle fool
      oracle help export
    """
    if not ctx.invoked_subcommand:
        home()


def home() -> None:
    from oracle.app.home.screen import open_home
    from oracle.cli.context import CommandContext

    open_home(CommandContext(for_play=True))


def main() -> None:
    # A stream that the caller has closed is None. With no input or no errors there is still work to be done.
    if sys.stdin is None:
        sys.stdin = open(os.devnull)  # noqa: SIM115
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    if sys.stdout is None:
        sys.exit("Error: Standard output is closed, so nothing was done.")
    # Journals are UTF-8 whatever the locale says, and so is what passes through a pipe.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    gc.set_threshold(_NEW_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        # On Windows click would otherwise expand ~, $NAME and * in the words of a passage.
        cli(prog_name="oracle", windows_expand_args=False)
    finally:
        gc.freeze()  # Python would otherwise look through everything once more on its way out.
