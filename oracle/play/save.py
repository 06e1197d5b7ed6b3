"""What is kept of a story besides its journal. A new field needs a default, and a default never changes."""

from datetime import date, datetime
from typing import Annotated, Any, Literal

import msgspec

from oracle.journal.format.front_matter import DAILY
from oracle.text import fingerprint

FORMAT = 1
_COMMANDS_KEPT = 20
Status = Literal["open", "waiting", "finished"]
Moment = Annotated[datetime, msgspec.Meta(tz=True)]


class Record(msgspec.Struct, omit_defaults=True):
    """The base of all that is saved. TOML has no null, so a field that may be None has None as its default."""


class Step(Record):
    """One thing that happened in a scene. `told` marks that all before it is in the journal."""

    kind: Literal["told", "chance", "answer", "call"]
    key: str = ""
    value: Any = ""
    passed_over: Literal["", "skip", "veil"] = ""
    rolled: str = ""
    """For /reroll: the dice as shown, or `draw`. Empty if it cannot be rerolled."""


class Stat(Record):
    """A number on the player's sheet."""

    value: int
    low: int | None = None
    high: int | None = None


class Trackers(Record):
    """What the Guide keeps for every game."""

    used: list[str] = []
    veiled: list[str] = []
    decks: dict[str, list[str]] = {}
    people: dict[str, str] = {}
    threads: dict[str, str] = {}
    clocks: dict[str, tuple[int, int]] = {}
    places: dict[str, str] = {}
    sheet: dict[str, Stat] = {}
    rolls: dict[str, str] = {}
    sources: dict[str, str] = {}
    """Where the words that the story has been given from other journals came from."""
    table_names: dict[str, str] = {}
    """The table that the player picked for each name that could mean several."""
    is_put_off: bool = False
    """Whether the player stopped at the opening bookend, so that the game itself has not begun."""


class Scene(Record):
    """A checkpoint, and the steps taken since."""

    number: int
    state: dict[str, Any]
    kit: dict[str, Any] = {}
    """The Trackers, under the name that saves give them."""
    steps: list[Step] = []


class Mark(Record):
    """An answer or command that /undo can take back, with all that the journal has gained since."""

    scene: int
    step: int
    key: str
    words: str = ""
    wrote: str = ""
    rerolls: list[str] = []
    """The lines among those that tell of a /reroll, which an undo must not hide."""


class Pending(Record):
    """A change to the journal that was begun and may not have been made."""

    text: str
    size: int = 0
    """The journal's length before the change. Older saves have this in place of `before`."""
    copies: int = 0
    """How often the journal had this very text already."""
    removing: bool = False
    before: str = ""
    """The fingerprint of the journal before the change."""

    def began_from(self, journal: bytes) -> bool:
        if self.before:
            return fingerprint(journal) == self.before
        return len(journal) == self.size


class Seen(Record):
    """The journal as this save last left it, by which a save from another machine is told apart."""

    fingerprint: str
    answers: int


class Bookends(Record):
    """Questions that are no part of the game, and are put before it and after it. A blank one is not put."""

    before: str = ""
    after: str = ""


