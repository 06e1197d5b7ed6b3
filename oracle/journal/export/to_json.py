"""A book as structured blocks."""

import json
from collections.abc import Iterator

import msgspec

from oracle.journal.entries import tags_of
from oracle.journal.export.book import Book, Chapter
from oracle.journal.titles import title_of


def whole(book: Book) -> Iterator[str]:
    yield f'{{"title": {json.dumps(book.title, ensure_ascii=False)}, "journals": [\n'
    for number, chapter in enumerate(book.each()):
        yield "," * bool(number)
        yield from alone(book, chapter)
    yield "]}\n"


def alone(book: Book, chapter: Chapter) -> Iterator[str]:
    front, blocks = chapter.journal.front, book.blocks(chapter)
    journal = {
        "id": chapter.journal.id,
        "game": front.game,
        "title": title_of(chapter.journal),
        "created": front.created.isoformat(),
        "date": front.day.isoformat(),
        "tags": tags_of(front.tags, blocks),
        "blocks": msgspec.to_builtins(blocks),
    }
    yield json.dumps(journal, ensure_ascii=False) + "\n"
