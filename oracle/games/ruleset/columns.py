"""Works out what each column of a prompt file holds."""

import re
from typing import NamedTuple

from oracle.chance import cards
from oracle.chance.rows import Cells
from oracle.chance.tables.model import read_span
from oracle.errors import OracleError
from oracle.games.ruleset.card_words import meant_by
from oracle.text import fold

LETTERED = re.compile(r"(\d+) ?([a-z])", re.I)
"""A number with its visit, as in 12b."""
EXTRAS = ("themes", "means", "next", "shuffle")
_CARD = re.compile(r"(card|rank|suit)s?")
_NUMBER = re.compile(r"(prompt )?(number|no|#)|roll|range|page|die|dice|\d*d(\d+|%)")
_TEXT = re.compile(r"(prompt|text|question|result|description|event)s?|prompt text|entry")
_ORDINALS = ("first|1st|1|a", "second|2nd|2|b", "third|3rd|3|c", "fourth|4th|4|d", "fifth|5th|5|e")


class Columns(NamedTuple):
    """What the columns of a prompt file hold. Each is given by its place."""

    keys: list[int]
    """Those that name a row's card or number."""
    texts: list[int]
    """Those that make up one prompt between them."""
    further: list[int]
    """Those that each hold a prompt: for a visit, in order, or for a suit."""
    extras: dict[str, int]
    unused: list[int]


def plain(heading: str) -> str:
    return " ".join(re.findall(r"[\w#%]+", fold(heading).replace("_", " ")))


def names_cards(words: str) -> bool:
    for deck in cards.DECKS:
        try:
            return bool(meant_by(words, deck))
        except OracleError:
            continue
    return False


def is_suit(heading: str) -> bool:
    suits = {card.suit.lower().removesuffix("s") for deck in cards.DECKS for card in cards.deck(deck)}
    return plain(heading).removesuffix("s") in suits or heading.strip("\ufe0f") in set("♠♥♦♣")


def is_card_heading(heading: str) -> bool:
    return bool(_CARD.fullmatch(plain(heading)))


def is_key(cell: str) -> bool:
    return 0 < len(cell) < 40 and bool(read_span(cell) or LETTERED.fullmatch(cell) or names_cards(cell))


def is_header(cells: list[str]) -> bool:
    known = any(pattern.fullmatch(plain(cell)) for cell in cells for pattern in (_CARD, _NUMBER, _TEXT))
    has_suits = sum(map(is_suit, cells)) > 1
    return (known or has_suits) and _filled(cells) >= min(2, len(cells))


def _filled(cells: list[str]) -> int:
    return len([cell for cell in cells if cell])


def split_header(rows: list[Cells]) -> tuple[list[str], list[Cells]]:
    """The headings, which are blank if there are none, and the rows below. Any title above them is left out."""
    first_keyed = next((at for at, (_, cells) in enumerate(rows) if is_key(cells[0]) and any(cells[1:])), len(rows))
    start = next((at for at, (_, cells) in enumerate(rows[: min(10, first_keyed)]) if is_header(cells)), None)
    if start is None:
        start = next((at for at, (_, cells) in enumerate(rows) if _filled(cells) > 1), 0)
        cells = rows[start][1]
        has_sentences = any(len(cell.split()) > 3 or cell.endswith((".", "?")) for cell in cells)
        if start == first_keyed or len(cells) == 1 or has_sentences:
            return [""] * len(cells), rows[start:]
    header = rows[start][1]
    return header, [row for row in rows[start + 1 :] if row[1] != header]


def columns_of(header: list[str], body: list[Cells]) -> Columns:
    names = [plain(heading) for heading in header]
    keys = [at for at, name in enumerate(names) if _CARD.fullmatch(name)]
    numbered = [at for at, name in enumerate(names) if _NUMBER.fullmatch(name)]
    if any(len({names[at] for at in found}) < len(found) for found in (keys, numbered)):
        raise OracleError("it has tables side by side. Put one below the other.")
    if not keys:
        keys = numbered[:1]
    elif [names[at] for at in keys] == ["suit"]:
        keys += [at for at, name in enumerate(names) if at in numbered or name == "value"][:1]
    filled = [cells[0] for _, cells in body if cells[0]]
    if not keys and len(header) > 1 and sum(map(is_key, filled)) * 2 > len(filled):
        keys = [0]
    extras = {name: at for at, name in enumerate(names) if name in (*EXTRAS, "visit")}
    others = [at for at in range(len(header)) if at not in (*keys, *extras.values())]
    texts = [at for at in others if _TEXT.fullmatch(names[at])]
    further = sorted((at for at in others if ordinal(names[at])), key=lambda at: ordinal(names[at]))
    further += [at for at in others if is_suit(header[at])]
    if not texts and not further:
        texts = [at for at in others if header[at]] or others[:1]
        if len(texts) != 1:
            raise OracleError("it is not clear which column has the prompts. Give that one the heading “Prompt”.")
    unused = [at for at in others if at not in (*texts, *further)]
    for line, cells in body:
        if any(cells[at] and not header[at] for at in unused if at):
            raise OracleError(
                f"line {line} has a cell under no heading. Give each column a heading, "
                "and put quotation marks around a prompt that has a comma in it."
            )
    return Columns(keys, texts, further, extras, unused)


def ordinal(name: str) -> int:
    """The visit, from 1, in a heading such as “Second visit” or “Prompt 2”. Otherwise 0."""
    word = re.sub(r"\b(?:visit|prompt|time|entry|text)|\s", "", name)
    return next((number for number, forms in enumerate(_ORDINALS, 1) if word in forms.split("|")), 0)