class Save(Record):
    """All that is needed to take a story up again. Only its own methods change it."""

    format: int
    id: str
    game: str
    title: str
    journal: str
    created: Moment
    played: Moment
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
    drafts: dict[str, str] = {}
    editing: str = ""
    """The question whose draft is out with the player's editor."""
    editing_file: str = ""
    typed_faces: dict[str, list[int]] = {}
    rerolls: dict[str, int] = {}
    pending: Pending | None = None
    seen: Seen | None = None
    commands: list[str] = []
    """The latest rolls and draws as they were typed, for the Up key."""
    bookends: Bookends = msgspec.field(default_factory=Bookends)

    # The story as a whole

    @property
    def is_daily(self) -> bool:
        """Whether it is of the day's page itself, and not of a story or a routine."""
        return self.game == DAILY

    def open(self) -> None:
        self.status = "open"
        self.wait_until = None
        self.reopens = False

    def stop(self, status: Status, until: date | None = None, cut_short: bool = False) -> None:
        self.status = status
        self.wait_until = until
        self.cut_short = cut_short

    def close_for_now(self) -> None:
        self.status = "finished"
        self.reopens = True

    def use_ruleset(self, source: str) -> None:
        self.ruleset = source

    def use_dice(self, dice: str) -> None:
        self.dice = dice or self.dice

    def note_command(self, typed: str) -> None:
        others = [command for command in self.commands if command != typed]
        self.commands = [*others, typed][-_COMMANDS_KEPT:]

    def shed_prose(self) -> None:
        """Drops what a closed story no longer needs, so that only its journal has what was written."""
        self.marks = []
        if self.reopens:
            self.scenes = self.scenes[-1:]
        else:
            self.scenes = []
            self.ruleset = ""
            self.commands = []

    # The journal

    def move_to(self, journal: str) -> None:
        self.journal = journal

    def announce(self, pending: Pending) -> None:
        self.pending = pending

    def confirm(self, seen: Seen | None) -> None:
        """Notes that no change is pending, and how the journal stands."""
        self.pending = None
        self.seen = seen

    def date_as(self, dated: str) -> None:
        self.dated = dated

    def note_written(self, text: str, now: datetime) -> None:
        self.played = now
        if self.marks:
            self.marks[-1].wrote += text

    # Drafts

    def keep_draft(self, key: str, words: str) -> bool:
        """Sets the draft at a question, or with no words removes it. Returns whether that is a change."""
        is_change = words != self.drafts.get(key, "")
        self.drafts = {name: draft for name, draft in (self.drafts | {key: words}).items() if draft}
        return is_change

    def take_drafts(self) -> list[str]:
        drafts = list(self.drafts.values())
        self.drafts = {}
        return drafts

    def lend_draft(self, key: str, file: str) -> None:
        self.editing = key
        self.editing_file = file

    def return_draft(self, words: str) -> None:
        """Takes a draft back from the editor. If the editor's file is empty, the draft stays as it was."""
        if words:
            self.keep_draft(self.editing, words)
        self.editing = ""

    # Scenes, steps and undo

    def add_step(self, step: Step) -> None:
        self.scenes[-1].steps.append(step)

    def add_mark(self, mark: Mark, depth: int) -> None:
        self.marks = [*self.marks, mark][-depth:]

    def forget_marks(self) -> None:
        self.marks = []

    def forget_earlier_scenes(self) -> None:
        del self.scenes[:-1]

    def cut_back(self, scene: int, step: int) -> None:
        """Forgets that step and all that came after it."""
        self.scenes = [kept for kept in self.scenes if kept.number <= scene]
        del self.scenes[-1].steps[step:]
        self.marks = [mark for mark in self.marks if (mark.scene, mark.step) < (scene, step)]

    def add_scene(self, state: dict[str, Any], trackers: dict[str, Any]) -> None:
        """Makes a checkpoint, and forgets the scenes that /undo and /reroll can no longer reach."""
        number = self.scenes[-1].number + 1
        self.scenes.append(Scene(number, state, trackers))
        if self.status == "open":
            # The scene just ended stays within reach of /reroll.
            oldest = min([number - 1, *(mark.scene for mark in self.marks)])
        else:
            self.forget_marks()
            oldest = number
        self.scenes = [scene for scene in self.scenes if scene.number >= oldest]
        self.typed_faces = {place: faces for place, faces in self.typed_faces.items() if _scene_of(place) >= oldest}
        self.rerolls = {place: count for place, count in self.rerolls.items() if _scene_of(place) >= oldest}

    def count_reroll(self, place: str) -> None:
        self.rerolls[place] = self.rerolls.get(place, 0) + 1

    def note_rerolls(self, lonelog: tuple[str, ...]) -> None:
        if self.marks:
            self.marks[-1].rerolls += lonelog


def _scene_of(place: str) -> int:
    return int(place.partition(":")[0])
