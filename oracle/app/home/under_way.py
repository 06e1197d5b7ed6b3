"""The home screen's line for stories that can go on, and for a review that is due."""

from oracle.app.context import Context
from oracle.app.stories.status import is_due, title_now, waits_for_news
from oracle.daily import review_spans
from oracle.date_formats import day_and_month, long_date, month_name
from oracle.play.save import Save
from oracle.play.wording import home_wording
from oracle.text import counted, excerpt

_LONGEST_TITLE = 28  # The line then fits beside the card on a narrow screen.


def label(context: Context, saves: list[Save]) -> str:
    ready, review = ready_stories(context, saves), _review_due(context)
    if ready and review:
        return home_wording("stories_and_review", stories=counted(len(ready), "story", "stories"))
    if len(ready) > 1:
        return home_wording("stories", count=len(ready))
    if ready:
        return home_wording("continue_page" if ready[0].page else "continue", title=_title(context, ready[0]))
    if review:
        return next(iter(review.values()))
    if resting := _resting(context, saves):
        return home_wording("resting", stories=counted(len(resting), "story waits", "stories wait"))
    return home_wording("no_stories")


def options(context: Context, saves: list[Save]) -> dict[str, str]:
    return to_resume(context, ready_stories(context, saves)) | _review_due(context)


def to_resume(context: Context, saves: list[Save]) -> dict[str, str]:
    labels = {}
    for save in saves:
        begun = f"{day_and_month(save.created)}, {save.created:%H:%M}"
        key = "continue_page" if save.page else "continue_begun"
        labels[f"resume {save.id}"] = home_wording(key, title=_title(context, save), day=begun)
    return labels


def resting_lines(context: Context, saves: list[Save]) -> list[str]:
    """When each of the stories that wait for a later day can go on."""
    return [
        home_wording("rests", title=title_now(context, save), day=long_date(save.wait_until or context.today()))
        for save in _resting(context, saves)
    ]


def ready_stories(context: Context, saves: list[Save]) -> list[Save]:
    return [save for save in saves if is_due(save, context.today()) and not waits_for_news(save) and _has_more(save)]


def _resting(context: Context, saves: list[Save]) -> list[Save]:
    return [save for save in saves if not is_due(save, context.today())]


def _has_more(save: Save) -> bool:
    """A day's page is worth going back to only if some of its words are not on it yet."""
    return not save.page or bool(save.drafts or save.pending or save.editing)


def _title(context: Context, save: Save) -> str:
    if save.page:
        return day_and_month(save.page)
    return excerpt(title_now(context, save), _LONGEST_TITLE)


def _review_due(context: Context) -> dict[str, str]:
    span = review_spans.due(context.library, context.today())
    if not span:
        return {}
    words = home_wording(f"review.{span.period}", month=month_name(span.last), year=span.last.year)
    return {f"due {span.period} {span.last}": words}
