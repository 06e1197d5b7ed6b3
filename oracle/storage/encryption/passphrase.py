"""Gets a passphrase from the player, or from the command that they have named."""

import getpass
import os
import subprocess
import sys
import unicodedata
from contextlib import suppress

from oracle import settings
from oracle.errors import OracleError

TRIES = 3
_SHORTEST_ADVISED = 12
_VARIABLE = "ORACLE_PASSPHRASE_COMMAND"


def command() -> str:
    """The command that prints the passphrase, if the player has named one. A library never has a say in it."""
    try:
        return os.environ.get(_VARIABLE) or settings.load().passphrase_command
    except OracleError:
        return settings.salvage().passphrase_command


def from_command() -> str | None:
    """The first line that the player's command prints, or None if there is no such command."""
    if not (named := command()):
        return None
    # Piped lines are the player's words, and the command must not eat them.
    ended = subprocess.run(named, shell=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    line = _as_typed(ended.stdout.decode("utf-8-sig", "replace").partition("\n")[0])
    if ended.returncode or not line:
        cause = f"failed with status {ended.returncode}" if ended.returncode else "printed nothing"
        raise OracleError(f"Your passphrase command {cause}, so nothing was done.")
    return line


def ask(question: str, may_be_piped: bool = False) -> str:
    """Asks for a passphrase. `may_be_piped` is for commands that have no other use for standard input."""
    if may_be_piped and not sys.stdin.isatty():
        if line := sys.stdin.readline():
            return _as_typed(line)
    elif _has_a_terminal():
        try:
            return _as_typed(getpass.getpass(question))
        except EOFError as error:
            raise OracleError("No passphrase was given, so nothing was done.") from error
    raise OracleError(f"A passphrase is needed, and there is no terminal to ask at. A script can set {_VARIABLE}.")


def offer(question: str, may_be_piped: bool = False) -> str:
    """Asks for a passphrase that the command can go on without. It gives nothing if there is nobody to ask."""
    with suppress(OracleError):
        if may_be_piped or sys.stdin.isatty():
            return ask(question, may_be_piped)
    return ""


def ask_for_new() -> str:
    for _ in range(TRIES if sys.stdin.isatty() else 1):
        first = ask("New passphrase: ", may_be_piped=True)
        if first.strip() and ask("New passphrase again: ", may_be_piped=True) == first:
            if len(first) < _SHORTEST_ADVISED:
                print("Warning: that is short enough to be guessed. `oracle passphrase` changes it.", file=sys.stderr)
            return first
        print("Those two were not the same." if first.strip() else "It cannot be empty.", file=sys.stderr)
    raise OracleError("No passphrase was set, and nothing was changed.")


def _as_typed(line: str) -> str:
    """A line in the form in which an accented letter is the same whichever machine it was typed on."""
    return unicodedata.normalize("NFC", line.rstrip("\r\n"))


def _has_a_terminal() -> bool:
    try:
        os.close(os.open("CON" if sys.platform == "win32" else "/dev/tty", os.O_RDONLY))
    except OSError:
        return sys.stdin.isatty()
    return True
