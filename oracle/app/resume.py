"""Finds the story or the page that `oracle resume` means."""

from oracle.app.context import Context
from oracle.app.diary.page import open_page
from oracle.app.stories.sitting import resume
from oracle.app.stories.status import is_due, waits_for_news
from oracle.errors import OracleError
from oracle.journal.library import Journal
from oracle.play.save import Save


def resume_named(context: Context, name: str | None) -> None:
    """Resumes a story by its journal's name or part of it. With none, it is the latest that can go on today."""
    stories = context.stories
    saves = stories.unfinished()
    if not name:
        resume(context, _likeliest(context, saves).id)
        return
    named = [save for save in saves if save.id == name]
    if not named and not stories.is_taken(name):
        # Part of a name need only be unambiguous among the stories that can go on.
        named = [save for save in saves if name.lower() in save.id]
    if len(named) == 1:
        resume(context, named[0].id)
    else:
        resume_journal(context, context.journal(name))


def _likeliest(context: Context, saves: list[Save]) -> Save:
    """The first of the saves that is due and is not waiting for news, or else the nearest to that."""
    stories = context.stories
    if not saves:
        saves = [stray for path, stray in stories.strays() if path == stories.file(stray.id)]
    if not saves:
        raise OracleError(f"There is no unfinished story in {context.library.root}. `oracle play` starts one.")
    today = context.today()
    return min(saves, key=lambda save: (not is_due(save, today), waits_for_news(save)))


def resume_journal(context: Context, journal: Journal) -> None:
    if journal.front.story:
        resume(context, journal.front.story, journal.path)
    else:
        open_page(context, journal.front.day)
