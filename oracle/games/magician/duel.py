"""The course of a duel, from the quarrel to its ending."""

from textwrap import wrap

from oracle import content
from oracle.games.magician import stakes
from oracle.games.magician.cast import cast
from oracle.games.magician.ending import end
from oracle.games.magician.parley import hold_parley
from oracle.games.magician.rules import Duel, Mage, is_time_to_parley
from oracle.games.magician.setup import set_up
from oracle.games.magician.words import ratings, wording
from oracle.play.game import About, Game
from oracle.play.guide import Guide
from oracle.play.player import Sheet
from oracle.text import capital, counted, listed

TOOLBAR_COLUMNS = 78
TOOLBAR_LINES = 3


class Magician(Game[Duel]):
    """A duel of magicians, against an invented rival or a stand-in for a real one."""

    id = "magician"
    about = content.load("magician/game", About, "about")
    origin = "adapted"
    state_type = Duel
    tags = ("arcana", "story")

    def play(self, state: Duel, guide: Guide) -> None:
        if not state.mages:
            guide.credit(self.credit)
            set_up(state, guide)
        elif state.is_over:
            end(state, guide, self.id)
        elif state.parley == "due":
            hold_parley(state, guide)
        else:
            cast(state, guide)
            state.casts += 1
            state.pass_turn()
            if is_time_to_parley(state):
                state.parley = "due"
            guide.show(Sheet("", [_ratings_row(mage) for mage in state.mages]))

    def toolbar(self, state: Duel) -> str:
        standing = [mage for mage in state.mages if mage.strength]
        full = " · ".join(f"{capital(mage.name)}: {ratings(mage)}" for mage in standing)
        for text in (full, full.replace(",", "")):
            if len(wrap(text, TOOLBAR_COLUMNS)) <= TOOLBAR_LINES:
                return text
        return " · ".join(f"{capital(mage.name)} {_abbreviated(mage)}" for mage in standing)

    def status(self, state: Duel) -> list[tuple[str, str]]:
        rows = []
        for mage in state.mages:
            rows.append(_ratings_row(mage))
            for magic in mage.usable:
                if stake := stakes.phrase(state, mage, magic):
                    rows.append((f"  {magic.title()}", stake))
        return rows

    def recap(self, state: Duel) -> str:
        if not state.mages:
            return ""
        left = listed(wording("has_left", name=mage.name, strength=mage.strength) for mage in state.mages)
        return wording("recap", casts=counted(state.casts, "cast"), left=left)


def _ratings_row(mage: Mage) -> tuple[str, str]:
    return capital(mage.name), ratings(mage) if mage.strength else wording("out")


def _abbreviated(mage: Mage) -> str:
    return " ".join(f"{magic[:2].title()}{rating}" for magic, rating in mage.magics.items())
