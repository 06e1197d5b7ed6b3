"""Which of a list's entries a story has told least, so that nothing repeats while anything else is left."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from oracle.text import fingerprint


def identity(entry: Any) -> str:
    """What an entry is remembered by: its id if it has one, and otherwise its text."""
    if isinstance(entry, str):
        return entry
    return str(getattr(entry, "id", None) or entry.text)


def freshest(entries: Sequence[Any], used: Sequence[str], told_before: str) -> list[str]:
    """The identities of the entries used least. Among those, any that earlier stories did not have win."""
    times = Counter(used)
    names = [identity(entry) for entry in entries]
    fewest = min(times[fingerprint(name)] for name in names)
    names = [name for name in names if times[fingerprint(name)] == fewest]
    if not told_before:
        return names
    texts = {identity(entry): getattr(entry, "text", entry) for entry in entries}
    return [name for name in names if not _is_in(str(texts[name]), told_before)] or names


def _is_in(template: str, text: str) -> bool:
    """Whether a text has some line of a template, judged by that line's longest stretch without a slot."""
    stretches = (max(re.split(r"\{\w+\}", line), key=len) for line in template.lower().split("\n"))
    return any(len(stretch) > 10 and stretch in text for stretch in stretches)
