"""The changes that an import makes to a day's page."""

import re
from datetime import date
from pathlib import Path

from oracle.clock import with_offset
from oracle.journal import append
from oracle.journal.entries import Entry, entries_in
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Block, Passage, Prompt
from oracle.journal.format.tags import PRIVATE
from oracle.journal.importers.incoming import IncomingEntry
from oracle.journal.library import Library


def add_day(library: Library, day: date, entries: list[IncomingEntry], path: Path) -> None:
    """Adds one day's entries to its page, all in one write."""
    blocks: list[Block] = []
    for entry in entries:
        blocks += [Prompt(f"{entry.moment:%H:%M}", entry.marks), Passage(entry.text)]
    front = append.page_front(day, with_offset(min(entry.moment for entry in entries)))
    with library.store.writing():
        text = append.addition(library.store.present(path), markdown.render(blocks), front)
        library.store.append(path, text.encode())


def mark_private(library: Library, entry: Entry) -> bool:
    """Adds the tag beside an entry's time, and changes no other byte. Says whether the entry was still there."""
    with library.store.writing():
        journal = library.journal_at(entry.journal.path)
        if not journal or not entry.prompt:
            return False
        same = [now for now in entries_in(journal) if (now.prompt, now.text) == (entry.prompt, entry.text)]
        if not same:
            return False
        stamp = f"> **{entry.prompt.time}**"
        lines_above = journal.body().split("\n")[: same[0].rows.start]
        earlier = [line for line in lines_above if line.startswith(stamp)]
        data = library.store.read(journal.path)
        stamped = list(re.finditer(b"(?m)^" + re.escape(stamp.encode()) + b"[^\r\n]*", data))
        end = stamped[len(earlier)].end()
        library.store.replace(journal.path, data[:end] + f" #{PRIVATE}".encode() + data[end:])
    return True
