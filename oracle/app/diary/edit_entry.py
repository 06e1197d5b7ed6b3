"""Changes one entry's words, or moves it to another day or time."""

import re
import sys
from contextlib import suppress
from datetime import date, time

from oracle import clock, files
from oracle.app.context import Context
from oracle.app.diary.delete import is_an_empty_page
from oracle.app.rewrite import check_is_ours, rewriting, writes_to
from oracle.date_formats import short_date
from oracle.errors import OracleError
from oracle.journal import append, cuts, line_edits, photos
from oracle.journal.by_date import page_of
from oracle.journal.entries import OUR_TAGS, Entry, entries_in
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Passage
from oracle.journal.format.tags import as_private, has_tag, is_private
from oracle.journal.importers.memory import remember
from oracle.journal.library import Journal
from oracle.journal.prose import prose_of
from oracle.journal.quotations import source_of
from oracle.play.answers import Leave, accepted, menu
from oracle.play.player import Question
from oracle.play.wording import wording
from oracle.storage.rescue import rescued
from oracle.stories.redact import with_each_text
from oracle.text import PASSAGE_LIMIT, clean, trim


def edit(context: Context, entry: Entry) -> Entry:
    """Asks for the new words, and gives the entry as it then is."""
    check_is_ours(entry.journal)
    text = _words_from_player(context, entry)
    if not text or text == entry.text:
        return entry
    try:
        return _reword(context, entry, text)
    except OSError as error:
        raise rescued(error, context.library.root, text, context.library.store) from error
    except OracleError as error:
        raise OracleError(f"{error} Your new words were:\n\n{text}") from error


def move(context: Context, entry: Entry, day: date, at: time | None) -> Entry:
    """Moves an entry with its narration and rolls. It is on its new page before it leaves the old."""
    check_is_ours(entry.journal)
    if not entry.journal.is_page:
        raise OracleError(
            "That entry is part of a story, and keeps its place there. Only one on a day's page can move."
        )
    library, store = context.library, context.library.store
    path = page_of(library, day)
    at = at or entry.moment.time()
    mark = source_of(entry).rpartition("/")[2]
    citing = library.journals(lambda text: mark in text)
    touched = [entry.journal, *citing]
    if destination := library.journal_at(path):
        touched.append(destination)
    with rewriting(context, touched) as rewrite:
        before = store.read(entry.journal.path)
        entry = line_edits.found_again(entry, before)
        placed = markdown.placed(entry.journal.body())
        around = cuts.blocks_with(entry, placed)
        rows = range(placed[around.start][1].start, placed[around[-1]][1].stop)
        lines = _lines_to_move(entry, rows, at)
        rest = line_edits.with_cut(before, entry.journal, cuts.of_rows(rows))
        remember(library, entry.day, entry.moment.time(), entry.text)
        page = entry.journal._replace(file=str(path), front=append.page_front(day, clock.now()))
        if path == entry.journal.path:
            rewrite.replace(page, before, _with_lines(rest, page, at, lines))
        else:
            there = store.present(path)
            rewrite.replace(page, there, _with_lines(there, page, at, lines))
            rewrite.replace(entry.journal, before, b"" if is_an_empty_page(entry.journal, rest) else rest)
        on_the_page = entries_in(line_edits.as_it_is(page, store.read(path)))
        moved = [other for other in on_the_page if other.text.startswith(entry.text)]
        now = next(other for other in reversed(moved) if f"{other.moment:%H:%M}" == f"{at:%H:%M}")
        cited = re.compile(rf"(?<= )(?:{entry.journal.key}/)?{entry.moment:%H:%M}/{mark}".encode())
        for journal in citing:
            data = store.present(journal.path)
            if cited.search(data):
                rewrite.replace(journal, data, cited.sub(source_of(now).encode(), data))
        rewrite.forget_undos()
    return now


