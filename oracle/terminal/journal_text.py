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

        for at, item in enumerate(items):
            yield "\n" * bool(at) + as_text(item).strip("\n") + "\n"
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
        is_page = entry.journal.is_page
        if heading != (heading := long_date(entry.day) + ("" if is_page else f" · {titled(entry.journal)}")):
            yield Heading("sitting", heading)
        prompt = entry.prompt or Prompt("")
        words = f"{STAR * entry.starred} (veiled)".strip() if prompt.veiled else prompt.text
        yield from (Prompt(f"{entry.moment:%H:%M}", words), Passage(entry.text), Notice(f"id {entry.id}"))
