"""`ruleset check` plays a ruleset many times in memory, to meet the faults that depend on how play goes."""

from collections.abc import Callable
from datetime import UTC, datetime

from oracle.chance.source import Chance
from oracle.chance.tables.shelf import Shelf
from oracle.errors import OracleError
from oracle.games.ruleset.check_types import mixed_kinds
from oracle.games.ruleset.format import Ruleset
from oracle.games.ruleset.load import read
from oracle.games.ruleset.progress import Fault, Progress
from oracle.games.ruleset.runner import RulesetGame
from oracle.games.ruleset.wording import ruleset_wording
from oracle.journal.keepsakes import Keepsake
from oracle.journal.recall import Memory
from oracle.play.answers import accepted
from oracle.play.guide import Guide
from oracle.play.player import Question, Reply, Shown
from oracle.play.save import Save, Trackers
from oracle.play.sitting import Sitting, new_save
from oracle.play.surroundings import Past, Surroundings

MOST_PLAYS = 120
# A game may be meant to go on for ever, and the check must still be quick.
MOST_STEPS = 6_000
MOST_STEPS_IN_A_PLAY = 450
_NOW = datetime(2000, 1, 1, tzinfo=UTC)


def checked(source: str, file: str) -> Ruleset:
    """Reads a ruleset and tries it out. This is stricter than opening one, which must accept all that it once did."""
    ruleset = read(source, file)
    found = list(mixed_kinds(ruleset))
    steps = 0
    for number in range(MOST_PLAYS):
        if found or steps >= MOST_STEPS:
            break
        game = _Rehearsal("rehearsal", ruleset, "", "user")
        _play(game, number)
        found = game.faults
        steps += game.steps_taken
    if found:
        raise OracleError("\n".join(f"{file}: {problem}" for problem in found))
    return ruleset


def _play(game: "_Rehearsal", number: int) -> None:
    """Plays one trial. Its number decides how it is answered, how the dice lean, and whether there is a past."""
    luck = Chance(f"rehearsal/{number}")
    past = _SomePast() if number % 2 else Past()
    around = Surroundings(
        lambda: _NOW,
        _NOW.date,
        Shelf(list, lambda warning: None),
        past.closing_answers,
        limits=game.themes if number % 7 == 6 else (),
        physical_dice=number % 5 > 2,
        past=past,
    )
    save = new_save(game, "rehearsal", "", str(number), _NOW)
    sitting = Sitting(game, save, _NoJournal(), _StandIn(luck, number), around)
    while save.status != "finished":
        sitting.play()


class _Rehearsal(RulesetGame):
    """A ruleset's game that notes its faults, and ends itself if it goes on too long."""

    faults: list[str] = []
    steps_taken = 0

    @property
    def themes(self) -> list[str]:
        ruleset = self.ruleset
        return [theme.lower() for step in ruleset.steps for row in ruleset.rows(step) for theme in row.themes]

    def toolbar_with(self, state: Progress, trackers: Trackers) -> str:
        return ""

    def play(self, state: Progress, guide: Guide) -> None:
        super().play(state, guide)
        self.steps_taken = state.steps_taken
        if state.steps_taken >= MOST_STEPS_IN_A_PLAY:
            guide.end()

    def stop_at(self, place: str, fault: Fault, guide: Guide) -> None:
        self.faults = [f"{place}: a trial game stopped here, because {fault}"]
        guide.end()


class _StandIn:
    """The player of a trial, who leaves everything blank, or answers everything, or does some of each."""

    edits = is_person = False

    def __init__(self, luck: Chance, number: int) -> None:
        self._luck = luck
        self._blanks_in_four = (4, 0, 1)[number % 3]
        self._likely_face = -1 if number % 5 == 3 else 0

    def show(self, item: Shown) -> None:
        pass

    def ask(self, question: Question) -> Reply:
        luck = self._luck
        if question.kind == "dice":
            faces, count = question.handful
            thrown = (faces[self._likely_face] if luck.below(5) else luck.pick(faces) for _ in range(count))
            return Reply(" ".join(map(str, thrown)))
        if luck.below(4) < self._blanks_in_four:
            return Reply("")
        if question.kind == "choose":
            return Reply(str(1 + luck.below(len(question.options))))
        try:
            return Reply(accepted(question, luck.pick(ruleset_wording.variants("trial_answers"))))
        except OracleError:  # It is too long, or a card or a count was wanted.
            return Reply("")


class _NoJournal:
    """A Keeper that keeps nothing."""

    def commit(self, save: Save, text: str = "") -> None:
        pass

    def take_back(self, save: Save, text: str) -> bool:
        return False

    def make_private(self, save: Save, passages: list[str]) -> list[str]:
        return []

    def edit(self, save: Save, key: str, wait: Callable[[str], None]) -> None:
        pass

    def edit_journal(self, save: Save, wait: Callable[[str], None]) -> bool:
        return False


class _SomePast(Past):
    """A library with a few made-up answers and keepsakes in it."""

    def closing_answers(self, count: int, luck: Chance) -> list[Memory]:
        words = ruleset_wording.variants("trial_answers")
        return [Memory(luck.pick(words), _NOW.date(), words[0]) for _ in range(1 + luck.below(count))]

    def keepsakes(self, game: str) -> list[Keepsake]:
        words = ruleset_wording.variants("trial_answers")
        return [Keepsake(game, words[0], words[0], words[1], _NOW.date())]

    def sealed_question(self) -> list[Keepsake]:
        return self.keepsakes("")
