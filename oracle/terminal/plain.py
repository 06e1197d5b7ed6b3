"""The plain player, for screen readers and scripts: lines out, lines in."""

import re
import sys
from contextlib import nullcontext
from functools import cached_property
from typing import TYPE_CHECKING

from oracle.journal.format.blocks import Heading, Mechanics, Narration, Passage, Prompt
from oracle.play.player import CardFace, Location, Notice, Page, Question, Reply, Sheet, Shown
from oracle.terminal.drafts import Autosave
from oracle.text import clean, one_line

if TYPE_CHECKING:
    from oracle.terminal.line_reader import LineReader

_LOOKS_LIKE_OURS = re.compile(r"^(?=(write|text|choose|dice)>|\d+\) )", re.M)


def as_text(item: Shown) -> str:
    match item:
        case Heading(_, text, number):
            return f"\nScene {number}: {text}" if number else f"\n{text}"
        case Narration(text, label):
            return f"{label}: {one_line(text)}" if label else one_line(text)
        case Mechanics(lines):
            return "\n".join(map(one_line, lines))
        case Prompt(time, text, _):
            return f"{time} {text}"
        case Location(text, _):
            return f"\n{text}"
        case Passage(text) | Notice(text, _) | Page(text):
            return text
        case Sheet(title, rows, _):
            return "\n".join(filter(None, [title, *(f"{name}: {value}" if name else value for name, value in rows)]))
        case CardFace():
            title = f"{item.numeral}, {item.title}" if item.numeral else item.title
            card = f"{item.caption}: {item.name}" if item.caption else ""
            return "\n".join(filter(None, [title, card, item.summary, *item.small_print, item.warning]))
        case _:
            return ""  # A picture. What it shows is in the lines that follow.


class PlainPlayer:
    edits = False

    def __init__(self) -> None:
        self.is_person = sys.stdin.isatty()

    def show(self, item: Shown) -> None:
        if text := as_text(item):
            print(_LOOKS_LIKE_OURS.sub(" ", clean(text)), flush=True)

    def ask(self, question: Question) -> Reply:
        if question.header:
            self.show(Notice(f"\n{as_text(question.header)}"))
        self.show(Notice(f"\n{question.prompt}"))
        for number, option in enumerate(question.options, 1):
            if question.preview and (summary := question.preview(number).summary):
                option = f"{option}: {summary}"
            print(f"{number}) {one_line(clean(option))}")
        if question.default and not question.secret:
            self.show(Notice(f"(Enter: {question.default})"))
        if question.word_limit:
            self.show(Notice(f"(Word limit: {question.word_limit})"))
        if question.draft:
            self.show(Notice(f"Your draft so far:\n{question.draft}"))
        lines = [question.draft] if question.draft and question.kind == "write" else []
        reader = self._reader

        def so_far() -> str:
            unfinished = reader.unfinished if reader and question.kind == "write" else ""
            return "\n".join([*lines, unfinished] if unfinished[:1] not in ("", "/") else lines)

        try:
            with reader.listening() if reader else nullcontext(), Autosave(so_far, question.keep_draft):
                reply = self._read(question, lines)
        except (KeyboardInterrupt, OSError):
            return Reply(so_far() or question.draft, stop="interrupt")
        if not self.is_person or reply.stop:
            print()
        return reply

    def _read(self, question: Question, lines: list[str]) -> Reply:
        line = self._first_line(question)
        while line:
            line = line.rstrip("\r\n").removeprefix("\ufeff")
            if question.is_command(line):
                return Reply("\n".join(lines) or question.draft, command=line)
            if question.kind != "write":
                return Reply(line or question.draft)
            if not line.strip() and (question.blank_line_ends or not self.is_person or not lines):
                return Reply("\n".join(lines))
            lines.append(line)
            line = self._line()
        # A draft that nothing was added to stays a draft.
        text = "\n".join(lines) or question.draft
        if text != question.draft and self.is_person and not question.blank_line_ends:
            return Reply(text)
        return Reply(text, stop="interrupt" if text == question.draft else "end-of-input")

    def _first_line(self, question: Question) -> str:
        marker = f"{question.kind}> "
        if question.secret and self.is_person and not self._reader:
            from getpass import getpass

            try:
                return getpass(marker, sys.stdout) + "\n"
            except EOFError:
                return ""
        print(marker, end="", flush=True)
        return self._line(echo=not question.secret)

    def _line(self, echo: bool = True) -> str:
        return self._reader.read_line(echo) if self._reader else sys.stdin.readline()

    @cached_property
    def _reader(self) -> "LineReader | None":
        if not self.is_person or sys.platform == "win32":
            return None
        from oracle.terminal.line_reader import LineReader

        return LineReader()
