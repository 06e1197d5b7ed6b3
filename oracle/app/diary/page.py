"""Sittings on a day's page, and reviews of the days."""

from datetime import date
from pathlib import Path

from oracle import settings
from oracle.app.context import Context
from oracle.app.stories import sitting
from oracle.date_formats import long_date
from oracle.errors import OracleError
from oracle.games.daily_page import Daily, wording
from oracle.journal import by_date, entries
from oracle.journal.format.blocks import Block, Passage, Prompt
from oracle.journal.library import Journal
from oracle.journal.privacy import quotable
from oracle.play.player import Notice
from oracle.text import closing_words, counted

_CHARACTERS_SHOWN = 700
_ROOM_FOR_A_PROMPT = 200


class NothingToReview(OracleError):
    """Nothing was written in the period."""


def open_page(
    context: Context,
    day: date,
    prompt_changed: bool = False,
    unprompted: bool = False,
    is_private: bool = False,
    begun_with: str = "",
) -> None:
    """Opens a day's page. Once its prompt has been answered or turned down, it is blank until another is asked for."""
    blocks = _blocks(_page(context, day))
    _show_so_far(context, blocks)
    if not prompt_changed and not unprompted:
        unprompted = context.settings.prompts == "off" or (bool(blocks) and _has_had_its_prompt(context, day, blocks))
    game = Daily(context.schedule, day, long_date(day), unprompted)
    game.is_private = is_private
    sitting.sit_at_page(context, game, day, starts_afresh=prompt_changed or unprompted, begun_with=begun_with)


def open_blank_page(context: Context, day: date) -> None:
    context.schedule.go_without(day)
    open_page(context, day, unprompted=True)


def open_routine(context: Context, day: date, name: str) -> None:
    from oracle.daily import routines
    from oracle.games.routine import Questions, Routine

    page = _page(context, day)
    asked = [entries.question_of(block) for block in _blocks(page) if isinstance(block, Prompt)]
    steps = routines.steps_of(name, settings.own_files("routines"))
    steps = routines.still_to_ask(steps, asked, quotable([page] if page else []))
    sitting.sit_at_page(context, Routine(Questions(name, steps)), day, starts_afresh=False, suffix=name)


def review(context: Context, period: str, last_day: date | None = None) -> Path:
    from oracle.daily import review_spans, reviews
    from oracle.games import review as game

    library = context.library
    today = context.today()
    kind = next(known for known in review_spans.PERIODS if known == period)
    seeing = set(game.wording.options("see").values())
    meaning = set(game.wording.options("next").values())
    spans = [
        review_spans.span_for(kind, last_day or today, just_ended=not last_day),
        review_spans.span_for(kind, last_day or today, just_ended=False),
    ]
    for span in spans:
        for save in context.stories.unfinished():
            if (save.game, save.title) == (review_spans.GAME, game.title_of(span)):
                return sitting.resume(context, save.id)
        if lines := reviews.lines_of(library, span, today, seeing.__contains__):
            meant = reviews.last_answer(library, span, today, meaning.__contains__)
            return sitting.start(context, game.Review(game.Material(span, lines, meant)))
    raise NothingToReview(game.wording("nothing", first=long_date(spans[0].first), last=long_date(spans[1].last)))


def _page(context: Context, day: date) -> Journal | None:
    return context.library.journal_at(by_date.page_of(context.library, day))


def _blocks(page: Journal | None) -> list[Block]:
    if not page:
        return []
    return [block for block in page.blocks() if isinstance(block, Prompt | Passage)]


def _has_had_its_prompt(context: Context, day: date, blocks: list[Block]) -> bool:
    if context.schedule.goes_without(day):
        return True
    question = context.schedule.offer(day).text
    return any(isinstance(block, Prompt) and entries.question_of(block) == question for block in blocks)


def _show_so_far(context: Context, blocks: list[Block]) -> None:
    """Shows the end of the page, as much as leaves room on a screen to write."""
    passages = [(at, block) for at, block in enumerate(blocks) if isinstance(block, Passage)]
    if not passages:
        return
    shown: list[Block] = []
    room = _CHARACTERS_SHOWN
    while passages and room > 0:
        at, passage = passages.pop()
        room -= len(passage.text) + _ROOM_FOR_A_PROMPT
        if len(passage.text) > _CHARACTERS_SHOWN:
            passage = Passage(closing_words(passage.text, _CHARACTERS_SHOWN))
        shown.insert(0, passage)
        if at > 0 and isinstance(blocks[at - 1], Prompt):
            shown.insert(0, blocks[at - 1])
    heading = wording("so_far")
    if passages:
        heading += " " + wording("earlier", entries=counted(len(passages), "earlier entry", "earlier entries"))
    for item in (Notice(heading), *shown):
        context.player.show(item)
