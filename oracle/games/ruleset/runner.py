"""Plays a ruleset, checkpointing after each answer."""

from contextlib import suppress
from typing import Literal

from oracle.errors import OracleError
from oracle.games import safety
from oracle.games.ruleset import deal
from oracle.games.ruleset.check import place_of
from oracle.games.ruleset.expressions import render
from oracle.games.ruleset.format import Ruleset, Value
from oracle.games.ruleset.progress import Fault, Progress, functions_of
from oracle.games.ruleset.steps import StepRunner
from oracle.games.ruleset.wording import ruleset_wording
from oracle.play.game import Game
from oracle.play.guide import Guide
from oracle.play.player import Notice
from oracle.play.save import Trackers
from oracle.play.wording import wording

MOST_STEPS_UNANSWERED = 1_000
MOST_STEPS = 20_000


class RulesetGame(Game[Progress]):
    state_type = Progress

    def __init__(self, game_id: str, ruleset: Ruleset, source: str, origin: Literal["original", "user"]) -> None:
        self.id, self.about, self.source, self.origin = game_id, ruleset, source, origin
        self.tags = ("arcana",) if ruleset.card is not None else ()
        self.ruleset = ruleset
        self.ends_journey = any(step.unseal for step in ruleset.steps)
        self.tools = [deal.draw_tool(ruleset.deck)] if ruleset.deck else ()

    @property
    def credit(self) -> str:
        """A starter is ours until the player puts their own name to it."""
        is_ours = self.origin == "user" and self.about.author == ruleset_wording("our_name")
        if is_ours:
            return wording("credit.original")
        return super().credit

    def start(self) -> Progress:
        steps = self.ruleset.steps
        blank: dict[str, Value] = {name: "" for step in steps for name in sorted(self.ruleset.defined_by(step))}
        lists: dict[str, Value] = {step.add: [] for step in steps if step.add}
        return Progress(values=blank | lists | self.ruleset.values, tables_apart=True)

    def toolbar_with(self, state: Progress, trackers: Trackers) -> str:
        # A status line may quote values that a later step has yet to set.
        with suppress(OracleError):
            return render(self.ruleset.status, state.values, functions_of(trackers, self.ruleset.deck))
        return ""

    def recap(self, state: Progress) -> str:
        # The checkpoint is from the last answer, so its status line may be a roll behind.
        return self.about.summary

    def status_with(self, state: Progress, trackers: Trackers) -> list[tuple[str, str]]:
        return [("Now", self.toolbar_with(state, trackers) or self.about.summary)]

    def play(self, state: Progress, guide: Guide) -> None:
        if not state.steps_taken:
            guide.credit(self.credit)
            if self.about.players > 1:
                safety.agree(guide)
        steps = self.ruleset.steps
        try:
            for _ in range(max(MOST_STEPS_UNANSWERED, len(steps)) + 1):
                if state.at >= len(steps):
                    guide.end()
                    return
                if state.steps_taken >= MOST_STEPS:
                    break
                if StepRunner(self.id, self.ruleset, state, guide).take():
                    return
            raise Fault("it goes round and round without ending.")
        except Fault as fault:
            at = min(state.at, len(steps) - 1)
            self.stop_at(place_of(at, steps[at].id), fault, guide)

    def stop_at(self, place: str, fault: Fault, guide: Guide) -> None:
        guide.show(Notice(wording("ruleset_fault", place=place, cause=fault), is_problem=True))
        guide.end()
