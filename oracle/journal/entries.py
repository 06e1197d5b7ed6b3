"""An entry is a passage with its time and question. It is what is read, starred, deleted and quoted."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from oracle.clock import day_of
from oracle.date_formats import read_sitting_date
from oracle.journal.format import markdown, tags
from oracle.journal.format.blocks import STAR, Block, Heading, Passage, Prompt, mechanics_in, text_of
from oracle.journal.library import Journal
from oracle.text import excerpt, fingerprint

OUR_TAGS = ("oracle", "daily", "arcana", "story", "review", "tarot")
_COIN_FOUND = "d: Coin="


class Entry(NamedTuple):
    """One passage in a journal, with when it was written and where it stands."""

    journal: Journal
    day: date
    moment: datetime
    prompt: Prompt | None
    """Words that were typed into the file by hand may have none."""
    text: str
    blocks: range
    rows: range
    """Where it stands among its journal's blocks, and among the lines of the body."""
    shared_tags: tuple[str, ...]
    """Those of its whole journal."""
    is_sealed: bool
    """Whether it was written at the toss of a coin that is still out, and so might hint at the call."""
    twin: str = "0"
    """Which of how many it is, if others have the very same time and words."""

    @property
    def id(self) -> str:
        """Its date and six hex digits. They are made from the entry itself, so that they never come to name another."""
        story = self.journal.front.story or self.journal.front.day
        return f"{self.day}-{fingerprint(f'{story} {self.moment:%H:%M} {self.twin} {self.text}')[:6]}"

    @property
    def question(self) -> str:
        return question_of(self.prompt) if self.prompt else ""

    @property
    def starred(self) -> bool:
        return bool(self.prompt and self.prompt.text.startswith(STAR))

    @property
    def own_tags(self) -> list[str]:
        beside_the_time = tags.tags_on(self.prompt.text.removeprefix(STAR)) if self.prompt else []
        return [*beside_the_time, *tags.tags_in(self.text)]

    @property
    def tags(self) -> list[str]:
        """Its own tags, after any that the player has given the whole journal."""
        return tags.distinct([*(tag for tag in self.shared_tags if tag not in OUR_TAGS), *self.own_tags])

    def has_tag(self, tag: str) -> bool:
        return tags.has_tag([*self.shared_tags, *self.own_tags], tag)

    @property
    def is_hidden(self) -> bool:
        """Whether it must stay on its page: it is private, or was written under a veil."""
        return self.has_tag(tags.PRIVATE) or bool(self.prompt and self.prompt.veiled)

    @property
    def may_be_quoted(self) -> bool:
        return not self.is_hidden and not self.is_sealed


def first_words(entries: Iterable[Entry], limit: int = 60) -> str:
    """The opening of the first entry that may be shown unasked."""
    from oracle.journal.prose import sentences_of

    for entry in entries:
        if entry.may_be_quoted and (words := sentences_of(entry.text[:2000])):
            return excerpt(words, limit)
    return ""


def question_of(prompt: Prompt) -> str:
    """A prompt's text without the star, or the tags that an import puts in a question's place."""
    text = prompt.text.removeprefix(STAR).strip()
    return "" if tags.is_only_tags(text) else text


def shared_tags_of(journal: Journal, blocks: list[Block]) -> tuple[str, ...]:
    """The tags of a whole journal: those in its front matter, and any that stand alone under its title.

    A game works a short answer into its own lines, so #private in any of those makes the whole story private.
    """
    shared = list(journal.front.tags)
    top = next((block for block in blocks if not (isinstance(block, Heading) and block.kind == "title")), None)
    if isinstance(top, Passage) and tags.is_only_tags(top.text):
        shared += tags.tags_in(top.text)
    for block in blocks:
        if isinstance(block, Passage) or (journal.is_page and not isinstance(block, Heading)):
            continue
        if tags.is_private(question_of(block) if isinstance(block, Prompt) else text_of(block)):
            return (*shared, tags.PRIVATE)
    return tuple(shared)


