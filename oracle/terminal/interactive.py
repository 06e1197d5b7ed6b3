"""The player at a terminal."""

from contextlib import suppress

from oracle.deck.pictures import DeckPictures
from oracle.errors import OracleError
from oracle.play.answers import accepted
from oracle.play.player import Question, Reply, Shown, Toss
from oracle.terminal import editor, menus
from oracle.terminal.screen import Screen


class TerminalPlayer:
    """The player at a terminal, who sees pictures and types in the editor."""

    edits = True
    is_person = True

    def __init__(self, deck: DeckPictures, may_move: bool) -> None:
        self._screen = Screen(deck=deck)
        self._may_move = may_move
        self._above_command = ""
        self._has_answered = False

    def show(self, item: Shown) -> None:
        if isinstance(item, Toss) and self._may_move:
            from oracle.terminal import coin, motion

            motion.play(self._screen.console, coin.toss(self._screen.look))
        self._screen.show(item)

    def ask(self, question: Question) -> Reply:
        self._screen.question("" if menus.has_card(question) else question.prompt)
        if question.kind == "write" and question.draft and question.draft == self._above_command:
            question = question._replace(draft=f"{question.draft}\n")  # Back on the line where the command was.
        reply = editor.read(question, self._screen.look, follows_enter=self._has_answered)
        self._has_answered = not reply.stop
        if question.kind == "write":  # A command may ask for dice or a choice before the passage comes back.
            self._above_command = reply.text.strip() if reply.command else ""
        # The terminal may be gone, and the reply must still reach the save.
        with suppress(OSError):
            self._echo(question, reply)
        return reply

    def _echo(self, question: Question, reply: Reply) -> None:
        is_shown = not question.secret and bool(reply.text.strip() or not (reply.command or reply.stop))
        chosen = _option_chosen(question, reply) if is_shown else 0
        self._screen.lines(menus.once_chosen(self._screen.look, question, chosen, self._screen.width))
        if is_shown and not chosen:
            self._screen.answer(reply.text.strip("\n") or question.default)
        if reply.command:
            self._screen.answer(reply.command, "dim")


def _option_chosen(question: Question, reply: Reply) -> int:
    """Its number, or 0 if the reply is not one of a menu's options."""
    if question.kind == "choose":
        with suppress(OracleError, ValueError):
            return int(accepted(question, reply.text) or question.default)
    return 0
