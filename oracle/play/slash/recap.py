"""What /who and /search show, and what a campaign opens with when it is resumed."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from oracle.date_formats import short_date
from oracle.journal.format.blocks import Mechanics
from oracle.journal.format.lonelog import in_words
from oracle.journal.search import hits_among
from oracle.play import story_history
from oracle.play.game import Game
from oracle.play.guide import Guide
from oracle.play.player import Notice, Sheet, Shown
from oracle.play.slash import names, sheet
from oracle.play.slash.trackers import status, under_way
from oracle.play.wording import wording

_MOST_SHOWN = 12


def who(guide: Guide, typed: str) -> list[Shown]:
    """The notes and passages about a name, even one never noted. An unclear name gets those of each match."""
    trackers = guide.trackers
    kinds = dict.fromkeys(trackers.places, "L") | dict.fromkeys(trackers.people, "N")
    if not typed:
        rows = [row for row in status(trackers) if row[0] in ("Person", "Place")]
        return [Sheet("", rows) if rows else Notice(wording("who.nobody"))]
    story = guide.past.own_story()
    shown = []
    for name in names.matches(typed, kinds) or [typed]:
        notes = story_history.notes_on(kinds.get(name, "N"), name, story)
        shown += _latest(name, list(notes))
        shown += _latest(wording("who.passages", name=name), list(story_history.mentions(name, kinds, story)))
    return shown or _hits(typed, story) or [Notice(wording("who.nothing_to_quote", words=typed))]


def search(guide: Guide, typed: str) -> list[Shown]:
    return _hits(typed, guide.past.whole_story()) or [Notice(wording("who.no_match", words=typed))]


def _hits(typed: str, story: story_history.Dated) -> list[Shown]:
    words = [typed] if typed[0] in '"“' else typed.split()
    readable = []
    for day, block in story:
        if isinstance(block, Mechanics):
            block = Mechanics(tuple(map(in_words, block.lines)))
        readable.append((day, block))
    rows = []
    for hit in hits_among(readable, words):
        if hit.scene in ("", hit.text):
            rows.append((hit.day, hit.text))
        else:
            rows.append((hit.day, f"{hit.scene}: {hit.text}"))
    return _latest(typed, rows)


def opening(game: Game[Any], guide: Guide, replayed: list[Shown]) -> list[Shown]:
    """What a resumed story shows first: its sheet, what is under way, and its last lines.

    What a game has just told is shown again, since its next question needs it. A run of rolls is not.
    """
    shown: list[Shown] = []
    if rows := [*sheet.rows(guide.trackers), *under_way(guide.trackers)]:
        shown.append(Sheet("", rows))
    if game.is_campaign:
        if game.is_open_ended(guide.state):
            replayed = []
        lines = [line for line in story_history.last_lines(guide.past.own_story()) if line not in replayed]
        if lines:
            shown += [Notice(wording("last_lines")), *lines]
    return shown + replayed


def _latest(title: str, found: Sequence[tuple[date, str]]) -> list[Shown]:
    rows = [(short_date(day), words) for day, words in found[-_MOST_SHOWN:]]
    if len(found) > len(rows):
        title += wording("who.latest", shown=len(rows), count=len(found))
    return [Sheet(title, rows)] if rows else []
