"""help, the list of commands in groups, and what is made of a word that is no command."""

import re

import click

from oracle.errors import nearest

GROUPS = {
    "Start here": ("daily", "play", "resume", "journey", "browse", "book"),
    "The diary": ("write", "review", "edit", "star", "delete"),
    "Reading back": ("read", "search", "list", "show", "tags", "calendar", "export"),
    "Games and tarot": ("games", "rules", "coin", "reading", "card", "cards", "ruleset"),
    "Dice and tables": ("roll", "odds", "ask", "draw", "table"),
    "Your library": ("config", "import", "encrypt", "decrypt", "passphrase", "tidy", "help"),
}
_NAME_WIDTH = 10


@click.command("help")
@click.argument("command", nargs=-1)
@click.pass_context
def help_command(ctx: click.Context, command: tuple[str, ...]) -> None:
    """List the commands, or explain one.

    \b
      oracle help
      oracle help table roll
    """
    shown = ctx.find_root()
    for word in command:
        if not isinstance(shown.command, click.Group):
            break
        name, found, _ = shown.command.resolve_command(shown, [word])
        shown = click.Context(found or shown.command, shown, name)
    click.echo(shown.get_help())


def write_commands(group: click.Group, ctx: click.Context, formatter: click.HelpFormatter) -> None:
    """Each with the whole of its first sentence."""
    for title, names in GROUPS.items():
        rows = []
        for name in names:
            if command := group.get_command(ctx, name):
                rows.append((name.ljust(_NAME_WIDTH), re.split(r"(?<=\.)\s", command.help or "")[0]))
        with formatter.section(title):
            formatter.write_dl(rows)


def as_meant(ctx: click.Context, words: list[str], commands: list[str]) -> list[str]:
    """A command may be in capitals, and a game's name alone plays that game."""
    from oracle.games.catalogue import built_in_ids, id_named

    if words[0].lower() in commands:
        return [words[0].lower(), *words[1:]]
    if any(id_named(" ".join(words[:count])) for count in range(1, len(words) + 1)):
        return ["play", *words]
    hint = nearest(words[0], [*commands, *built_in_ids()]) or " `oracle help` lists them."
    raise click.UsageError(f"There is no command called {words[0]}.{hint}", ctx)
