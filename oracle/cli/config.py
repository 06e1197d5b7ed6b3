"""config."""

from pathlib import Path

import click

from oracle import settings
from oracle.app import notes_folder, themes
from oracle.cli.context import CommandContext
from oracle.cli.options import common_options
from oracle.deck.layout import check_deck
from oracle.text import clean


@click.command()
@click.argument("key", required=False, shell_complete=lambda *_: list(settings.MEANINGS))
@click.argument("value", nargs=-1)
@click.option("--unset", is_flag=True, help="Return KEY to its default.")
@common_options
def config(key: str | None, value: tuple[str, ...], unset: bool) -> None:
    """Show the settings, or change one.

    \b
      oracle config
      oracle config dice physical
      oracle config lines "death, illness"
      oracle config notes ~/Vault/Daily
      oracle config deck ~/Decks/marseille
      oracle config voice plain
      oracle config day_starts_at 04:00
      oracle config passphrase_command "pass show diary"
    """
    # People type `config set dice physical` and `config get dice` from habit.
    if key in ("set", "get") and value:
        key, value = value[0], value[1:]
    key = key and key.lower().replace("-", "_")
    if key == "lines" and not unset:
        themes.check(clean(" ".join(value)))
    if key == "notes" and value and not unset:
        notes_folder.check_folder(" ".join(value))
    if key == "deck" and value and not unset:
        check_deck(Path(" ".join(value)).expanduser())
    if key and (value or unset):
        settings.change(key, None if unset else clean(" ".join(value)))
    context = CommandContext()
    current = {name: getattr(context.settings, name) for name in settings.MEANINGS}
    current |= {"journals": context.library_root, "lines": ", ".join(context.settings.lines)}
    if key:
        settings.check_name(key)
        click.echo(current[key])
        if key == "notes" and value and not unset:
            click.echo(notes_folder.summary(context), err=True)
        return
    for name, meaning in settings.MEANINGS.items():
        click.echo(f"{name} = {current[name]}\n  {meaning}")
    click.echo(f"\nSettings file: {settings.config_file()}")
    for kind in ("rulesets", "tables", "prompts", "routines", "spreads"):
        click.echo(f"Your {kind}: {settings.own_folder(kind)}")
