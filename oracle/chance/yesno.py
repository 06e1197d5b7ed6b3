"""The yes/no oracle: a d10 answers, a d6 colours the answer, and matching dice bring a twist."""

import re
from collections.abc import Callable

from oracle.chance import dice
from oracle.chance.result import Result
from oracle.chance.source import Source
from oracle.errors import OracleError, nearest
from oracle.text import one_line, slug

LOWEST_YES = {"almost-certain": 2, "likely": 4, "even": 6, "unlikely": 8, "remote": 10}
_ALSO_CALLED = {
    "certain": "almost-certain",
    "very-likely": "almost-certain",
    "50-50": "even",
    "very-unlikely": "remote",
}
_COLOURS = {1: ", but", 2: ", but", 6: ", and"}


def likelihood(typed: str) -> str:
    name = _ALSO_CALLED.get(slug(typed), slug(typed))
    if name not in LOWEST_YES:
        raise OracleError(f"The odds are {', '.join(LOWEST_YES)}.{nearest(name, LOWEST_YES)}")
    return name


def split_odds(typed: str) -> tuple[str, str]:
    """Parts `likely: Is it locked?`, `Is it locked? likely` and the like into question and odds."""
    names = "|".join(name.replace("-", "[-/ ]") for name in (*LOWEST_YES, *_ALSO_CALLED))
    for pattern in (
        rf"\(?(?P<odds>(?i:{names}))(?:[:,)]| (?=[A-Z]))(?P<question>.*)",
        rf"(?P<question>.*?)(?:(?<=\?) *| --odds[ =])\(?(?P<odds>(?i:{names}))\)?",
    ):
        if match := re.fullmatch(pattern, typed.strip()):
            return match["question"], match["odds"]
    return typed, "even"


def ask(question: str, odds: str, source: Source, spark: Callable[[str], str]) -> Result:
    """`spark` gives a word from the named table, for a twist."""
    question, odds = one_line(question), likelihood(odds)
    if not question:
        raise OracleError("Ask a question that can be answered yes or no.")
    thrown = dice.roll("d10+d6", source)
    answer_die, colour_die = thrown.faces
    answer = ("yes" if answer_die >= LOWEST_YES[odds] else "no") + _COLOURS.get(colour_die, "")
    twist = [spark("action"), spark("theme")] if answer_die == colour_die else None
    lines = [f"? {question}", f"d: {odds} d10={answer_die} d6={colour_die} -> {answer.capitalize()}"]
    if twist:
        lines.append(f"=> A twist: {', '.join(twist)}")
    data = {"question": question, "odds": odds, "answer": answer, "twist": twist, "dice": thrown.faces}
    return Result(lines, dict(data), tuple(thrown.dice))
