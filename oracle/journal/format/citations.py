"""A line that quotes an entry ends with a comment that says which, such as <!-- from 2026-03-04/22:30/5f0c2a91 -->.

That is the journal, the entry's time and a fingerprint of its words. Within one journal, the first is left off.
"""

import re
from collections.abc import Iterable

_CITATION = re.compile(r" <!-- from ([\w:/ -]+) -->(?=[ \t\r]*$)", re.M)
OPENING = " <!-- from "


def cited(line: str, sources: Iterable[str]) -> str:
    """The line with its citation, if there are any sources."""
    names = " ".join(dict.fromkeys(" ".join(sources).split()))
    return f"{line}{OPENING}{names} -->" if names else line


def sources_on(line: str, own_journal: str) -> list[str]:
    """The sources that a line cites, each in full, with its journal."""
    match = _CITATION.search(line) if OPENING in line else None
    if not match:
        return []
    sources = []
    for source in match[1].split():
        starts_with_a_time = source[2:3] == ":"
        sources.append(f"{own_journal}/{source}" if starts_with_a_time else source)
    return sources


def without(text: str) -> str:
    return _CITATION.sub("", text) if "<" in text and OPENING in text else text
