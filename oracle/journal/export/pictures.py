"""The photos and tarot cards in a book."""

from functools import cache
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote

from oracle.errors import OracleError
from oracle.journal import photos
from oracle.journal.export.book import Book, Chapter
from oracle.journal.export.photo_copies import LONGEST_SIDE, Photo, photo_from

_CARD_SIDE = 900


@cache
def design_file(name: str) -> str:
    """A style sheet or a drawing for the cover."""
    return (Path(__file__).with_name("design") / name).read_text("utf-8")


def photo(book: Book, chapter: Chapter, target: str, longest_side: int = LONGEST_SIDE) -> Photo | None:
    """The one that a link in a chapter means. One that is missing or unreadable gets a warning."""
    target = unquote(target)
    if not photos.is_picture(target):
        return None
    try:
        if not (found := book.album.picture(target, chapter.journal) if book.album else None):
            book.warn(f"{chapter.journal.id} links to a picture that is not in the library: {target}")
            return None
        path, data = found
        return photo_from(data, path, longest_side)
    except (OSError, OracleError):
        book.warn(f"{target} in {chapter.journal.id} cannot be read as a picture, so the book has only its name.")
        return None


def in_place_of(book: Book, target: str, caption: str) -> str:
    """The words for a picture or a recording that the book cannot show. A story does without the file's name."""
    if book.is_story:
        return caption
    return f"[{caption or unquote(target).rpartition('/')[2][:80]}]"


def card_picture(book: Book, code: str) -> tuple[Photo, str] | None:
    """A tarot card from the player's deck or ours, and what it shows if it is ours."""
    from oracle.deck.layout import PLACES
    from oracle.deck.pictures import description, our_drawing

    if code not in PLACES:
        return None
    if book.deck and (own := book.deck.own_picture(code, _CARD_SIDE)):
        file = BytesIO()
        own.save(file, "jpeg", quality=85)
        return Photo(file.getvalue(), "jpeg", code, own.size), ""
    return Photo(our_drawing(code), "svg", code, (90, 120)), description(code)


def cover_cards(book: Book) -> list[str]:
    """The codes of those on the cover of a book of cards: the first, the last, and one from between them."""
    numbers = list(dict.fromkeys(chapter.card for chapter in book.chapters if chapter.card is not None))
    if book.is_diary or book.design.cover:
        return []
    if len(numbers) > 3:
        numbers = [numbers[0], numbers[len(numbers) * 4 // 5], numbers[-1]]
    return [f"M{number}" for number in numbers]
