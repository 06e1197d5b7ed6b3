"""Tells which of a source's entries the library has had before, whatever has become of them since."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from difflib import SequenceMatcher
from typing import Literal

from oracle.journal.entries import Entry, entries_in
from oracle.journal.importers.incoming import Incoming, IncomingEntry
from oracle.journal.importers.memory import Gone, ImportedEntry, ImportMemory, ends_of, minute_key, words_key
from oracle.journal.library import Journal
from oracle.journal.prose import prose_of
from oracle.text import fingerprint

_ALIKE = 0.8
_FEWEST_SHARED = 4  # Words. Two entries may well have fewer in common by chance.
_FEW_WORDS = 12


@dataclass(eq=False)
class Written:
    """An entry on a page."""

    entry: Entry
    words: str
    is_taken: bool = False


@dataclass(eq=False)
class Match:
    """An incoming entry, and what the library is found to have of it."""

    entry: IncomingEntry
    own: ImportedEntry
    """The record that it has, or will have."""
    state: Literal["new", "known", "changed", "guessed"] = "new"
    """A changed one has other words in its source now. A guessed one has no record, and is not there word for word."""
    is_recorded: bool = False
    there: Written | None = None
    is_untouched: bool = False

    def pair_with(self, written: Written) -> None:
        written.is_taken = True
        self.there = written

    @property
    def texts(self) -> list[str]:
        return [self.entry.text, self.entry.former.text] if self.entry.former else [self.entry.text]

    @property
    def has_former_words(self) -> bool:
        return bool(self.there and self.there.words != self.own.words)

    @property
    def is_misdated(self) -> bool:
        """Whether it stands where release 0.1 put it, and that was wrong."""
        former, there = self.entry.former, self.there
        if not former or not there or not self.entry.origin:
            return False
        place = minute_key(datetime.combine(there.entry.day, there.entry.moment.time()))
        return place == minute_key(former.moment) != self.own.minute


class Matcher:
    """Pairs incoming entries with import records and with entries on pages, trying the surest signs first.

    A record, or an entry on a page, answers for one incoming entry at most.
    """

    def __init__(
        self, memory: ImportMemory, pages: dict[date, list[Journal]], day_of: Callable[[datetime], date]
    ) -> None:
        self._pages = pages
        self._day_of = day_of
        self._written: dict[date, list[Written]] = {}
        self._taken: set[ImportedEntry] = set()
        self._by_minute = defaultdict[str, list[ImportedEntry]](list)
        self._by_origin = defaultdict[str, list[ImportedEntry]](list)
        for record in memory.imported:
            self._by_minute[record.minute].append(record)
            self._by_origin[record.origin].append(record)
        self._gone = defaultdict[str, list[Gone]](list)
        for gone in memory.gone:
            self._gone[gone.minute].append(gone)

    def match(self, incoming: Incoming) -> list[Match]:
        matches = _with_records(incoming)
        for match in matches:
            if match.entry.uuid:
                self._take(match, self._by_origin[match.own.origin])
        # A folder that has been moved is known by those of its notes that have not changed.
        sources = set()
        for match in _new(matches):
            same = [record for record in self._by_minute[match.own.minute] if record.words == match.own.words]
            if record := self._take(match, sorted(same, key=lambda record: record.origin != match.own.origin)):
                sources.add(record.source)
        for match in sorted(matches, key=lambda match: not match.is_recorded):
            self._find_word_for_word(match)
        for match in _new(matches):
            self._find_changed(match, sources)
        for match in matches:
            if match.is_recorded and not match.there:
                self._find_alike(match)
        self._find_unrecorded(matches)
        for match in matches:
            if match.state == "known" and not match.is_recorded and not match.there:
                self._find_alike(match)
        return matches

    def near(self, match: Match) -> list[Written]:
        """The entries that stand where an incoming one would, or where release 0.1 put it."""
        return [
            written
            for place in self._places(match)
            for written in self._on(place.date())
            if f"{written.entry.moment:%H:%M}" == f"{place:%H:%M}"
        ]

    def _take(self, match: Match, records: list[ImportedEntry]) -> ImportedEntry | None:
        """Gives a match the first record that is free, along with any that another machine made for that entry."""
        record = next((record for record in records if match.entry.uuid or record not in self._taken), None)
        if not record or (record in self._taken and record.origin != match.own.origin):
            return None
        self._taken.update(r for r in records if (r.words, r.twins_before) == (record.words, record.twins_before))
        is_same = any((r.minute, r.words) == (match.own.minute, match.own.words) for r in records)
        match.state = "known" if is_same else "changed"
        match.is_recorded = True
        return record

    def _find_word_for_word(self, match: Match) -> None:
        keys = {match.own.words, *map(words_key, match.texts[1:])}
        # Release 0.1 made one entry of a file of jrnl's, so that one answers for several.
        shared = words_key(match.texts[-1]) if match.entry.former and not match.entry.origin else None
        for written in self.near(match):
            if written.words in keys and (not written.is_taken or written.words == shared):
                match.pair_with(written)
                match.is_untouched = True
                break
        else:
            gone = next((gone for gone in self._gone_near(match) if gone.words in keys), None)
            if not gone:
                return
            if gone.words != shared:
                self._gone[gone.minute].remove(gone)
        if match.state == "new":
            match.state = "known"

    def _find_changed(self, match: Match, sources: set[str]) -> None:
        """Pairs an entry with the record from its place in its source, unless the page shows it is another."""
        if match.entry.uuid:
            return
        records = [r for r in self._by_origin[match.own.origin] if r.source in (match.own.source, *sources)]
        records += [record for record in self._by_minute[match.own.minute] if record.source in sources]
        others = {written.words for written in self.near(match) if not _likeness(match, written)}
        self._take(match, [record for record in records if record.words not in others])

    def _find_alike(self, match: Match) -> bool:
        likeness = {written: _likeness(match, written) for written in self._free_near(match)}
        best = max(likeness, key=likeness.__getitem__, default=None)
        if best and likeness[best]:
            match.pair_with(best)
        return bool(match.there)

    def _find_unrecorded(self, matches: list[Match]) -> None:
        """Guesses which entries release 0.1 imported, and have been edited or deleted since."""
        readable = [match for match in _new(matches) if match.entry.former and not self._by_minute[match.own.minute]]
        for match in readable:
            if self._find_alike(match) or self._was_edited_and_deleted(match):
                match.state = "guessed"
        # With no words to go by, the rest of the source has to show that it has been imported before.
        found = [match.entry for match in matches if match.state != "new" and not match.is_recorded]
        emptied = [match for match in _new(readable) if self._left_its_page_empty(match)]
        replaced = [match for match in _new(readable) if self._free_near(match) or self._gone_near(match)]
        if len(found) >= len(replaced):
            for match in replaced:
                if self._take_any_near(match):
                    match.state = "guessed"
        if found or len(emptied) == len(readable):
            for match in emptied:
                match.state = "guessed"
        # An entry is missing from a day that was imported, though later ones of its journal came in.
        days = {(entry.journal, entry.moment.date()) for entry in found}
        latest = {entry.journal: entry.moment for entry in found}
        gaps = [
            match
            for match in _new(readable)
            if (match.entry.journal, match.entry.moment.date()) in days
            and match.entry.moment < latest[match.entry.journal]
            and not self.near(match)
        ]
        if len(found) > len(gaps):
            for match in gaps:
                match.state = "guessed"

    def _was_edited_and_deleted(self, match: Match) -> bool:
        for gone in self._gone_near(match):
            if any(start == gone.ends[0] or end == gone.ends[1] for start, end in map(ends_of, match.texts)):
                self._gone[gone.minute].remove(gone)
                return True
        return False

    def _take_any_near(self, match: Match) -> bool:
        if free := self._free_near(match):
            match.pair_with(free[0])
        elif gone := self._gone_near(match):
            self._gone[gone[0].minute].remove(gone[0])
        else:
            return False
        return True

    def _left_its_page_empty(self, match: Match) -> bool:
        """Whether an import began a page with this entry, since deleted. The page keeps its time."""
        moment = match.entry.former.moment if match.entry.former else match.entry.moment
        started = (page.front.created.replace(tzinfo=None) for page in self._pages.get(moment.date(), ()))
        return moment in started and not self.near(match) and not self._gone_near(match)

    def _free_near(self, match: Match) -> list[Written]:
        """The unpaired entries at its time. An answer to a question was written here, so it is never one."""
        return [written for written in self.near(match) if not written.is_taken and not written.entry.question]

    def _gone_near(self, match: Match) -> list[Gone]:
        return [gone for place in self._places(match) for gone in self._gone[minute_key(place)]]

    def _places(self, match: Match) -> list[datetime]:
        """Each page's day and time of day that it may have been given."""
        moment, former = match.entry.moment, match.entry.former
        places = [datetime.combine(self._day_of(moment), moment.time()), moment]
        if former:
            places.append(former.moment)
        return list(dict.fromkeys(place.replace(second=0, microsecond=0) for place in places))

    def _on(self, day: date) -> list[Written]:
        if day not in self._written:
            found = (entry for page in self._pages.get(day, ()) for entry in entries_in(page))
            self._written[day] = [Written(entry, words_key(entry.text)) for entry in found]
        return self._written[day]


