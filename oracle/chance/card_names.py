"""The names of cards, as people write those that they have drawn from a real deck."""

import re
from functools import cache

from oracle import content
from oracle.chance.cards import Card, Request, card_of, deck
from oracle.chance.typos import meant_word
from oracle.errors import OracleError
from oracle.text import counted, fold, roman

_REVERSED = re.compile(r"\b(?:reversed|reverse|revd?|rx|r|inverted|upside down)\b")
_RANKS = "ace two three four five six seven eight nine ten".split()  # noqa: SIM905
_OTHER_NUMBER = {"M8": 11, "M11": 8}
"""Older decks have Strength and Justice the other way round."""

Meanings = dict[str, str]
"""The code of the card that a name means, in each deck that has one."""


def read_cards(typed: str, wanted: Request | None = None) -> tuple[Request, list[str]]:
    """The deck and codes of the cards named, with `r` after a reversed one. A spread or number in `wanted` must fit."""
    named = _meanings_of_each(typed)
    pack = _common_deck(named, wanted)
    codes = [meanings[pack] for meanings in named]
    cards = [code.removesuffix("r") for code in codes]
    if twice := next((card for card in deck(pack) if cards.count(card.code) > 1), None):
        raise OracleError(f"{twice.name} is there twice.")
    positions = [""] * len(codes)
    if wanted and wanted.positions != [""]:
        positions = wanted.positions
    if len(positions) != len(codes):
        raise OracleError(f"That is {counted(len(codes), 'card')}, and there are places for {len(positions)}.")
    if pack == "playing":
        return Request(pack, positions), cards
    if wanted and wanted.deck == "majors" and all(code.startswith("M") for code in codes):
        return Request("majors", positions), codes
    return Request(pack, positions), codes


def _meanings_of_each(typed: str) -> list[Meanings]:
    named: list[Meanings] = []
    for part in filter(str.strip, re.split(r"[,;\n]| and | & ", typed)):
        if named and _REVERSED.fullmatch(fold(part).strip(" ().")):
            named[-1] = _reversed(named[-1])
        elif all(map(_by_code, part.split())):
            named += map(_by_code, part.split())
        else:
            named.append(_by_name(part))
    return named


def _common_deck(named: list[Meanings], wanted: Request | None) -> str:
    """The deck that has all of the cards. Clubs are playing cards, unless the tarot was asked for or is among them."""
    order = ("playing", "tarot")
    if wanted and wanted.is_deck_stated and wanted.deck != "playing":
        order = ("tarot", "playing")
    for name in order:
        if named and all(name in meanings for meanings in named):
            return name
    raise OracleError("Name cards from one deck, with commas between, such as: the tower reversed, 3 of cups")


def _reversed(meanings: Meanings) -> Meanings:
    return {name: code.removesuffix("r") + "r" for name, code in meanings.items()}


def _by_code(word: str) -> Meanings:
    """The card with a Lonelog code such as M16r or 3Cu, or nothing."""
    for name in ("tarot", "playing"):
        for card in deck(name):
            if word.lower() == card.code.lower():
                return {name: card.code}
            if word.lower() == f"{card.code.lower()}r":
                return {name: f"{card.code}r"}
    return {}


def _by_name(typed: str) -> Meanings:
    text, is_reversed = _REVERSED.subn(" ", fold(typed))
    meanings = _by_code(text.strip(" ()")) or _names().get(_key(text))
    if not meanings:
        raise OracleError(f"There is no card called {typed.strip()}. {_advice(text)}")
    return _reversed(meanings) if is_reversed else meanings


def _advice(text: str) -> str:
    """What to try for an unknown name. A card is suggested only if mending slips in the words gives its name."""
    known = sorted({word for name in _names() for word in name.split() if len(word) > 2})
    mended = []
    for word in _words(text):
        if word.removesuffix("s") in known or len(word) < 3:
            mended.append(word.removesuffix("s"))
        else:
            mended.append(meant_word(word, [*known, *(f"{name}s" for name in known)]).removesuffix("s") or word)
    if meanings := _names().get(" ".join(mended)):
        card, _ = card_of(meanings.get("playing") or meanings["tarot"])
        return f"Did you mean {card.name}?"
    return "Give its usual name, such as the tower or 3 of cups, or a major card's number."


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\d+|[^\W\d]+|[♠♥♦♣]", text) if word not in ("the", "of", "upright")]


def _key(text: str) -> str:
    return " ".join(word.removesuffix("s") for word in _words(text))


@cache
def _names() -> dict[str, Meanings]:
    others = content.load("cards/other_names", dict[str, dict[str, list[str]]])
    names: dict[str, Meanings] = {}
    for name in ("tarot", "playing"):
        for card in deck(name):
            if card.code.startswith("M"):
                forms = _major_forms(card, others["majors"].get(card.code, []))
            else:
                forms = _minor_forms(card, others[name])
            for form in forms:
                names.setdefault(_key(form), {})[name] = card.code
    return names


def _major_forms(card: Card, other_names: list[str]) -> list[str]:
    number = int(card.code[1:])
    names = [fold(name) for name in (card.name, *other_names)]
    numerals = [*_numerals(number), *_numerals(_OTHER_NUMBER.get(card.code, number))]
    forms = [*names, *_numerals(number)]
    for name in names:
        forms += [f"{numeral} {name}" for numeral in numerals] + [f"{name} {numeral}" for numeral in numerals]
    return forms


def _minor_forms(card: Card, other_words: dict[str, list[str]]) -> list[str]:
    rank, _, suit = fold(card.name).partition(" of ")
    letters = re.sub("(?:Wa|Cu|Sw|Pe|[shdc])$", "", card.code).lower()
    ranks = [rank, letters, *other_words.get(rank, [])]
    if rank in _RANKS:
        ranks += _numerals(_RANKS.index(rank) + 1)
    return [f"{rank_word} {suit_word}" for rank_word in ranks for suit_word in (suit, *other_words.get(suit, []))]


def _numerals(number: int) -> list[str]:
    return [str(number), roman(number).lower()]
