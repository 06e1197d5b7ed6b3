"""`oracle book`: makes a book by asking, with the same selection and the same code as `export`."""

import os
import shlex
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path

from oracle import content
from oracle.app.context import Context
from oracle.app.diary.book_contents import Contents, entries_for, journals_for
from oracle.app.diary.export import BookDesign, book_of, cover_photo, format_for, title_for, write_book
from oracle.date_formats import short_date
from oracle.errors import OracleError
from oracle.games.catalogue import CARDS
from oracle.journal.all_journals import everything
from oracle.journal.entries import Entry, first_words
from oracle.journal.format.tags import PRIVATE, has_tag
from oracle.journal.library import Journal
from oracle.journal.selection import Selection
from oracle.journal.tag_counts import counts_in
from oracle.journal.titles import title_of
from oracle.journal.typed_dates import read_date
from oracle.play.answers import Leave, ask_outside_story, menu
from oracle.play.player import Location, Notice, Question
from oracle.text import counted, fold, one_line, slug

wording = content.Wording("book")
JOURNEY = "journey"
_WIDEST = 52
_PAGE = 7
_BACK = "back"


def make_book(context: Context, story_id: str = "") -> None:
    """With a story's id, or "journey", it does not ask what goes in. The player may stop at any question."""
    with suppress(Leave):
        _BookMaker(context).make(story_id)


