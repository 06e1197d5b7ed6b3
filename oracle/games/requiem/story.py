"""The state of a Requiem. Seats, Mortals and Faeries share their numbers, and the player's is 0."""

from typing import Literal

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
    label: str
    returns: str
    scene: int


class Attempt(Record):
    mortal: int
    skill: int
    favourable: bool
    uses: list[Use]
    outcome: Outcome
    faces: list[int] = []


class Scene(Record):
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
    scene: Scene | None = None
    """The scene being played, or else the last one."""
