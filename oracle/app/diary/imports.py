"""Brings another program's entries, photos and attachments into the library."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from oracle.date_formats import date_and_time
from oracle.errors import OracleError, nearest
from oracle.journal import photos
from oracle.journal.format import tags
from oracle.journal.importers import page_changes
from oracle.journal.importers.incoming import Incoming, IncomingEntry, spelt
from oracle.journal.importers.matches import Match, Matcher, Written
from oracle.journal.importers.memory import ImportMemory, journal_key
from oracle.journal.library import Library
from oracle.storage.store import Locked
from oracle.text import fingerprint, listed

_DAYS_TO_A_RECORD = 200


@dataclass
class ImportOutcome:
    """How much an import brought in, and how much it found already there."""

    entries: int = 0
    photos: int = 0
    attachments: int = 0
    already_there: int = 0
    imported_before: int = 0
    """Those that have been edited, moved or deleted here since."""
    made_private: int = 0


def choose_private(
    library: Library, incoming: Incoming, named: Iterable[str], ask: Callable[[str, int], bool] | None
) -> list[str]:
    """Makes private the entries of Day One's private journals, and gives their names. One that was, stays so."""
    journals = Counter(entry.journal for entry in incoming.entries if entry.journal)
    private = set()
    for name in named:
        if not journals:
            raise OracleError("--private names one of Day One's journals, and this is not Day One's export.")
        meant = [each for each in journals if _is_called(each, name)]
        if not meant:
            raise OracleError(
                f"The export has no journal called {name}.{nearest(name, journals)} "
                f"It has {listed(journals)}. Nothing was imported."
            )
        private.update(meant)
    remembered = ImportMemory(library).private if journals else set()
    for name, count in journals.items():
        if journal_key(name) in remembered or tags.has_tag([name], tags.PRIVATE) or (ask and ask(name, count)):
            private.add(name)
    incoming.entries = [entry.as_private() if entry.journal in private else entry for entry in incoming.entries]
    return sorted(private)


def _is_called(journal: str, name: str) -> bool:
    return tags.key_of(journal) == tags.key_of(name.removesuffix(".json"))


@contextmanager
def alone(library: Library) -> Iterator[None]:
    """Keeps a second import from running, since two at once would each bring in the same entries."""
    try:
        with library.store.claim("import"):
            yield
    except Locked as error:
        raise OracleError("Another import is running. Try again when it has finished.") from error


