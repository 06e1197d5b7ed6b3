"""Finds what is left in .oracle/ that no story needs, and removes it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from oracle.app.context import Context
from oracle.app.stories import sync_conflicts
from oracle.app.stories.status import point_out_late_edits
from oracle.daily.ledger import read_ledger
from oracle.play.answers import Leave, menu
from oracle.play.player import Notice, Sheet
from oracle.play.save import Save
from oracle.play.wording import wording
from oracle.stories.saves import Busy
from oracle.text import counted, excerpt


def tidy_library(context: Context, without_asking: bool) -> None:
    """Lists the leftovers, and removes them. Words that belong in a journal are first offered to it."""
    stories, player = context.stories, context.player
    read_ledger(context.library)  # This takes out any words that an older ledger holds.
    point_out_late_edits(context, [save for _, save in stories.in_folder(stories.under_way)])
    found = dict(_orphans(context))
    for story in {stray.id for path, stray in stories.strays() if path not in found}:
        with suppress(Busy), stories.claim(story):
            sync_conflicts.offer_stranded_words(context, story)
    found = {**dict(_spares(context)), **found}
    if not found:
        player.show(Notice(wording("leftovers.nothing")))
        return
    rows = [(path.name, why) for path, why in found.items()]
    player.show(Sheet(wording("leftovers.title", folder=context.library.hidden), rows))
    if not without_asking and not _agrees(context):
        player.show(Notice(wording("leftovers.kept")))
        return
    for path in found:
        context.library.store.delete(path)
    stories.unfinished()  # Brings the list of lost journals up to date.
    player.show(Notice(wording("leftovers.removed", files=counted(len(found), "file"))))


def _agrees(context: Context) -> bool:
    with suppress(Leave):
        choice = menu(context.player, wording("leftovers.remove"), wording.options("leftovers.remove_options"))
        return choice == "remove"
    return False


def _orphans(context: Context) -> Iterator[tuple[Path, str]]:
    """Saves whose journal is gone. A draft for a page that has yet to be written is not one."""
    stories, library = context.stories, context.library
    saves = [*stories.in_folder(stories.under_way, copies=True), *stories.in_folder(stories.finished, copies=True)]
    missing = [(path, save) for path, save in saves if not library.store.exists(library.root / save.journal)]
    moved = library.stories({save.id for _, save in missing if not save.page})
    pages = library.pages_by_day() if any(save.page for _, save in missing) else {}
    for path, save in missing:
        if save.page:
            is_gone = save.page not in pages and any(mark.wrote for mark in save.marks)
        else:
            is_gone = save.id not in moved
        if is_gone and _is_idle(context, save):
            why = wording("leftovers.no_journal", title=save.title)
            if draft := excerpt(" ".join(save.drafts.values())):
                why = wording("leftovers.with_draft", leftover=why, draft=draft)
            yield path, why


def _spares(context: Context) -> Iterator[tuple[Path, str]]:
    """Files that hold nothing which is not kept elsewhere, each with the reason."""
    stories, store = context.stories, context.library.store
    for path, stray in stories.strays():
        if not sync_conflicts.stranded(context, stray):
            yield path, wording("leftovers.copy", title=stray.title)
    for path, save in stories.in_folder(stories.under_way):
        if save.page and not (save.drafts or save.pending or save.editing) and _is_idle(context, save):
            yield path, wording("leftovers.closed_page", title=save.title)
    for name in store.names_in(stories.under_way):
        if name.endswith(".unreadable"):
            yield stories.under_way / name, wording("leftovers.unreadable")
    for name in store.names_in(store.hidden):
        if name.startswith("daily") and name != "daily.toml":
            yield store.hidden / name, wording("leftovers.ledger")
    for path in store.scraps():
        yield path, wording("leftovers.scrap")


def _is_idle(context: Context, save: Save) -> bool:
    with suppress(Busy), context.stories.claim(save.id):
        return True
    return False
