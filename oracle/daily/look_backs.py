"""Picks an old passage to offer back to the player."""

from collections.abc import Callable
from datetime import date, timedelta

from msgspec.structs import replace

from oracle import content
from oracle.chance.source import Chance
from oracle.daily.ledger import Offer
from oracle.date_formats import short_date
from oracle.journal import by_date
from oracle.journal.all_journals import note_pages
from oracle.journal.library import Library
from oracle.journal.recall import Memory, memories
from oracle.text import fingerprint

LOOK_BACK_AFTER = timedelta(weeks=2)
_MOST_RENAMED_READ = 100
wording = content.Wording("daily-page/game")


def pick(library: Library, day: date, used: list[str], luck: Chance, is_sore: Callable[[date], bool]) -> Offer | None:
    """An old passage that has not been offered yet: from this date in an earlier year, if there is such a page."""

    def some_of(paths: list[str]) -> list[str]:
        if len(paths) <= _MOST_RENAMED_READ:
            return paths
        return [luck.pick(paths) for _ in range(_MOST_RENAMED_READ)]

    days = set(by_date.days_with_pages(library, some_of))
    if notes := note_pages(library):
        days.update(notes.marked_days())
    past = [page for page in sorted(days) if page <= day - LOOK_BACK_AFTER and not is_sore(page)]
    anniversaries = [page for page in past if (page.month, page.day) == (day.month, day.day)]
    others = [luck.pick(past) for _ in range(min(20, len(past) * 3))]
    for page in dict.fromkeys([*reversed(anniversaries), *others]):
        for name, memory in _passages_on(library, page).items():
            if name not in used:
                questions = wording.variants("look_back_questions")
                earlier = [other for other in used if other.startswith("look-back:")]
                question = questions[len(earlier) % len(questions)]
                label = wording("you_wrote", day=short_date(page))
                return _with(memory, Offer(name, question, label=label, page=page))
    return None


def with_its_words(library: Library, offer: Offer) -> Offer | None:
    """The offer with its quotation put back, or None if that has been deleted, changed or made private."""
    memory = _passages_on(library, offer.page).get(offer.id) if offer.page else None
    return _with(memory, offer) if memory else None


def _with(memory: Memory, offer: Offer) -> Offer:
    return replace(offer, lead=f"“{memory.text}”", source=memory.source)


def _passages_on(library: Library, page: date) -> dict[str, Memory]:
    """A day's passages that may be quoted, by the ids that they have as look backs."""
    journals = []
    if own := library.journal_at(by_date.page_of(library, page)):
        journals.append(own)
    if notes := note_pages(library):
        journals += notes.marked_page(page)
    return {f"look-back:{fingerprint(memory.text)}": memory for journal in journals for memory in memories(journal)}
