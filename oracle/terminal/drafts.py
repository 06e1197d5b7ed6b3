"""Saves a passage while it is being typed."""

from collections.abc import Callable
from threading import Event, Thread
from types import TracebackType

INTERVAL = 0.5


class Autosave:
    """Within a `with` block, hands the text to `keep` twice a second."""

    def __init__(self, text: Callable[[], str], keep: Callable[[str], None]) -> None:
        self._text = text
        self._keep = keep
        self._stopped = Event()
        self._thread = Thread(target=self._run, daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        self._stopped.set()
        self._thread.join()
        if error:
            self._keep(self._text())

    def _run(self) -> None:
        kept = self._text()
        while not self._stopped.wait(INTERVAL):
            if (text := self._text()) != kept:
                self._keep(kept := text)
