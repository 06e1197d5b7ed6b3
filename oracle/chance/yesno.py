"""The yes/no oracle: a d10 answers, a d6 colours the answer, and matching dice bring a twist."""

from collections.abc import Callable

from oracle.chance import dice
from oracle.chance.likelihood import LOWEST_YES, odds_called
from oracle.chance.result import Result
from oracle.chance.source import Source
from oracle.errors import OracleError
from oracle.text import one_line

_COLOURS = {1: ", but", 2: ", but", 6: ", and"}


def ask(question: str, odds: str, source: Source, spark: Callable[[str], str]) -> Result:
    """The answer to a question. `spark` gives a word from the named table, for a twist."""
    question, odds = one_line(question), odds_called(odds)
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
