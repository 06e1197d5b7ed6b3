"""The full-screen browser: a timeline beside the page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Literal, NamedTuple

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    VSplit,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from rich.text import Text

from oracle.content import Wording
from oracle.date_formats import month_and_year
from oracle.errors import OracleError
from oracle.journal.entries import Entry, first_words
from oracle.journal.format.blocks import STAR
from oracle.journal.library import Journal
from oracle.journal.titles import title_of, titled_blocks
from oracle.terminal.page_view import PageView
from oracle.terminal.screen import MEASURE
from oracle.terminal.timeline import Timeline, body_of
from oracle.text import clean, counted, excerpt

wording = Wording("daily-page/browser")
Leaving = Literal["edit", "resume", "quit"]
_ROWS_AROUND = 4  # One above the panes, and three below.


class Doomed(NamedTuple):
    """An entry that the player is being asked about."""

    entry: Entry
    consequences: list[str]
    journals: list[Journal]
    delete: Callable[[], None]


class Changes(NamedTuple):
    """What the browser may do to the library."""

    star: Callable[[Entry, bool], None]
    plan_deletion: Callable[[Entry], Doomed]
    reread: Callable[[Journal], Journal | None]


class Browser:
    """The full-screen browser."""

    def __init__(self, timeline: Timeline, changes: Changes) -> None:
        self.timeline, self._changes = timeline, changes
        self.message = ""
        self._doomed: Doomed | None = None
        self._view: tuple[Journal, PageView] | None = None
        self._followed: int | None = None
        self._filter = Buffer(
            multiline=False, on_text_changed=lambda box: timeline.narrow(box.text, timeline.only_starred)
        )
        self._page = Window(FormattedTextControl(self._page_text, focusable=True, show_cursor=False))
        self._app: Application[Leaving] = Application(self._layout(), key_bindings=self._keys(), full_screen=True)
        self._app.ttimeoutlen = 0.05

    def run(self) -> Leaving:
        return self._app.run()

    def reread(self) -> None:
        if journal := self.timeline.journal:
            self.timeline.refresh(journal, self._changes.reread(journal))

    # What is on the screen

    def _layout(self) -> Layout:
        is_typing = has_focus(self._filter)
        return Layout(
            HSplit(
                [
                    Window(FormattedTextControl(self._heading), height=1, style="reverse"),
                    VSplit([Window(FormattedTextControl(self._list), width=lambda: self._list_width), self._page]),
                    ConditionalContainer(
                        Window(FormattedTextControl(self._consequences), wrap_lines=True, dont_extend_height=True),
                        Condition(lambda: bool(self._consequences())),
                    ),
                    ConditionalContainer(Window(BufferControl(self._filter, [BeforeInput("/")]), height=1), is_typing),
                    ConditionalContainer(
                        Window(FormattedTextControl(self._status), height=1, style="bold"), ~is_typing
                    ),
                    Window(FormattedTextControl(self._help), height=2, style="reverse"),
                ]
            ),
            self._page,
        )

    @property
    def _height(self) -> int:
        return max(1, self._app.output.get_size().rows - _ROWS_AROUND)

    @property
    def _list_width(self) -> int:
        return min(44, self._app.output.get_size().columns * 2 // 5)

    def _heading(self) -> str:
        line = self.timeline
        count = counted(len(line.all), "journal")
        if len(line.shown) != len(line.all):
            count = f"{len(line.shown):,} of {count}"
        parts = [" oracle", count]
        if line.words:
            parts.append(f"/{line.words}")
        if line.only_starred:
            parts.append(STAR)
        return clean(" · ".join(parts))

    def _list(self) -> StyleAndTextTuples:
        line, rows, month = self.timeline, list[tuple[int, str]](), ""
        for at in range(max(0, line.at - self._height), min(len(line.shown), line.at + self._height)):
            if month != month_and_year(line.shown[at].front.day):
                month = month_and_year(line.shown[at].front.day)
                rows.append((-1, month))
            rows.append((at, month))
        here = next((row for row, (at, _) in enumerate(rows) if at == line.at), 0)
        rows = rows[max(0, min(here - self._height // 2, len(rows) - self._height)) :][: self._height]
        if rows and rows[0][0] not in (-1, line.at):
            rows[0] = (-1, rows[0][1])
        text: StyleAndTextTuples = []
        for at, month in rows:
            if at < 0:
                text.append(("bold fg:ansimagenta", f" {month}\n"))
            else:
                text.append(("reverse" if at == line.at else "", self._row(line.shown[at]) + "\n"))
        return text

    def _row(self, journal: Journal) -> str:
        day, body = journal.front.day, body_of(journal)
        journal = journal._replace(held=body)
        words = first_words(self.timeline.entries(journal)) if journal.is_page else title_of(journal)
        row = Text(f" {day:%a} {day.day:>2} {STAR if f'** {STAR}' in body else ' '} {words}")
        row.truncate(self._list_width - 1, overflow="ellipsis", pad=True)
        return row.plain

    def _page_view(self) -> PageView | None:
        line, width = self.timeline, min(MEASURE, self._app.output.get_size().columns - self._list_width - 3)
        if not line.journal:
            return None
        if not self._view or self._view[0] is not line.journal or self._view[1].width != width:
            blocks = titled_blocks(line.journal._replace(held=body_of(line.journal)))
            self._view = (line.journal, PageView(blocks, width))
            self._followed = 0 if not line.entry_at and not line.terms and self._is_on_first_screen() else None
        if line.entry and self._followed != line.entry_at:
            self._view[1].bring_into_view(line.entry.blocks, self._height)
            self._followed = line.entry_at
        return self._view[1]

    def _is_on_first_screen(self) -> bool:
        entry = self.timeline.entry
        return bool(self._view and entry and (entry.blocks.start, 1) in self._view[1].visible(self._height))

    def _page_text(self) -> StyleAndTextTuples:
        view, entry, terms = self._page_view(), self.timeline.entry, self.timeline.terms
        if not view:
            return [("", f"  {wording('no_match')}")]
        text: StyleAndTextTuples = []
        for place in view.visible(self._height):
            is_chosen = entry and place[0] in entry.blocks and (place != (entry.blocks.start, 0) or not place[0])
            text += [("fg:ansimagenta", "┃ " if is_chosen else "  "), *view.line(place, terms), ("", "\n")]
        return text

    def _consequences(self) -> str:
        if not self._doomed or not self._doomed.consequences:
            return ""
        return clean("\n - ".join([f" {wording('goes_with_it')}", *self._doomed.consequences]))

    def _status(self) -> str:
        line = self.timeline
        if self._doomed:
            room = max(10, self._app.output.get_size().columns - 45)
            entry = self._doomed.entry
            return " " + wording("sure", time=f"{entry.moment:%H:%M}", words=excerpt(entry.text, room))
        if self.message or not line.journal or not line.entry:
            return f" {clean(self.message)}"
        return " " + wording("place", at=line.entry_at + 1, count=len(line.entries(line.journal)), id=line.entry.id)

    def _help(self) -> str:
        if self._doomed:
            return wording("deleting_keys")
        return wording("filter_keys" if has_focus(self._filter)() else "keys")

    # What the keys do

    def _keys(self) -> KeyBindings:
        keys, line = KeyBindings(), self.timeline
        is_typing, is_asking = has_focus(self._filter), Condition(lambda: self._doomed is not None)
        anywhere: dict[str, Callable[[], object]] = {
            "up": lambda: line.go_to(line.at - 1),
            "down": lambda: line.go_to(line.at + 1),
            "pagedown": lambda: self._scroll(1),
            "pageup": lambda: self._scroll(-1),
            "c-c": lambda: self._app.exit(result="quit"),
        }
        browsing: dict[str, Callable[[], object]] = {
            "k": anywhere["up"],
            "j": anywhere["down"],
            "space": anywhere["pagedown"],
            "b": anywhere["pageup"],
            "left": lambda: line.step_entry(-1),
            "right": lambda: line.step_entry(1),
            "home": lambda: line.go_to(0),
            "end": lambda: line.go_to(len(line.shown)),
            "[": lambda: self._say("" if line.jump_month(is_back=True) else "no_month"),
            "]": lambda: self._say("" if line.jump_month(is_back=False) else "no_month"),
            "y": lambda: self._say("" if line.jump_year(is_back=True) else "no_year"),
            "Y": lambda: self._say("" if line.jump_year(is_back=False) else "no_year"),
            "/": self._start_filter,
            "*": lambda: line.narrow(line.words, not line.only_starred),
            "s": self._star,
            "d": self._ask_to_delete,
            "e": lambda: line.journal and self._app.exit(result="edit"),
            "r": lambda: line.journal and self._app.exit(result="resume"),
            "q": anywhere["c-c"],
            "c-d": anywhere["c-c"],
            "escape": self._clear_filter,
        }
        typing = {"enter": lambda: self._app.layout.focus(self._page), "escape": self._clear_filter}
        for actions, when in ((anywhere, ~is_asking), (browsing, ~is_typing & ~is_asking), (typing, is_typing)):
            for key, action in actions.items():
                keys.add(key, filter=when, eager=True)(self._handler(action))
        keys.add("<any>", filter=is_asking, eager=True)(self._answer)
        return keys

    def _handler(self, action: Callable[[], object]) -> Callable[[KeyPressEvent], None]:
        def handle(event: KeyPressEvent) -> None:
            self.message = ""
            action()

        return handle

    def _say(self, key: str) -> None:
        self.message = key and wording(key)

    def _scroll(self, screens: int) -> None:
        """The chosen entry follows, so that star and delete never mean one that is out of sight."""
        line, view = self.timeline, self._page_view()
        if view and line.journal:
            view.scroll(screens * max(1, self._height - 2), self._height)
            seen = {block for block, _ in view.visible(self._height)}
            places = [at for at, entry in enumerate(line.entries(line.journal)) if not seen.isdisjoint(entry.blocks)]
            line.entry_at = self._followed = line.entry_at if line.entry_at in places or not places else places[0]

    def _start_filter(self) -> None:
        self._app.layout.focus(self._filter)
        # The text is made ready in the moment before the first letter.
        Thread(target=lambda: [*map(self.timeline.text_of, self.timeline.all)], daemon=True).start()

    def _clear_filter(self) -> None:
        self._filter.text = ""
        self.timeline.narrow("", only_starred=False)
        self._app.layout.focus(self._page)

    def _star(self) -> None:
        if entry := self.timeline.entry:
            with self._reporting_faults():
                self._changes.star(entry, not entry.starred)
            self.reread()

    def _ask_to_delete(self) -> None:
        if entry := self.timeline.entry:
            with self._reporting_faults():
                self._doomed, self._followed = self._changes.plan_deletion(entry), None

    def _answer(self, event: KeyPressEvent) -> None:
        doomed, self._doomed = self._doomed, None
        if not doomed or event.data.lower() != "y":
            self._say("kept")
            return
        with self._reporting_faults():
            doomed.delete()
            self._say("deleted")
        for journal in doomed.journals:
            self.timeline.refresh(journal, self._changes.reread(journal))

    @contextmanager
    def _reporting_faults(self) -> Iterator[None]:
        try:
            yield
        except (OracleError, OSError) as error:
            self.message = str(error)
