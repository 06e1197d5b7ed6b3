"""The filters that list, search and export share."""

import re
from datetime import date
from typing import NamedTuple

from oracle.journal.blocks import Passage, Prompt
from oracle.journal.library import Journal
from oracle.text import fold

_TAG = re.compile(r"""(?<![\w/&#])[#@]([^\s#@.,;:!?()\[\]*"'“”’、。]+)""")


class Selection(NamedTuple):
    games: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    anniversary_of: date | None = None

    def takes(self, journal: Journal) -> bool:
        front, today = journal.front, self.anniversary_of
        if self.games and front.game not in self.games:
            return False
        if not (self.since or date.min) <= front.day <= (self.until or date.max):
            return False
        if today and (front.day.month, front.day.day) != (today.month, today.day):
            return False
        wanted = {fold(tag.lstrip("#@")) for tag in self.tags} - set(map(fold, front.tags))
        return not wanted or wanted <= _tags_in(journal)


def _tags_in(journal: Journal) -> set[str]:
    texts = (block.text for block in journal.blocks() if isinstance(block, Passage | Prompt))
    return {fold(tag) for text in texts for tag in _TAG.findall(text)}
