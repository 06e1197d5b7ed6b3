"""Makes a book of some journals: its title, a chapter for each, and what its contents list."""

import re
from collections.abc import Mapping
from itertools import count, pairwise

from oracle.date_formats import long_date
from oracle.errors import OracleError
from oracle.journal.export.book import Book, Chapter
from oracle.journal.export.headings import anchor_of
from oracle.journal.export.public import public_blocks
from oracle.journal.format import comments
from oracle.journal.format.blocks import Heading, Narration, Passage
from oracle.journal.library import Journal
from oracle.journal.titles import title_of
from oracle.text import roman

_MOST_WITH_SCENES = 12  # With more stories than this, the contents would be a book in itself.
_PLAIN_PROSE = re.compile(r"\n[^\W\d]")


def usual_title(journals: list[Journal]) -> str:
    first, last = journals[0].front, journals[-1].front
    if len(journals) == 1 and not first.is_page:
        return title_of(journals[0])
    if first.day.year == last.day.year:
        return f"Journals, {first.day.year}"
    return f"Journals, {first.day.year}–{last.day.year}"


def compile_book(
    journals: list[Journal], title: str | None, is_story: bool, has_prompts: bool = True, cards: Mapping[str, int] = {}
) -> Book:
    """`cards` has the number of each game that is one of the major arcana."""
    book = Book(title or usual_title(journals), is_story, has_prompts)
    if is_story:
        journals = [journal for journal in journals if _has_a_story(journal, has_prompts)]
    if not journals:
        raise OracleError("Nothing has been written there yet. For the rolls and questions, use --style full.")
    taken = {anchor_of(book.title), "contents"}
    for journal in journals:
        book.chapters.append(_chapter(book, journal, cards.get(journal.front.game), len(journals) == 1, taken))
    stories = [at for at, journal in enumerate(journals) if not journal.is_page]
    if len(stories) <= _MOST_WITH_SCENES and not book.is_one_story:
        for at in (at for at in stories if journals[at].front.game != "reading"):
            book.chapters[at] = book.chapters[at]._replace(scenes=_scenes(book, book.chapters[at], taken))
    return book


def opened_question(journals: list[Journal]) -> str:
    """A journey's sealed question. The World announces it with a colon, and then quotes it as a paragraph."""
    for world in (journal for journal in journals if journal.front.game == "world"):
        for above, block in pairwise(public_blocks(world.body())):
            if isinstance(above, Narration) and above.text.endswith(":") and isinstance(block, Narration):
                if not block.label and (quoted := re.fullmatch("“(.*)”", block.text)):
                    return quoted[1]
    return ""


def _has_a_story(journal: Journal, has_prompts: bool) -> bool:
    """A page of rolls has none, and nor has a sealed question."""
    body = journal.body()
    if "```" not in body and not comments.may_be_in(body) and _PLAIN_PROSE.search(body):
        return True
    if journal.front.game == "journey":
        return any(isinstance(block, Passage) for block in journal.blocks())
    return bool(Book("", True, has_prompts).kept(Chapter(journal, "", "", "")))


def _chapter(book: Book, journal: Journal, card: int | None, is_alone: bool, taken: set[str]) -> Chapter:
    name, day = title_of(journal), long_date(journal.front.day)
    if name in (day, book.title):
        base = day
    elif book.is_story and not journal.is_page:
        base = name if card is None else f"{roman(card)}. {name}"
        if anchor_of(base) in taken:
            base = f"{base}, {day}"
    else:
        base = f"{name}, {day}"
    title, number = base, 1
    while (anchor := anchor_of(title)) in taken:
        number += 1
        title = f"{base} ({number})"
    taken.add(anchor)
    # Among other chapters, the Magician is set as the other cards are.
    is_fiction = "story" in journal.front.tags and (is_alone or "arcana" not in journal.front.tags)
    return Chapter(journal, title, anchor, name, title == name == day, card, is_fiction)


def _scenes(book: Book, chapter: Chapter, taken: set[str]) -> tuple[tuple[Heading, str], ...]:
    """A heading that has been used before gets a number in its anchor, as on GitHub."""
    scenes = []
    for piece in book.kept(chapter):
        if isinstance(piece, Heading) and piece.kind in ("part", "scene"):
            base = anchor_of(f"S{piece.number} {piece.text}" if piece.number else piece.text)
            anchor = next(name for n in count() if (name := f"{base}-{n}" if n else base) not in taken)
            taken.add(anchor)
            scenes.append((piece, anchor))
    return tuple(scenes) if scenes[1:] else ()
