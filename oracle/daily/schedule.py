"""Decides what each day asks, and remembers, so that nothing repeats."""

from collections.abc import Callable, Collection, Sequence
from datetime import date
from functools import cached_property

from oracle import content
from oracle.chance import cards
from oracle.chance.source import Chance
from oracle.daily import packs
from oracle.daily.ledger import Ledger, Offer, read_ledger, write_ledger
from oracle.daily.packs import DailyPrompt
from oracle.errors import OracleError, nearest
from oracle.journal.library import Library
from oracle.text import listed, slug

DAYS_REMEMBERED = 31
ONLY_WHEN_ASKED = ("hard-day", "sleepless", "good-news")
PLAIN = ("today", "feelings", "deciding", "gratitude", "values", "ahead", *ONLY_WHEN_ASKED)


class PromptSchedule:
    """Chooses each day's prompt, and keeps its choices in the library's ledger."""

    def __init__(
        self,
        library: Library,
        own: Callable[[], list[DailyPrompt]],
        limits: Collection[str],
        seed: str | None,
        voice: str = "mixed",
        looks_back: bool = True,
    ) -> None:
        self._library = library
        self._own = own
        self._limits = limits
        self._seed = seed or str(library.root)
        self._voice = voice
        self._looks_back = looks_back

    def offer(self, day: date) -> Offer:
        """The day's prompt. It is the same all day, unless the player asks for another."""
        ledger = read_ledger(self._library)
        offer = ledger.days.get(day.isoformat())
        if offer and offer.is_look_back:
            from oracle.daily import look_backs

            offer = look_backs.with_its_words(self._library, offer) if self._looks_back else None
        if offer and not content.crossed(offer.themes, self._limits):
            return offer
        return self._settle(day, self._look_back(day, ledger) or self._unasked(day, ledger))

    def another(self, day: date, theme: str = "") -> Offer:
        """A different prompt for the day. If the last had a theme that must be asked for, this has it too."""
        ledger = read_ledger(self._library)
        current = ledger.days.get(day.isoformat())
        if current and not theme:
            if current.pack in ONLY_WHEN_ASKED:
                theme = current.pack
            elif current.is_look_back and self._voice == "mixed":
                theme = "today"  # Whoever has just turned down that date may be in no mood for a joke.
        if not theme:
            return self._settle(day, self._unasked(day, ledger))
        prompts = [prompt for prompt in self._prompts if prompt.pack == slug(theme)]
        if not prompts:
            hint = nearest(theme, self.themes()) or f" The themes are {listed(self.themes())}."
            raise OracleError(f"There is no theme called {theme}.{hint}")
        return self._settle(day, self._fresh(day, ledger.used, prompts))

    def card(self, day: date, codes: Sequence[str] = ()) -> Offer:
        """Makes a card the day's prompt: the last of those that the player drew, or else one of our drawing."""
        codes = codes or [self.card_of_the_day(day).code]
        card, is_reversed = cards.card_of(codes[-1])
        question = card.question_for(is_reversed) or content.Wording("cards/reading")("plain_card")
        # A card from the player's own deck has come up whatever their limits say, so it carries no themes.
        themes = () if content.crossed(card.themes, self._limits) else card.themes
        offer = Offer(f"card:{card.code}", question, themes, card.upright, card.name, cards=tuple(codes))
        return self._settle(day, offer)

    def card_of_the_day(self, day: date) -> cards.Card:
        return cards.one_tarot_card(Chance(f"{self._seed}/{day}/card"), self._limits)

    def themes(self) -> list[str]:
        return sorted({prompt.pack for prompt in self._prompts})

    def go_without(self, day: date) -> None:
        ledger = read_ledger(self._library)
        ledger.blank_day = day
        write_ledger(self._library, ledger)

    def goes_without(self, day: date) -> bool:
        return read_ledger(self._library).blank_day == day

    def note_hard_day(self, day: date) -> None:
        ledger = read_ledger(self._library)
        ledger.hard_days = sorted({*ledger.hard_days, day})
        write_ledger(self._library, ledger)

    def takes_helpline(self, day: date) -> bool:
        """Whether to show the helpline now. It is true once on a day that the player has said is hard."""
        ledger = read_ledger(self._library)
        if day not in ledger.hard_days or ledger.helpline_shown == day:
            return False
        ledger.helpline_shown = day
        write_ledger(self._library, ledger)
        return True

    def is_gentle(self, day: date) -> bool:
        return read_ledger(self._library).is_gentle(day)

    @cached_property
    def _prompts(self) -> list[DailyPrompt]:
        return content.allowed([*packs.built_in(), *self._own()], self._limits)

    def _unasked(self, day: date, ledger: Ledger) -> Offer:
        """A prompt in the player's chosen voice, when no theme was asked for. Their own packs count as either voice."""
        is_gentle = ledger.is_gentle(day)
        voice = self._voice
        if is_gentle and voice == "mixed":
            voice = "plain"
        if voice == "mixed":
            is_plain = Chance(f"{self._seed}/{day}/{len(ledger.used)}/voice").below(2) == 1
        else:
            is_plain = voice == "plain"
        ours = content.names_in("daily")
        prompts = [prompt for prompt in self._prompts if prompt.pack not in ONLY_WHEN_ASKED]
        fitting = [prompt for prompt in prompts if prompt.pack not in ours or (prompt.pack in PLAIN) == is_plain]
        if is_gentle and is_plain:
            fitting = [prompt for prompt in fitting if prompt.pack == "today" and not prompt.themes]
        is_spent = voice == "mixed" and {prompt.id for prompt in fitting} <= set(ledger.used)
        if is_spent or not fitting:
            fitting = prompts
        return self._fresh(day, ledger.used, fitting)

    def _fresh(self, day: date, used: list[str], prompts: list[DailyPrompt]) -> Offer:
        """One of the prompts that has not been used, or else the one used longest ago."""
        order = {name: at for at, name in enumerate(used)}
        unused = [prompt for prompt in prompts if prompt.id not in order]
        luck = Chance(f"{self._seed}/{day}/{len(used)}")
        prompt = luck.pick(unused) if unused else min(prompts, key=lambda prompt: order[prompt.id])
        return Offer(prompt.id, prompt.text, prompt.themes)

    def _look_back(self, day: date, ledger: Ledger) -> Offer | None:
        """An old entry to answer, on about one day in seven."""
        luck = Chance(f"{self._seed}/{day}/look-back")
        if luck.below(7) != 0 or not self._looks_back or ledger.is_gentle(day):
            return None
        from oracle.daily import look_backs

        return look_backs.pick(self._library, day, ledger.used, luck, ledger.is_near_a_hard_day)

    def _settle(self, day: date, offer: Offer) -> Offer:
        """Records the offer as the day's."""
        ledger = read_ledger(self._library)
        ledger.used = [name for name in ledger.used if name != offer.id]
        ledger.used.append(offer.id)
        ledger.days.pop(day.isoformat(), None)
        ledger.days[day.isoformat()] = offer
        ledger.days = dict(list(ledger.days.items())[-DAYS_REMEMBERED:])
        write_ledger(self._library, ledger)
        if offer.pack == "hard-day":
            self.note_hard_day(day)
        return offer
