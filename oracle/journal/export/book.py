"""What every format shares: the chapters, what a style keeps, and how headings nest."""

import re
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from oracle.date_formats import long_date, short_date
from oracle.journal.entries import question_of
from oracle.journal.format import citations, comments, structure
from oracle.journal.format.blocks import STAR, Block, Heading, Mechanics, Passage, Prompt
from oracle.journal.format.escapes import MARKER, escape_passage
from oracle.journal.format.markdown import parse
from oracle.journal.library import Journal
from oracle.journal.photos import Album
from oracle.journal.titles import title_of
from oracle.text import capital, count_words, one_line

SHORT_ANSWER = 10
SHORT_SENTENCE = 5
_MOST_WITH_SCENES = 12  # With more stories than this, the contents would be a book in itself.
_POINTS_BACK = re.compile(
    r"(?:Yes|No|Not|Because|Only|Just|Nothing|That|This|They|It|To|By|With|Neither|Both|Badly|Mostly|Whether)\b"
    r"|(?:She|He) (?:does|doesn|did|didn|is|isn|can|won|will|has)(?:['’]t| not)?[.,:;]"
)
_IN_TWO_PARTS = re.compile(r"\? .*\?|, and (?:how|what|where|which|who|why|does)\b.*\?")
_SESSION = re.compile(r"^The \w+ session: ")
_MAY_HAVE_A_HEADING = re.compile(r"#[ \t]|^ {0,3}(?:-+|=+)[ \t]*$", re.M)
_PUNCTUATION = re.compile(r"[^\w -]")
_RANKS = {"title": 1, "sitting": 1, "part": 1, "scene": 2}


class Chapter(NamedTuple):
    journal: Journal
    title: str
    anchor: str
    is_plain_day: bool = False
    """Whether its title is its date and no more."""
    scenes: tuple[tuple[Heading, str], ...] = ()
    """A story's parts and scenes, with their anchors, if the contents are to list them."""

    @property
    def title_alone(self) -> str:
        """What it is called in a file of its own."""
        return title_of(self.journal)


class Book(NamedTuple):
    title: str
    chapters: list[Chapter]
    is_story: bool
    has_prompts: bool = True
    album: Album | None = None
    warn: Callable[[str], None] = lambda warning: None
    tick: Callable[[], None] = lambda: None
    """Called as each chapter is done."""
    relink: Callable[[Chapter, str, str], str | None] = lambda chapter, target, caption: None
    """Gives a book in Markdown its link to a picture, or None to leave the journal's own."""

    @property
    def is_one_story(self) -> bool:
        """A short story has no use for contents, or for its date as a heading."""
        return self.is_story and len(self.chapters) == 1 and "story" in self.chapters[0].journal.front.tags

    @property
    def span(self) -> str:
        days = [chapter.journal.front.day for chapter in self.chapters]
        return " – ".join(dict.fromkeys(map(short_date, (min(days), max(days)))))

    def each(self) -> Iterator[Chapter]:
        for chapter in self.chapters:
            yield chapter
            self.tick()

    def body(self, chapter: Chapter) -> str:
        """Read one chapter at a time, so that a long book needs little memory."""
        return citations.without(chapter.journal.body())

    def blocks(self, chapter: Chapter) -> list[Block]:
        """With the player's comments, unless it is a story."""
        return self.public_blocks(chapter) if self.is_story else self._styled(chapter, parse(self.body(chapter)))

    def public_blocks(self, chapter: Chapter, stand_in: Callable[[str], str] | None = None) -> list[Block]:
        """Without the player's comments, or with what `stand_in` gives for each."""
        body = self.body(chapter)
        if not comments.may_be_in(body) and "\\%" not in body:
            return self._styled(chapter, parse(body))

        def public(text: str, in_file: bool = False) -> str:
            return comments.replaced(text, stand_in, in_file) if stand_in else comments.without(text, in_file)

        blocks: list[Block] = []
        for block in parse(public(body, in_file=True)):
            if isinstance(block, Mechanics):
                blocks.append(Mechanics(tuple(map(comments.without, block.lines))))
            elif (text := public(block.text)).strip() or not isinstance(block, Passage):
                blocks.append(replace(block, text=text))
        return self._styled(chapter, blocks)

    def _styled(self, chapter: Chapter, blocks: list[Block]) -> list[Block]:
        # A day's heading that the player has changed stays, inside the chapter.
        top, journal = next(iter(blocks), None), chapter.journal
        if (
            isinstance(top, Heading)
            and top.kind == "title"
            and (not journal.is_page or top.text == journal.front.title)
        ):
            blocks = blocks[1:]
        if not self.has_prompts:
            blocks = [Prompt(b.time, STAR * b.text.startswith(STAR)) if isinstance(b, Prompt) else b for b in blocks]
        if not self.is_story:
            return blocks
        is_narrated = "story" in chapter.journal.front.tags
        return [_typeset(block) if is_narrated else block for block in _as_story(blocks, is_narrated)]


