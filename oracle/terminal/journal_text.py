"""Journals, entries and matches as text to print or to page through."""

from collections.abc import Iterable, Iterator
from functools import cache

from oracle.date_formats import long_date
from oracle.journal.entries import Entry
from oracle.journal.format.blocks import STAR, Block, Heading, Passage, Prompt
from oracle.journal.titles import title_of
from oracle.play.player import Notice


def journal_text(items: Iterable[Block | Notice], is_plain: bool) -> Iterator[str]:
    if is_plain:
        from oracle.terminal.plain import as_text

        gap = ""
        for item in items:
            yield gap + as_text(item).strip("\n") + "\n"
            gap = "\n"
        return
    from oracle.terminal.screen import Screen

    screen = Screen()
    for item in items:
        with screen.console.capture() as captured:
            screen.read_out(item)
        yield captured.get()


def as_blocks(entries: Iterable[Entry]) -> Iterator[Block | Notice]:
    """Under a heading for each day and story, and each with its id below it."""
    heading, titled = "", cache(title_of)
    for entry in entries:
        own_heading = long_date(entry.day)
        if not entry.journal.is_page:
            own_heading += f" · {titled(entry.journal)}"
        if own_heading != heading:
            heading = own_heading
            yield Heading("sitting", heading)
        prompt = entry.prompt or Prompt("")
        words = prompt.text
        if prompt.veiled:
            words = f"{STAR} (veiled)" if entry.starred else "(veiled)"
        yield from (Prompt(f"{entry.moment:%H:%M}", words), Passage(entry.text), Notice(f"id {entry.id}"))
