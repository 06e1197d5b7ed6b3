"""Opens the browser, and does for it whatever needs the terminal back."""

import sys
from functools import partial

from oracle.app.context import Context
from oracle.app.diary import entries
from oracle.content import Wording
from oracle.errors import OracleError
from oracle.journal.all_journals import everything
from oracle.journal.entries import Entry
from oracle.journal.library import Journal
from oracle.play.player import Notice

wording = Wording("daily-page/browser")


def can_browse(context: Context) -> bool:
    return not context.is_plain and sys.stdin.isatty()


def open_browser(context: Context) -> None:
    journals = everything(context.library) if can_browse(context) else []
    if not journals:
        context.show(Notice(wording("nothing_yet" if can_browse(context) else "needs_a_terminal")))
        return
    from oracle.terminal.browser import Browser, Changes, Doomed
    from oracle.terminal.timeline import Timeline

    def plan_deletion(entry: Entry) -> Doomed:
        from oracle.app.diary import delete

        planned = delete.plan(context, entry)
        changed = [change.journal for change in planned.changes]
        return Doomed(entry, planned.consequences(), changed, partial(delete.carry_out, context, planned))

    timeline, star = Timeline(journals), partial(entries.star, context)
    browser = Browser(timeline, Changes(star, plan_deletion, partial(_reread, context)))
    while (leaving := browser.run()) != "quit" and (journal := timeline.journal):
        if leaving == "edit":
            browser.message = _edit(context, journal, timeline.entry)
            browser.reread()
        elif _is_over(context, journal):
            browser.message = wording("finished")
        else:
            from oracle.app.resume import resume_journal

            resume_journal(Context(context.options, for_play=True, library=context.library), journal)
            return


def _reread(context: Context, journal: Journal) -> Journal | None:
    return journal if journal.vault else context.library.journal_at(journal.path)


def _edit(context: Context, journal: Journal, entry: Entry | None) -> str:
    from oracle.app.diary import edit_entry

    if not entry:
        return wording("no_entry", journal=journal.id)
    try:
        edit_entry.edit(context, entry)
    except (OracleError, OSError) as error:
        print(error, file=sys.stderr)  # It may hold the player's words, which one line has no room for.
        return str(error)
    return ""


def _is_over(context: Context, journal: Journal) -> bool:
    try:
        save = context.stories.load(journal.front.story) if journal.front.story else None
    except OracleError:
        return True
    return bool(save and save.status == "finished" and not save.reopens)
