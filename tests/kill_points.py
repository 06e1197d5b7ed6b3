"""Ends a command without warning at each step in turn, in a copy of this process, so that it keeps our patches."""

import os
import shutil
import signal
from itertools import count

import pytest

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
        os._exit(1)
