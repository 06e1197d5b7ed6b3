"""Compares a save with its journal. The two can come apart when a sync tool carries them between machines."""

import re
from difflib import SequenceMatcher

from oracle.journal.format import markdown
from oracle.journal.format.blocks import Passage
from oracle.journal.library import decode
from oracle.play.save import Save, Seen
from oracle.text import clean, fingerprint, one_line

_ANSWER = re.compile(rb"\n> \*\*\d\d:\d\d\*\*")
_ALIKE = 0.75


def as_seen(journal: bytes) -> Seen:
    return Seen(fingerprint(journal), len(_ANSWER.findall(journal)))


def matches(save: Save, journal: bytes) -> bool:
    """Whether the journal is as this save left it."""
    if save.seen:
        return save.seen.fingerprint == fingerprint(journal)
    last = _last_written(save)
    return bool(last) and journal.endswith(last)


def answers_unknown_to(save: Save, journal: bytes) -> int:
    """How many answers the journal has gained since this save last wrote to it."""
    if save.seen:
        return max(0, as_seen(journal).answers - save.seen.answers)
    last = _last_written(save)
    if not last or last not in journal:
        return 0
    _, _, since = journal.rpartition(last)
    return as_seen(b"\n" + since).answers


def missing_passages(save: Save, journal: bytes, allow_edits: bool) -> list[str]:
    """What the save recalls writing and the journal lacks. With `allow_edits`, a passage much like it will do."""
    wrote = [mark.wrote for mark in save.marks]
    if save.pending and not save.pending.removing:
        wrote.append(save.pending.text)
    there = _passages(decode(journal))
    missing = [words for text in wrote for words in _passages(text) if not _is_among(words, there)]
    if allow_edits:
        return [words for words in missing if not any(_alike(words, other) for other in there)]
    return missing


def stranded_words(stray: Save, journal: bytes, current: Save | None) -> list[str]:
    """What would be lost with a save that the story does not go on from."""
    safe = _passages(decode(journal))
    if current:
        safe += current.drafts.values()
    drafts = [draft for draft in stray.drafts.values() if not _is_among(draft, safe)]
    return list(dict.fromkeys([*missing_passages(stray, journal, allow_edits=False), *drafts]))


def _last_written(save: Save) -> bytes:
    """What a save wrote last. It is all that an older save, which has no `seen`, says of its journal."""
    return "".join(mark.wrote for mark in save.marks).encode()


def _passages(text: str) -> list[str]:
    return [block.text for block in markdown.parse(clean(text)) if isinstance(block, Passage)]


def _is_among(words: str, passages: list[str]) -> bool:
    return any(one_line(words) in one_line(passage) for passage in passages)


def _alike(one: str, other: str) -> bool:
    """Whether two passages are much the same: letter by letter if they are short, and otherwise by their words."""
    if len(one) < 200:
        return len(other) < 400 and SequenceMatcher(None, one, other).ratio() > _ALIKE
    return SequenceMatcher(None, one.split(), other.split()).quick_ratio() > _ALIKE
