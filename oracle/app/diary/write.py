"""Adds to a day's page without a sitting."""

from collections.abc import Sequence
from datetime import date, time
from pathlib import Path

from oracle import clock
from oracle.app.context import Context
from oracle.date_formats import long_date
from oracle.errors import OracleError
from oracle.journal import append
from oracle.journal.by_date import page_of
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Block, Passage, Prompt
from oracle.journal.format.tags import as_private
from oracle.journal.typed_dates import read_date, split_time
from oracle.text import PASSAGE_LIMIT, clean, trim

TOO_LONG = f"That is over the limit of {PASSAGE_LIMIT:,} characters. Nothing was added."


def moment_named(context: Context, typed: str | None, unless_named: date | None = None) -> tuple[date, time | None]:
    """The day, by default today, and the time of day if one was typed."""
    now, today = clock.now(), context.today()
    words, at = split_time(typed or "", now)
    day = unless_named or today
    if words:
        day = read_date(words, today)
        if day != read_date(words, today, last=True):
            raise OracleError(f"{typed} is more than one day. Name a day, such as 3 March.")
    if day > max(today, now.date()):
        raise OracleError(f"{long_date(day)} has not come yet.")
    return day, at


def add_entry(
    context: Context,
    day: date,
    text: str,
    at: time | None = None,
    pictures: Sequence[str] = (),
    is_private: bool = False,
) -> Path:
    """Adds a passage and its pictures to a day's page. One that is refused is reported once the words are safe."""
    words = trim(clean(text))
    links = []
    refusals = []
    if len(words) > PASSAGE_LIMIT:
        raise OracleError(TOO_LONG)
    page = page_of(context.library, day) if pictures else Path()
    for file in pictures:
        from oracle.app import photos

        try:
            links.append(photos.add(context, file, page))
        except OracleError as error:
            refusals.append(str(error))
    if not words and not links:
        raise OracleError(" ".join(refusals) or "There was nothing to write.")
    words = "\n\n".join(filter(None, [words, *links]))
    if is_private:
        words = as_private(words)
    page = add_to_page(context, day, [Passage(words)], words, at)
    if refusals:
        raise OracleError(f"{' '.join(refusals)} The rest of the entry is saved, in {page}")
    return page


def add_to_page(context: Context, day: date, blocks: Sequence[Block], words: str, at: time | None = None) -> Path:
    """Appends under the time, by default now, and gives the page's path. If it cannot, `words` are rescued."""
    now = clock.now()
    try:
        page = append.add_to_page(context.library, day, markdown.render([Prompt(f"{at or now:%H:%M}"), *blocks]), now)
    except OSError as error:
        from oracle.storage.rescue import rescued

        raise rescued(error, context.library.root, words, context.library.store) from error
    context.library.check(page)
    return context.library.store.on_disk(page)
