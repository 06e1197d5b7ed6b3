"""Opens a file in the player's own editor."""

import os
import shlex
import shutil
import sys
import time
from pathlib import Path

from oracle.errors import OracleError


def edit_file(path: Path) -> str:
    """Runs the editor and waits. Gives a warning if it came back at once with nothing changed, as it may be open."""
    import subprocess

    installed = next(filter(shutil.which, ("nano", "notepad", "vi")), "nano")
    command = os.environ.get("VISUAL") or os.environ.get("EDITOR") or installed
    before = path.read_bytes()
    started = time.monotonic()
    try:
        line = _windows_line(command, path) if sys.platform == "win32" else [*_words(command), str(path)]
        # Piped lines are answers, and the editor must not eat them.
        ended = subprocess.run(line, stdin=None if sys.stdin.isatty() else subprocess.DEVNULL)
    except (OSError, ValueError) as error:
        raise OracleError(f"Your editor ({command}) would not start. Set VISUAL or EDITOR to one that does.") from error
    if ended.returncode:
        raise OracleError(f"Your editor ({command}) stopped with an error. Whatever it saved is kept.")
    if time.monotonic() - started < 1.5 and path.exists() and path.read_bytes() == before:
        return f'Your editor ({command}) returned at once. It may need a --wait option, as in EDITOR="code --wait".'
    return ""


def _words(command: str, posix: bool = True) -> list[str]:
    return [command] if os.path.isfile(command) else shlex.split(command, posix=posix)


def _windows_line(command: str, path: Path) -> str:
    """The command line for Windows, which finds `code.cmd` only by its full name, and would obey a bare &."""
    program, *arguments = _words(command, posix=False) or [""]
    program = program.strip('"')
    return " ".join([f'"{shutil.which(program) or program}"', *arguments, f'"{path}"'])
