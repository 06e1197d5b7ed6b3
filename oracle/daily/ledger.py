"""The record of what each day has been offered. It holds references, and none of the player's words."""

import re
from contextlib import suppress
from datetime import date, timedelta

from msgspec.structs import replace

from oracle.date_formats import read_short_date
from oracle.errors import NewerFormat, OracleError
from oracle.journal.library import Library
from oracle.play.save import Record
from oracle.storage.store import Damaged

FORMAT = 1
GENTLE_FOR = timedelta(weeks=4)
_NEAR = timedelta(weeks=1)


class Offer(Record):
    """What a day's page asks: a prompt, a card, or a look back at an old entry."""

    id: str
    text: str
    themes: tuple[str, ...] = ()
    lead: str = ""
    label: str = ""
    page: date | None = None
    """Where a look back's words are. The ledger keeps this and not the words, so that they go when the page does."""
    cards: tuple[str, ...] = ()
    source: str = ""
    """For a look back's citation."""

    @property
    def is_look_back(self) -> bool:
        return self.id.startswith("look-back:")

    @property
    def pack(self) -> str:
        return self.id.partition("/")[0]


class Ledger(Record):
    """The prompts that have been used, and the days that call for care. It is kept in .oracle/daily.toml."""

    format: int
    used: list[str] = []
    """Prompt ids, the longest ago first."""
    days: dict[str, Offer] = {}
    blank_day: date | None = None
    """The latest day for which the player asked for no prompt."""
    hard_days: list[date] = []
    """Days that the player has said were hard, or spent on a series about a loss."""
    helpline_shown: date | None = None
    reviews_offered: dict[str, date] = {}
    news_came: dict[str, date] = {}
    """The day on which each waiting story had its news, such as a coin turning up."""

    def is_gentle(self, day: date) -> bool:
        """Whether a day falls in the weeks after a hard one, when nothing playful or old comes unasked."""
        return any(hard <= day <= hard + GENTLE_FOR for hard in self.hard_days)

    def is_near_a_hard_day(self, day: date) -> bool:
        return any(abs(hard - day) <= _NEAR for hard in self.hard_days)


def read_ledger(library: Library) -> Ledger:
    try:
        ledger = library.store.read_record(library.hidden / "daily.toml", Ledger, FORMAT)
    except OSError as error:
        if isinstance(error, Damaged):
            library.warn(str(error))
        return Ledger(FORMAT)
    except OracleError as error:
        library.warn(f"{error} Some daily prompts may come round early.")
        if isinstance(error, NewerFormat):
            return Ledger(FORMAT + 1)  # So that `write_ledger` leaves the file alone.
        return Ledger(FORMAT)
    _migrate_stored_look_backs(library, ledger)
    return ledger


def _migrate_stored_look_backs(library: Library, ledger: Ledger) -> None:
    """Replaces the words of each look back, which older ledgers hold, with a reference to their page."""
    if any(offer.is_look_back and offer.lead for offer in ledger.days.values()):
        write_ledger(library, ledger)


def write_ledger(library: Library, ledger: Ledger) -> None:
    ledger.days = {day: _as_reference(offer) for day, offer in ledger.days.items()}
    # If the library cannot be written to, the choice is still the same all day.
    with suppress(OSError):
        if ledger.format == FORMAT:
            library.store.write_record(library.hidden / "daily.toml", ledger)


def _as_reference(offer: Offer) -> Offer:
    if not offer.is_look_back:
        return offer
    page = offer.page
    if not page:  # In an older ledger, only the label says which page it was.
        with suppress(ValueError):
            page = read_short_date("".join(re.findall(r"\d+ \w+ \d{4}", offer.label)))
    return replace(offer, lead="", page=page)
