"""Checks an answer against its question."""

from collections.abc import Callable

from oracle.chance.source import read_faces
from oracle.errors import OracleError
from oracle.play.player import CardFace, Notice, Player, Question
from oracle.play.wording import home_wording, wording
from oracle.text import PASSAGE_LIMIT, count_words, fold, one_line, trim

LINE_LIMIT = 500


class Leave(Exception):
    """The player has stopped for now."""

    def __init__(self, said_done: bool = False, for_good: bool = False) -> None:
        self.said_done = said_done
        self.for_good = for_good


def accepted(question: Question, typed: str) -> str:
    """The answer in its standard form (for a choice, its number), or an error with the reason."""
    text = trim(typed) if question.kind == "write" else one_line(typed)
    if not text:
        return ""
    if question.kind == "choose":
        return _option_number(question, text)
    if question.kind == "dice":
        read_faces(text, *question.handful)
    limit = PASSAGE_LIMIT if question.kind == "write" else LINE_LIMIT
    if len(text) > limit:
        raise OracleError(wording("too_long", limit=f"{limit:,}"))
    words = count_words(text.removesuffix("#private"))
    if 0 < question.word_limit < words:
        raise OracleError(wording("too_many_words", words=words, limit=question.word_limit))
    question.check(text)
    return text


def _option_number(question: Question, typed: str) -> str:
    options = [fold(option) for option in question.options]
    numbers = [str(number) for number in range(1, len(options) + 1)]
    if typed.rstrip(".)") in numbers:
        return typed.rstrip(".)")
    wanted = fold(typed)
    for fits in (str.__eq__, str.startswith, str.__contains__):
        if fits is str.__contains__ and (named := question.by_name(typed)):
            return named
        matches = [number for number, option in zip(numbers, options, strict=True) if fits(option, wanted)]
        if len(matches) == 1 and not typed.isdecimal():
            return matches[0]
    raise OracleError(wording("not_an_option", last=len(options)))


def ask_outside_story(player: Player, question: Question) -> str:
    """For menus and one-off dice, where there is nothing to save or undo."""
    question = question._replace(commands=home_wording.options("menu_commands"))
    while True:
        reply = player.ask(question)
        if reply.command.lower().startswith("/help"):
            player.show(Notice(home_wording("menu_help")))
        elif reply.command or (reply.stop and not (reply.stop == "end-of-input" and reply.text.strip())):
            raise Leave
        else:
            try:
                return accepted(question, reply.text) or question.default
            except OracleError as error:
                player.show(Notice(str(error), is_problem=True))


def menu(
    player: Player,
    prompt: str,
    options: dict[str, str],
    header: CardFace | None = None,
    preview: Callable[[str], CardFace] | None = None,
    by_name: Callable[[str], str] = lambda typed: "",
) -> str:
    """The id of the option chosen. Enter takes the first. `by_name` gives an id, which need not be on the menu."""
    ids = list(options)

    def answer_named(typed: str) -> str:
        named = by_name(typed)
        return str(ids.index(named) + 1) if named and named in ids else named

    question = Question("choose", prompt, list(options.values()), "1", header=header, by_name=answer_named)
    if preview:
        question = question._replace(preview=lambda number: preview(ids[number - 1]))
    answer = ask_outside_story(player, question)
    return ids[int(answer) - 1] if answer.isdecimal() else answer
