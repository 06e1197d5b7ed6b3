"""Rewrites journals at the player's request, under the lock, and keeps their saves in step."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from oracle.app.context import Context
from oracle.errors import OracleError
from oracle.journal.library import Journal
from oracle.play.save import Save
from oracle.stories import save_check
from oracle.stories.journal_writer import JournalWriter


class Rewrite:
    """What may be done to some journals while `rewriting` holds their locks."""

    def __init__(self, context: Context, claimed: list[str]) -> None:
        self._stories = context.stories
        self._store = context.library.store
        self.claimed = claimed
        """The stories that write to these journals."""

    def replace(self, journal: Journal, before: bytes, after: bytes) -> None:
        """Gives a journal new content, and tells its saves. With nothing `after`, the file is deleted."""
        if after:
            self._store.replace(journal.path, after)
        else:
            self._store.delete(journal.path)
        for save in map(self._stories.load, self.claimed):
            if writes_to(save, journal) and save_check.matches(save, before):
                save.confirm(save_check.as_seen(after))
                self._stories.store(save)

    def forget_undos(self) -> None:
        """Clears what /undo could take back, since that holds a journal's last lines as they were written."""
        for save in map(self._stories.load, self.claimed):
            save.forget_marks()
            self._stories.store(save)


@contextmanager
def rewriting(context: Context, journals: Iterable[Journal]) -> Iterator[Rewrite]:
    """Locks some journals and their stories. It refuses if one is being played in another terminal."""
    stories = context.stories
    journals = list(journals)
    for journal in journals:
        check_is_ours(journal)
    saves = (save for _, save in stories.in_folder(stories.under_way))
    own = [save.id for save in saves if any(writes_to(save, journal) for journal in journals)]
    with ExitStack() as held:
        for story in own:
            held.enter_context(stories.claim(story))
            JournalWriter(stories).recover(stories.load(story))
        held.enter_context(context.library.store.writing())
        yield Rewrite(context, own)


def check_is_ours(journal: Journal) -> None:
    if journal.vault:
        raise OracleError(f"That is in your own note, {journal.path}, which oracle never changes. Edit it there.")


def writes_to(save: Save, journal: Journal) -> bool:
    if journal.is_page:
        return save.page == journal.front.day
    return save.id == journal.front.story
