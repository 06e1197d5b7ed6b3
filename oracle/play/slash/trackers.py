"""The title, people, places, threads and clocks: noted, changed and drawn from, and written as Lonelog tags."""

import re
from typing import Any

from oracle.errors import OracleError
from oracle.journal.format.lonelog import tag as tag  # Games take it from here, since they may not import journal/.
from oracle.journal.titles import former_title_note
from oracle.play.game import Tool
from oracle.play.guide import Guide
from oracle.play.save import Trackers
from oracle.play.slash import names, sheet
from oracle.play.slash.chance import needed
from oracle.play.wording import wording
from oracle.text import capital, counted, fold, one_line

MOST_SEGMENTS = 100
LONGEST_TITLE = 200
# A name, and then +1, 6 or 2/6.
_CLOCK = r"(?P<name>.+?):?(?:\s+(?:(?P<change>[-+]\d{1,3})|(?:(?P<filled>\d{1,3}) ?/ ?)?(?P<number>\d{1,3})))?"


def status(trackers: Trackers) -> list[tuple[str, str]]:
    return [
        *sheet.rows(trackers),
        *(("Person", f"{name}: {note}" if note else name) for name, note in trackers.people.items()),
        *(("Place", f"{name}: {note}" if note else name) for name, note in trackers.places.items()),
        *(("Thread", f"{name} ({state})") for name, state in trackers.threads.items()),
        *(("Clock", f"{name} {filled}/{size}") for name, (filled, size) in trackers.clocks.items()),
        *(("Deck", f"{name}: {counted(len(gone), 'card')} drawn") for name, gone in trackers.decks.items()),
    ]


def under_way(trackers: Trackers) -> list[tuple[str, str]]:
    rows = []
    for name, state in _open_threads(trackers).items():
        rows.append(("Thread", name if state == "Open" else f"{name} ({state})"))
    return rows + [("Clock", clock) for clock in _running_clocks(trackers)]


def _running_clocks(trackers: Trackers) -> list[str]:
    return [f"{name} {filled}/{size}" for name, (filled, size) in trackers.clocks.items() if filled < size]


def _open_threads(trackers: Trackers) -> dict[str, str]:
    return {name: state for name, state in trackers.threads.items() if not _is_finished(state)}


def _is_finished(state: str) -> bool:
    """Whether a thread is over, by its first word: "done, at a price" is, and "nearly done" is not."""
    return re.split(r"\W", fold(state))[0] in wording.variants("finished_threads")


def _name_and_note(rest: str, example: str) -> tuple[str, str]:
    name, *note = re.split(r"[:|]", rest, maxsplit=1)
    return needed(name.strip(), example), one_line("".join(note))


def _note_on(guide: Guide, noted: dict[str, str], kind: str, rest: str, example: str) -> None:
    if ":" not in rest:
        rest = re.sub(" [-–—] ", ":", rest, count=1)
    typed, note = _name_and_note(rest, example)
    name = names.meant(guide, typed, noted, may_be_new=True)
    noted[name] = note or noted.get(name, "")
    guide.record(tag(kind, name, noted[name]))


def _person(state: Any, guide: Guide, rest: str) -> None:
    _note_on(guide, guide.trackers.people, "N", rest, "/person Marl: owes me a boat")


def _place(state: Any, guide: Guide, rest: str) -> None:
    _note_on(guide, guide.trackers.places, "L", rest, "/place The ferry: shut at dusk")


def _thread(state: Any, guide: Guide, rest: str) -> None:
    threads = guide.trackers.threads
    typed, note = _name_and_note(rest, "/thread Find the boat")
    name = names.as_noted(typed, threads)
    if note:
        among = threads
        if name not in threads:
            among = _open_threads(guide.trackers) or threads
        name = names.meant(guide, typed, among, may_be_new=not _is_finished(note))
    before = threads.get(name, "Open")
    threads[name] = capital(note) or "Open"
    guide.record(tag("Thread", name, threads[name]))
    if before not in ("Open", threads[name]):
        guide.hint(wording("thread_was", state=before))


