"""The state of a Requiem. Seats, Mortals and Faeries share their numbers, and the first player's is 0."""

from typing import Literal

from oracle.games.phrases import short_name
from oracle.play.save import Record

SEATS = (0, 1, 2)
UNSKILLED = -1
Outcome = Literal["great", "yes", "yes-but", "no-but", "no", "worse"]
Purpose = Literal["step", "goal", "aside", "free"]


class Mortal(Record):
    """One whom a player wrote has no skills or goals until they first matter."""

    name: str
    kind: str
    profession: str
    skills: list[str]
    goals: list[str]
    want: str
    pronoun: str = ""
    best_skill: int = 0
    goals_won: list[int] = []
    goals_tried: list[int] = []
    wishes: list[str] = []
    aim: int | None = None
    """The goal taken up in this session."""
    advantages: int = 0
    setbacks: int = 0

    @property
    def called(self) -> str:
        return short_name(self.name)

    @property
    def open_goals(self) -> list[int]:
        return [at for at in range(len(self.goals)) if at not in self.goals_won]


class Faerie(Record):
    """One whose form a player wrote has no stock temperament, nature or want."""

    name: str
    form: str
    powers: list[str]
    temperament: str
    nature: str
    favourite_mistake: str
    want: str
    fondness: list[int]
    points: int = 0
    last_power: str = ""
    last_mistake: str = ""
    last_acted: int = -1
    """The scene in which it last used a power."""


class Use(Record):
    """A power, waiting to sway the next attempt."""

    seat: int
    power: str
    price: int
    helps: bool
    thing: str = ""


class Charm(Record):
    """An enchanted item or a long glamour, which a Mortal keeps for the session."""

    holder: int
    thing: str
    power: str
    helps: bool
    task: int | None = None
    """The one skill that it bears on, if it does not bear on all."""


class Debt(Record):
    """The price of a Faerie's wrong help. One from the first release has no debtor, and costs no die."""

    label: str
    scene: int
    debtor: int | None = None
    thing: int | None = None
    wronged: int | None = None
    faerie: str = ""


class Thing(Record):
    """Somebody or something that the player has named."""

    kind: str
    name: str
    named: int
    seen: int
    fate: str = "kept"
    is_mourned: bool = False
    """Whether it has had its one scene as an absence."""
    has_been_a_price: bool = False

    @property
    def called(self) -> str:
        return short_name(self.name) if self.kind in ("person", "dead", "stranger", "left") else self.name

    @property
    def is_gone(self) -> bool:
        return self.fate in ("given", "lost")


class Wonder(Record):
    """A passage of the first session with magic in it. Three are chosen when that session ends."""

    text: str
    scene: int
    is_players: bool = False
    retold: str = ""
    is_erased: bool = False


class Attempt(Record):
    mortal: int
    skill: int
    favourable: bool
    uses: list[Use]
    outcome: Outcome
    faces: list[int] = []


class RequiemScene(Record):
    framer: int
    cast: list[int]
    """The Mortals who may be in it. Its lead is first."""
    spot: str = ""
    purpose: Purpose = "step"
    goal: int | None = None
    """The goal that is attempted in it."""
    is_cast_fixed: bool = False
    """Whether the framer chose who is there. If not, the first passage settles it."""
    is_open: bool = False
    dream: int = 0
    """The price paid for the dream that the scene has moved into, if it has."""
    wish: str = ""
    uses: list[Use] = []
    attempts: list[Attempt] = []
    thing: int | None = None
    """The named thing that it is built on."""
    unused: list[str] = []
    """The enchanted things that the player has not written into it."""
    is_written: bool = False
    """Whether the player wrote its first passage. Stock text is for a player who did not."""

    @property
    def lead(self) -> int:
        return self.cast[0]

    @property
    def absent(self) -> list[int]:
        """The Mortals left out, and so the Faeries who may appear."""
        return [seat for seat in SEATS if seat not in self.cast]


class Story(Record):
    phase: Literal["setup", "opening", "scenes", "closing", "farewells", "epilogues"] = "setup"
    players: list[str] = []
    """At a table, the name of whoever has each seat. A blank is the program."""
    stop_signal: str = ""
    as_written: bool = False
    """Whether a full table is playing without our additions."""
    place: str = ""
    place_name: str = ""
    seasons: list[str] = []
    first_season: int = 0
    rounds: int = 2
    mortals: list[Mortal] = []
    faeries: list[Faerie] = []
    session: int = 1
    order: tuple[int, int, int] = (1, 2, 0)
    """The seats, as they take turns in this session."""
    turn: int = 0
    scenes_played: int = 0
    change_due: int | None = None
    """The turn before which the place changes, until it has."""
    is_unsettled: bool = False
    """Whether this session's change still takes a die from the next goal."""
    charms: list[Charm] = []
    threads: list[Debt] = []
    scene: RequiemScene | None = None
    """The scene being played, or else the last one."""
    things: list[Thing] = []
    namings: int = 0
    wonders: list[Wonder] = []
    wonders_retold: int = 0
    erased: list[str] = []
    """Which of its form and its name the first player's Faerie has lost."""
    last_point: str = ""
    gift: Use | None = None
    """The last point, spent and waiting for the last goal."""
    toward_goal: int = 0
    toward_want: int = 0

    @property
    def is_at_a_table(self) -> bool:
        return bool(self.players)

    @property
    def is_being_written(self) -> bool:
        return bool(self.scene and self.scene.is_written)

    def has_a_player(self, seat: int) -> bool:
        """Whether a person has the seat, and not the program."""
        return seat == 0 or (self.is_at_a_table and bool(self.players[seat]))
