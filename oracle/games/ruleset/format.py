"""The shape of a ruleset."""

import re
from functools import cache
from typing import Annotated

import msgspec

from oracle.chance.tables.model import read_span
from oracle.play.game import About

FORMAT = 1
ACTIONS = (
    *("write", "ask", "choose", "strike", "roll", "pool", "draw", "deal", "turn_to", "reveal"),
    *("recall", "keep", "keepsake", "keepsakes", "unseal"),
)
SUFFIXES = {
    "write": ["_typed"],
    "ask": ["_typed"],
    "choose": ["_index"],
    "roll": ["_faces", "_text"],
    "deal": ["_text", "_rank", "_suit", "_number", "_reversed", "_left"],
    "turn_to": ["_text", "_visit", "_last"],
    "recall": ["_dates", "_titles", "_questions"],
    "keepsake": ["_date"],
    "keepsakes": ["_dates", "_titles", "_labels"],
    "unseal": ["_date"],
}
"""What follows a step's name in the other values that its action sets."""
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")

Scalar = bool | int | str
Value = Scalar | list[Scalar]
Shuffle = bool | str
"""The cards to put back in the deck. `true` means the one last dealt."""
_span = cache(read_span)


class Effects(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """What a step, a table's row or an option can do."""

    set: dict[str, Value] = {}
    phrase: dict[str, str] = {}
    next: str = ""


class RulesetRow(Effects, kw_only=True):
    """A row of one of a ruleset's tables."""

    text: str
    roll: str | int = ""
    means: str = ""
    themes: list[str] = []
    card: str | int = ""
    shuffle: Shuffle = False

    @property
    def span(self) -> tuple[int, int] | None:
        return _span(str(self.roll))


class Option(Effects, kw_only=True):
    """One of the choices that a `choose` step offers."""

    text: str
    when: str = ""
    shuffle: Shuffle = False


class RulesetStep(Effects, kw_only=True):
    """One of the [[steps]]: what it says, and at most one action."""

    id: str = ""
    when: str = ""
    scene: str = ""
    say: str = ""
    hint: str = ""
    write: str = ""
    ask: str = ""
    choose: str = ""
    roll: str = ""
    draw: str = ""
    reveal: str = ""
    recall: Annotated[int, msgspec.Meta(ge=0, le=10)] = 0
    label: str = ""
    words: str | int = 0
    default: str = ""
    quiet: bool = False
    options: list[str | Option] = []
    from_list: str = msgspec.field(name="from", default="")
    table: str = ""
    means: str = ""
    hidden: bool = False
    store_as: str = msgspec.field(name="as", default="")
    add: str = ""
    record: str = ""
    wait: Annotated[int, msgspec.Meta(ge=0, le=366)] = 0
    end: bool = False
    keep: str = ""
    keepsake: str = ""
    keepsakes: bool = False
    unseal: bool = False
    closing: bool = False
    clear: bool = False
    deal: str = ""
    turn_to: str = ""
    pool: str = ""
    sides: Annotated[int, msgspec.Meta(ge=2, le=100)] | None = None
    lose_on: str | int = ""
    strike: str = ""
    limit: str | int = ""
    shuffle: Shuffle = False

    @property
    def actions(self) -> list[str]:
        return [action for action in ACTIONS if getattr(self, action)]

    @property
    def name(self) -> str:
        """The value that holds this step's result."""
        return self.store_as or self.id.replace("-", "_")

    @property
    def choices(self) -> list[Option]:
        return [Option(text=option) if isinstance(option, str) else option for option in self.options]

    @property
    def results(self) -> list[str]:
        stored = [action for action in self.actions if action != "reveal"]
        return [self.name + suffix for action in stored for suffix in ["", *SUFFIXES.get(action, [])]]

    @property
    def opening(self) -> list[str]:
        """The templates that are filled in before the step has a result."""
        asked = [self.write, self.ask, self.choose, self.strike, self.roll, self.default, self.keep]
        return [self.scene, self.say, self.hint, self.label, *asked]

    @property
    def pool_faces(self) -> range:
        return range(1, (self.sides or 6) + 1)

    @property
    def losing_faces(self) -> list[int]:
        low, high = read_span("1" if self.lose_on == "" else str(self.lose_on)) or (0, 0)
        return [face for face in self.pool_faces if low <= face <= high]


class Ruleset(About, kw_only=True):
    """A whole game, as its TOML file gives it."""

    format: int = FORMAT
    revision: int = 1
    """Raised in one of our own rulesets when stories under way must leave the old one behind."""
    status: str = ""
    values: dict[str, Value] = {}
    tables: dict[str, list[str | RulesetRow]] = {}
    steps: Annotated[list[RulesetStep], msgspec.Meta(min_length=1, max_length=1000)]

    @property
    def deck(self) -> str:
        """The deck that the game deals from, if it has one."""
        return next((step.deal for step in self.steps if step.deal), "")

    def rows(self, step: RulesetStep) -> list[RulesetRow]:
        """The rows of the table that a step draws from or looks in."""
        table = self.tables.get(step.draw or step.table, [])
        return [RulesetRow(text=row) if isinstance(row, str) else row for row in table]

    def effects(self, step: RulesetStep) -> list[Option | RulesetRow | RulesetStep]:
        return [*step.choices, *self.rows(step), step]

    def workings(self) -> list[object]:
        """All that decides how a story goes, without its words."""
        found: list[object] = [self.values]
        for step in self.steps:
            found += [step.name, step.when, step.actions, step.add, step.end, step.set, sorted(step.phrase), step.next]
            found += sorted(
                str((option.when, option.set, sorted(option.phrase), option.next)) for option in step.choices
            )
        return found

    def defined_by(self, step: RulesetStep) -> set[str]:
        assigned = {name for effects in self.effects(step) for name in (*effects.set, *effects.phrase)}
        return {*step.results, *assigned, step.add} - {""}
