"""What every format shares: the cover, the chapters, and the pieces that each chapter has in the book's style."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from oracle.date_formats import long_date, short_date
from oracle.journal.entries import dated_blocks
from oracle.journal.export.credits import Credits
from oracle.journal.export.passages import Footnotes, curled, without_machinery
from oracle.journal.export.pieces import Piece, Refrain
from oracle.journal.export.public import public_blocks
from oracle.journal.format import citations
from oracle.journal.format.blocks import KEEPSAKE, STAR, Block, Heading, Mechanics, Narration, Passage, Prompt
from oracle.journal.format.markdown import parse
from oracle.journal.library import Journal
from oracle.journal.photos import Album
from oracle.journal.quotations import is_keepsake
from oracle.text import listed, roman

if TYPE_CHECKING:
    from oracle.deck.pictures import DeckPictures
    from oracle.journal.export.photo_copies import Photo

PAPERS = {"a5": (148, 210), "a4": (210, 297), "letter": (215.9, 279.4), "6x9": (152.4, 228.6)}
"""Width and height, in millimetres."""
_MOST_DAYS_NAMED = 7
_LATEST = 40  # Only so many chapters at the end are read to find a book's last day.


class Design(NamedTuple):
    """What the player has chosen for the look of a book."""

    author: str = ""
    dedication: str = ""
    cover: "Photo | None" = None
    paper: str = "a5"
    has_large_type: bool = False


class Chapter(NamedTuple):
    journal: Journal
    title: str
    """No two in a book are the same, so it may have a date or a number in it."""
    anchor: str
    name: str
    """Its journal's own title."""
    is_plain_day: bool = False
    """Whether its title is its date and no more."""
    card: int | None = None
    """The number of its game's card, among the major arcana."""
    is_fiction: bool = False
    """Whether it is told as one tale, and not as questions and answers."""
    scenes: tuple[tuple[Heading, str], ...] = ()
    """A story's parts and scenes, with their anchors, if the contents are to list them."""

    @property
    def numeral(self) -> str:
        return "" if self.card is None else roman(self.card)

    @property
    def month(self) -> str:
        return short_date(self.journal.front.day).partition(" ")[2]

    def days(self) -> list[date]:
        """Those on which it was played."""
        if self.journal.is_page:
            return [self.journal.front.day]
        days = {day for day, block in dated_blocks(self.journal) if not isinstance(block, Heading)}
        return sorted(days) or [self.journal.front.day]

    def dateline(self) -> str:
        """What goes under a story's title. Only a tale has no dates further on."""
        days = self.days() if self.is_fiction else [self.journal.front.day]
        return span_of(days[0], days[-1]) if days[1:] else long_date(days[0])


