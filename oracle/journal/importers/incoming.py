"""What every importer gives: entries, the files that they link to, and what it had to leave."""

from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from oracle.date_formats import date_and_time
from oracle.journal import photos
from oracle.journal.format import tags
from oracle.journal.format.blocks import STAR
from oracle.text import PASSAGE_LIMIT, clean, one_line

TOO_LONG = f"it is over {PASSAGE_LIMIT:,} characters"


class Former(NamedTuple):
    """An entry as release 0.1 put it on a page, give or take spaces and backslashes. That release kept no record."""

    moment: datetime
    text: str
    lacked: str = ""
    """Any words that it left out."""


class IncomingEntry(NamedTuple):
    """An entry from another program, ready for a day's page."""

    moment: datetime
    """By the writer's own clock, with no zone."""
    text: str
    tags: tuple[str, ...] = ()
    is_starred: bool = False
    name: str = ""
    """What a message calls it."""
    origin: str = ""
    """What it is known by within its source, whatever its words become."""
    uuid: str = ""
    """What it is known by in every export."""
    journal: str = ""
    """Its journal in Day One."""
    former: Former | None = None
    doubt: str = ""
    """What to tell the player about its date, if it has two."""

    @property
    def marks(self) -> str:
        """Its star and tags, as they stand beside its time."""
        names = [f"#{tag}" for tag in self.tags]
        return " ".join([STAR, *names] if self.is_starred else names)

    @property
    def is_private(self) -> bool:
        return tags.has_tag(self.tags, tags.PRIVATE) or tags.is_private(self.text)

    def as_private(self) -> "IncomingEntry":
        return self._replace(tags=spelt([*self.tags, tags.PRIVATE]))


class IncomingFile(NamedTuple):
    """A photo or an attachment that is to be copied in."""

    read: Callable[[], bytes]
    passage: str
    """Its link, and its transcript if it has one."""


class Incoming:
    """All that has been read from one source."""

    def __init__(self, source: Path) -> None:
        self.source = source
        self.entries: list[IncomingEntry] = []
        self.files: dict[str, IncomingFile] = {}
        """By the place that each will have in the library, such as photos/weir.jpg."""
        self.skipped: list[str] = []

    def skip(self, what: object, why: object) -> None:
        cause = str(getattr(why, "strerror", None) or why).rstrip(".")
        self.skipped.append(one_line(clean(f"Skipped {what}: {cause}.")))

    def attach(self, name: str, read: Callable[[], bytes] | None, caption: str = "", transcript: str = "") -> str:
        """Notes a file to be copied in, and gives the link to it from a page in its year's folder."""
        place = f"photos/{name}" if photos.is_picture(name) else f"attachments/{name}"
        passage = photos.link_to(f"../{place}", one_line(caption.replace("[", "(").replace("]", ")")))
        if transcript:
            passage += f"\n\n{transcript}"
        if read:
            self.files[place] = IncomingFile(read, passage)
        return passage

    def files_of(self, text: str) -> list[str]:
        """The places of those files that a text links to."""
        places = (link.target.removeprefix("../") for link in photos.links_in(text))
        return [place for place in dict.fromkeys(places) if place in self.files]


def entry_name(moment: datetime) -> str:
    """What a message calls an entry that has no name of its own."""
    return f"the entry of {date_and_time(moment)}"


def spelt(names: Iterable[str]) -> tuple[str, ...]:
    """Another program's tags as ours, each once."""
    return tuple(tags.distinct(tags.as_tag(clean(name)) for name in names))


def limit_for(name: str) -> int:
    return photos.LIMIT if photos.is_picture(name) else photos.ATTACHMENT_LIMIT
