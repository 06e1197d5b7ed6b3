"""Finds the lines in which the program has given an entry back, whole or cut."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import TypeGuard

from oracle.journal.entries import Entry, entries_in
from oracle.journal.format import citations, markdown
from oracle.journal.format.blocks import KEEPSAKE, Block, Mechanics, Narration, Passage, Prompt
from oracle.journal.library import Journal
from oracle.journal.prose import prose_of, sentences_of
from oracle.text import fingerprint

_FEWEST_LETTERS = 24  # A shorter stretch may be in two places by chance.
_QUOTED = re.compile(r"“(.*)”|“(.*)", re.S)
_OUR_LINE = re.compile(r"^> \*.*", re.M)


class Words:
    """Recognises some passages by their words alone."""

    def __init__(self, passages: Iterable[str]) -> None:
        self._whole: set[str] = set()
        for text in passages:
            forms = {text, prose_of(text), sentences_of(text), _without_tags(text)}
            self._whole.update(filter(str.strip, map(_words, forms)))

    def are_quoted_in(self, line: str) -> bool:
        """Whether the line, or a quotation in it, is one of the passages or a long stretch of one."""
        if not self._whole:
            return False
        quoted = [match[1] or match[2] or "" for match in _QUOTED.finditer(line)]
        quoted += re.findall("“([^“”]*)”", line)
        pieces = {_words(piece) for part in (line, *quoted) for piece in (part, *part.split("…"))}
        return any(piece in self._whole or self._has_stretch(piece) for piece in pieces)

    def are_woven_into(self, line: str) -> bool:
        """Whether the line quotes a passage, or has a whole one, however short, among other words."""
        words = _words(line)
        return any(whole in words for whole in self._whole) or self.are_quoted_in(line)

    def _has_stretch(self, piece: str) -> bool:
        if len(piece) <= _FEWEST_LETTERS:
            return False
        words = piece.split()
        # The first and last words may be cut.
        passages = self._by_pair.get((words[1], words[2]), ()) if len(words) > 3 else self._whole
        return any(piece.strip() in passage for passage in passages)

    @cached_property
    def _by_pair(self) -> dict[tuple[str, str], list[str]]:
        """The passages that have each pair of words, so that many of them cost no more to search than a few."""
        index = defaultdict(list)
        for passage in self._whole:
            words = passage.split()
            for pair in set(pairwise(words)):
                index[pair].append(passage)
        return index


class Quotations:
    """Recognises the quotations of some entries and whole stories: by their citations, or else by their words."""

    def __init__(self, entries: Iterable[Entry], stories: Iterable[Journal] = ()) -> None:
        self._entries = list(entries)
        self._stories = {journal.key: journal for journal in stories}
        self._by_journal = defaultdict[str, list[Entry]](list)
        for entry in self._entries:
            self._by_journal[entry.journal.key].append(entry)

    def may_be_in(self, journal: Journal, raw: str) -> bool:
        """A quick test on a journal's text."""
        if journal.key in self._by_journal:
            return True
        if not (self._entries or self._stories) or not may_quote(raw):
            return False
        lines = (line for line in _OUR_LINE.findall(raw) if may_quote(line))
        return any(self._is_quotation(journal, line, markdown.parse(line)[0]) for line in lines)

    def rows_in(self, journal: Journal, placed: list[tuple[Block, range]]) -> Iterator[int]:
        """The numbers of the lines that quote."""
        lines = journal.body().split("\n")
        # A game works even a short answer into its later sentences.
        own = [] if journal.is_page else self._by_journal.get(journal.key, [])
        woven = Words(entry.text for entry in own)
        first = min((entry.rows.start for entry in own), default=len(lines))
        for block, rows in placed:
            if isinstance(block, Passage) or rows.start == first:
                continue
            for row in rows:
                text = lines[row] if isinstance(block, Mechanics) else block.text
                if isinstance(block, Mechanics) and text.startswith("```"):
                    continue
                if (row > first and woven.are_woven_into(text)) or self._is_quotation(journal, lines[row], block):
                    yield row

    def _is_quotation(self, journal: Journal, line: str, block: Block) -> bool:
        if any(map(self._is_source, citations.sources_on(line, journal.key))):
            return True
        return may_quote(line) and self._words.are_quoted_in(line if isinstance(block, Mechanics) else block.text)

    def _is_source(self, source: str) -> bool:
        journal, _, rest = source.partition("/")
        time, _, mark = rest.partition("/")
        if journal in self._stories or mark in self._marks:
            return True
        for entry in self._by_journal.get(journal, ()):
            if f"{entry.moment:%H:%M}" == time:
                # Its words have been edited since, unless they are those of another entry of the same minute.
                return mark not in map(_mark_of, entries_in(entry.journal))
        return False

    @cached_property
    def _marks(self) -> set[str]:
        return set(map(_mark_of, self._entries))

    @cached_property
    def _words(self) -> Words:
        """The entries' words, and those of the stories' keepsakes, which other games quote."""
        texts = [entry.text for entry in self._entries]
        for journal in self._stories.values():
            texts += [block.text for block in journal.blocks() if is_keepsake(block)]
        return Words(texts)


def is_keepsake(block: Block) -> TypeGuard[Narration]:
    return isinstance(block, Narration) and block.label.partition(",")[0] == KEEPSAKE


def source_of(entry: Entry) -> str:
    """How a citation names an entry."""
    return f"{entry.journal.key}/{entry.moment:%H:%M}/{_mark_of(entry)}"


def with_citations(text: str, given: Mapping[str, str], own: Callable[[], list[Entry]]) -> str:
    """Text for a journal, with each quotation cited. `given` has the sources of words from other journals."""
    if not given and not may_quote(text):
        return text
    lines = text.split("\n")
    told = [(block.text, rows.start) for block, rows in markdown.placed(text) if isinstance(block, Narration | Prompt)]
    sources = [(Words([words]), source) for words, source in given.items() if source]
    if any(may_quote(lines[row]) for _, row in told):
        sources += [(Words([entry.text]), source_of(entry).partition("/")[2]) for entry in own()]
    for said, row in told:
        quoted = [source for words, source in sources if words.are_quoted_in(said)]
        lines[row] = citations.cited(lines[row], quoted)
    return "\n".join(lines)


def may_quote(text: str) -> bool:
    """A quick test for a quotation. Games quote within quotation marks, or after a label."""
    return "“" in text or ":** *" in text or ("<" in text and citations.OPENING in text)


def _mark_of(entry: Entry) -> str:
    """A fingerprint of an entry's words. It stays the same when a tag is added, or the entry is moved."""
    return fingerprint(_words(_without_tags(entry.text)))[:8]


def _without_tags(text: str) -> str:
    return re.sub(r"#\S+", "", text)


def _words(text: str) -> str:
    """A text's words, without case or punctuation, and with a space on either side of each."""
    words = re.findall(r"[^\W_]+", text.casefold()) or text.split()
    return f" {' '.join(words)} "
