"""Deletes an entry, and every trace of it in the library."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from oracle.app.context import Context
from oracle.app.diary import entries
from oracle.app.rewrite import check_is_ours, rewriting, writes_to
from oracle.daily.ledger import read_ledger
from oracle.date_formats import long_date
from oracle.errors import OracleError
from oracle.journal import cuts, line_edits, photos
from oracle.journal.entries import OUR_TAGS, Entry, entries_among
from oracle.journal.format import citations, front_matter, markdown
from oracle.journal.format.blocks import Heading, Narration, text_of
from oracle.journal.importers.memory import remember
from oracle.journal.library import Journal, Library, decode
from oracle.journal.quotations import Quotations, Words, source_of
from oracle.play.save import FORMAT, Record
from oracle.stories.redact import without_words
from oracle.text import count_words, excerpt

_FEWEST_WORDS_ELSEWHERE = 4  # Another story may well have a shorter passage of its own.


class Change(NamedTuple):
    """What a deletion does to one journal."""

    journal: Journal
    before: bytes
    after: bytes
    """Nothing, if the file is to go."""
    has_a_copy: bool
    quotations: list[str]


class Deletion(NamedTuple):
    """All that deleting an entry would do."""

    entry: Entry
    changes: list[Change]
    """The entry's own journal comes last, so that a deletion which is cut short can be run again."""
    files: list[Path]
    """The photos and attachments that nothing else uses."""

    def consequences(self) -> list[str]:
        """All that goes besides the entry."""
        found = []
        for change in self.changes:
            name = change.journal.on_disk.name
            if change.has_a_copy:
                found.append(f"its copy in {name}")
            found += [f"a quotation in {name}: {excerpt(line, 60)}" for line in change.quotations]
            if not change.after:
                found.append(f"the page {name}, which has nothing else on it")
        return [*found, *(f"{file.parent.name}/{file.name}, which nothing else uses" for file in self.files)]


class _LastDeleted(Record):
    """A note of the latest deletion, which guards against `delete last` being run twice."""

    leaves: str = ""
    """The id of the entry that it left as the last."""


def entry_to_delete(context: Context, name: str) -> Entry:
    entry = entries.find(context, name)
    if name.strip().lower() == entries.LAST and entry.id == _left_as_last(context.library):
        raise OracleError(
            f"The last entry has been deleted already. To delete the one before it, give its id: {entry.id}"
        )
    return entry


def plan(context: Context, entry: Entry) -> Deletion:
    """Works out all that would go, and changes nothing."""
    check_is_ours(entry.journal)
    library = context.library
    data = library.store.read(entry.journal.path)
    entry = line_edits.found_again(entry, data)
    quotations = Quotations([entry])
    changes = []
    for journal in library.journals():
        if journal.path != entry.journal.path and quotations.may_be_in(journal, journal.raw()):
            changes.append(_change(journal, library.store.read(journal.path), entry, quotations))
    changes.append(_change(entry.journal, data, entry, quotations))
    changes = [change for change in changes if change.after != change.before]
    return Deletion(entry, changes, list(_files_unused(context, entry, changes)))


def carry_out(context: Context, deletion: Deletion) -> None:
    library = context.library
    store = library.store
    entry = deletion.entry
    with rewriting(context, (change.journal for change in deletion.changes)) as rewrite:
        for change in deletion.changes:
            if store.present(change.journal.path) != change.before:
                raise OracleError(f"{change.journal.path} has just been changed, so nothing was deleted. Try again.")
        remember(library, entry.day, entry.moment.time(), entry.text)
        # The saves go first, so that a crash cannot leave the words there and nowhere else.
        _clear_saves(context, entry, [change.journal for change in deletion.changes], rewrite.claimed)
        read_ledger(library)  # This takes out any words that an old ledger kept for its look backs.
        for name in store.on_loan():
            if decode(store.read_loan(name)).strip() == entry.text.strip():
                store.end_loan(name)
        for path in (*store.scraps(), *deletion.files):
            store.delete(path)
        for change in deletion.changes:
            rewrite.replace(change.journal, change.before, change.after)


def note_last_deleted(context: Context) -> None:
    with suppress(OracleError):
        leaves = entries.find(context, entries.LAST).id
        context.library.store.write_record(context.library.hidden / "deleted.toml", _LastDeleted(leaves))


def _left_as_last(library: Library) -> str:
    with suppress(OracleError, OSError):
        return library.store.read_record(library.hidden / "deleted.toml", _LastDeleted, FORMAT).leaves
    return ""


def _change(journal: Journal, data: bytes, entry: Entry, quotations: Quotations) -> Change:
    journal = line_edits.as_it_is(journal, data)
    placed = markdown.placed(journal.body())
    lines = journal.body().split("\n")
    is_own = journal.path == entry.journal.path
    if is_own:
        doomed = [entry]
    else:
        doomed = [other for other in entries_among(journal, placed) if source_of(other) == source_of(entry)][:1]
    gone = {row for found in doomed for row in found.rows}
    rows = [row for row in quotations.rows_in(journal, placed) if row not in gone]
    cut = cuts.of_quotations(rows, placed) | cuts.of_rows(gone)
    after = line_edits.with_cut(data, journal, cut) if cut else data
    if doomed and is_an_empty_page(journal, after):
        after = b""
    quoted = [text_of(markdown.parse(citations.without(lines[row]))[0]) for row in rows]
    return Change(journal, data, after, bool(doomed) and not is_own, quoted)


def is_an_empty_page(journal: Journal, data: bytes) -> bool:
    """Whether a page has nothing of the player's left. A title, a tag or a property of theirs counts."""
    page = line_edits.as_it_is(journal, data)
    if not page.is_page or not front_matter.is_as_written(decode(data)) or set(page.front.tags) - set(OUR_TAGS):
        return False
    ours = Heading("title", long_date(page.front.day))
    return all(
        block == ours or isinstance(block, Narration) or (isinstance(block, Heading) and block.kind == "sitting")
        for block in page.blocks()
    )


def _files_unused(context: Context, entry: Entry, changes: list[Change]) -> Iterator[Path]:
    """The entry's photos and attachments in the library that no other note or draft uses."""
    library, stories = context.library, context.stories
    files = sorted(set(photos.Album(library).files_linked(entry.text, entry.journal.path)))
    if not files:
        return
    revised = {change.journal.file: change.after for change in changes}
    texts = [draft for _, save in stories.in_folder(stories.under_way, copies=True) for draft in save.drafts.values()]
    for _, path in library.store.markdown_files(library.warn):
        text = decode(revised[path] if path in revised else library.store.read(path))
        if "[" in text:
            texts.append(text)
    for file in files:
        if not any(file.name in text or file.name in unquote(text) for text in texts):
            yield file


def _clear_saves(context: Context, entry: Entry, rewritten: list[Journal], claimed: list[str]) -> None:
    """Takes an entry's words out of the saves."""
    stories = context.stories
    words = Words([entry.text])
    is_distinct = count_words(entry.text) >= _FEWEST_WORDS_ELSEWHERE
    for folder in (stories.under_way, stories.finished):
        for path, save in list(stories.in_folder(folder, copies=True)):
            is_rewritten = any(writes_to(save, journal) for journal in rewritten)
            if not is_rewritten and not is_distinct:
                continue
            cleared = without_words(save, words.are_woven_into)
            if is_rewritten:
                cleared.forget_marks()  # An undo would take back more of the journal than there is.
            if cleared != save:
                with ExitStack() as held:
                    if save.id not in claimed:
                        held.enter_context(stories.claim(save.id))
                    context.library.store.write_record(path, cleared)
