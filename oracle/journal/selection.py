"""What a player's filters ask for. Each condition has a quick test on a file's text, and an exact one on an entry."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from oracle.journal.entries import Entry
from oracle.journal.format import tags
from oracle.journal.format.blocks import STAR
from oracle.journal.format.front_matter import FrontMatter
from oracle.journal.format.markdown import VEILED
from oracle.text import fold


class Tagged:
    """Entries that have a tag, or one below it."""

    def __init__(self, tag: str) -> None:
        self.tag = tag
        self._first_word = re.split(r"[\W_]", tags.key_of(tag))[0]

    def may_be_in(self, raw: str) -> bool:
        # A tag may have been written with an apostrophe in it.
        return self._first_word in fold(raw).replace("'", "")

    def holds_for(self, entry: Entry) -> bool:
        return entry.has_tag(self.tag)

    def holds_for_all(self, shared_tags: Iterable[str]) -> bool:
        """Whether it is true of a whole journal, with or without entries."""
        return tags.has_tag(shared_tags, self.tag)


class Hidden(Tagged):
    """Entries that must stay on their page."""

    def __init__(self) -> None:
        super().__init__(tags.PRIVATE)

    def may_be_in(self, raw: str) -> bool:
        return ("(" in raw and VEILED in raw) or tags.may_be_private(raw)

    def holds_for(self, entry: Entry) -> bool:
        return entry.is_hidden


class Starred:
    """Entries that have a star."""

    def may_be_in(self, raw: str) -> bool:
        return STAR in raw

    def holds_for(self, entry: Entry) -> bool:
        return entry.starred

    def holds_for_all(self, shared_tags: Iterable[str]) -> bool:
        return False


Condition = Tagged | Starred


class Selection(NamedTuple):
    """The filters of one command. An entry must pass them all."""

    games: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    anniversary_of: date | None = None
    not_tags: tuple[str, ...] = ()
    starred: bool = False

    @property
    def wanted(self) -> list[Condition]:
        """What must all be true of an entry."""
        conditions: list[Condition] = [Tagged(tag) for tag in self.tags]
        if self.starred:
            conditions.append(Starred())
        return conditions

    @property
    def unwanted(self) -> list[Tagged]:
        """What leaves an entry out, with whatever quotes it."""
        return [Tagged(tag) for tag in self.not_tags]

    @property
    def has_dates(self) -> bool:
        return bool(self.since or self.until or self.anniversary_of)

    def takes_day(self, day: date) -> bool:
        if (self.since and day < self.since) or (self.until and day > self.until):
            return False
        today = self.anniversary_of
        return not today or (day.month, day.day) == (today.month, today.day)

    def may_take_from(self, front: FrontMatter) -> bool:
        """Whether a journal's game and date let it have a wanted entry. A story may go on for any time."""
        if self.games and front.game not in self.games:
            return False
        if front.is_page:
            return self.takes_day(front.day)
        return not self.until or front.day - self.until <= timedelta(1)
