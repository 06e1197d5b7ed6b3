"""Keeps one story on disk. The save announces each change to the journal before it is made."""

import os
from collections.abc import Callable
from pathlib import Path

from oracle import files
from oracle.journal import appending
from oracle.journal.front_matter import FrontMatter
from oracle.journal.library import decode
from oracle.play.editor import edit_file
from oracle.play.save import Pending, Save
from oracle.play.stories import Stories
from oracle.text import clean, trim


class DiskKeeper:
    def __init__(self, stories: Stories) -> None:
        self._stories = stories
        self._library = stories.library

    def commit(self, save: Save, text: str = "") -> None:
        if not text:
            self._stories.store(save)
            return
        with appending.writing(self._library):
            path = self._journal(save)
            existing = appending.present(path)
            text = appending.addition(existing, text, front_of(save))
            self._announce(save, Pending(text, len(existing), decode(existing).count(text)))
            appending.append(path, text.encode())
            self._announce(save, None)

    def take_back(self, save: Save, text: str) -> bool:
        with appending.writing(self._library):
            path = self._journal(save)
            existing = appending.present(path)
            if not existing.endswith(text.encode()):
                return False
            if text:
                self._announce(save, Pending(text, len(existing), 0, removing=True))
                appending.remove_tail(path, text.encode())
            self._announce(save, None)
            return True

    def recover(self, save: Save) -> None:
        """Finishes whatever a crash interrupted."""
        if save.editing:
            self._take_from_editor(save)
        if pending := save.pending:
            with appending.writing(self._library):
                path = self._journal(save)
                existing, data = appending.present(path), pending.text.encode()
                if pending.removing:
                    if len(existing) == pending.size and existing.endswith(data):
                        appending.remove_tail(path, data)
                elif decode(existing).count(pending.text) <= pending.copies:
                    appending.append(path, _still_owed(existing, pending, front_of(save)))
                self._announce(save, None)

    def edit(self, save: Save, key: str, wait: Callable[[str], None]) -> None:
        # A new name each time: an editor that was not waited for may yet save under an old one.
        save.editing, save.editing_file = key, f"{save.id}-{os.urandom(3).hex()}.md"
        files.replace(self._scratch(save), save.drafts.get(key, "").encode())
        self._stories.store(save)
        try:
            if warning := edit_file(self._scratch(save)):
                wait(f"{warning} The passage is in {self._scratch(save)}")
        finally:
            self._take_from_editor(save)

    def _take_from_editor(self, save: Save) -> None:
        if words := trim(clean(decode(appending.present(self._scratch(save))))):
            save.drafts[save.editing] = words
        save.editing = ""
        self._stories.store(save)
        self._scratch(save).unlink(missing_ok=True)

    def _scratch(self, save: Save) -> Path:
        return self._stories.editing / Path(save.editing_file).name

    def _announce(self, save: Save, pending: Pending | None) -> None:
        save.pending = pending
        self._stories.store(save)

    def _journal(self, save: Save) -> Path:
        path = self._stories.locate(save)
        if not path and not save.page:
            self._library.warn(f"The journal {save.journal} is gone, so the story goes on in a new file.")
        return path or self._library.root / save.journal


def front_of(save: Save) -> FrontMatter:
    if save.page:
        return appending.page_front(save.page, save.played)
    return FrontMatter(save.title, save.game, save.created, save.created.date(), tuple(save.tags), save.id)


def _still_owed(existing: bytes, pending: Pending, front: FrontMatter) -> bytes:
    data, begun = pending.text.encode(), existing[pending.size :]
    if len(existing) >= pending.size and data.startswith(begun):
        return data[len(begun) :]
    # The file has changed since. If ours was to be its first text, another writer has now given it a head.
    return appending.addition(existing, pending.text.removeprefix(appending.head(front)), front).encode()
