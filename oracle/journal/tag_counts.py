"""Which tags a library has, and how often."""

import re
from collections import Counter
from collections.abc import Iterable

from oracle.errors import OracleError, closest
from oracle.journal.all_journals import everything
from oracle.journal.entries import OUR_TAGS, Entry, entries_in
from oracle.journal.format import tags
from oracle.journal.library import Library
from oracle.journal.picks import picker_for
from oracle.journal.selection import Selection, Tagged

_NEARLY = 0.75
_OURS = "|".join(OUR_TAGS)
_ONLY_OUR_TAGS = re.compile(
    rf"---\n(?:(?:title|game|created|date|oracle_story): .*\n)+tags: \[(?:(?:{_OURS})(?:, )?)*\]\noracle_format: 1\n---"
)
_MARK = re.compile(r"#[^\s#]")


def counts_in(library: Library, selection: Selection) -> list[tuple[str, int]]:
    """The most used first. A parent counts the entries of its children too."""
    return _counts(picker_for(library, selection).entries(everything(library, _may_have_tags, selection.takes_day)))


def check_tags(library: Library, selection: Selection) -> None:
    """Refuses a tag to leave out that is nearly one of the library's, since it would leave out nothing."""
    for typed in (*selection.tags, *selection.not_tags):
        if not tags.key_of(typed):
            raise OracleError(f"“{typed}” is not a tag. A tag is a word, such as garden.")
    unknown = [typed for typed in selection.not_tags if not _is_known(library, typed)]
    if not unknown:
        return
    known = {tags.key_of(tag): tag for tag, _ in [(tags.PRIVATE, 0), *counts_in(library, Selection())]}
    for typed in unknown:
        if near := closest(tags.key_of(typed), known, _NEARLY):
            raise OracleError(
                f"No entry has the tag {typed}, so it would leave nothing out. Did you mean {known[near]}?"
            )


def _is_known(library: Library, typed: str) -> bool:
    if tags.key_of(typed) in (tags.PRIVATE, *OUR_TAGS):
        return True
    condition = Tagged(typed)
    return any(
        condition.holds_for_all(journal.front.tags) or any(map(condition.holds_for, entries_in(journal)))
        for journal in everything(library, condition.may_be_in)
    )


def _may_have_tags(raw: str) -> bool:
    """A quick test on a whole file, which turns down only what is as the program wrote it."""
    head = _ONLY_OUR_TAGS.match(raw)
    if not head or _MARK.search(raw, head.end()):
        return True
    body = raw[head.end() :]
    for sign in tags.OTHER_SIGNS:
        if sign[0] in body and sign in body:
            return True
    return False


def _counts(entries: Iterable[Entry]) -> list[tuple[str, int]]:
    counts, spellings = Counter[str](), dict[str, str]()
    for entry in entries:
        keys = set()
        for tag in entry.tags:
            parts = tag.split("/")
            for depth in range(1, len(parts) + 1):
                name = "/".join(parts[:depth])
                keys.add(tags.key_of(name))
                spellings.setdefault(tags.key_of(name), name)
        counts.update(keys)
    return [(spellings[key], count) for key, count in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))]
