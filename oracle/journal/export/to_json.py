"""A book as structured blocks."""

import json
from collections.abc import Iterator

import msgspec

from oracle.journal.entries import tags_of
from oracle.journal.export.book import Book, Chapter
from oracle.journal.export.pieces import Ornament, Refrain
from oracle.journal.format.blocks import Block, Narration


def whole(book: Book) -> Iterator[str]:
    yield f'{{"title": {json.dumps(book.title, ensure_ascii=False)}, "journals": [\n'
    for number, chapter in enumerate(book.each()):
        if number:
            yield ","
        yield from alone(book, chapter)
    yield "]}\n"


def alone(book: Book, chapter: Chapter) -> Iterator[str]:
    blocks: list[Block] = []
    for piece in book.record(chapter):
        if isinstance(piece, Refrain):
            blocks.append(Narration(piece.text))
        elif not isinstance(piece, Ornament):
            blocks.append(piece)
    front = chapter.journal.front
    journal = {
        "id": chapter.journal.id,
        "game": front.game,
        "title": chapter.name,
        "created": front.created.isoformat(),
        "date": front.day.isoformat(),
        "tags": tags_of(front.tags, book.public_blocks(chapter) if book.is_story else blocks),
        "blocks": msgspec.to_builtins(blocks),
    }
    yield json.dumps(journal, ensure_ascii=False) + "\n"
