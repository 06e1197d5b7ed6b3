"""The lines below the editor: the game's state, and the keys."""

import re
from textwrap import wrap

from oracle.play.player import Question
from oracle.text import clean, count_words, counted

_NO_BREAK = "\u00a0"


def toolbar(question: Question, typed: str, columns: int) -> str:
    keys = _keys(question, count_words(typed))
    while len(" · ".join(keys)) >= columns and len(keys) > 1:
        keys.pop()
    # A number stays on the same line as its name.
    parts = re.sub(r" (?=-?\d+(,|$))", _NO_BREAK, clean(question.status)).split("\n")
    state = [row for part in parts for row in wrap(part, max(10, columns - 1), max_lines=3, placeholder="…")]
    return "\n".join([*state, " · ".join(keys)]).replace(_NO_BREAK, " ")


def _keys(question: Question, words: int) -> list[str]:
    """The most useful first, since a narrow screen loses the last."""
    keys = []
    if question.word_limit:
        keys.append(f"{words}/{question.word_limit} words")
    elif question.kind == "write":
        keys.append(counted(words, "word"))
    if question.kind == "write":
        ends, paragraph = ("Enter twice", "Alt-Enter") if question.blank_line_ends else ("Ctrl-D", "Enter twice")
        return [*keys, f"{ends} ends", "/help", f"{paragraph} new paragraph", "Ctrl-C stops"]
    if question.kind == "choose":
        keys += ["Number, then Enter", "or ↑ ↓"]
    elif question.kind == "dice":
        keys.append("Faces, then Enter")
    else:
        keys.append("Enter answers")
    is_in_a_story = "undo" in question.commands
    return [*keys, "/help", "Ctrl-C stops" if is_in_a_story else "Ctrl-C leaves"]
