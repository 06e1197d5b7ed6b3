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
    """A keepsake, with the story that it is from."""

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
    """The last keepsake of each journal that may be quoted, in the journals' order."""
    found = []
    for journal in open_parts(journals):
        front = journal.front
        body = journal.body()
        lines = [(block, rows.start) for block, rows in markdown.placed(body) if is_keepsake(block)]
        if lines:
            block, row = lines[-1]
            label = block.label.removeprefix(KEEPSAKE).lstrip(", ")
            sources = [journal.key, *citations.sources_on(body.split("\n")[row], journal.key)]
            found.append(Keepsake(front.game, front.title, label, block.text, front.day, " ".join(sources)))
    return found
