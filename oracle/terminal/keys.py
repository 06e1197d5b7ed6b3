"""What the keys do in the editor."""

import re
import time
from contextlib import suppress
from itertools import islice

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import has_completions
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name
from prompt_toolkit.keys import Keys

from oracle.errors import OracleError, nearest
from oracle.play.answers import accepted
from oracle.play.player import Question, Reply
from oracle.terminal.word_wrap import move_by_row
from oracle.text import clean, one_line

# In prompt_toolkit's own bindings these start a selection or a search, wait for a second key, or end the input.
_WOULD_SWALLOW_TEXT = ("c-space", "c-x", "c-]", "c-q", "c-r", "c-s", "c-o", "c-v")
_WITH_ALT = {
    "b": "backward-word",
    "f": "forward-word",
    Keys.Left: "backward-word",
    Keys.Right: "forward-word",
    Keys.Backspace: "backward-kill-word",
}
_SEQUENCE = re.compile(r"\[[0-?]*[ -/]*[@-~]|O[A-Z](?![A-Za-z])|\]\d+;[ -~]*\x07")
_SHIFT_ENTER = ("[13;2u", "[27;2;13~")
_SHIFT_SPACE = "[32;2u"
TOO_SOON = 0.7
"""For so many seconds after an answer, Enter alone is taken for a second press, and does not pass over a question."""


class Keyboard:
    """The key bindings for one question, and what they have to remember."""

    def __init__(self, question: Question, buffer: Buffer, follows_enter: bool) -> None:
        self._ready_at = time.monotonic() + TOO_SOON if follows_enter else 0
        self._question = question
        self._buffer = buffer
        self._is_passage = question.kind == "write"
        self._pasted_lines: set[str] = set()
        self._queried = ""
        self._recalled = 0
        self.has_moved = False
        self.bindings = KeyBindings()
        add = self.bindings.add
        add("enter")(self._enter)
        add("c-j")(self._enter)
        add("escape", Keys.Any, eager=True)(self._after_escape)
        for key in _WOULD_SWALLOW_TEXT:
            add(key, eager=True)(lambda event: None)
        add("/")(self._slash)
        add(Keys.BracketedPaste)(self._paste)
        add("c-c")(lambda event: event.app.exit(result=Reply(buffer.text, stop="interrupt")))
        add(Keys.SIGINT)(lambda event: event.app.exit(result=Reply(buffer.text, stop="interrupt")))
        add("c-d")(self._ctrl_d)
        add("c-z", save_before=lambda event: False)(lambda event: buffer.undo())
        add("up", filter=~has_completions)(lambda event: self._arrow(event, -1))
        add("down", filter=~has_completions)(lambda event: self._arrow(event, 1))

    @property
    def _query(self) -> str:
        """A remark on a line that looks like a command and is not one."""
        if not self._queried or self._queried != self._buffer.document.current_line:
            return ""
        name = self._queried.split()[0]
        hint = nearest(name, (f"/{command}" for command in self._question.commands))
        return f"No command {name}.{hint} Enter again keeps it as text."

    @property
    def _is_handed_back(self) -> bool:
        return self._buffer.text == self._question.draft and self._question.is_command(
            self._buffer.document.current_line
        )

    @property
    def remark(self) -> str:
        return (
            "Correct it, or clear it with Ctrl-U. Alt-Enter keeps it as text." if self._is_handed_back else self._query
        )

    def _enter(self, event: KeyPressEvent) -> None:
        document = self._buffer.document
        line, row = document.current_line, document.cursor_position_row
        is_typed = line not in self._pasted_lines
        if document.text == self._question.draft and time.monotonic() < self._ready_at:
            return
        if event.data == f"\x1b{_SHIFT_ENTER[1]}":
            self._new_line()
        elif is_typed and self._question.is_command(line):
            event.app.exit(result=Reply("\n".join(document.lines[:row] + document.lines[row + 1 :]), command=line))
        elif is_typed and re.match(r"/\w+( |$)", line) and not self._query:
            self._queried = line
        elif self._is_passage and (line if self._question.blank_line_ends else document.text).strip():
            self._buffer.insert_text("\n")
        else:
            event.app.exit(result=Reply(self._buffer.text))

    def _ctrl_d(self, event: KeyPressEvent) -> None:
        text = self._buffer.text
        ends_passage = self._is_passage and not self._question.blank_line_ends and text.strip()
        event.app.exit(result=Reply(text, stop="" if ends_passage else "ctrl-d"))

    def _arrow(self, event: KeyPressEvent, rows: int) -> None:
        """In a menu, it moves from option to option. With nothing typed, it goes through earlier commands."""
        if self._question.options:
            number = str((self.pointed_at + rows - 1) % len(self._question.options) + 1)
            self._buffer.document, self.has_moved = Document(number), True
            return
        recallable = ["", *reversed(self._question.history)]
        at = self._recalled if self._buffer.text else 0
        if self._buffer.text == recallable[at]:
            self._recalled = max(0, min(at - rows, len(recallable) - 1))
            self._buffer.document = Document(recallable[self._recalled])
        else:
            move_by_row(self._buffer, rows, event.app.output.get_size().columns)

    @property
    def pointed_at(self) -> int:
        """The number of the option that Enter would take, or 0."""
        with suppress(OracleError, ValueError):
            return int(accepted(self._question, self._buffer.text) or self._question.default)
        return 0

    def _slash(self, event: KeyPressEvent) -> None:
        """A new command replaces one that was mistyped or handed back, and starts a line below any other draft."""
        if self._is_handed_back or self._query:
            self._buffer.delete_before_cursor(len(self._buffer.document.current_line_before_cursor))
        elif self._is_passage and self._buffer.document.text_before_cursor == self._question.draft.rstrip() != "":
            self._buffer.insert_text("\n")
        self._buffer.insert_text("/")

    def _after_escape(self, event: KeyPressEvent) -> None:
        """A key with Alt, or the start of a sequence that prompt_toolkit does not know."""
        pressed, queue = event.key_sequence[-1], event.key_processor.input_queue
        if sequence := _SEQUENCE.match(pressed.data + "".join(press.data for press in islice(queue, 200))):
            for _ in sequence[0][1:]:
                queue.popleft()
            if sequence[0] in _SHIFT_ENTER:
                self._new_line()
            elif sequence[0] == _SHIFT_SPACE:
                self._buffer.insert_text(" ")
        elif pressed.key == Keys.Enter:
            self._new_line(2 if self._buffer.document.current_line_before_cursor else 1)
        elif pressed.key in _WITH_ALT and not queue:
            get_by_name(_WITH_ALT[pressed.key]).call(event)
        else:
            event.key_processor.feed(pressed, first=True)

    def _new_line(self, count: int = 1) -> None:
        if self._is_passage:
            self._buffer.insert_text("\n" * count)

    def _paste(self, event: KeyPressEvent) -> None:
        text = clean(event.data)
        if "\n" in text.strip():
            self._pasted_lines.update(text.split("\n"))
        if "\n" in text and not self._is_passage:
            text = one_line(text)
        self._buffer.insert_text(text)
