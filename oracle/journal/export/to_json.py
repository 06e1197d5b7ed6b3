"""A book as structured blocks."""

import json
from collections.abc import Iterator

import msgspec

from oracle.journal.export.book import Book, Chapter


def whole(book: Book) -> Iterator[str]:
    yield f'{{"title": {json.dumps(book.title, ensure_ascii=False)}, "journals": [\n'
    for number, chapter in enumerate(book.chapters):
        yield "," * bool(number)
        yield from alone(book, chapter)
    yield "]}\n"


def alone(book: Book, chapter: Chapter) -> Iterator[str]:
    front = chapter.journal.front
    journal = {
        "id": chapter.journal.id,
        "game": front.game,
        "title": front.title,
        "created": front.created.isoformat(),
        "date": front.day.isoformat(),
        "tags": front.tags,
        "blocks": msgspec.to_builtins(book.blocks(chapter)),
    }
    yield json.dumps(journal, ensure_ascii=False) + "\n"
