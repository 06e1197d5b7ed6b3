"""Which cards a ruleset means by words such as “kings”, “red 2-5” or “the tower reversed”."""

import re
from collections.abc import Iterable
from functools import cache

from oracle.chance import cards
from oracle.chance.card_names import read_cards
from oracle.errors import OracleError
from oracle.text import fold

_SUIT_SIGNS = {"♠": "spade", "♥": "heart", "♦": "diamond", "♣": "club"}
_FILLERS = ("the", "of", "card", "arcana")
_WORD = re.compile(r"(\w+) ?(?:-|–|—|\bto\b) ?(\w+)|\w+|[^\s\ufe0f.]")


def rank_of(card: cards.Card) -> str:
    """Blank for a card of the major arcana."""
    return "" if card.code.startswith("M") else card.name.partition(" ")[0]


def number_of(card: cards.Card) -> int:
    """Its place in its suit, from the ace as 1. The major arcana have their own numbers."""
    deck = cards.deck("playing" if card in cards.deck("playing") else "tarot")
    place = [other for other in deck if other.suit == card.suit].index(card)
    return place + 1 if rank_of(card) else place


@cache
def faces(deck: str) -> dict[str, frozenset[str]]:
    """Each way that a card can fall, by its code, with the words that are true of it."""
    found = {}
    for card in cards.deck(deck):
        words = _words_for(card, deck)
        found[card.code] = frozenset(words | {"upright"})
        if card.reversed:
            found[f"{card.code}r"] = frozenset(words | {"reversed"})
    return found


def _words_for(card: cards.Card, deck: str) -> set[str]:
    number, rank = number_of(card), rank_of(card).lower()
    suit = card.suit.split()[0].lower().removesuffix("s")
    words = {"all", "any", suit}
    if rank and number <= 10:
        words |= {rank, str(number), "odd" if number % 2 else "even"}
    elif rank:
        words |= {rank, "face", "court"}
    if rank and deck == "tarot":
        words.add("minor")
    elif rank:
        words |= {card.code[:-1].lower(), str(number)}
    elif deck == "majors":
        words.add(str(number))
    if deck == "playing":
        words.add("red" if suit in ("heart", "diamond") else "black")
    return words


@cache
def meant_by(words: str, deck: str) -> frozenset[str]:
    """The codes of those cards. Commas and “and” add more cards, and any other word narrows them down."""
    parts = [part.strip() for part in re.split(r",(?! *reversed)| and | or ", fold(words)) if part.strip()]
    found = [_described(part, deck) or _named(part, deck) for part in parts]
    if not found or not all(found):
        example = "the tower" if deck == "majors" else "kings, or 3 of " + cards.deck(deck)[-1].suit.lower()
        raise OracleError(f"“{words}” names no card in the {deck} deck. Write it like this: {example}.")
    return frozenset().union(*found)


def among(codes: Iterable[str], words: str, deck: str) -> list[str]:
    """Those of the codes that the words mean. A deck does not remember which way up a card fell."""
    meant = {code.removesuffix("r") for code in meant_by(words, deck)}
    return [code for code in codes if code in meant]


def _described(part: str, deck: str) -> set[str]:
    tests = [
        _run(match[1], match[2], deck) if match[1] else _true_of(match[0], deck)
        for match in _WORD.finditer(part)
        if match[0].removesuffix("s") not in _FILLERS
    ]
    return set.intersection(*tests) if tests else set()


def _true_of(word: str, deck: str) -> set[str]:
    forms = {_SUIT_SIGNS.get(word, word)}
    # “Ks” is the King of Spades, and not a plural.
    if len(word) > 3:
        forms |= {word.removesuffix("s"), word.removesuffix("es")}
    return {code for code, words in faces(deck).items() if forms & words}


def _run(first: str, last: str, deck: str) -> set[str]:
    """The cards from one rank to another."""
    ends = [{number_of(cards.card_of(code)[0]) for code in _true_of(word, deck)} for word in (first, last)]
    if any(len(numbers) != 1 for numbers in ends):
        return set()
    (low,), (high,) = ends
    of_the_kind = [card for card in cards.deck(deck) if deck == "majors" or rank_of(card)]
    return _either_way_up([card.code for card in of_the_kind if low <= number_of(card) <= high], deck)


def _named(part: str, deck: str) -> set[str]:
    # In a whole tarot deck a bare number is a rank, so 11 must not turn into Justice.
    if part.isdecimal():
        return set()
    try:
        codes = read_cards(part)[1]
    except OracleError:
        return set()
    return {code for code in _either_way_up(codes, deck) if not ("upright" in part and code.endswith("r"))}


def _either_way_up(codes: list[str], deck: str) -> set[str]:
    return {code + turned for code in codes for turned in ("", "r")} & faces(deck).keys()
