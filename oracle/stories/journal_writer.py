"""Writes one story to its journal. The save announces each change before it is made, so that a crash can be mended."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from oracle.errors import OracleError
from oracle.journal import append, line_edits, titles
from oracle.journal.entries import entries_in
from oracle.journal.format.blocks import Block
from oracle.journal.format.front_matter import FrontMatter
from oracle.journal.format.markdown import render
from oracle.journal.format.tags import as_private, is_private
from oracle.journal.library import decode
from oracle.play.save import Pending, Save
from oracle.stories.external_editor import edit_file
from oracle.stories.save_check import as_seen, matches
from oracle.stories.saves import Stories
from oracle.text import clean, fingerprint, trim


class JournalWriter:
    """The Keeper of a story on disk. See play/scene_log.py for what each of a Keeper's methods promises."""

    def __init__(self, stories: Stories) -> None:
        self._stories = stories
        self._library = stories.library
        self._store = stories.library.store

    def begin(self, save: Save) -> None:
        """Makes a new story's save and journal. Call it while the store is held for writing."""
        path = self._library.path_for(save.id)
        head = append.head(front_of(save)).encode()
        self._stories.repoint(save, path)
        self._confirm(save, head)
        self._store.append(path, head)

    def commit(self, save: Save, text: str = "") -> None:
        if not text:
            self._stories.store(save)
            return
        with self._store.writing():
            path = self._journal(save)
            existing = self._store.present(path)
            text = append.addition(existing, text, front_of(save))
            self._announce(save, Pending(text, copies=decode(existing).count(text), before=fingerprint(existing)))
            self._store.append(path, text.encode())
            self._confirm(save, existing + text.encode())
        if titles.MARK in text:
            self.retitle(save)

    def retitle(self, save: Save, title: str = "") -> None:
        """Puts a story's title at the head of its journal: by default, the latest that it was given."""
        with self._store.writing(), suppress(OracleError):  # A head that was edited out of shape stays as it is.
            journal = self._library.journal_at(self._journal(save))
            if journal and (title or titles.MARK in journal.body()):
                before = self._store.read(journal.path)
                after = line_edits.with_title(before, journal, title or titles.title_of(journal))
                self._replace(save, before, after)

    def make_private(self, save: Save, passages: list[str]) -> list[str]:
        with self._store.writing():
            journal = self._library.journal_at(self._journal(save))
            if not journal:
                return []
            before = after = self._store.read(journal.path)
            latest = {entry.text: entry for entry in entries_in(line_edits.as_it_is(journal, before))}
            found = [text for text in passages if text in latest or as_private(text) in latest]
            for text in dict.fromkeys(reversed(found)):
                if text in latest and not is_private(text):
                    after = line_edits.with_private_tag(after, latest[text])
            if after != before:
                save.forget_marks()  # They hold the passages as they were.
            self._replace(save, before, after)
            return found

    def add_outside_play(self, save: Save, blocks: list[Block]) -> None:
        """Appends to the journal of a save that need not be the story's own, and stores no save."""
        with self._store.writing():
            path = self._journal(save)
            text = append.addition(self._store.present(path), render(blocks), front_of(save))
            self._store.append(path, text.encode())

    def take_back(self, save: Save, text: str) -> bool:
        with self._store.writing():
            path = self._journal(save)
            existing = self._store.present(path)
            if not existing.endswith(text.encode()):
                return False
            if text:
                self._announce(save, Pending(text, removing=True, before=fingerprint(existing)))
                self._store.remove_ending(path, text.encode())
            self._confirm(save, existing.removesuffix(text.encode()))
        if titles.MARK in text:
            self.retitle(save, titles.former_title_in(text) or save.title)
        return True

    def recover(self, save: Save) -> None:
        """Finishes whatever a crash interrupted."""
        if save.editing:
            self._take_from_editor(save)
        if pending := save.pending:
            with self._store.writing():
                path = self._journal(save)
                existing = self._store.present(path)
                data = pending.text.encode()
                if pending.removing:
                    if pending.began_from(existing) and existing.endswith(data):
                        self._store.remove_ending(path, data)
                elif decode(existing).count(pending.text) <= pending.copies:
                    self._store.append(path, _still_owed(existing, pending, front_of(save)))
                self._confirm(save, self._store.present(path))

    def edit(self, save: Save, key: str, wait: Callable[[str], None]) -> None:
        # A new name each time: an editor that was not waited for may yet save under an old one.
        name = f"{Path(save.id).name}-{os.urandom(3).hex()}.md"
        file = self._store.lend(name, save.drafts.get(key, "").encode())
        save.lend_draft(key, name)
        self._stories.store(save)
        try:
            if warning := edit_file(file):
                wait(f"{warning} The passage is in {file}")
        finally:
            self._take_from_editor(save)

    def edit_journal(self, save: Save, wait: Callable[[str], None]) -> bool:
        path = self._stories.locate(save)
        if path:
            with self._store.editable(path) as file:
                if warning := edit_file(file):
                    wait(warning)
            self._library.check(path)
        return path is not None

    def _take_from_editor(self, save: Save) -> None:
        edited = decode(self._store.read_loan(save.editing_file))
        save.return_draft(trim(clean(edited)))
        self._stories.store(save)
        self._store.end_loan(save.editing_file)

    def _replace(self, save: Save, before: bytes, after: bytes) -> None:
        if after != before:
            self._store.replace(self._journal(save), after)
            if matches(save, before):
                self._confirm(save, after)

    def _announce(self, save: Save, pending: Pending) -> None:
        save.announce(pending)
        self._stories.store(save)

    def _confirm(self, save: Save, journal: bytes) -> None:
        save.confirm(as_seen(journal))
        self._stories.store(save)

    def _journal(self, save: Save) -> Path:
        path = self._stories.locate(save)
        if not path and not save.page:
            self._library.warn(f"The journal {save.journal} is gone, so the story goes on in a new file.")
        return path or self._library.root / save.journal


def front_of(save: Save) -> FrontMatter:
    if save.page:
        return append.page_front(save.page, save.played)
    return FrontMatter(save.title, save.game, save.created, save.created.date(), tuple(save.tags), save.id)


def _still_owed(existing: bytes, pending: Pending, front: FrontMatter) -> bytes:
    """All of the pending text, or the rest of it if a power cut left the journal ending with its first part."""
    data = pending.text.encode()
    for length in range(min(len(data), len(existing)), -1, -1):
        if existing.endswith(memoryview(data)[:length]) and pending.began_from(existing.removesuffix(data[:length])):
            return data[length:]
    # The file has changed since. If ours was to be its first text, another writer has now given it a head.
    return append.addition(existing, pending.text.removeprefix(append.head(front)), front).encode()
