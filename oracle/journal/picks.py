"""The entries that a selection picks, and the journals cut down to them. Every filter goes through here."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from oracle.journal import cuts
from oracle.journal.all_journals import everything
from oracle.journal.entries import Entry, entries_among, entries_in, shared_tags_of, timed
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Heading, Narration, Passage, text_of
from oracle.journal.format.tags import tags_in
from oracle.journal.library import Journal, Library
from oracle.journal.quotations import Quotations, may_quote, source_of
from oracle.journal.selection import Selection, Tagged
from oracle.journal.titles import with_title_settled

_LOOK_BACK = "you wrote"


class Omission:
    """Entries that are to be left out, wherever among some journals they are, and what quotes them."""

    def __init__(self, conditions: Sequence[Tagged], journals: Iterable[Journal] = ()) -> None:
        self._conditions = conditions
        self._entries: list[Entry] = []
        self._stories: dict[str, Journal] = {}
        self._holders: set[str] = set()
        self._may_quote: dict[str, bool] = {}
        """For each file that has no such entry, whether it may quote one."""
        for journal in journals:
            self.look_at(journal)

    def look_at(self, journal: Journal) -> None:
        """Notes what a journal has that is to be left out. Call it for each before anything else is asked."""
        if not self._conditions:
            return
        raw = journal.raw()
        if not self._may_hold_for(raw):
            self._may_quote[journal.file] = may_quote(raw)
            return
        placed = markdown.placed(journal.body())
        entries = [entry for entry in entries_among(journal, placed) if self._holds_for(entry)]
        shared = shared_tags_of(journal, [block for block, _ in placed])
        if self._holds_for_all(shared):
            self._stories[journal.key] = journal
        if entries or journal.key in self._stories:
            self._holders.add(journal.key)
        self._entries += entries

    def takes_whole(self, journal: Journal) -> bool:
        return journal.key in self._stories

    def may_touch(self, journal: Journal) -> bool:
        """A quick test for whether anything in a journal is to be left out."""
        if not self._conditions:
            return False
        if journal.key in self._holders:
            return True
        if journal.file in self._may_quote:
            if not self._may_quote[journal.file] or not self._holders:
                return False
        raw = journal.raw()
        return self._may_hold_for(raw) or self._quotations.may_be_in(journal, raw)

    def cut(self, journal: Journal, placed: cuts.Placed, entries: list[Entry]) -> cuts.Cut:
        """The lines of a journal that are to be left out.

        On a page, an entry takes the rolls below it and the look back above, and a look back takes its answer.
        """
        cut = cuts.of_quotations(self._quotations.rows_in(journal, placed), placed)
        for entry in entries:
            around = cuts.blocks_with(entry, placed) if journal.is_page else entry.blocks
            lead, rows = placed[around.start]
            looks_back = isinstance(lead, Narration) and lead.label.endswith(_LOOK_BACK) and rows.start in cut
            if looks_back or source_of(entry) in self._sources:
                cut |= cuts.of_rows(range(rows.start, placed[around[-1]][1].stop))
        if journal.is_page:
            # A question to the oracle can have a tag, though it is no entry.
            for block, rows in placed:
                if not isinstance(block, Passage) and self._holds_for_all(tags_in(text_of(block))):
                    cut |= cuts.of_rows(rows)
        return cut

    @cached_property
    def _quotations(self) -> Quotations:
        return Quotations(self._entries, self._stories.values())

    @cached_property
    def _sources(self) -> set[str]:
        """How citations name the entries. By these, a sync tool's copy of one is left out with it."""
        return set(map(source_of, self._entries))

    def _may_hold_for(self, raw: str) -> bool:
        for condition in self._conditions:
            if condition.may_be_in(raw):
                return True
        return False

    def _holds_for(self, entry: Entry) -> bool:
        return any(condition.holds_for(entry) for condition in self._conditions)

    def _holds_for_all(self, tags: Sequence[str]) -> bool:
        return any(condition.holds_for_all(tags) for condition in self._conditions)


class Pick(NamedTuple):
    """What a selection takes from one journal."""

    journal: Journal | None
    """A copy with the rest cut out, or None if nothing is left."""
    entries: list[Entry]