class _BookMaker:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._player = context.player
        self._journals = everything(context.library)
        self._contents = Contents(Selection())
        self._look = BookDesign(is_story=True)
        self._private = 0
        self._usual_title = ""

    def make(self, story_id: str) -> None:
        """Each step says whether to go on, or back to the one before."""
        if not self._journals:
            self._say(wording("nothing_yet"))
            return
        steps: list[Callable[[], bool]] = [self._choose_entries, self._finish]
        if story_id == JOURNEY:
            self._contents = Contents(Selection(), is_journey=True)
        elif story_id:
            self._contents = Contents(Selection(), [self._story(story_id).id])
        else:
            steps.insert(0, self._choose_source)
        at = 0
        while 0 <= at < len(steps):
            at += 1 if steps[at]() else -1

    def _story(self, story_id: str) -> Journal:
        """A journal that has been renamed still has its story's id."""
        found = [journal for journal in self._journals if story_id in (journal.front.story, journal.id)]
        return found[0] if found else self._context.journal(story_id)

    # What goes in

    def _choose_source(self) -> bool:
        sources = wording.options("sources")
        if not any(journal.front.game in CARDS for journal in self._journals):
            del sources["journey"]
        if all(journal.is_page for journal in self._journals):
            del sources["story"]
        while (source := menu(self._player, wording("what"), sources)) != "leave":
            if contents := self._contents_from(source):
                self._contents, self._look = contents, self._look._replace(title="")
                return True
        return False

    def _contents_from(self, source: str) -> Contents | None:
        if source == "story":
            story = self._from_a_list(wording("which_story"), self._stories())
            return Contents(Selection(), [story]) if story else None
        if source == "tag":
            tags = self._tags()
            if not tags:
                self._say(wording("no_tags"))
            tag = self._from_a_list(wording("which_tag"), tags) if tags else ""
            return Contents(Selection(tags=(tag,))) if tag else None
        if source == "dates":
            return Contents(Selection(since=self._date("since"), until=self._date("until")))
        return Contents(Selection(starred=source == "starred"), is_journey=source == JOURNEY)

    def _stories(self) -> dict[str, str]:
        """The latest first."""
        stories = {}
        for journal in reversed(self._journals):
            if not journal.is_page and journal.front.game != JOURNEY:
                day = f", {short_date(journal.front.day)}"
                stories[journal.id] = _fitted(title_of(journal), _WIDEST - len(day)) + day
        return stories

    def _tags(self) -> dict[str, str]:
        counts = counts_in(self._context.library, Selection(not_tags=(PRIVATE,)))
        return {tag: f"#{tag} ({count})" for tag, count in counts if not has_tag([tag], PRIVATE)}

    def _date(self, which: str) -> date | None:
        def read(typed: str) -> date:
            return read_date(typed, self._context.today(), last=which == "until")

        typed = self._ask(wording(which), check=read)
        return read(typed) if typed else None

    def _from_a_list(self, prompt: str, choices: Mapping[str, str]) -> str:
        """One of the keys, or nothing for going back."""
        keys, start = list(choices), 0
        while True:
            options = {str(at): _fitted(choices[keys[at]]) for at in range(start, min(start + _PAGE, len(keys)))}
            chosen = menu(self._player, prompt, options | _turns(start, len(keys)) | {_BACK: wording(_BACK)})
            if chosen == _BACK:
                return ""
            if chosen.isdecimal():
                return keys[int(chosen)]
            start = _turned(chosen, start)

    # What stays out

    def _choose_entries(self) -> bool:
        try:
            entries, self._private = entries_for(self._context, self._contents._replace(left_out=()))
        except OracleError as error:
            self._say(str(error), is_problem=True)
            return False
        if not entries:
            return self._may_go_on_with_no_entries()
        out = self._context.left_out_of_books & {entry.id for entry in entries}
        listed, start = entries, 0
        while True:
            chosen = menu(self._player, wording("entries.prompt"), _entry_options(entries, listed, start, out))
            if chosen == _BACK:
                return False
            if chosen == "go_on" and len(out) < len(entries):
                self._contents = self._contents._replace(left_out=sorted(out))
                return True
            if chosen == "go_on":
                self._say(wording("none_left"), is_problem=True)
            elif chosen == "find":
                listed, start = self._found_among(entries), 0
            elif chosen.isdecimal():
                out ^= {listed[int(chosen)].id}
                self._context.left_out_of_books ^= {listed[int(chosen)].id}
            else:
                start = _turned(chosen, start)

    def _may_go_on_with_no_entries(self) -> bool:
        """A story that was played on Enter alone still makes a book."""
        if self._private:
            self._say(wording("all_private"))
            return False
        if any(self._contents.selection):
            self._say(wording("none_there"))
            return False
        options = {"go_on": wording("entries.go_on_without"), _BACK: wording(_BACK)}
        return menu(self._player, wording("none_there"), options) != _BACK

    def _found_among(self, entries: list[Entry]) -> list[Entry]:
        word = fold(self._ask(wording("entries.find_what")))
        found = [entry for entry in entries if not word or (entry.may_be_quoted and word in fold(entry.text))]
        if not found:
            self._say(wording("entries.not_found"))
        return found or entries

    # How it looks

    def _finish(self) -> bool:
        try:
            journals, _ = journals_for(self._context, self._contents)
        except OracleError as error:
            self._say(str(error), is_problem=True)
            return False
        self._usual_title = title_for(journals, self._contents.is_journey)
        self._look = self._look._replace(title=self._ask(wording("title"), self._look.title or self._usual_title))
        formats = wording.options("formats") | {_BACK: wording(_BACK)}
        while (kind := menu(self._player, wording("format"), formats)) != _BACK:
            if kind == "extras":
                self._choose_extras()
                continue
            try:
                self._write(journals, kind)
            except (OracleError, OSError) as error:
                self._say(str(error), is_problem=True)
            else:
                return True
        return False

    def _choose_extras(self) -> None:
        while (chosen := menu(self._player, wording("extras"), _extra_options(self._look))) != "done":
            look = self._look
            if chosen == "author":
                look = look._replace(author=self._ask(wording("ask.author")))
            elif chosen == "dedication":
                look = look._replace(dedication=self._ask(wording("ask.dedication")))
            elif chosen == "cover":
                typed = self._ask(wording("ask.cover"), check=lambda typed: cover_photo(_as_path(typed)))
                look = look._replace(cover=_as_path(typed))
            elif chosen == "prompts":
                look = look._replace(has_prompts=not look.has_prompts)
            elif chosen == "type":
                look = look._replace(has_large_type=not look.has_large_type)
            else:
                paper = menu(self._player, wording("paper"), wording.options("papers") | {_BACK: wording(_BACK)})
                look = look if paper == _BACK else look._replace(paper=paper)
            self._look = look

    def _write(self, journals: list[Journal], kind: str) -> None:
        context, contents = self._context, self._contents
        path = _unused_path(slug(self._look.title) or "book", kind)
        format_for(str(path), kind)
        self._say(wording("making"))
        book = book_of(context, journals, contents.is_journey, self._look, kind)
        target = write_book(context.library, book, kind, str(path), force=False)
        for reason, count in (("private", self._private), ("chosen", len(contents.left_out))):
            if count:
                self._say(wording(reason, entries=counted(count, "entry", "entries")))
        if context.library.store.on_disk(journals[0].path) != journals[0].path:
            self._say(wording("not_encrypted"))
        context.has_made_a_book = True
        self._player.show(Location(wording("made", path=target)))
        self._player.show(Location(wording("command", command=self._command(kind, path))))

    def _command(self, kind: str, path: Path) -> str:
        contents, selection, look = self._contents, self._contents.selection, self._look
        words = ["oracle", "export", *contents.names, "--style", "story"]
        values = [
            ("--journals", self._context.options.journals),
            *(("--tag", tag) for tag in selection.tags),
            ("--since", selection.since),
            ("--until", selection.until),
            *(("--leave-out", entry) for entry in contents.left_out),
            ("--title", "" if look.title == self._usual_title else look.title),
            ("--author", look.author),
            ("--dedication", look.dedication),
            ("--cover", look.cover),
            ("--paper", look.paper if kind == "pdf" else ""),
        ]
        flags = {
            "--journey": contents.is_journey,
            "--starred": selection.starred,
            "--no-prompts": not look.has_prompts,
            "--large-type": look.has_large_type and kind == "pdf",
        }
        words += [flag for flag, is_given in flags.items() if is_given]
        words += [word for option, value in values if value for word in (option, str(value))]
        return shlex.join([*words, "--force", "-o", str(path)])

    def _ask(self, prompt: str, default: str = "", check: Callable[[str], object] = lambda typed: None) -> str:
        def checked(typed: str) -> None:
            check(typed)

        return ask_outside_story(self._player, Question("text", prompt, default=default, check=checked))

    def _say(self, text: str, is_problem: bool = False) -> None:
        self._player.show(Notice(text, is_problem))


