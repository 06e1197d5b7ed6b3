"""A tarot reading: a question, a passage for each card, and what they say together."""

from oracle import content
from oracle.chance import cards
from oracle.games.phrases import inside_quotes
from oracle.games.tarot_questions import question_for
from oracle.play.game import About, Game
from oracle.play.guide import Guide
from oracle.play.physical_cards import picture
from oracle.play.save import Record
from oracle.text import listed, one_line

wording = content.Wording("cards/reading")
FORTNIGHT = 14
_MOST_IN_A_ROW = 5


class Layout(Record):
    deck: str = "tarot"
    positions: list[str] = []
    question: str = ""
    codes: list[str] = []
    is_laid: bool = False
    read: int = 0
    together: str = ""
    is_waiting: bool = False

    @property
    def wanted(self) -> cards.Request:
        return cards.Request(self.deck, self.positions)


class Reading(Game[Layout]):
    id = "reading"
    about = content.load("cards/reading", About, "about")
    state_type = Layout
    tags = ("tarot",)

    def __init__(self, layout: Layout | None = None) -> None:
        self._layout = layout or Layout()

    def start(self) -> Layout:
        return self._layout

    def play(self, state: Layout, guide: Guide) -> None:
        if not state.is_laid:
            _lay_out(state, guide)
        elif state.read < len(state.codes):
            _read_one(state, guide)
        elif not state.is_waiting:
            _sum_up(state, guide)
        else:
            _come_back(state, guide)

    def toolbar(self, state: Layout) -> str:
        return state.question if state.is_laid else ""

    def status(self, state: Layout) -> list[tuple[str, str]]:
        return [
            (position or "Card", cards.shown_name(code))
            for position, code in zip(state.positions, state.codes, strict=False)
        ]


def _lay_out(state: Layout, guide: Guide) -> None:
    state.question = state.question or guide.ask("question", wording("question"))
    if state.question:
        guide.entitle(state.question)
        guide.say(state.question, wording("asked"))
    state.codes = state.codes or guide.deal("cards", state.wanted)
    is_large = len(state.codes) > _MOST_IN_A_ROW
    guide.show(picture(state.wanted, state.codes, None if is_large else 0))
    guide.record(*map(cards.draw_line, state.codes, state.wanted.positions))
    if is_large:  # There is no room for it beside a card's own question.
        guide.write("first-sight", wording("first_sight"))
    state.is_laid = True


def _read_one(state: Layout, guide: Guide) -> None:
    code, position = state.codes[state.read], state.positions[state.read]
    card, is_reversed = cards.card_of(code)
    guide.show(picture(state.wanted, state.codes, state.read))
    state.read += 1
    guide.scene(position or wording("position_title", number=state.read))
    keywords = ", ".join(card.reversed_keywords if is_reversed else card.keywords)
    meaning = card.reversed if is_reversed else card.upright
    if meaning:
        guide.say(wording("card", meaning=meaning, keywords=keywords), cards.shown_name(code))
    else:
        guide.say(card.name)
    guide.write("card", question_for(code, position))


def _sum_up(state: Layout, guide: Guide) -> None:
    if state.codes[1:] or state.question:
        guide.scene(wording("together_title"))
        asked = "alone"
        if state.codes[1:]:
            guide.show(picture(state.wanted, state.codes))
            asked = "together_asked" if state.question else "together"
        state.together = guide.write("together", wording(asked))
    state.is_waiting = guide.choose("come-back", wording("come_back"), wording.options("come_back_options")) == "yes"
    if state.is_waiting:
        guide.wait(FORTNIGHT)
    else:
        guide.end()


def _come_back(state: Layout, guide: Guide) -> None:
    guide.scene(wording("later_title"))
    guide.show(picture(state.wanted, state.codes))
    guide.say(state.question, wording("asked"))
    guide.say(
        listed(cards.shown_name(code).replace(", reversed", " (reversed)") for code in state.codes),
        wording("the_cards"),
    )
    guide.say(state.together and f"“{inside_quotes(one_line(state.together))}”", wording("you_said"))
    guide.write("later", wording("later"))
    guide.end()