def compile_book(journals: list[Journal], title: str | None, is_story: bool) -> Book:
    first, last = journals[0].front, journals[-1].front
    years = str(first.day.year) + f"–{last.day.year}" * (last.day.year != first.day.year)
    title = title or (title_of(journals[0]) if len(journals) == 1 and not first.is_page else f"Journals, {years}")
    book, taken = Book(title, [], is_story), {_anchor(title), "contents"}
    for journal in journals:
        own, day = title_of(journal), long_date(journal.front.day)
        name = base = day if own in (day, title) else f"{own}, {day}"
        number = 1
        while (anchor := _anchor(name)) in taken:
            number += 1
            name = f"{base} ({number})"
        taken.add(anchor)
        book.chapters.append(Chapter(journal, name, anchor, name == own == day))
    stories = [at for at, journal in enumerate(journals) if not journal.is_page]
    for at in stories if len(stories) <= _MOST_WITH_SCENES and not book.is_one_story else ():
        book.chapters[at] = book.chapters[at]._replace(scenes=_scenes(book, book.chapters[at], taken))
    return book


def _scenes(book: Book, chapter: Chapter, taken: set[str]) -> tuple[tuple[Heading, str], ...]:
    """A heading that has been used before gets a number in its anchor, as on GitHub."""
    scenes = []
    for block in book.public_blocks(chapter):
        if isinstance(block, Heading) and block.kind in ("part", "scene"):
            base = _anchor(f"S{block.number} " * bool(block.number) + block.text)
            anchor = next(name for n in count() if (name := f"{base}-{n}" if n else base) not in taken)
            taken.add(anchor)
            scenes.append((block, anchor))
    return tuple(scenes) if scenes[1:] else ()


def _anchor(heading: str) -> str:
    """As GitHub and pandoc's gfm reader make it."""
    return _PUNCTUATION.sub("", heading.lower()).replace(" ", "-")


def _as_story(blocks: list[Block], is_narrated: bool) -> Iterator[Block]:
    """A question stays if its answer depends on it. In a narrated game, most follow on from the narration."""
    for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        if isinstance(block, Prompt):
            if not (question := question_of(block)) or not isinstance(after, Passage):
                continue
            if not is_narrated or isinstance(before, Heading) or _leans_on_its_question(question, after.text):
                yield Prompt("", question)
        elif isinstance(block, Heading):
            if block.kind != "sitting":
                yield Heading(block.kind, capital(_SESSION.sub("", block.text)) if block.kind == "part" else block.text)
        elif not isinstance(block, Mechanics):
            yield block


def _typeset(block: Block) -> Block:
    """The game's quotation marks are curly, so its apostrophes are made to match. Passages stay as typed."""
    if isinstance(block, Passage | Mechanics):
        return block
    return replace(block, text=re.sub(r"(?<![^\s(“])'(?=\w)", "‘", block.text).replace("'", "’"))


def _leans_on_its_question(question: str, answer: str) -> bool:
    """A short answer does. So does one to a question in two parts, or one that opens as only a reply could."""
    if count_words(answer) < SHORT_ANSWER or answer.lstrip()[:1].islower():
        return True
    opening = re.split(r"(?<=[.!?…])\s", answer.lstrip(), maxsplit=1)[0]
    is_reply = count_words(opening) < SHORT_SENTENCE or _POINTS_BACK.match(opening)
    return "?" in question and bool(is_reply or _IN_TWO_PARTS.search(question))


class Outline:
    """Gives each heading in a chapter a level one below its parent's."""

    def __init__(self, chapter_level: int) -> None:
        self._chapter_level = chapter_level
        self._open: list[int] = []

    def level(self, heading: Heading) -> int:
        return self.level_of(heading.kind)

    def level_of(self, kind: str) -> int:
        return self._nest(_RANKS[kind])

    def passage(self, passage: Passage) -> str:
        """As Markdown, with the player's own headings below ours and their code untouched."""
        text = escape_passage(passage.text).removeprefix(f"{MARKER}\n\n")
        if not _MAY_HAVE_A_HEADING.search(text):
            return text
        lines: list[str | None] = [*text.split("\n")]
        for rows, level, underlined in structure.headings(text):
            hashes = "#" * self._nest(2 + level)
            line = (
                f"{hashes} {one_line(underlined)}"
                if underlined
                else re.sub("#+", hashes, lines[rows[0]] or "", count=1)
            )
            lines[rows.start : rows.stop] = [line, *[None] * (len(rows) - 1)]
        return "\n".join(line for line in lines if line is not None)

    def _nest(self, rank: int) -> int:
        self._open = [*(above for above in self._open if above < rank), rank]
        return min(6, self._chapter_level + len(self._open))
