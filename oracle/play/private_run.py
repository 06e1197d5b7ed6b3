"""What /private covers. Enter twice ends a passage, so one question may be answered by a run of them."""

from oracle.journal.format.tags import as_private
from oracle.play.player import Question


class PrivateRun:
    """Tracks whether the passage being typed is private, and which earlier ones /private would reach."""

    def __init__(self, covers_all: bool) -> None:
        self._covers_all = covers_all
        self.passages: list[str] = []
        """Those written so far at the latest open question."""
        self._is_private = False
        self._next_is_private = False

    def cover_next(self) -> None:
        self._next_is_private = True

    def covers(self, question: Question) -> bool:
        if question.kind == "text":  # /private was meant for whatever is typed next, long or short.
            return self._next_is_private
        if question.kind != "write":
            return False
        return self._covers_all or self._next_is_private or (self._is_private and question.goes_on)

    def marked(self, question: Question, text: str) -> str:
        if not self.covers(question):
            return text
        if question.kind == "text":
            return as_private(text).replace("\n\n", " ")
        return as_private(text)

    def note_passage(self, question: Question, text: str) -> None:
        is_private = self.covers(question)
        if not question.goes_on:
            self.passages = []
        if question.open_ended:
            self.passages.append(text)
        self._is_private = is_private
        self._next_is_private = False

    def end(self) -> None:
        self.passages = []
        self._is_private = False