def _words_from_player(context: Context, entry: Entry) -> str:
    if not sys.stdin.isatty():
        piped = files.decoded(sys.stdin.buffer.read(PASSAGE_LIMIT * 4 + 8), "The input")
        return _with_what_was_not_typed(entry, accepted(Question("write", ""), piped))
    player = context.player
    slots = {"time": f"{entry.moment:%H:%M}", "day": short_date(entry.day)}
    if not player.edits:
        player.show(Passage(entry.text))
        reply = player.ask(Question("write", wording("mending.retype", **slots), blank_line_ends=False))
        text = _with_what_was_not_typed(entry, trim(clean(reply.text)))
    else:
        prompt = entry.question or wording("mending.change", **slots)
        ends = context.settings.passage_ends == "enter"
        reply = player.ask(
            Question("write", prompt, draft=entry.text, status=wording("mending.keys"), blank_line_ends=ends)
        )
        text = trim(clean(reply.text))
    if reply.stop == "interrupt" and text not in ("", entry.text):
        with suppress(Leave):
            if menu(player, wording("mending.keep"), wording.options("mending.keep_options")) == "keep":
                return text
        return ""
    return text


def _with_what_was_not_typed(entry: Entry, text: str) -> str:
    """Words that were typed afresh, with the entry's photos and its privacy added."""
    if not text:
        return ""
    for link in photos.links_in(entry.text):
        if link.is_embedded and link.target not in (other.target for other in photos.links_in(text)):
            text += f"\n\n{photos.link_to(link.target, link.caption)}"
    return as_private(text) if is_private(entry.text) else text


def _reword(context: Context, entry: Entry, text: str) -> Entry:
    """Gives an entry new words, in its journal and in any game that is under way."""
    stories, store = context.stories, context.library.store
    reworded = {entry.text: text, prose_of(entry.text): prose_of(text)}
    reworded.pop("", None)  # An entry may have no prose, and a blank in the save is not that entry.
    with rewriting(context, [entry.journal]) as rewrite:
        before = store.read(entry.journal.path)
        after = line_edits.with_text(before, entry, text)
        remember(context.library, entry.day, entry.moment.time(), entry.text)
        rewrite.replace(entry.journal, before, after)
        for save in map(stories.load, rewrite.claimed):
            if writes_to(save, entry.journal):
                stories.store(with_each_text(save, lambda held: reworded.get(held, held)))
        rewrite.forget_undos()
    start = line_edits.found_again(entry, before).rows.start
    return min(entries_in(line_edits.as_it_is(entry.journal, after)), key=lambda now: abs(now.rows.start - start))


def _lines_to_move(entry: Entry, rows: range, at: time) -> str:
    """The entry's lines, with its new time. Tags that it had from its page become its own."""
    body = entry.journal.body().split("\n")
    first = body[entry.rows.start]
    stamp = f"> **{at:%H:%M}**"
    if entry.prompt:
        body[entry.rows.start] = re.sub(r"> \*\*[\d:]+\*\*", stamp, first, count=1)
    else:
        body[entry.rows.start] = f"{stamp}\n\n{first}"
    if shared := [tag for tag in entry.shared_tags if tag not in OUR_TAGS and not has_tag(entry.own_tags, tag)]:
        body[entry.rows[-1]] += "\n\n" + " ".join(f"#{tag}" for tag in shared)
    return "\n".join(body[rows.start : rows.stop])


def _with_lines(data: bytes, page: Journal, at: time, lines: str) -> bytes:
    """The page with the lines added in their place among its entries, by time."""
    if data:
        page = line_edits.as_it_is(page, data)
        placed = markdown.placed(page.body())
        for other in entries_in(page):
            if other.prompt and _minutes(other.moment.time(), page) > _minutes(at, page):
                row = placed[cuts.blocks_with(other, placed).start][1].start
                return line_edits.with_lines_before(data, page, row, lines)
    return data + append.addition(data, f"\n{lines}\n", page.front).encode()


def _minutes(at: time, page: Journal) -> int:
    """How many minutes after the start of the day a time is."""
    return (at.hour * 60 + at.minute - page.day_starts_at) % (24 * 60)