class Import:
    """One run of an import.

    Files go in before their page, and a page before its record, so it can be stopped anywhere and run again.
    """

    def __init__(self, library: Library, incoming: Incoming, is_dry_run: bool) -> None:
        self._library = library
        self._incoming = incoming
        self._is_dry_run = is_dry_run
        self._memory = ImportMemory(library)
        self._pages = library.pages_by_day()
        self._matcher = Matcher(self._memory, self._pages, library.day_of)
        self._outcome = ImportOutcome()
        self._copied: set[str] = set()
        self.days = defaultdict[date, list[Match]](list)
        for match in self._matcher.match(incoming):
            self.days[library.day_of(match.entry.moment)].append(match)

    def run(self, private_journals: Iterable[str], tick: Callable[[], None]) -> ImportOutcome:
        for name in private_journals:
            self._memory.add_private(journal_key(name))
        try:
            for number, (day, matches) in enumerate(self.days.items(), 1):
                self._bring_in(day, matches)
                if number % _DAYS_TO_A_RECORD == 0:
                    self._save()
                tick()
        finally:
            self._save()
        return self._outcome

    def _save(self) -> None:
        if not self._is_dry_run:
            self._memory.save()

    def _bring_in(self, day: date, matches: list[Match]) -> None:
        path = self._page(day)
        if not path:
            for match in matches:
                self._incoming.skip(match.entry.name, f"the library's page for {day} cannot be read. Mend it first")
            return
        new = []
        for match in matches:
            if match.state == "new":
                new.append(match.entry)
                self._outcome.entries += 1
                if match.entry.doubt:
                    self._library.warn(match.entry.doubt)
            else:
                self._report(match)
                self._keep_private(match)
                new += self._latecomers(match)
        # Only what a page links to is copied, so the photo of a deleted entry stays out.
        there = [written.entry.text for match in matches for written in self._matcher.near(match)]
        for text in [entry.text for entry in new] + there:
            for place in self._incoming.files_of(text):
                self._copy(place)
        if new and not self._is_dry_run:
            page_changes.add_day(self._library, day, new, path)
        for match in matches:
            if not match.is_recorded:
                self._memory.add(match.own)
            if match.entry.is_private:
                self._memory.add_private(_private_key(match))
            for place in self._incoming.files_of(match.entry.text):
                self._memory.add_file(_file_key(match, place))

    def _page(self, day: date) -> Path | None:
        """Where the day's entries go, unless a hand edit has left its page unreadable."""
        usual = self._library.page_for(day)
        paths = [page.path for page in self._pages.get(day, ())]
        if usual in paths:
            return usual
        if self._library.store.present(usual):
            return None
        return paths[0] if paths else usual

    def _report(self, match: Match) -> None:
        if match.state == "changed":
            self._incoming.skip(match.entry.name, "it has changed since it was imported, and is not brought in twice")
        elif match.state == "guessed":
            self._incoming.skip(match.entry.name, "it seems to have been imported before, and then edited or deleted")
        elif match.there and not match.is_recorded and match.is_misdated:
            there = match.there.entry
            self._incoming.skip(
                match.entry.name,
                f"an earlier release imported it as {there.day} {there.moment:%H:%M}. "
                f"To move it, run: oracle edit {there.id} --date '{date_and_time(match.entry.moment)}'",
            )
        elif match.is_untouched:
            self._outcome.already_there += 1
        else:
            self._outcome.imported_before += 1

    def _keep_private(self, match: Match) -> None:
        """Marks, once, an entry that has become private in its source since it was imported."""
        if not match.entry.is_private or _private_key(match) in self._memory.private:
            return
        if not match.there:
            self._incoming.skip(f"making {match.entry.name} private", "it has been rewritten, moved or deleted here")
            return
        late = (written for written in self._matcher.near(match) if self._came_late(written, match.entry))
        for written in dict.fromkeys([match.there, *late]):
            if _is_private(written):
                continue
            if self._is_dry_run or page_changes.mark_private(self._library, written.entry):
                self._outcome.made_private += 1

    def _came_late(self, written: Written, entry: IncomingEntry) -> bool:
        if entry.former and entry.former.lacked and entry.former.lacked in written.entry.text:
            return True
        files = set(self._incoming.files_of(written.entry.text))
        return not written.is_taken and not files.isdisjoint(self._incoming.files_of(entry.text))

    def _latecomers(self, match: Match) -> list[IncomingEntry]:
        """An entry that holds what an earlier import could not bring in, if there is anything."""
        if not match.there or match.state == "changed":
            return []
        linked = set()
        for written in self._matcher.near(match):
            linked.update(self._incoming.files_of(written.entry.text))
        late = [place for place in self._incoming.files_of(match.entry.text) if place not in linked]
        # The player may have taken a picture out of an entry that they edited.
        late = [place for place in late if match.is_untouched or not photos.is_picture(place)]
        late = [place for place in late if _file_key(match, place) not in self._memory.files]
        passages = [self._incoming.files[place].passage for place in late]
        if match.entry.former and match.entry.former.lacked and match.has_former_words and not match.is_recorded:
            passages.insert(0, match.entry.former.lacked)
        if not (text := "\n\n".join(passages)):
            return []
        entry = IncomingEntry(match.entry.moment, text, spelt([*match.entry.tags, *match.there.entry.tags]))
        if match.entry.is_private or _is_private(match.there):
            entry = entry.as_private()
        return [entry]

    def _copy(self, place: str) -> None:
        path = self._library.root / place
        if place in self._copied or self._library.store.exists(path):
            return
        self._copied.add(place)
        if not self._is_dry_run:
            try:
                data = self._incoming.files[place].read()
            except (OracleError, OSError) as error:
                self._incoming.skip(place, error)
                return
            self._library.store.replace(path, data)
        if photos.is_picture(place):
            self._outcome.photos += 1
        else:
            self._outcome.attachments += 1


def _private_key(match: Match) -> str:
    return fingerprint(match.own.minute + match.own.words)


def _file_key(match: Match, place: str) -> str:
    return fingerprint(match.own.minute + place)


def _is_private(written: Written) -> bool:
    return written.entry.has_tag(tags.PRIVATE)
