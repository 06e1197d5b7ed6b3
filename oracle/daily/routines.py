"""A routine is a few fixed questions, asked in order on the day's page."""

from collections.abc import Iterable
from pathlib import Path

from oracle import content
from oracle.daily import packs
from oracle.errors import OracleError, nearest
from oracle.journal.entries import Entry
from oracle.journal.prose import sentences_of
from oracle.play.save import Record
from oracle.text import listed, slug

MOST_QUESTIONS = 50


class RoutineStep(Record):
    """One question of a routine."""

    question: str
    gives_back: str = ""
    """In prompts/, a question of another routine. On a page, what was written under that question today."""
    label: str = ""
    question_after: str = ""
    """Asked instead, when there is something to give back."""


def steps_of(name: str, own_files: Iterable[Path]) -> list[RoutineStep]:
    """The questions of the routine with this name. A player's own routine wins over ours."""
    own = {slug(path.stem): path for path in own_files}
    ours = content.load("daily-page/routines", dict[str, list[RoutineStep]])
    if path := own.get(slug(name)):
        steps = [RoutineStep(prompt.text) for prompt in packs.read(path)]
        if len(steps) > MOST_QUESTIONS:
            raise OracleError(f"{path} has {len(steps)} questions, and a routine can have {MOST_QUESTIONS}.")
        return steps
    if slug(name) not in ours:
        names = sorted({*ours, *own})
        hint = nearest(name, names) or f" The routines are {listed(names)}."
        raise OracleError(f"There is no routine called {name}.{hint} `oracle config` names the folder for your own.")
    return ours[slug(name)]


def still_to_ask(steps: list[RoutineStep], asked: Iterable[str], page: Iterable[Entry]) -> list[RoutineStep]:
    """The questions that the page has not had yet, or all of them again if it has had them all."""
    answers = {entry.question: sentences_of(entry.text) for entry in page}
    done = set(asked) - {""}
    left = [step for step in steps if step.question not in done and step.question_after not in done]
    to_ask = []
    for step in left or steps:
        if step.gives_back and step.gives_back in answers:
            to_ask.append(RoutineStep(step.question_after, answers[step.gives_back], step.label))
        else:
            to_ask.append(RoutineStep(step.question))
    return to_ask
