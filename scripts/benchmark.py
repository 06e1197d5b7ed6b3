"""Times oracle against its speed targets, and against jrnl. Run it with scripts/benchmark.

Each pair of commands is run alternately, as whole processes, and the medians are compared.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import click
import pexpect
from benchmark_libraries import NEEDLE, ORACLE, build, pages, stories

Timing = Callable[[], tuple[float, int]]
"""Gives seconds, and the most memory used in KiB."""
COMMANDS = {
    "write": (["write", "A line."], ["A line."]),
    "search": (["search", NEEDLE], ["-contains", NEEDLE]),
    "export": (["export"], ["--format", "md"]),
}
TAGS = (["tags"], ["--tags"])
PASSPHRASE = "five plain words will do"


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


def in_terminal(library: Path, *words: str, settings: str = "") -> "pexpect.spawn[str]":
    environment = os.environ | {"TERM": "xterm-256color", "ORACLE_CONFIG": settings}
    child = pexpect.spawn(ORACLE, ["--journals", str(library), *words], env=environment, encoding="utf-8")
    child.delaybeforesend = None
    return child


def until_shown(text: str, library: Path, *words: str, settings: str = "") -> Timing:
    def run() -> tuple[float, int]:
        started = time.perf_counter()
        child = in_terminal(library, *words, settings=settings)
        child.expect_exact(text)
        taken = time.perf_counter() - started
        child.close(force=True)
        return taken, 0

    return run


def unlocked(secret: str, *command: str) -> tuple[float, str]:
    """Types the secret whenever it is asked for. Gives the seconds taken, and what was printed last."""
    started = time.perf_counter()
    child = pexpect.spawn(command[0], list(command[1:]), encoding="utf-8", timeout=60)
    child.delaybeforesend = None
    while asked := child.expect([pexpect.EOF, r"(?i)pass(phrase|word)[a-z '.]*: $", r"keychain\?"]):
        while asked == 1 and child.getecho():  # What is typed before the echo is off gets thrown away.
            time.sleep(0.001)
        child.sendline(secret if asked == 1 else "n")
    if child.wait():
        raise click.ClickException(f"{command} failed: {child.before}")
    return time.perf_counter() - started, str(child.before)


def with_secret(secret: str, *command: str, less: float = 0) -> Timing:
    return lambda: (unlocked(secret, "sh", "-c", 'exec "$@" >/dev/null', "sh", *command)[0] - less, 0)


def answer(library: Path, passphrase: str = "") -> Timing:
    """The median wait from the end of a passage to the next question, over a sitting of free play."""

    def run() -> tuple[float, int]:
        child, taken = in_terminal(library, "--plain", "play", "free"), []
        if passphrase:
            child.expect_exact("Passphrase: ")
            child.sendline(passphrase)
        child.expect_exact("write> ")
        for _ in range(20):
            started = time.perf_counter()
            child.send("The heron was back on the weir this morning.\n\n")
            child.expect_exact("write> ")
            taken.append(time.perf_counter() - started)
        child.close(force=True)
        return statistics.median(taken), 0

    return run


def filter_keystrokes(library: Path) -> list[float]:
    """From each letter to the redrawn screen, typed at five letters a second."""
    child, taken = in_terminal(library, "browse"), []
    child.expect_exact("q quit")
    for key in f"/{NEEDLE}":
        child.expect([pexpect.TIMEOUT], timeout=0.2)
        child.buffer = ""
        child.expect([r"(?s).+", pexpect.TIMEOUT], timeout=0)
        started = time.perf_counter()
        child.send(key)
        child.expect_exact("\x1b[?25h")
        taken.append(time.perf_counter() - started)
    child.close(force=True)
    return taken[1:]


def compare(name: str, ours: Timing, theirs: Timing, target: float, runs: int) -> None:
    pairs = [(ours(), theirs()) for _ in range(runs + 1)][1:]
    mine, other = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
    memory = f", {max(pair[0][1] for pair in pairs) / 1024:.0f} MiB" * (
        name.startswith("export") and pairs[0][0][1] > 0
    )
    row(
        name,
        f"{mine * 1000:.{mine < 0.02:d}f} ms{memory}",
        f"{other * 1000:.{other < 0.02:d}f} ms",
        mine / other,
        target,
    )


def row(name: str, ours: str, against: str, ratio: float, target: float) -> None:
    click.echo(
        f"| {name} | {ours} | {against} | {ratio:.2f} | {target:.2f} | {'met' if ratio <= target else 'missed'} |"
    )


def against_jrnl(name: str, folder: Path, jrnl: list[str], targets: dict[str, float], runs: int) -> None:
    for work, target in targets.items():
        ours, theirs = COMMANDS[work]
        timing = process(ORACLE, "--journals", str(folder / "library"), *ours)
        compare(f"{work}, {name}", timing, process(*jrnl, *theirs), target, runs)


def starting(root: Path, jrnl: str, runs: int) -> None:
    python, empty = (sys.executable, "-c"), until_shown("then Enter", root / "empty")
    build(root / "full", pages(10))
    compare("roll 2d6", process(ORACLE, "roll", "2d6"), process(*python, "import click"), 1.5, runs * 5)
    importing = process(*python, "import click, prompt_toolkit, rich.console")
    compare("first question", empty, importing, 1.25, runs * 5)

    def with_no_prompt_chosen() -> tuple[float, int]:
        shutil.rmtree(root / "empty")
        return empty()

    compare("first question of a day", with_no_prompt_chosen, importing, 1.25, runs * 5)
    compare("first question, large", until_shown("then Enter", root / "full" / "library"), empty, 1.2, runs * 5)


def reading(root: Path, jrnl: str, runs: int) -> None:
    libraries = {
        "pages": (pages(1), {"write": 1 / 3, "search": 0.25, "export": 1 / 3}),
        "large": (pages(10), {"write": 1 / 15, "search": 0.25, "export": 1 / 3}),
        "stories": (stories(3_000, root), {"search": 0.25, "export": 0.5}),
    }
    for name, (journals, targets) in libraries.items():
        against_jrnl(name, root / name, [jrnl, *build(root / name, journals)], targets, runs)


def private(root: Path, jrnl: str, runs: int) -> None:
    theirs = [jrnl, *build(root / "private", pages(1, has_tags=True))]
    build(root / "ten times", pages(1, 36_500, has_tags=True))
    for work, (our_words, their_words) in {"export": COMMANDS["export"], "tags": TAGS}.items():
        ours, larger = (
            process(ORACLE, "--journals", str(root / name / "library"), *our_words) for name in ("private", "ten times")
        )
        compare(f"{work}, one in a hundred private", ours, process(*theirs, *their_words), 0.5, runs)
        compare(f"{work}, ten times that", larger, ours, 10, runs)


def notes(root: Path, jrnl: str, runs: int) -> None:
    """The first question, with a folder of 3,650 notes and with one of ten."""
    timings = []
    for count in (3_650, 10):
        folder, settings = root / f"notes-{count}", str(root / f"notes-{count}.toml")
        folder.mkdir()
        for name, _, text in pages(1, count):
            (folder / f"{name[:10]}.md").write_text(text.partition("] ")[2], "utf-8")
        library = root / f"beside-notes-{count}"
        process(
            "env", f"ORACLE_CONFIG={settings}", ORACLE, "--journals", str(library), "config", "notes", str(folder)
        )()
        # With one seed, both get a look back or neither does.
        timings.append(until_shown("then Enter", library, "--seed", "1", settings=settings))
    compare("first question, 3,650 notes", timings[0], timings[1], 1.1, runs * 5)


def browsing(root: Path, jrnl: str, runs: int) -> None:
    build(root / "browsed", pages(1))
    library = root / "browsed" / "library"
    question = until_shown("then Enter", library)
    compare("browse, first screen", until_shown("q quit", library, "browse"), question, 1.5, runs * 3)
    rounds = [filter_keystrokes(library) for _ in range(runs)]
    usual, slowest = (statistics.median(map(pick, rounds)) for pick in (statistics.median, max))
    row("browse, a keystroke", f"{usual * 1000:.0f} ms, slowest {slowest * 1000:.0f} ms", "50 ms", usual / 0.05, 1)


def memory(root: Path, jrnl: str, runs: int) -> None:
    for name, journals in {"36,500 pages": pages(1, 36_500), "30,000 stories": stories(30_000, root)}.items():
        build(root / name, journals)
        _, most = process(ORACLE, "--journals", str(root / name / "library"), "export")()
        row(f"export, {name}", f"{most / 1024:.0f} MiB", "100 MiB", most / 1024 / 100, 1)


def books(root: Path, jrnl: str, runs: int) -> None:
    """Ten years of pages as HTML and as a PDF, and how soon ten times as much is refused."""
    theirs = [jrnl, *build(root / "books", pages(1))]
    export = [ORACLE, "--journals", str(root / "books" / "library"), "export"]
    compare("export as HTML", process(*export, "--format", "html"), process(*theirs, "--format", "md"), 1.25, runs)
    seconds, most = process(*export, "--force", "-o", str(root / "book.pdf"))()
    row("export as PDF", f"{seconds:.1f} s", "16 s", seconds / 16, 1)
    row("export as PDF, memory", f"{most / 1024:.0f} MiB", "500 MiB", most / 1024 / 500, 1)
    build(root / "too long", pages(10))
    started = time.perf_counter()
    command = [ORACLE, "--journals", str(root / "too long" / "library"), "export", "-o", str(root / "long.pdf")]
    if "too much for one PDF" not in subprocess.run(command, capture_output=True, text=True).stderr:
        raise click.ClickException("A PDF of 36,500 entries was not refused.")
    seconds = time.perf_counter() - started
    row("export as PDF, ten times as much", f"refused in {seconds:.1f} s", "2 s", seconds / 2, 1)


def encrypted(root: Path, jrnl: str, runs: int) -> None:
    """The recovery key leaves out our passphrase step. jrnl's is what a password adds to its empty journal."""
    folder = root / "encrypted"
    theirs = [jrnl, *build(folder, pages(1))]
    locked, bare = ([jrnl, *build(root / name, [])] for name in ("jrnl-locked", "jrnl-bare"))
    shutil.copytree(folder / "library", folder / "plain")
    ours = [ORACLE, "--journals", str(folder / "library")]
    (key,) = re.findall(r"AGE-SECRET-KEY-\w+", unlocked(PASSPHRASE, *ours, "encrypt")[1])
    for command in (theirs, locked):
        unlocked(PASSPHRASE, *command, "--encrypt")
    our_step, their_step = (
        statistics.median(with_secret(PASSPHRASE, *command)()[0] - without()[0] for _ in range(runs))
        for command, without in (
            ([*ours, "show", "last"], with_secret(key, *ours, "show", "last")),
            ([*locked, "-1"], with_secret("", *bare, "-1")),
        )
    )
    click.echo(f"| the passphrase step | {our_step * 1000:.0f} ms | {their_step * 1000:.0f} ms | | | |")
    for work, (our_words, their_words) in COMMANDS.items():
        against = with_secret(PASSPHRASE, *theirs, *their_words, less=their_step)
        compare(f"{work}, encrypted", with_secret(key, *ours, *our_words), against, 1, runs)
    compare("an answer, encrypted", answer(folder / "library", key), answer(folder / "plain"), 2, runs)


PARTS = {part.__name__: part for part in (starting, reading, private, notes, browsing, memory, books, encrypted)}


@click.command()
@click.argument("jrnl")
@click.option("--runs", default=5, help="Runs of each command against jrnl. The short ones get more.")
@click.option("--only", type=click.Choice(list(PARTS)), multiple=True, help="One part of the benchmark.")
def main(jrnl: str, runs: int, only: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name in [name for name in os.environ if name.startswith(("ORACLE_", "XDG_", "PYTHON"))]:
            del os.environ[name]
        os.environ["HOME"] = scratch
        click.echo("| Work | Ours | Against | Ratio | Target | |\n| --- | --- | --- | --- | --- | --- |")
        for name in only or PARTS:
            PARTS[name](Path(scratch), jrnl, runs)


main()