def _clock(state: Any, guide: Guide, rest: str) -> None:
    clocks = guide.trackers.clocks
    match = re.fullmatch(_CLOCK, rest.replace("−", "-"))
    if not match:
        raise OracleError(wording("clock_usage"))
    name = names.meant(guide, match["name"], clocks, may_be_new=bool(match["number"]))
    is_new = name not in clocks
    if is_new and not match["number"]:
        raise OracleError(wording("clock_usage"))
    before, size = clocks.get(name, (0, 0))
    if not match["number"]:
        filled = before + int(match["change"] or 1)
    elif not is_new and not match["filled"] and int(match["number"]) <= size:
        filled = int(match["number"])
    else:
        filled = int(match["filled"] or before)
        size = int(match["number"])
    if not 0 < size <= MOST_SEGMENTS:
        raise OracleError(wording("clock_size", most=MOST_SEGMENTS))
    shown = max(0, min(filled, size))
    clocks[name] = (shown, size)
    guide.record(tag("Clock", f"{name} {shown}/{size}"))
    has_run_down = filled < 0 or (filled == 0 and before > 0)
    if has_run_down and not match["filled"]:
        guide.record(wording("clock_empty", name=name))
    elif filled >= size:
        guide.record(wording("clock_full", name=name))


def _drawable(trackers: Trackers) -> dict[str, list[str]]:
    return {
        "person": [tag("N", name, note) for name, note in trackers.people.items()],
        "thread": [tag("Thread", name, state) for name, state in _open_threads(trackers).items()],
        "clock": [tag("Clock", clock) for clock in _running_clocks(trackers)],
        "place": [tag("L", name, note) for name, note in trackers.places.items()],
    }


def _pick(state: Any, guide: Guide, rest: str) -> None:
    lists = _drawable(guide.trackers)
    kind = rest.lower().replace("people", "person").removesuffix("s")
    if kind:
        tags = lists.get(kind, [])
    else:
        tags = [entry for entries in lists.values() for entry in entries]
    if not tags:
        raise OracleError(wording("nothing_to_pick"))
    drawn = guide.remember("/pick", str, lambda luck: luck.pick(tags), rerollable=True)
    guide.record(f"tbl: {kind.capitalize() or 'Anything noted'}, one of {len(tags)} -> {drawn}")


def _lists(trackers: Trackers) -> tuple[dict[str, Any], ...]:
    return trackers.people, trackers.threads, trackers.clocks, trackers.places, trackers.sheet, trackers.rolls


def _every_name(guide: Guide) -> list[str]:
    return list(dict.fromkeys(name for noted in _lists(guide.trackers) for name in noted))


def _forget(state: Any, guide: Guide, rest: str) -> None:
    name = names.meant(guide, rest, _every_name(guide))
    for noted in _lists(guide.trackers):
        if name in noted:
            del noted[name]
            guide.record(wording("forgotten", name=name))
            return
    raise OracleError(wording("not_noted"))


def _title(state: Any, guide: Guide, rest: str) -> None:
    if guide.is_page:
        raise OracleError(wording("stories_only"))
    title = one_line(needed(rest, "/title The Iron Debt"))
    if len(title) > LONGEST_TITLE:
        raise OracleError(wording("too_long", limit=LONGEST_TITLE))
    former = guide.remember("/title", str, lambda luck: guide.past.own_title())
    guide.entitle(title)
    if former:
        guide.credit(former_title_note(former))


TOOLS = (
    Tool("/title TITLE", "Name this story", _title),
    Tool(
        "/person NAME: NOTE", "Note a person, or change the note", _person, suggestions=lambda g: [*g.trackers.people]
    ),
    Tool("/place NAME: NOTE", "The same for a place", _place, suggestions=lambda g: [*g.trackers.places]),
    Tool(
        "/thread NAME: STATE", "Open a thread, or mark it closed", _thread, suggestions=lambda g: [*g.trackers.threads]
    ),
    Tool("/clock NAME 6", "Start a clock; NAME +1 or -1 moves it", _clock, suggestions=lambda g: [*g.trackers.clocks]),
    Tool(
        "/pick [KIND]",
        "Draw a person, place, open thread or clock",
        _pick,
        suggestions=lambda g: [*_drawable(g.trackers)],
    ),
    Tool("/forget NAME", "Stop tracking one of them", _forget, suggestions=_every_name),
)
