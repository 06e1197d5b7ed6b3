"""A keepsake is the one line, in the player's own words, that a game leaves. Its journal is its only record."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from oracle.journal.format import citations, markdown
from oracle.journal.format.blocks import KEEPSAKE
from oracle.journal.library import Journal
from oracle.journal.privacy import open_parts
from oracle.journal.quotations import is_keepsake


class Keepsake(NamedTuple):
    game: str
    title: str
    label: str
    text: str
    day: date
    source: str = ""
    """For a citation: its story, and any entry that it was made from."""


def label_for(what: str) -> str:
    return f"{KEEPSAKE}, {what}" if what else KEEPSAKE


def may_have_one(raw: str) -> bool:
    return f"**{KEEPSAKE}" in raw


def keepsakes_in(journals: Iterable[Journal]) -> list[Keepsake]:
    """The last in each journal that may be quoted, in the journals' order."""
    found = []
    for journal in open_parts(journals):
        front, body = journal.front, journal.body()
        lines = [(block, rows.start) for block, rows in markdown.placed(body) if is_keepsake(block)]
        for block, row in lines[-1:]:
            label = block.label.removeprefix(KEEPSAKE).lstrip(", ")
            sources = [journal.key, *citations.sources_on(body.split("\n")[row], journal.key)]
            found.append(Keepsake(front.game, front.title, label, block.text, front.day, " ".join(sources)))
    return found
