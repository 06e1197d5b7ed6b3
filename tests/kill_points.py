"""Ends a command without warning at each step in turn, in a copy of this process, so that it keeps our patches."""

import os
import shutil
import signal
import sys
import traceback
from itertools import count

import pytest

from oracle.cli.main import main

CHANGES = ("replace", "unlink", "rmdir", "mkdir", "symlink", "link", "fsync")


def contents(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def killed_at_each_step(run, folders, calls=CHANGES):
    """Puts the folders back as they were, and kills `run` one step later each time, until it gets through."""
    saved = {folder: folder.with_name(f"{folder.name}-as-it-was") for folder in folders}
    for folder, copy in saved.items():
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copytree(folder, copy, symlinks=True)
    for step in count(1):
        for folder, copy in saved.items():
            shutil.rmtree(folder)
            shutil.copytree(copy, folder, symlinks=True)
        if not (child := os.fork()):
            _run_until(step, run, calls)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if not status:
            assert step > 1
            return
        if status != -signal.SIGKILL:
            pytest.fail(f"the command failed before step {step}")
        yield step


def kills(oracle, words, typed="", calls=("fsync", "replace")):
    """The same for the `oracle` command with these words. Gives what it had printed by each kill."""
    keyboard, screen = oracle.library.with_name("typed.txt"), oracle.library.with_name("printed.txt")
    keyboard.write_text(typed, "utf-8")

    def run():
        sys.argv = ["oracle", *words]
        with keyboard.open() as sys.stdin, screen.open("w", buffering=1) as sys.stdout:
            with pytest.raises(SystemExit) as ended:
                main()
            assert not ended.value.code

    for _ in killed_at_each_step(run, [oracle.library], calls):
        yield screen.read_text("utf-8")


def _run_until(step, run, calls):
    steps = count(1)

    def fatal(call):
        def counted(*args, **more):
            if next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)
            return call(*args, **more)

        return counted

    for name in calls:
        setattr(os, name, fatal(getattr(os, name)))
    try:
        run()
        os._exit(0)
    finally:
        traceback.print_exc(file=sys.__stderr__)
        os._exit(1)
