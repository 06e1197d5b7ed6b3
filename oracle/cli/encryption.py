"""encrypt, decrypt and passphrase."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from oracle.cli.context import CommandContext
from oracle.cli.options import common_options
from oracle.cli.progress import progress
from oracle.errors import OracleError
from oracle.journal.library import is_journal
from oracle.storage.encryption.detect import OLD_KEY_FILE
from oracle.text import clean, counted

if TYPE_CHECKING:
    from oracle.storage.encryption.library import Encryption

_MOST_NAMED = 3
_ENDING_SHOWN = 6
_BEFORE = """This encrypts your journals, photos, attachments and saves in {root}
Obsidian and other programs will no longer be able to read them.
Choose a passphrase of five or six words that you will remember."""
_RECOVERY = """
This is your recovery key. It is shown only this once:

{key}

It opens your journals if you forget the passphrase. Write it on paper or put
it in a password manager, and keep it away from the library.
If you lose both the passphrase and this key, your journals are lost for good.
Nobody can get them back for you.
"""


def _encryption() -> "Encryption":
    from oracle.storage.encryption.library import Encryption

    context = CommandContext()
    return Encryption(context.library_root, is_journal, context.warn)


def _some(paths: list[Path], encryption: "Encryption") -> str:
    names = [str(path.relative_to(encryption.root)) for path in sorted(paths)[:_MOST_NAMED]]
    if len(paths) > _MOST_NAMED:
        names.append("…")
    return clean(", ".join(names))


def _name_unopened(paths: list[Path]) -> None:
    if paths:
        names = "".join(f"\n  {path}" for path in paths)
        raise OracleError(
            f"These are damaged, or need another key, and are as they were:{names}\n"
            "If they have another passphrase or recovery key, run this again and give that too."
        )


@click.command()
@common_options
def encrypt() -> None:
    """Encrypt your library under a passphrase. It is safe to interrupt, and to run again.

    \b
      oracle encrypt
    """
    encryption = _encryption()
    if encryption.needs_new_key:
        click.echo(_BEFORE.format(root=encryption.root))
    outcome = encryption.encrypt(
        lambda key: click.echo(_RECOVERY.format(key=key)), partial(progress, "Encrypting", fewest=1)
    )
    click.echo(f"Encrypted {counted(outcome.converted, 'file')}. The library is encrypted.")
    if outcome.sole_key:
        click.echo(
            "It now has one key. Its passphrase is the first that you gave, "
            f"and its recovery key is the one that ends in {outcome.sole_key[-_ENDING_SHOWN:]}."
        )
    if others := outcome.not_ours:
        click.echo(f"Left {counted(len(others), 'other file')} alone, and not encrypted: {_some(others, encryption)}")
    if away := [path for path in outcome.offloaded if path.suffix != ".age"]:
        click.echo(f"In iCloud, and plain until you download it and run oracle: {_some(away, encryption)}")
    click.echo(f"Keep {encryption.key_file.name} with it. Old backups and sync history still hold plain text.")
    _name_unopened(outcome.unopened)


@click.command()
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@common_options
def decrypt(file: Path | None) -> None:
    """Turn an encrypted library back into plain files. With FILE, only print that one, and change nothing.

    \b
      oracle decrypt
      oracle decrypt oracle-passage-x1.md.age
    """
    encryption = _encryption()
    if file:
        data = encryption.read_one(file)
        click.echo(clean(data.decode("utf-8", "replace")) if sys.stdout.isatty() else data, nl=False)
        return
    if not encryption.has_anything_to_decrypt:
        click.echo(f"{encryption.root} is not encrypted.")
        return
    outcome = encryption.decrypt(partial(progress, "Decrypting", fewest=1))
    click.echo(f"Decrypted {counted(outcome.converted, 'file')}. The library is plain Markdown again.")
    if away := [path for path in outcome.offloaded if path.suffix == ".age"]:
        click.echo(f"In iCloud, and encrypted until you download it and run oracle: {_some(away, encryption)}")
    if (encryption.root / OLD_KEY_FILE).exists():
        click.echo(f"Keep {OLD_KEY_FILE} and your passphrase. They open a page that arrives late, or an old backup.")
    _name_unopened(outcome.unopened)


@click.command()
@common_options
def passphrase() -> None:
    """Change the passphrase of an encrypted library. If you have forgotten it, give the recovery key.

    \b
      oracle passphrase
    """
    _encryption().change_passphrase()
    click.echo("The passphrase is changed, and the recovery key is the same. If a keychain holds it, change it there.")