class Book:
    def __init__(self, title: str, is_story: bool, has_prompts: bool = True) -> None:
        self.title = title
        self.is_story = is_story
        self.has_prompts = has_prompts
        self.chapters: list[Chapter] = []
        self.epigraph = ""
        self.design = Design()
        self.album: Album | None = None
        self.deck: DeckPictures | None = None
        self.warn: Callable[[str], None] = lambda warning: None
        self.tick: Callable[[], None] = lambda: None
        """Called as each chapter is done."""
        self.relink: Callable[[Photo, str], str] | None = None
        """Saves a photo beside a book in Markdown, and gives the link to it with a caption."""
        self.card_line: Callable[[str], str] = lambda name: ""
        """Gives the line of mechanics that draws a tarot card of some name, if there is such a card."""
        self.footnotes = Footnotes()
        self._credits = Credits()

    def of_one(self, chapter: Chapter) -> "Book":
        """A chapter as a book of its own, for a folder."""
        book = Book(chapter.name, self.is_story, self.has_prompts)
        book.chapters, book.design = [chapter._replace(scenes=())], self.design
        book.album, book.deck, book.card_line = self.album, self.deck, self.card_line
        book.warn, book.relink = self.warn, self.relink
        return book

    @property
    def is_one_story(self) -> bool:
        """A story by itself has no use for contents, or for a heading under its title."""
        return self.is_story and len(self.chapters) == 1 and not self.chapters[0].journal.is_page

    @cached_property
    def is_diary(self) -> bool:
        """A diary runs on from month to month. In any other book, each chapter opens a page."""
        return any(chapter.journal.is_page for chapter in self.chapters)

    @cached_property
    def has_cards(self) -> bool:
        return any(chapter.card is not None for chapter in self.chapters)

    @cached_property
    def span(self) -> str:
        firsts = [chapter.journal.front.day for chapter in self.chapters]
        lasts = [chapter.days()[-1] for chapter in self.chapters[-_LATEST:]]
        return span_of(min(firsts), max(firsts + lasts))

    @cached_property
    def anchors(self) -> Mapping[str, str]:
        """By the names that an Obsidian link may give to a chapter: its file's, or a page's date."""
        anchors = {str(each.journal.front.day): each.anchor for each in self.chapters if each.journal.is_page}
        return anchors | {chapter.journal.id: chapter.anchor for chapter in self.chapters}

    def back_matter(self) -> list[str]:
        """The sentences that close the book. Ask once every chapter has been read."""
        sentences = self._credits.sentences()
        if self.is_one_story and self.chapters[0].is_fiction:
            days = self.chapters[0].days()
            if 1 < len(days) <= _MOST_DAYS_NAMED:
                sentences.insert(0, f"Written on {listed(map(short_date, days))}.")
            elif days[1:]:
                sentences.insert(0, f"Written on {len(days)} days, {self.span}.")
        return list(map(curled, sentences))

    def each(self) -> Iterator[Chapter]:
        for chapter in self.chapters:
            yield chapter
            self.tick()

    def body(self, chapter: Chapter) -> str:
        """Without its credit. It is read one chapter at a time, so that a long book needs little memory."""
        front, body = chapter.journal.front, citations.without(chapter.journal.body())
        return body if front.is_page else self._credits.taken_from(body, front.game, front.title)

    def record(self, chapter: Chapter) -> list[Piece]:
        """For a script: as typed, and with the player's comments unless it is a story."""
        if self.is_story:
            return self.kept(chapter)
        return self._styled(chapter, parse(citations.without(chapter.journal.body())))

    def public_blocks(self, chapter: Chapter) -> list[Block]:
        """All of its journal but the player's comments."""
        return public_blocks(self.body(chapter))

    def kept(self, chapter: Chapter, stand_in: Callable[[str], str] | None = None) -> list[Piece]:
        """What the style keeps: without the player's comments, or with what `stand_in` gives for each."""
        return self._styled(chapter, public_blocks(self.body(chapter), stand_in))

    def pieces(self, chapter: Chapter) -> list[Piece]:
        """For a reader: with footnotes told apart, and quotation marks of one kind. Ask once for each chapter."""
        blocks = self.public_blocks(chapter)
        if chapter.journal.is_page:
            blocks = list(self._with_their_cards(blocks))
        pieces: list[Piece] = []
        for piece in self.footnotes.told_apart(self._styled(chapter, blocks)):
            if isinstance(piece, Narration):
                piece = Narration(curled(piece.text), curled(piece.label))
            elif isinstance(piece, Refrain):
                piece = Refrain(curled(piece.text))
            elif isinstance(piece, Passage | Prompt | Heading):
                piece = replace(piece, text=curled(piece.text))
            pieces.append(piece)
        return pieces

    def _with_their_cards(self, blocks: list[Block]) -> Iterator[Block]:
        """A page tells of the day's card only by giving its name as a label."""
        for block in blocks:
            if isinstance(block, Narration) and block.label and (line := self.card_line(block.label)):
                yield Mechanics((line,))
            yield block

    def _styled(self, chapter: Chapter, blocks: list[Block]) -> list[Piece]:
        # A day's heading that the player has changed stays, inside the chapter.
        top, journal = next(iter(blocks), None), chapter.journal
        if isinstance(top, Heading) and top.kind == "title":
            if not journal.is_page or top.text == journal.front.title:
                blocks = blocks[1:]
        if self.is_story:
            return self._as_story(chapter, blocks)
        if self.has_prompts:
            return list(blocks)
        return [_without_its_question(block) if isinstance(block, Prompt) else block for block in blocks]

    def _as_story(self, chapter: Chapter, blocks: list[Block]) -> list[Piece]:
        from oracle.journal.export.story import as_story

        tidied: list[Block] = []
        for block in blocks:
            if not isinstance(block, Passage):
                tidied.append(block)
            elif text := without_machinery(block.text, self.anchors):
                tidied.append(Passage(text))
        # A resting place is there to lay the keepsakes side by side. Elsewhere they would only be said again.
        gathers = self.has_prompts and chapter.card is None
        keepsakes = frozenset() if gathers or chapter.journal.is_page else self._keepsakes
        return as_story(chapter.journal, tidied, chapter.is_fiction, self.has_prompts, keepsakes)

    @cached_property
    def _keepsakes(self) -> frozenset[str]:
        from oracle.journal.export.phrases import bare_words

        journals = (each.journal for each in self.chapters if each.card is not None and KEEPSAKE in each.journal.raw())
        return frozenset(bare_words(b.text) for journal in journals for b in journal.blocks() if is_keepsake(b))


def span_of(first: date, last: date) -> str:
    """Such as "3 March – 9 April 2026"."""
    if first == last:
        return short_date(last)
    if first.year != last.year:
        return f"{short_date(first)} – {short_date(last)}"
    if first.month != last.month:
        return f"{short_date(first).rpartition(' ')[0]} – {short_date(last)}"
    return f"{first.day}–{short_date(last)}"


def _without_its_question(prompt: Prompt) -> Prompt:
    return Prompt(prompt.time, STAR if prompt.text.startswith(STAR) else "")
