"""Where the browser stands: which journals are listed, and which entry is chosen. It draws nothing."""

from collections.abc import Callable
from datetime import date

from oracle.errors import OracleError
from oracle.journal.entries import Entry, entries_in
from oracle.journal.format.blocks import STAR
from oracle.journal.library import Journal
from oracle.text import fold


class Timeline:
    def __init__(self, journals: list[Journal]) -> None:
        self.all = journals[::-1]
        self.shown = self.all
        self.at = self.entry_at = 0
        self.words, self.only_starred = "", False
        self._entries: dict[str, list[Entry]] = {}
        self._folded: dict[str, str] = {}

    @property
    def journal(self) -> Journal | None:
        return self.shown[self.at] if self.shown else None

    @property
    def entry(self) -> Entry | None:
        entries = self.entries(self.journal) if self.journal else []
        return entries[min(self.entry_at, len(entries) - 1)] if entries else None

    @property
    def terms(self) -> list[str]:
        return fold(self.words).split()

    def entries(self, journal: Journal) -> list[Entry]:
        if journal.file not in self._entries:
            self._entries[journal.file] = entries_in(journal._replace(held=body_of(journal)))
        return self._entries[journal.file]

    def text_of(self, journal: Journal) -> str:
        """What the filter looks in."""
        if journal.file not in self._folded:
            front = journal.front
            tags = " #".join(["", *front.tags])
            self._folded[journal.file] = fold(f"{front.title} {front.day} {tags}\n{body_of(journal)}").replace("\\", "")
        return self._folded[journal.file]

    def narrow(self, words: str, only_starred: bool) -> None:
        """Stays on the same journal if it still matches."""
        current, self.words, self.only_starred = self.journal, words, only_starred
        self.shown = self.all
        wanted = list(self.terms)
        if only_starred:
            wanted.append(f"** {STAR}")
        for term in wanted:
            self.shown = [journal for journal in self.shown if term in self.text_of(journal)]
        self.go_to(next((at for at, j in enumerate(self.shown) if current and j.file == current.file), 0))

    def go_to(self, at: int) -> None:
        """And to the first entry there that the filter is about."""
        self.at = max(0, min(at, len(self.shown) - 1))
        entries = self.entries(self.journal) if self.journal and (self.terms or self.only_starred) else []
        self.entry_at = next((at for at, entry in enumerate(entries) if self._is_sought(entry)), 0)

    def step_entry(self, by: int) -> None:
        count = len(self.entries(self.journal)) if self.journal else 0
        self.entry_at = max(0, min(self.entry_at + by, count - 1))

    def jump_month(self, is_back: bool) -> bool:
        """To the latest journal of the next month that has any."""
        here = self._day.replace(day=1)
        months = {journal.front.day.replace(day=1) for journal in self.shown}
        month = _beside(months, here, is_back)
        return self._go_to_first(lambda day: day.replace(day=1) == month)

    def jump_year(self, is_back: bool) -> bool:
        """To this day in the next year that has it, and round again from the other end."""
        here = self._day
        days = {j.front.day for j in self.shown if (j.front.day.month, j.front.day.day) == (here.month, here.day)}
        other = _beside(days, here, is_back) or _beside(days - {here}, date.max if is_back else date.min, is_back)
        return self._go_to_first(lambda day: day == other)

    def refresh(self, old: Journal, new: Journal | None) -> None:
        """The list keeps it even if the filter no longer would, so that nothing jumps."""
        self._entries.pop(old.file, None)
        self._folded.pop(old.file, None)
        now = [new._replace(id=old.id)] if new else []
        self.all, self.shown = (
            [kept for journal in listed for kept in (now if journal.file == old.file else [journal])]
            for listed in (self.all, self.shown)
        )
        self.at = max(0, min(self.at, len(self.shown) - 1))
        self.step_entry(0)

    @property
    def _day(self) -> date:
        return self.journal.front.day if self.journal else date.min

    def _is_sought(self, entry: Entry) -> bool:
        text = fold(f"{entry.prompt.text if entry.prompt else ''} {entry.text}")
        return (entry.starred or not self.only_starred) and (not self.terms or any(map(text.__contains__, self.terms)))

    def _go_to_first(self, is_wanted: Callable[[date], bool]) -> bool:
        at = next((at for at, journal in enumerate(self.shown) if is_wanted(journal.front.day)), None)
        if at is not None:
            self.go_to(at)
        return at is not None


def body_of(journal: Journal) -> str:
    """The file may have gone since the list was made."""
    try:
        return journal.body() or "\n"
    except (OracleError, OSError):
        return "\n"


def _beside(days: set[date], here: date, is_back: bool) -> date | None:
    if is_back:
        return max((day for day in days if day < here), default=None)
    return min((day for day in days if day > here), default=None)
