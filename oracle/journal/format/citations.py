"""A line that quotes an entry ends with a comment that says which, such as <!-- from 2026-03-04/22:30/5f0c2a91 -->.

That is the journal, the entry's time and a fingerprint of its words. Within one journal, the first is left off.
"""

import re
from collections.abc import Iterable

_CITATION = re.compile(r" <!-- from ([\w:/ -]+) -->(?=[ \t\r]*$)", re.M)
OPENING = " <!-- from "


def cited(line: str, sources: Iterable[str]) -> str:
    names = " ".join(dict.fromkeys(" ".join(sources).split()))
    return f"{line}{OPENING}{names} -->" if names else line


def sources_on(line: str, own_journal: str) -> list[str]:
    """Each in full, with its journal."""
    match = _CITATION.search(line) if OPENING in line else None
    sources = match[1].split() if match else []
    return [f"{own_journal}/{source}" if source[2:3] == ":" else source for source in sources]


def without(text: str) -> str:
    return _CITATION.sub("", text) if "<" in text and OPENING in text else text
