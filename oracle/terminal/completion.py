"""Tab completion of slash commands and what follows them."""

from collections.abc import Iterable

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from oracle.play.player import Question


class CommandCompleter(Completer):
    def __init__(self, question: Question) -> None:
        self._question = question

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        line = document.current_line_before_cursor.lower()
        if not line.startswith("/"):
            return
        name, space, rest = line[1:].partition(" ")
        if not space:
            for command, help_text in self._question.commands.items():
                if command.startswith(name):
                    yield Completion(f"/{command}", -len(line), display_meta=help_text)
        elif complete_event.completion_requested:
            for word in self._question.complete(name):
                if word.lower().startswith(rest):
                    yield Completion(word, -len(rest))
