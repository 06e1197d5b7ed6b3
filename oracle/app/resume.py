"""Finds the story or the page that `oracle resume` means."""

from oracle.app.context import Context
from oracle.app.diary.page import open_page
from oracle.app.stories.sitting import resume
from oracle.app.stories.status import is_due, waits_for_news
from oracle.errors import OracleError
from oracle.journal.library import Journal


def resume_named(context: Context, name: str | None) -> None:
    """By a journal's name or part of it. With none, the latest story that can go on today."""
    saves = context.stories.unfinished()
    # Part of a name need only be unambiguous among the stories that can go on.
    named = [save for save in saves if save.id == name]
    if not named and not (name and context.stories.is_taken(name)):
        named = [save for save in saves if (name or "").lower() in save.id]
    if not name and not named:
        named = [stray for path, stray in context.stories.strays() if path == context.stories.file(stray.id)]
    if name and len(named) != 1:
        resume_journal(context, context.journal(name))
    elif named:
        today = context.today()
        resume(context, min(named, key=lambda save: (not is_due(save, today), waits_for_news(save))).id)
    else:
        raise OracleError(f"There is no unfinished story in {context.library.root}. `oracle play` starts one.")


def resume_journal(context: Context, journal: Journal) -> None:
    if journal.front.story:
        resume(context, journal.front.story, journal.path)
    else:
        open_page(context, journal.front.day)
