"""Cards for a story or a command: dealt by the program, or drawn from the player's own deck."""

from collections.abc import Callable, Mapping

from oracle import content
from oracle.chance import cards
from oracle.chance.card_names import read_cards
from oracle.chance.cards import Request
from oracle.errors import OracleError
from oracle.play.player import Laid, Question, Spread
from oracle.play.wording import wording
from oracle.text import counted, listed


def cards_question(wanted: Request, this_deck_only: bool = False) -> Question:
    places = f" ({listed(wanted.positions)})" if any(wanted.positions) else ""

    def check(typed: str) -> None:
        found, codes = read_cards(typed, wanted)
        if len(codes) != len(wanted.positions):
            raise OracleError(wording("one_card"))
        if this_deck_only and found.deck != wanted.deck:
            raise OracleError(wording("other_deck", deck=wanted.deck))

    prompt = wording("draw_cards", cards=counted(len(wanted.positions), "card"), places=places)
    return Question("text", prompt, check=check)


def understood(typed: str, own_spreads: Callable[[], Mapping[str, list[str]]]) -> tuple[Request, list[str]]:
    """Reads what follows /draw: a request, or the names of cards with perhaps a spread or a deck before them."""
    try:
        return cards.request(typed.split(), own_spreads()), []
    except OracleError as not_a_request:
        try:
            return _named_cards(typed, own_spreads())
        except OracleError as not_cards:
            raise OracleError(f"{not_cards} {not_a_request}") from not_cards


def _named_cards(typed: str, own_spreads: Mapping[str, list[str]]) -> tuple[Request, list[str]]:
    first, _, rest = typed.partition(" ")
    first = first.rstrip(":")
    is_known = first.lower() in {*cards.DECKS, *cards.spreads(), *own_spreads}
    # “Three of cups” starts with the name of a spread.
    if is_known and not rest.lower().startswith("of "):
        return read_cards(rest, cards.request([first], own_spreads))
    return read_cards(typed)


def picture(wanted: Request, codes: list[str], lit: int | None = None) -> Spread:
    """The cards as they are laid out on the screen."""
    laid = []
    for position, code in zip(wanted.positions, codes, strict=True):
        card, is_reversed = cards.card_of(code)
        keywords = card.reversed_keywords if is_reversed else card.keywords
        laid.append(Laid(position, code, cards.shown_name(code), keywords))
    layouts = content.load("cards/layouts", dict[str, list[list[int]]])
    name = next((name for name, positions in cards.spreads().items() if positions == wanted.positions), "")
    return Spread(laid, layouts.get(name, []), lit)
