"""What the keys do in the editor."""

import re

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import has_completions
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from oracle.errors import nearest
from oracle.play.player import Question, Reply
from oracle.terminal.wrapping import move_by_row
from oracle.text import clean, one_line


class Keyboard:
    def __init__(self, question: Question, buffer: Buffer) -> None:
        self._question = question
        self._buffer = buffer
        self._is_passage = question.kind == "write"
        self._pasted_lines: set[str] = set()
        self._queried = ""
        self.bindings = KeyBindings()
        add = self.bindings.add
        add("enter")(self._enter)
        add("escape", "enter")(self._blank_line)
        add("/")(self._slash)
        add(Keys.BracketedPaste)(self._paste)
        add("c-c")(lambda event: event.app.exit(result=Reply(buffer.text, stop="interrupt")))
        add(Keys.SIGINT)(lambda event: event.app.exit(result=Reply(buffer.text, stop="interrupt")))
        add("c-d")(lambda event: event.app.exit(result=Reply(buffer.text, stop="ctrl-d")))
        add("c-z", save_before=lambda event: False)(lambda event: buffer.undo())
        add("up", filter=~has_completions)(lambda event: move_by_row(buffer, -1, event.app.output.get_size().columns))
        add("down", filter=~has_completions)(lambda event: move_by_row(buffer, 1, event.app.output.get_size().columns))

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
        if is_typed and self._question.is_command(line):
            event.app.exit(result=Reply("\n".join(document.lines[:row] + document.lines[row + 1 :]), command=line))
        elif is_typed and re.match(r"/\w+( |$)", line) and not self._query:
            self._queried = line
        elif self._is_passage and line.strip():
            self._buffer.insert_text("\n")
        else:
            event.app.exit(result=Reply(self._buffer.text))

    def _slash(self, event: KeyPressEvent) -> None:
        """A new command replaces one that was handed back to be corrected, and starts a line below any other draft."""
        if self._is_handed_back:
            self._buffer.delete_before_cursor(len(self._buffer.document.current_line_before_cursor))
        elif self._is_passage and self._buffer.document.text_before_cursor == self._question.draft.rstrip() != "":
            self._buffer.insert_text("\n")
        self._buffer.insert_text("/")

    def _blank_line(self, event: KeyPressEvent) -> None:
        if self._is_passage:
            self._buffer.insert_text("\n\n" if self._buffer.document.current_line_before_cursor else "\n")

    def _paste(self, event: KeyPressEvent) -> None:
        text = clean(event.data)
        if "\n" in text.strip():
            self._pasted_lines.update(text.split("\n"))
        self._buffer.insert_text(text if self._is_passage else one_line(text) if "\n" in text else text)
