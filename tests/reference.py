"""Writes the command reference from the commands themselves: python tests/reference.py > docs/commands.md"""

from inspect import cleandoc

import click

from oracle.cli.main import cli
from oracle.games import catalogue
from oracle.games.daily_page import Daily
from oracle.play.slash.controls import registry

COMMON = ("journals", "seed", "dice", "plain")
OPENING = """# Commands

JOURNAL is an id from `oracle list`, a path, an unambiguous part of either, or `last`. Results go to standard output.
Errors go to standard error, with a non-zero exit. JSON and plain mode are described in
[File formats](formats.md#for-scripts).

| Variable | Sets |
| --- | --- |
| `ORACLE_JOURNALS`, `ORACLE_SEED` | The same as `--journals` and `--seed` |
| `ORACLE_CONFIG` | The settings file. Your rulesets, tables and prompts folders are beside it |
| `ORACLE_DEFAULT_JOURNALS` | The library when nothing else names one |
| `ORACLE_NOW` | An ISO time to use in place of the clock |
| `VISUAL`, `EDITOR`, `PAGER`, `NO_COLOR` | The usual |

For shell completion of commands, games, tables and journals, add one line to your shell's start-up file:

```sh
eval "$(_ORACLE_COMPLETE=bash_source oracle)"    # bash; for zsh, use zsh_source
_ORACLE_COMPLETE=fish_source oracle | source     # fish
```
"""


def commands(command=cli, parent=None):
    ctx = click.Context(command, parent, command.name)
    yield ctx
    for name in command.list_commands(ctx) if isinstance(command, click.Group) else ():
        yield from commands(command.get_command(ctx, name), ctx)


def section(ctx):
    summary, _, examples = cleandoc(ctx.command.help).partition("\b")
    usage = " ".join([ctx.command_path, *ctx.command.collect_usage_pieces(ctx)[1:]])
    options = [
        p for p in ctx.command.params if isinstance(p, click.Option) and (p.name not in COMMON or not ctx.parent)
    ]
    notes = "".join("- `{}`: {}\n".format(*option.get_help_record(ctx)) for option in options)
    shown = "".join(f"{line.strip()}\n" for line in examples.strip().splitlines())
    remark = "" if ctx.parent else "The first four options also work after any command's name.\n"
    parts = [f"## {ctx.command_path}\n", f"`{usage}`\n", f"{summary.strip()}\n", notes, remark, f"```sh\n{shown}```\n"]
    return "\n".join(filter(None, parts))


def slash_commands():
    everywhere = registry(catalogue.built_in("fool"))
    rows = [(command, "Any game") for command in everywhere.values()]
    for game in (Daily(None, None, ""), *map(catalogue.built_in, ("free", "kingdoms", "requiem"))):
        rows += [(tool, game.about.title) for tool in game.tools]
    table = "".join(f"| `{command.usage}` | {command.help} | {where} |\n" for command, where in rows)
    return f"## At the prompt\n\n| Command | Does | In |\n| --- | --- | --- |\n{table}"


def reference():
    return "\n".join([OPENING, *map(section, commands()), slash_commands()])


if __name__ == "__main__":
    print(reference(), end="")
