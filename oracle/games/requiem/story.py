"""The state of a Requiem. Seats, Mortals and Faeries share their numbers, and the player's is 0."""

from typing import Literal

from oracle.games.phrases import short_name
from oracle.play.save import Record

SEATS = (0, 1, 2)
UNSKILLED = -1
Outcome = Literal["great", "yes", "yes-but", "no-but", "no", "worse"]


class Mortal(Record):
    name: str
    kind: str
    profession: str
    skills: list[str]
    goals: list[str]
    want: str
    best_skill: int = 0
    goals_won: list[int] = []
    goals_tried: list[int] = []
    wishes: list[str] = []
    aim: int | None = None
    """The goal taken up in this session."""
    obstacle: str = ""
    advantages: int = 0
    setbacks: int = 0
    tired: int | None = None
    """The skill that was used in the last scene."""

    @property
    def called(self) -> str:
        return short_name(self.name)

    @property
    def goal(self) -> str:
        return self.goals[self.aim or 0]


class Faerie(Record):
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


class Thread(Record):
    """A debt. One from the first release has no debtor, and costs no die."""

    label: str
    returns: str
    scene: int
    debtor: int | None = None
    thing: int | None = None
    wronged: int | None = None
    asked: int = 0
    """The last session in which it fell due."""


class Thing(Record):
    """A person, an object or a secret that the player has named."""

    kind: str
    name: str
    named: int
    seen: int
    fate: str = "kept"
    is_mourned: bool = False
    """Whether it has had its one scene as an absence."""
    has_been_a_price: bool = False

    @property
    def is_gone(self) -> bool:
        return self.fate in ("given", "lost")


class Marvel(Record):
    """A passage of the first session with magic in it. Three become the story's Wonders."""

    text: str
    scene: int
    is_players: bool = False
    retold: str = ""
    keeper: str = ""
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
    """Its lead is first."""
    spot: str
    goal: int | None = None
    dream: int = 0
    """The price paid for the dream that the scene has moved into, if it has."""
    wish: str = ""
    uses: list[Use] = []
    attempts: list[Attempt] = []
    short_answers: int = 0
    thing: int | None = None
    """The named thing that it is built on."""
    unused: list[str] = []
    """The enchanted things that the player has not written into it."""
    mentioned: list[int] = []
    """The named things that its first passage has."""
    turned_aside: bool = False
    is_written: bool = False
    """Whether the player wrote its first passage. Stock text is for a player who did not."""

    @property
    def absent(self) -> list[int]:
        """The Mortals left out, and so the Faeries who may appear."""
        return [seat for seat in SEATS if seat not in self.cast]


class Story(Record):
    phase: Literal["setup", "opening", "scenes", "closing", "farewells", "epilogues"] = "setup"
    place: str = ""
    place_name: str = ""
    spots: list[str] = []
    first_season: int = 0
    rounds: int = 2
    mortals: list[Mortal] = []
    faeries: list[Faerie] = []
    session: int = 1
    turn: int = 0
    scenes_played: int = 0
    own_faerie_scenes: int = 0
    charms: list[Charm] = []
    threads: list[Thread] = []
    scene: RequiemScene | None = None
    """The scene being played, or else the last one."""
    seasons: list[str] = []
    things: list[Thing] = []
    namings: int = 0
    wonders: list[Marvel] = []
    wonders_retold: int = 0
    erased: list[str] = []
    """Which of its form and its name the player's Faerie has lost."""
    last_point: str = ""
    gift: Use | None = None
    """The last point, spent and waiting for the last goal."""
    toward_goal: int = 0
    toward_want: int = 0

    @property
    def is_being_written(self) -> bool:
        return bool(self.scene and self.scene.is_written)
