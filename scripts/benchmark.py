"""Times oracle against its speed targets, and against jrnl. Run it with scripts/benchmark.

Each pair of commands is run alternately, as whole processes, and the medians are compared.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date, datetime, timedelta
from pathlib import Path

import click
import pexpect
import yaml

from oracle import content
from oracle.journal import appending, markdown
from oracle.journal.blocks import Passage, Prompt
from oracle.journal.library import Library

ORACLE = str(Path(sys.executable).with_name("oracle"))
DAYS, WORDS, NEEDLE = 3_650, 200, "kingfisher"
Timing = Callable[[], tuple[float, int]]


def build(folder: Path, entries_a_day: int) -> list[str]:
    """The same entries as an oracle library and as a jrnl file. Gives jrnl's options."""
    vocabulary = [word for word in content.source("cards/tarot.toml").split() if word.isalpha()]
    luck, library = random.Random(1), Library(folder / "library", print)
    folder.mkdir()
    with (folder / "jrnl.txt").open("w", encoding="utf-8") as jrnl:
        for day in (date.today() - timedelta(days) for days in range(DAYS, 0, -1)):
            blocks: list[Prompt | Passage] = []
            for hour in range(10, 10 + entries_a_day):
                words = luck.choices(vocabulary, k=WORDS)
                # Real diaries are not pure ASCII, and that is the slower path through a search.
                words[7], words[50] = "café.", "it’s"
                words[100] = NEEDLE if luck.random() < 0.01 else words[100]
                blocks += [Prompt(f"{hour}:00"), Passage(" ".join(words))]
                jrnl.write(f"[{day} {hour}:00] {' '.join(words)}\n\n")
            head = appending.head(appending.page_front(day, datetime(day.year, day.month, day.day).astimezone()))
            library.page_for(day).parent.mkdir(parents=True, exist_ok=True)
            library.page_for(day).write_text(head + markdown.render(blocks), "utf-8")
    settings = {"version": "v4.6", "journals": {"default": str(folder / "jrnl.txt")}, "timeformat": "%Y-%m-%d %H:%M"}
    (folder / "jrnl.yaml").write_text(yaml.safe_dump(settings))
    return ["--config-file", str(folder / "jrnl.yaml")]


def process(*command: str) -> Timing:
    def run() -> tuple[float, int]:
        started = time.perf_counter()
        child = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = status
        if status:
            raise click.ClickException(f"{command} failed")
        return time.perf_counter() - started, usage.ru_maxrss

    return run


def first_question(library: Path) -> Timing:
    def run() -> tuple[float, int]:
        started = time.perf_counter()
        child = pexpect.spawn(ORACLE, ["--journals", str(library)], env=os.environ | {"TERM": "xterm"})
        child.expect_exact("Number, then Enter")
        taken = time.perf_counter() - started
        child.close(force=True)
        return taken, 0

    return run


def compare(name: str, ours: Timing, theirs: Timing, target: float, runs: int) -> None:
    pairs = [(ours(), theirs()) for _ in range(runs + 1)][1:]
    mine, other = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
    verdict = "met" if mine / other <= target else "MISSED"
    memory = f" {max(pair[0][1] for pair in pairs) / 1024:.0f} MiB" * name.startswith("export")
    times = f"{mine * 1000:.0f} ms{memory} | {other * 1000:.0f} ms"
    click.echo(f"| {name} | {times} | {mine / other:.2f} | {target:.2f} | {verdict} |")


@click.command()
@click.argument("jrnl")
@click.option("--runs", default=5, help="Runs of each command against jrnl. The short ones get five times as many.")
def main(jrnl: str, runs: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        for name in [name for name in os.environ if name.startswith(("ORACLE_", "XDG_", "PYTHON"))]:
            del os.environ[name]
        os.environ["HOME"] = scratch
        sizes = {"small": (build(root / "small", 1), 1 / 3), "large": (build(root / "large", 10), 1 / 15)}
        python, empty = (sys.executable, "-c"), first_question(root / "empty")
        click.echo("| Work | Ours | Against | Ratio | Target | |\n| --- | --- | --- | --- | --- | --- |")
        compare("roll 2d6", process(ORACLE, "roll", "2d6"), process(*python, "import click"), 1.5, runs * 5)
        compare("first question", empty, process(*python, "import click, prompt_toolkit, rich.console"), 1.5, runs * 5)
        compare("first question, large", first_question(root / "large" / "library"), empty, 1.2, runs * 5)
        for size, (options, write_target) in sizes.items():
            ours, theirs = (ORACLE, "--journals", str(root / size / "library")), (jrnl, *options)
            compare(
                f"write, {size}", process(*ours, "write", "A line."), process(*theirs, "A line."), write_target, runs
            )
            compare(
                f"search, {size}", process(*ours, "search", NEEDLE), process(*theirs, "-contains", NEEDLE), 0.5, runs
            )
            compare(f"export, {size}", process(*ours, "export"), process(*theirs, "--format", "md"), 1, runs)


main()
