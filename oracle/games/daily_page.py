"""The day's page: a prompt, and as many passages as the player likes."""

from datetime import date

from oracle import content
from oracle.chance import cards
from oracle.chance.card_names import read_cards
from oracle.daily.ledger import Offer
from oracle.daily.schedule import PromptSchedule
from oracle.date_formats import short_date
from oracle.play.game import About, Game, Tool
from oracle.play.guide import Guide
from oracle.play.physical_cards import picture
from oracle.play.save import Record

wording = content.Wording("daily-page/game")
_BAD_NIGHTS = ("hard-day", "sleepless")
_ONE_CARD = cards.Request("tarot", [""])


class PageState(Record):
    """Where a sitting on the day's page stands."""

    offer: Offer | None = None
    answered: bool = False
    has_written: bool = False
    has_had_the_star: bool = False


class Daily(Game[PageState]):
    """The game that a day's page is. It asks its schedule for each prompt."""

    id = "daily"
    about = content.load("daily-page/game", About, "about")
    state_type = PageState
    tags = ("daily",)
    is_diary = True
    main_commands = wording.options("commands")

    def __init__(self, schedule: PromptSchedule, day: date, title: str, unprompted: bool = False) -> None:
        self._schedule = schedule
        self._day = day
        self._title = title
        self._unprompted = unprompted
        self.tools = (
            Tool("/another", "Ask for a different prompt", self._another),
            Tool("/theme NAME", "A prompt on one theme", self._another, suggestions=lambda _: schedule.themes()),
            Tool("/card [NAME]", "Answer the card of the day, or one that you drew", self._card),
        )

    @classmethod
    def rules(cls) -> str:
        """The rules page. It needs no schedule, and so no library and no passphrase."""
        return cls.about.rules_page()

    def start(self) -> PageState:
        return PageState(answered=self._unprompted)

    def play(self, state: PageState, guide: Guide) -> None:
        if state.answered:
            guide.write_on("passage", wording("more" if state.has_written else "unprompted"))
            if guide.has_words:
                state.has_written = True
            return
        if not state.offer:
            state.offer = guide.remember("offer", Offer, lambda _: self._schedule.offer(self._day))
        offer = state.offer
        if offer.is_look_back and not self._may_show(offer, state, guide):
            return
        if offer.pack in _BAD_NIGHTS:
            if self._schedule.takes_helpline(self._day):
                guide.hint(wording("helpline"))
            if not state.has_had_the_star:
                state.has_had_the_star = True
                _offer_the_star(guide)
        guide.cite(offer.lead, offer.source)
        if offer.cards:
            _tell_cards(list(offer.cards), guide)
        else:
            guide.say(offer.lead, offer.label)
        guide.write_on("passage", offer.text, offer.text)
        state.answered = state.has_written = guide.has_words
        if guide.skipped:
            self._go_without(state, guide)
        elif not state.answered and (guide.passed_over or offer.is_look_back):
            self._another(state, guide, "")

    def _may_show(self, offer: Offer, state: PageState, guide: Guide) -> bool:
        """Asks whether the player wants to see an old entry, and moves on if not."""
        question = wording("look_back", day=short_date(offer.page or self._day))
        guide.hint(wording("look_back_hint"))
        choice = guide.choose("look-back", question, wording.options("look_back_options"), prose_means="blank")
        if choice == "blank" or guide.skipped:
            self._go_without(state, guide)
        elif choice == "no":
            self._another(state, guide, "")
        return choice == "yes"

    def _go_without(self, state: PageState, guide: Guide) -> None:
        def note_it(luck: object) -> bool:
            self._schedule.go_without(self._day)
            return True

        state.answered = guide.remember("blank", bool, note_it)

    def _another(self, state: PageState, guide: Guide, theme: str) -> bool:
        state.offer = guide.remember("/another", Offer, lambda _: self._schedule.another(self._day, theme))
        state.answered = False
        return True

    def _card(self, state: PageState, guide: Guide, rest: str) -> bool:
        codes: list[str] = []
        if rest:
            _, codes = read_cards(rest)
        elif guide.physical_dice:
            codes = guide.deal("/own-card", _ONE_CARD)
        state.offer = guide.remember("/card", Offer, lambda _: self._schedule.card(self._day, codes))
        state.answered = False
        return True

    def toolbar(self, state: PageState) -> str:
        return f"{self._title} · {wording('toolbar_answered' if state.answered else 'toolbar')}"

    def recap(self, state: PageState) -> str:
        return ""

    def is_open_ended(self, state: PageState) -> bool:
        return True

    def is_over_when_left(self, state: PageState, said_done: bool, has_draft: bool) -> bool:
        return not has_draft


def _offer_the_star(guide: Guide) -> None:
    """Offers the line that the player left for a bad night. It is never shown unasked."""
    for kept in guide.keepsakes("star", "star"):
        question = wording("star.offer", day=short_date(kept.day))
        choice = guide.choose("star-offer", question, wording.options("star.options"), prose_means="no")
        if choice == "yes":
            guide.say_off_the_record(f"“{kept.text}”", wording("star.label", day=short_date(kept.day)))
            choice = guide.choose(
                "star-after", wording("star.after"), wording.options("star.afterwards"), prose_means="keep"
            )
        if choice == "throw":
            guide.past.throw_away(kept)
            guide.hint(wording("star.thrown"))


def _tell_cards(codes: list[str], guide: Guide) -> None:
    guide.show(picture(cards.Request("tarot", [""] * len(codes)), codes))
    for code in codes:
        card, is_reversed = cards.card_of(code)
        meaning = card.reversed if is_reversed else card.upright
        guide.say(meaning or card.name, cards.shown_name(code))
