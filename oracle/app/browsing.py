"""Opens the browser, and does for it whatever needs the terminal back."""

import sys
from functools import partial

from oracle.app import entries
from oracle.app.context import Context
from oracle.content import Wording
from oracle.errors import OracleError
from oracle.journal.entries import Entry
from oracle.journal.everything import everything
from oracle.journal.library import Journal
from oracle.play.player import Notice

wording = Wording("daily-page/browser")


def can_browse(session: Context) -> bool:
    return not session.is_plain and sys.stdin.isatty()


def browse(session: Context) -> None:
    journals = everything(session.library) if can_browse(session) else []
    if not journals:
        session.show(Notice(wording("nothing_yet" if can_browse(session) else "needs_a_terminal")))
        return
    from oracle.terminal.browser import Browser, Changes, Doomed
    from oracle.terminal.timeline import Timeline

    def plan_deletion(entry: Entry) -> Doomed:
        from oracle.app import deletion

        planned = deletion.plan(session, entry)
        changed = [change.journal for change in planned.changes]
        return Doomed(entry, planned.consequences(), changed, partial(deletion.carry_out, session, planned))

    timeline, star = Timeline(journals), partial(entries.star, session)
    browser = Browser(timeline, Changes(star, plan_deletion, partial(_reread, session)))
    while (leaving := browser.run()) != "quit" and (journal := timeline.journal):
        if leaving == "edit":
            browser.message = _edit(session, journal, timeline.entry)
            browser.reread()
        elif _is_over(session, journal):
            browser.message = wording("finished")
        else:
            from oracle.app.resuming import resume_journal

            resume_journal(Context(session.options, for_play=True, library=session.library), journal)
            return


def _reread(session: Context, journal: Journal) -> Journal | None:
    return journal if journal.vault else session.library.journal_at(journal.path)


def _edit(session: Context, journal: Journal, entry: Entry | None) -> str:
    from oracle.app import mending

    if not entry:
        return wording("no_entry", journal=journal.id)
    try:
        mending.edit(session, entry)
    except (OracleError, OSError) as error:
        print(error, file=sys.stderr)  # It may hold the player's words, which one line has no room for.
        return str(error)
    return ""


def _is_over(session: Context, journal: Journal) -> bool:
    try:
        save = session.stories.load(journal.front.story) if journal.front.story else None
    except OracleError:
        return True
    return bool(save and save.status == "finished" and not save.reopens)
