"""Builds the benchmark's libraries, each beside a jrnl file that holds the same text."""

import os
import random
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from functools import cache
from pathlib import Path

import yaml

from oracle import content
from oracle.journal import append
from oracle.journal.format import front_matter, markdown
from oracle.journal.format.blocks import Passage, Prompt
from oracle.journal.library import Library

ORACLE = str(Path(sys.executable).with_name("oracle"))
DAYS, WORDS, NEEDLE = 3_650, 200, "kingfisher"
GAMES = ("magician", "kingdoms", "empress", "emperor", "hierophant", "chariot", "hermit", "justice", "devil", "tower")
Written = tuple[str, str, str]
"""A journal's name, its text, and the same as jrnl keeps it."""


def build(folder: Path, journals: Iterable[Written]) -> list[str]:
    """Gives jrnl's options."""
    library = Library(folder / "library", print)
    folder.mkdir()
    with (folder / "jrnl.txt").open("w", encoding="utf-8") as jrnl:
        for name, text, for_jrnl in journals:
            library.path_for(name).parent.mkdir(parents=True, exist_ok=True)
            library.path_for(name).write_text(text, "utf-8")
            jrnl.write(for_jrnl)
    settings = {"version": "v4.6", "journals": {"default": str(folder / "jrnl.txt")}, "timeformat": "%Y-%m-%d %H:%M"}
    settings["tagsymbols"] = "#@"
    (folder / "jrnl.yaml").write_text(yaml.safe_dump(settings))
    return ["--config-file", str(folder / "jrnl.yaml")]


def pages(entries_a_day: int, days: int = DAYS, has_tags: bool = False) -> Iterator[Written]:
    luck = random.Random(1)
    for day in _days(days):
        entries = {f"{hour}:00": _words(luck, WORDS, 0.01) for hour in range(10, 10 + entries_a_day)}
        if has_tags:
            entries = {at: _tagged(luck, words) for at, words in entries.items()}
        head = append.head(append.page_front(day, datetime(day.year, day.month, day.day).astimezone()))
        text = markdown.render(block for at, words in entries.items() for block in (Prompt(at), Passage(words)))
        yield f"{day}-daily", head + text, "".join(f"[{day} {at}] {words}\n\n" for at, words in entries.items())


def stories(count: int, scratch: Path) -> Iterator[Written]:
    """Ten games are played to their ends, and then copied, one to a day."""
    luck, played = random.Random(1), [_played(game, scratch) for game in GAMES]
    for number, day in enumerate(_days(count)):
        game = number % len(GAMES)
        text = re.sub(r"2026-01-01", str(day), played[game])
        text += f"\nA {NEEDLE} went by.\n" * (luck.random() < 0.01)
        _, body = front_matter.split(text) or ("", "")
        yield f"{day}-2000-{GAMES[game]}", text, f"[{day} 20:00] {GAMES[game]}.{body}\n"


@cache
def _played(game: str, scratch: Path) -> str:
    luck = random.Random(game)
    typed = "".join(f"{_words(luck, 25, 0)}\n\n\n" for _ in range(300))
    command = [ORACLE, "--journals", str(scratch / game), "--seed", "1", "play", game]
    environment = os.environ | {"ORACLE_NOW": "2026-01-01T20:00"}
    subprocess.run(command, input=typed.encode(), capture_output=True, check=True, env=environment)
    return next((scratch / game).glob("2026/*.md")).read_text("utf-8")


def _tagged(luck: random.Random, words: str) -> str:
    """One entry in a hundred is private, and one in ten has another tag."""
    chance = luck.random()
    if chance < 0.01:
        return f"{words} #private"
    if chance < 0.11:
        return f"{words} #{luck.choice(['work', 'garden', 'family'])}"
    return words


def _days(count: int) -> Iterator[date]:
    return (date.today() - timedelta(days) for days in range(count, 0, -1))


def _words(luck: random.Random, count: int, share_with_needle: float) -> str:
    words = luck.choices(_vocabulary(), k=count)
    # Real diaries are not pure ASCII, and that is the slower path through a search.
    words[7], words[12] = "café.", "it’s"
    words[20] = NEEDLE if luck.random() < share_with_needle else words[20]
    return " ".join(words)


@cache
def _vocabulary() -> list[str]:
    return [word for word in content.source("cards/tarot.toml").split() if word.isalpha()]
