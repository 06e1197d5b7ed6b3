"""What is kept of a story besides its journal. A new field needs a default, and a default never changes."""

from datetime import date, datetime
from typing import Any, Literal

import msgspec

FORMAT = 1
Status = Literal["open", "waiting", "finished"]


class Record(msgspec.Struct, omit_defaults=True):
    """Saved as TOML, which has no null: a field that may be None has None as its default."""


class Step(Record):
    """One thing that happened in a scene. `told` marks that all before it is in the journal."""

    kind: Literal["told", "chance", "answer", "call"]
    key: str = ""
    value: Any = ""
    passed_over: Literal["", "skip", "veil"] = ""
    rolled: str = ""
    """For /reroll: the dice as shown, or `draw`. Empty if it cannot be rerolled."""


class Kit(Record):
    """What the Guide keeps for every game."""

    used: list[str] = []
    veiled: list[str] = []
    decks: dict[str, list[str]] = {}
    people: dict[str, str] = {}
    threads: dict[str, str] = {}
    clocks: dict[str, tuple[int, int]] = {}


class Scene(Record):
    """A checkpoint, and the steps taken since."""

    number: int
    state: dict[str, Any]
    kit: dict[str, Any] = {}
    steps: list[Step] = []


class Mark(Record):
    """An answer or command that /undo can take back, with all that the journal has gained since."""

    scene: int
    step: int
    key: str
    words: str = ""
    wrote: str = ""
    rerolls: list[str] = []
    """The lines among those that own up to a /reroll, which an undo must not hide."""


class Pending(Record):
    """A change to the journal that was begun and may not have been made."""

    text: str
    size: int
    copies: int
    removing: bool = False


class Save(Record):
    format: int
    id: str
    game: str
    title: str
    journal: str
    created: datetime
    played: datetime
    seed: str
    tags: list[str]
    scenes: list[Scene]
    status: Status = "open"
    wait_until: date | None = None
    reopens: bool = False
    """Finished, but with no ending of its own, so that it can be taken up again."""
    cut_short: bool = False
    """Closed with /end before its ending."""
    page: date | None = None
    """Set when the journal is a day's page, which other sittings share."""
    ruleset: str = ""
    dice: str = ""
    """What --dice last said for this story. It wins over the setting."""
    dated: str = ""
    """The date and offset of the latest sitting heading."""
    marks: list[Mark] = []
    last_words: str = ""
    """The opening of the latest passage, for the recap."""
    drafts: dict[str, str] = {}
    editing: str = ""
    """The question whose draft is out with the player's editor."""
    editing_file: str = ""
    typed_faces: dict[str, list[int]] = {}
    rerolls: dict[str, int] = {}
    pending: Pending | None = None
