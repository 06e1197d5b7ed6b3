"""Which tags a library has, and how often."""

import re
from collections import Counter
from collections.abc import Iterable

from oracle.errors import OracleError, closest
from oracle.journal.all_journals import everything
from oracle.journal.entries import OUR_TAGS, Entry, entries_in
from oracle.journal.format import front_matter, tags
from oracle.journal.library import Library
from oracle.journal.picks import picker_for
from oracle.journal.selection import Selection, Tagged

_NEARLY = 0.75
_ONLY_OUR_TAGS = front_matter.as_written_with(OUR_TAGS)
_MARK = re.compile(r"#[^\s#]")


def counts_in(library: Library, selection: Selection) -> list[tuple[str, int]]:
    """Each tag with its number of entries, the most used first. A parent counts its children's entries too."""
    picker = picker_for(library, selection)
    return _counts(picker.entries(everything(library, _may_have_tags, selection.takes_day)))


def check_tags(library: Library, selection: Selection) -> None:
    """Refuses a tag to leave out that is nearly one of the library's, since it would leave out nothing."""
    for typed in (*selection.tags, *selection.not_tags):
        if not tags.key_of(typed):
            raise OracleError(f"“{typed}” is not a tag. A tag is a word, such as garden.")
    unknown = [typed for typed in selection.not_tags if not _is_known(library, typed)]
    if not unknown:
        return
    known = {tags.PRIVATE: tags.PRIVATE}
    for tag, _ in counts_in(library, Selection()):
        known[tags.key_of(tag)] = tag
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
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for entry in entries:
        keys = set()
        for tag in entry.tags:
            parts = tag.split("/")
            for depth in range(1, len(parts) + 1):
                name = "/".join(parts[:depth])
                keys.add(tags.key_of(name))
                spellings.setdefault(tags.key_of(name), name)
        counts.update(keys)
    most_used_first = sorted(counts, key=lambda key: (-counts[key], key))
    return [(spellings[key], counts[key]) for key in most_used_first]
