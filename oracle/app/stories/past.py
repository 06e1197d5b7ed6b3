"""What the library's other journals give to a story."""

from collections.abc import Iterator
from datetime import date

from oracle.app.context import Context
from oracle.app.rewrite import rewriting
from oracle.app.stories.journey_progress import Journey
from oracle.app.stories.status import journal_of, title_now
from oracle.chance.source import Chance
from oracle.games.journey import Seal
from oracle.journal import cuts, line_edits
from oracle.journal.entries import Entry, dated_blocks, entries_in, shared_tags_of
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Block
from oracle.journal.format.tags import PRIVATE, has_tag
from oracle.journal.keepsakes import Keepsake, keepsakes_in, may_have_one
from oracle.journal.library import Journal
from oracle.journal.privacy import open_parts
from oracle.journal.quotations import is_keepsake
from oracle.journal.recall import Memory, gather, memories, told_in
from oracle.play.game import state_of
from oracle.play.surroundings import Past

_STORIES_AVOIDED = 2


class LibraryPast(Past):
    """The library, as one story sees it."""

    def __init__(self, context: Context, story: str) -> None:
        self._context = context
        self._story = story

    def passages(self, count: int, luck: Chance) -> list[Memory]:
        return gather(self._others(), count, luck.below)

    def closing_answers(self, count: int, luck: Chance) -> list[Memory]:
        """Of games that were about the player's own life, or if there are too few of those, of any journal."""
        journals = list(self._others())
        games = [j for j in journals if not j.is_page and "story" not in j.front.tags]
        found: list[Memory] = []
        for unread in (games, [journal for journal in journals if journal not in games]):
            while unread and len(found) < count:
                found += memories(unread.pop(luck.below(len(unread))))[-1:]
        return sorted(found, key=lambda memory: memory.day)

    def keepsakes(self, game: str) -> list[Keepsake]:
        if not game:
            return [kept for card, kept in Journey(self._context).keepsakes().items() if card != self._game()]
        journals = self._context.library.journals(may_have_one)
        return keepsakes_in(j for j in journals if j.front.game == game and j.front.story != self._story)[-1:]

    def throw_away(self, keepsake: Keepsake) -> None:
        library = self._context.library
        journals = [j for j in library.journals(may_have_one) if j.key in keepsake.source.split()]
        with rewriting(self._context, journals) as rewrite:
            for journal in journals:
                before = library.store.read(journal.path)
                journal = line_edits.as_it_is(journal, before)
                rows = [rows.start for block, rows in markdown.placed(journal.body()) if is_keepsake(block)]
                rewrite.replace(journal, before, line_edits.with_cut(before, journal, cuts.of_rows(rows)))

    def sealed_question(self) -> list[Keepsake]:
        seal = Journey(self._context).seal
        if not seal or seal.status != "waiting":
            return []
        sealed = state_of(Seal(), seal)
        if not sealed.question:
            return []
        return [Keepsake(Seal.id, Seal.about.title, "", sealed.question, sealed.day)]

    def own_story(self) -> list[tuple[date, Block]]:
        return [dated for journal in open_parts(self._own()) for dated in dated_blocks(journal)]

    def whole_story(self) -> list[tuple[date, Block]]:
        return [dated for journal in self._own() for dated in dated_blocks(journal)]

    def own_entries(self) -> list[Entry]:
        return [entry for journal in self._own() for entry in entries_in(journal)]

    def is_private(self) -> bool:
        return any(has_tag(shared_tags_of(journal, journal.blocks()), PRIVATE) for journal in self._own())

    def own_title(self) -> str:
        return title_now(self._context, self._context.stories.load(self._story))

    def told_before(self, game: str) -> str:
        stories = self._context.library.journals(lambda text: f"\ngame: {game}\n" in text)
        return told_in([journal for journal in stories if journal.front.story != self._story][-_STORIES_AVOIDED:])

    def end_journey(self) -> None:
        """The question is in the World's journal now, and leaves the save."""
        if (seal := Journey(self._context).seal) and seal.status == "waiting":
            seal.stop("finished")
            self._context.stories.put_away(seal)

    def _own(self) -> list[Journal]:
        """This story's journal, if it has been begun."""
        journal = journal_of(self._context, self._context.stories.load(self._story))
        return [journal] if journal else []

    def _game(self) -> str:
        return self._context.stories.load(self._story).game if self._story else ""

    def _others(self) -> Iterator[Journal]:
        journals = self._context.library.journals()
        return (j for j in journals if j.front.story != self._story)