def tags_of(listed: Iterable[str], blocks: Iterable[Block]) -> list[str]:
    """A journal's tags: those listed in its front matter, and then those of its entries."""
    found = list(listed)
    for block in blocks:
        if isinstance(block, Prompt):
            found += tags.tags_on(block.text.removeprefix(STAR))
        elif isinstance(block, Passage):
            found += tags.tags_in(block.text)
    return tags.distinct(found)


def is_sealed(journal: Journal, blocks: list[Block]) -> bool:
    """Whether a journal is the Fool's, and has no line yet that tells how the coin fell."""
    if journal.front.game != "fool":
        return False
    return not any(line.startswith(_COIN_FOUND) for line in mechanics_in(blocks))


def entries_in(journal: Journal) -> list[Entry]:
    return entries_among(journal, markdown.placed(journal.body()))


def entries_among(journal: Journal, placed: list[tuple[Block, range]]) -> list[Entry]:
    """The entries in some blocks. Each runs from a prompt to the last passage before a prompt or heading."""
    blocks = [block for block, _ in placed]
    ends: dict[int, tuple[int, date, datetime]] = {}
    start: int | None = None
    for at, (day, moment, block) in enumerate(timed(journal, blocks)):
        if isinstance(block, Prompt):
            start = at
        elif isinstance(block, Heading):
            start = None
        elif isinstance(block, Passage):
            if start is None:
                start = at
            ends[start] = (at, day, moment)
    shared = shared_tags_of(journal, blocks)
    sealed = is_sealed(journal, blocks)
    found = []
    for first, (last, day, moment) in ends.items():
        opening = blocks[first]
        prompt = opening if isinstance(opening, Prompt) else None
        parts = (block for block in blocks[first : last + 1] if block is not prompt)
        text = "\n\n".join(b.text if isinstance(b, Passage) else markdown.render_block(b) for b in parts)
        rows = range(placed[first][1].start, placed[last][1].stop)
        found.append(Entry(journal, day, moment, prompt, text, range(first, last + 1), rows, shared, sealed))
    return _with_twins_told_apart(found) if len(found) > 1 else found


def _with_twins_told_apart(entries: list[Entry]) -> list[Entry]:
    """Numbers entries with the same time and words. The count is in each id, so that none is inherited."""
    counts = Counter((entry.moment, entry.text) for entry in entries)
    seen = Counter[tuple[datetime, str]]()
    for at, entry in enumerate(entries):
        key = (entry.moment, entry.text)
        if counts[key] > 1:
            seen[key] += 1
            entries[at] = entry._replace(twin=f"{seen[key]}/{counts[key]}")
    return entries


def timed(journal: Journal, blocks: list[Block]) -> Iterator[tuple[date, datetime, Block]]:
    """Each block's day and moment. A page is all of its own day, and a story goes by its sittings."""
    front = journal.front
    is_page = journal.is_page
    moment = front.created
    if is_page:
        moment = datetime.combine(front.day, moment.timetz())
    for block in blocks:
        if isinstance(block, Prompt):
            with suppress(ValueError):
                moment = _moment_at(time.fromisoformat(block.time.zfill(5)), journal, moment)
        elif not is_page and isinstance(block, Heading) and block.kind == "sitting":
            with suppress(ValueError):
                moment = read_sitting_date(block.text, front.created)
        day = front.day if is_page else day_of(moment, journal.day_starts_at)
        yield day, moment, block


def dated_blocks(journal: Journal) -> Iterator[tuple[date, Block]]:
    return ((day, block) for day, _, block in timed(journal, journal.blocks()))


def _moment_at(at: time, journal: Journal, latest: datetime) -> datetime:
    day = journal.front.day if journal.is_page else latest.date()
    if journal.is_page and at.hour * 60 + at.minute < journal.day_starts_at:
        day += timedelta(1)
    return datetime.combine(day, at, latest.tzinfo)