class Picker:
    """Applies a selection and an omission to journals."""

    def __init__(self, selection: Selection, omission: Omission) -> None:
        self._selection = selection
        self._wanted = selection.wanted
        self._omission = omission
        self.left_out = 0
        """How many entries the omission has taken from the journals that were asked for."""

    def entries(self, journals: Iterable[Journal]) -> list[Entry]:
        """The entries that are picked, oldest first."""
        found: list[Entry] = []
        for journal in filter(self._may_take_from, journals):
            found += entries_in(journal) if self._takes_as_it_is(journal) else self.pick(journal).entries
        return sorted(found, key=lambda entry: (entry.day, entry.moment))

    def journals(self, journals: Iterable[Journal]) -> list[Journal]:
        """The journals, each cut down to what is picked, and dated by the first day of that."""
        found = []
        for journal in filter(self._may_take_from, journals):
            kept = journal if self._takes_as_it_is(journal) else self.pick(journal).journal
            if kept:
                found.append(kept)
        return found

    def pick(self, journal: Journal, within: range | None = None) -> Pick:
        """What is picked from one journal. `within` keeps to some of its lines."""
        placed = markdown.placed(journal.body())
        all_entries = entries_among(journal, placed)
        kept = self._blocks_wanted(journal, placed, all_entries, within)
        wanted = [entry for entry in all_entries if entry.blocks.start in kept]
        if not kept:
            return Pick(None, [])
        if self._omission.takes_whole(journal):
            self.left_out += max(1, len(wanted))
            return Pick(None, [])
        cut = self._omission.cut(journal, placed, all_entries)
        entries = [entry for entry in wanted if entry.rows[-1] not in cut]
        self.left_out += len(wanted) - len(entries)
        if wanted and not entries:
            return Pick(None, [])
        if len(kept) < len(placed):
            days = [day for day, _, _ in timed(journal, [block for block, _ in placed])]
            first_day = min(days[at] for at in kept)
            kept |= cuts.headings_over(kept, placed)
            for at, (_, rows) in enumerate(placed):
                if at not in kept:
                    cut |= cuts.of_rows(rows)
            journal = journal._replace(front=journal.front._replace(day=first_day))
        if not cut:
            return Pick(journal, entries)
        return Pick(with_title_settled(journal, cuts.applied(cut, journal)), entries)

    def _may_take_from(self, journal: Journal) -> bool:
        if not self._selection.may_take_from(journal.front):
            return False
        if not self._wanted:
            return True
        raw = journal.raw()
        return all(condition.may_be_in(raw) for condition in self._wanted)

    def _takes_as_it_is(self, journal: Journal) -> bool:
        """Whether a journal is picked whole, and so need not be parsed. Most are."""
        if self._wanted or (self._selection.has_dates and not journal.is_page):
            return False
        return not self._omission.may_touch(journal)

    def _blocks_wanted(
        self, journal: Journal, placed: cuts.Placed, entries: list[Entry], within: range | None
    ) -> set[int]:
        blocks = [block for block, _ in placed]
        kept = {at for at, (day, _, _) in enumerate(timed(journal, blocks)) if self._selection.takes_day(day)}
        if within is not None:
            kept = {at for at in kept if placed[at][1].start in within}
        shared = shared_tags_of(journal, blocks)
        if conditions := [condition for condition in self._wanted if not condition.holds_for_all(shared)]:
            fitting = (entry for entry in entries if all(condition.holds_for(entry) for condition in conditions))
            kept &= {at for entry in fitting for at in cuts.blocks_with(entry, placed)}
        if len(kept) < len(blocks) and all(isinstance(blocks[at], Heading) for at in kept):
            return set()
        return kept


def picker_for(library: Library, selection: Selection) -> Picker:
    """The picker for a selection. It looks through the whole library, since any journal may be quoted."""
    unwanted = selection.unwanted
    holders = []
    if unwanted:
        holders = everything(library, lambda raw: any(condition.may_be_in(raw) for condition in unwanted))
    return Picker(selection, Omission(unwanted, holders))


def picked_entries(library: Library, selection: Selection) -> list[Entry]:
    return picker_for(library, selection).entries(everything(library, None, selection.takes_day))


def picked_journals(
    library: Library, selection: Selection, containing: Callable[[str], bool] | None = None
) -> list[Journal]:
    """The library's journals, cut down to what a selection picks, oldest first."""
    picker = picker_for(library, selection)
    return in_order(picker.journals(everything(library, containing, selection.takes_day)))


def in_order(journals: list[Journal]) -> list[Journal]:
    return sorted(journals, key=lambda journal: journal.front.day)
