"""Reads lines of any length from a terminal, whose own line editing stops at 4,095 bytes without a word."""

import codecs
import os
import re
import select
import sys
import termios
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from unicodedata import combining, east_asian_width

_CTRL_D, _CTRL_U, _CTRL_W, _ESCAPE = "\x04", "\x15", "\x17", "\x1b"
_BACKSPACE = ("\x7f", "\b")
_INPUT, _FLAGS, _SPECIAL = 0, 3, 6  # Places in the list of a terminal's attributes.


class LineReader:
    """Echoes and rubs out as the terminal would, and sends nothing else that a screen reader might speak."""

    def __init__(self) -> None:
        self._terminal = sys.stdin.fileno()
        self._usual = termios.tcgetattr(self._terminal)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._waiting: deque[str] = deque()
        self._typed: list[str] = []

    @property
    def unfinished(self) -> str:
        return "".join(self._typed)

    @contextmanager
    def listening(self) -> Iterator[None]:
        self._typed = []
        # What was typed ahead is read first, because a change of mode would spoil a Ctrl-D among it.
        while self._has_input() and _CTRL_D not in self._waiting:
            self._take_input()
        by_letter = termios.tcgetattr(self._terminal)
        by_letter[_FLAGS] &= ~(termios.ICANON | termios.ECHO)
        by_letter[_INPUT] &= ~termios.IXON  # Ctrl-S would otherwise freeze the screen.
        by_letter[_SPECIAL][termios.VMIN], by_letter[_SPECIAL][termios.VTIME] = 1, 0
        termios.tcsetattr(self._terminal, termios.TCSANOW, by_letter)
        try:
            yield
        finally:
            # The rest of a long paste is taken in now, while no limit applies to it.
            with suppress(OSError, termios.error):
                while self._has_input(0.05 if self._waiting else 0) and _CTRL_D not in self._waiting:
                    self._take_input()
                termios.tcsetattr(self._terminal, termios.TCSANOW, self._usual)

    def read_line(self, echo: bool = True) -> str:
        """With its line end, or nothing for Ctrl-D on an empty line."""
        while (key := self._next()) not in ("\n", _CTRL_D):
            shown = self._press(key)
            if echo:
                self._echo(shown)
        if key == _CTRL_D and not self._typed:
            return ""
        self._echo("\n")
        line, self._typed = self.unfinished, []
        return f"{line}\n"

    def _press(self, key: str) -> str:
        """Returns what to echo."""
        if key == _ESCAPE:
            return self._sequence()
        if key in (*_BACKSPACE, _CTRL_W, _CTRL_U):
            kept = {_CTRL_U: 0, _CTRL_W: self.unfinished.rstrip().rfind(" ") + 1}.get(key, len(self._typed) - 1)
            gone, self._typed = self._typed[max(0, kept) :], self._typed[: max(0, kept)]
            return "\b \b" * sum(map(_cells_taken_by, gone))
        if key < " " and key != "\t":
            return ""
        self._typed.append(key)
        return key

    def _sequence(self) -> str:
        """Arrow keys and the like do nothing here. Shift-Enter is Enter, which already starts a new line."""
        ahead = "".join(self._waiting[at] for at in range(min(32, len(self._waiting))))
        if sequence := re.match(r"\[[0-?]*[ -/]*[@-~]|O[A-FHP-S]", ahead):
            for _ in sequence[0]:
                self._waiting.popleft()
            if sequence[0] in ("[13;2u", "[27;2;13~"):
                self._waiting.appendleft("\n")
        return ""

    def _next(self) -> str:
        while not self._waiting:
            # A Ctrl-C that lands just before a blocking read would not be noticed until the next key.
            if self._has_input(0.2) and not self._take_input():
                raise OSError("The terminal has gone.")
        return self._waiting.popleft()

    def _take_input(self) -> bool:
        data = os.read(self._terminal, 65536)
        self._waiting += self._decoder.decode(data) if data else _CTRL_D
        return bool(data)

    def _has_input(self, patience: float = 0) -> bool:
        return bool(select.select([self._terminal], [], [], patience)[0])

    def _echo(self, text: str) -> None:
        with suppress(OSError):
            os.write(self._terminal, text.encode())


def _cells_taken_by(letter: str) -> int:
    if combining(letter):
        return 0
    return 2 if east_asian_width(letter) in "WF" else 1
