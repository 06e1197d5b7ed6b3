"""Adds to journals. Bytes that are already there are never rewritten."""

import errno
from datetime import date, datetime
from pathlib import Path

from oracle.date_formats import long_date
from oracle.journal.by_date import page_of
from oracle.journal.format import front_matter, markdown
from oracle.journal.format.blocks import Heading
from oracle.journal.format.escapes import closer_for
from oracle.journal.format.front_matter import FrontMatter
from oracle.journal.library import Library, decode


def head(front: FrontMatter) -> str:
    return front_matter.render(front) + markdown.render([Heading("title", front.title)])


def page_front(day: date, created: datetime) -> FrontMatter:
    return FrontMatter(long_date(day), front_matter.DAILY, created, day, ("oracle", "daily"))


def addition(existing: bytes, text: str, front: FrontMatter) -> str:
    """What to append so that `text` stands clear of whatever a hand edit left at the end."""
    if not existing:
        return head(front) + text
    if b"\0" in existing[:100]:
        raise OSError(errno.EILSEQ, "The journal is no longer UTF-8 text. Save it as UTF-8 in your editor")
    line_end = "" if existing.endswith(b"\n") else "\n"
    return line_end + closer_for(decode(existing)) + text


def add_to_page(library: Library, day: date, text: str, now: datetime) -> Path:
    path = page_of(library, day)
    with library.store.writing():
        added = addition(library.store.present(path), text, page_front(day, now))
        library.store.append(path, added.encode())
    return path
