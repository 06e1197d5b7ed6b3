"""Finds words in journals, whatever their case and accents."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from oracle.errors import OracleError
from oracle.journal.entries import dated_blocks
from oracle.journal.format.blocks import Block, Heading, Mechanics, Narration, Prompt
from oracle.journal.library import Journal, Library
from oracle.journal.picks import picked_journals
from oracle.journal.selection import Selection
from oracle.text import clean, fold, one_line

CONTEXT = 70
_LONGEST_WORD = 20
_IN_QUOTES = re.compile(r'^["“](.*\w.*)["”]$')


class Hit(NamedTuple):
    """A stretch of a journal in which search terms were found."""

    time: str
    text: str
    spans: list[tuple[int, int]]
    """Where the terms stand in the text."""


class PlacedHit(Hit):
    """A Hit that also says where in its journal it is."""

    day: date
    scene: str


def search(
    library: Library, typed: Sequence[str], selection: Selection, whole_words: bool = False
) -> Iterator[tuple[Journal, list[PlacedHit]]]:
    """The journals that have every term. A term with spaces in it is a phrase."""
    terms = _terms(typed)
    runs = _runs(terms)

    def may_match(raw: str) -> bool:
        folded = fold(raw)
        return all(run in folded for run in runs)

    patterns = {_pattern(term, whole_words) for term in terms}
    for journal in picked_journals(library, selection, may_match):
        hits = list(_hits(dated_blocks(journal), runs, patterns))
        if {pattern for _, present in hits for pattern in present} == patterns:
            yield journal, [hit for hit, _ in hits]


def hits_among(blocks: Iterable[tuple[date, Block]], typed: Sequence[str]) -> list[PlacedHit]:
    """The hits within one story. A passage or a roll must have every term itself."""
    terms = _terms(typed)
    patterns = {_pattern(term, False) for term in terms}
    return [hit for hit, present in _hits(blocks, _runs(terms), patterns) if len(present) == len(patterns)]


def excerpt_with(text: str, words: Sequence[str]) -> str:
    """The stretch of a passage around the first of these whole words, if it has any."""
    text = unicodedata.normalize("NFC", one_line(text))
    folded = fold(text)
    patterns = [_pattern(fold(word), is_whole=True) for word in words]
    present = [pattern for pattern in patterns if pattern.search(folded)]
    return _hit("", text, folded, present).text if present else ""


def _terms(typed: Sequence[str]) -> list[str]:
    terms = [fold(one_line(clean(term))) for term in typed]
    terms = [_IN_QUOTES.sub(r"\1", term) for term in terms if term.strip("* ")]
    if not terms:
        raise OracleError("Give a word or a phrase to search for.")
    return terms


def _runs(terms: list[str]) -> list[str]:
    """The longest run of letters in each term. It is the same in the file, whatever escapes are around it."""
    return [max(re.findall(r"[^\W_]+", term), key=len, default="") for term in terms]


def _hits(
    blocks: Iterable[tuple[date, Block]], runs: list[str], patterns: set[re.Pattern[str]]
) -> Iterator[tuple[PlacedHit, list[re.Pattern[str]]]]:
    time = scene = ""
    for day, block in blocks:
        text = " ".join(block.lines) if isinstance(block, Mechanics) else block.text
        if isinstance(block, Prompt):
            time = block.time
        elif isinstance(block, Heading) and block.kind in ("part", "scene"):
            scene = block.text
        elif isinstance(block, Narration) and block.label:
            text = f"{block.label}: {text}"
        if any(run in fold(text) for run in runs):
            text = unicodedata.normalize("NFC", one_line(text))
            folded = fold(text)
            if present := [pattern for pattern in patterns if pattern.search(folded)]:
                hit = PlacedHit(*_hit(time, text, folded, present))
                hit.day, hit.scene = day, scene
                yield hit, present


def _pattern(term: str, is_whole: bool) -> re.Pattern[str]:
    """The pattern for a term. It ignores emphasis in a phrase, but an asterisk in a word, as in 3*4, counts."""
    parts = re.findall(r"[^\W_]+(?:\*+[^\W_]+)*|[^*]", term)
    pattern = r"\**".join(map(re.escape, parts))
    return re.compile(rf"(?<![^\W_]){pattern}(?![^\W_])" if is_whole else pattern)


def _hit(time: str, text: str, folded: str, patterns: list[re.Pattern[str]]) -> Hit:
    """The words around the first match in a text, with the places of the matches in them."""
    longest_first = sorted((pattern.pattern for pattern in patterns), reverse=True)
    spans = [match.span() for match in re.finditer("|".join(longest_first), folded)]
    lengths = {letter: len(fold(letter)) for letter in set(text) if not letter.isascii()}
    if set(lengths.values()) - {1}:
        # Folding may change a letter's length, as ß to ss.
        ends = list(accumulate(lengths.get(letter, 1) for letter in text))
        spans = [
            (bisect_right(ends, start), max(bisect_right(ends, end), bisect_right(ends, end - 1) + 1))
            for start, end in spans
        ]
    start, end = _around(text, *spans[0])
    before = "…" if start > 0 else ""
    after = "…" if end < len(text) else ""
    shift = len(before) - start
    shown = [(low + shift, high + shift) for low, high in spans if high <= end]
    return Hit(time, before + text[start:end] + after, shown)


def _around(text: str, first: int, last: int) -> tuple[int, int]:
    """Where the context of a match starts and ends: at a space, if there is one near enough."""
    earliest = max(0, first - CONTEXT - _LONGEST_WORD)
    latest = last + CONTEXT + _LONGEST_WORD
    space_before = text.rfind(" ", earliest, max(0, first - CONTEXT))
    space_after = text.find(" ", last + CONTEXT, latest)
    start = earliest if space_before < 0 else space_before + 1
    end = latest if space_after < 0 else space_after
    return start, end