def _with_records(incoming: Incoming) -> list[Match]:
    source = fingerprint(bytes(incoming.source.resolve()))
    twins: Counter[tuple[str, str]] = Counter()
    matches = []
    for entry in sorted(incoming.entries, key=lambda entry: entry.moment):
        minute, words = minute_key(entry.moment), words_key(entry.text)
        origin = fingerprint(entry.uuid or entry.origin or minute + words)
        matches.append(Match(entry, ImportedEntry(minute, words, source, origin, twins[minute, words])))
        twins[minute, words] += 1
    return matches


def _new(matches: list[Match]) -> list[Match]:
    return [match for match in matches if match.state == "new"]


def _likeness(match: Match, written: Written) -> float:
    """How much of the shorter text the other has, in the same order. It is 0 if they are not alike."""
    best = 0.0
    there = _words_of(written.entry.text)
    for here in map(_words_of, match.texts):
        if not here or not there:
            continue
        shared = sum(block.size for block in SequenceMatcher(None, here, there).get_matching_blocks())
        if shared >= _FEWEST_SHARED or there[: len(here)] == here:
            best = max(best, shared / min(len(here), len(there)))
        if max(len(here), len(there)) < _FEW_WORDS:  # One mended letter is a large part of so few words.
            best = max(best, SequenceMatcher(None, " ".join(here), " ".join(there)).ratio())
    return best if best >= _ALIKE else 0


def _words_of(text: str) -> list[str]:
    """A text's first words, for comparing. Each Chinese or Japanese letter counts as one."""
    return re.findall(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+", prose_of(text).casefold())[:5000]