def _entry_options(entries: list[Entry], listed: list[Entry], start: int, out: set[str]) -> dict[str, str]:
    options = {"go_on": wording("entries.go_on", entries=counted(len(entries) - len(out), "entry", "entries"))}
    has_years = entries[0].day.year != entries[-1].day.year
    for at, entry in enumerate(listed[start : start + _PAGE], start):
        day = f"{entry.day.day} {entry.day:%b %Y}" if has_years else f"{entry.day.day} {entry.day:%b}"
        words = first_words([entry], 200) or wording("entries.sealed" if entry.is_sealed else "entries.wordless")
        label = f"{day}: {words}"
        options[str(at)] = _fitted(wording("entries.out", words=label) if entry.id in out else label)
    options |= _turns(start, len(listed))
    if len(entries) > _PAGE:
        options["find"] = wording("entries.find")
    return options | {_BACK: wording(_BACK)}


def _extra_options(look: BookDesign) -> dict[str, str]:
    values = {
        "author": look.author,
        "dedication": look.dedication,
        "cover": Path(look.cover).name,
        "prompts": wording("extra.kept" if look.has_prompts else "extra.dropped"),
        "paper": wording(f"papers.{look.paper}").partition(",")[0],
        "type": wording("extra.large" if look.has_large_type else "extra.usual"),
    }
    lines = {name: wording(f"extra.{name}", value=value or wording("extra.none")) for name, value in values.items()}
    return {"done": wording("extra.done")} | {name: _fitted(line) for name, line in lines.items()}


def _turns(start: int, count: int) -> dict[str, str]:
    """The options that lead to other pages of a long list."""
    turns = {}
    if start + _PAGE < count:
        turns["more"] = wording("more")
    if start:
        turns["earlier"] = wording("earlier")
    return turns


def _turned(turn: str, start: int) -> int:
    return start + _PAGE if turn == "more" else start - _PAGE


def _fitted(label: str, widest: int = _WIDEST) -> str:
    """Cut to one line of a narrow screen."""
    from rich.cells import cell_len, set_cell_size

    label = one_line(label)
    return label if cell_len(label) <= widest else set_cell_size(label, widest - 1).rstrip() + "…"


def _as_path(typed: str) -> str:
    """A terminal puts quotation marks or backslashes in the path of a file that is dragged onto it."""
    if not typed or os.path.isfile(os.path.expanduser(typed)):
        return typed
    with suppress(ValueError):
        return " ".join(shlex.split(typed))
    return typed


def _unused_path(name: str, kind: str) -> Path:
    """In the current folder, or at home if that cannot be written to."""
    folder = Path() if os.access(os.curdir, os.W_OK) else Path.home()
    path, number = folder / f"{name}.{kind}", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{name}-{number}.{kind}"
    return path
