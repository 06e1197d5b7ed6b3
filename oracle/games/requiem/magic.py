"""What the Faeries do in a scene: the player's as it is written, the program's by mood. The player tells the magic."""

import re

from oracle.games import phrases
from oracle.games.requiem import bargains, rules, solo_rules, sparks, things, wonders, words
from oracle.games.requiem.story import RequiemScene, Story, Thread, Use
from oracle.games.requiem.words import Mistake, power_name, unrepeated, wording
from oracle.play.guide import Guide
from oracle.text import bare, counted, fill, listed


class FaerieVisit:
    """One Faerie, in one scene."""

    def __init__(self, story: Story, scene: RequiemScene, guide: Guide, seat: int) -> None:
        self._story = story
        self._scene = scene
        self._guide = guide
        self._seat = seat
        self._faerie = story.faeries[seat]
        self._mortal = story.mortals[scene.cast[0]]
        self._is_seen = any(rules.who_perceives(story, scene))
        self._slots = {"faerie": self._faerie.name, "mortal": self._mortal.called}
        self._stance = ""
        self._mistake: Mistake | None = None
        self._debt: Thread | None = None
        self._as_written = ""
        self._wonder = ""
        """A stock one, which enters the journal only if the player writes none."""
        self.spark = ""
        self.deed = ""
        """What it does, in outline, for the question that asks the player to tell it."""

    @property
    def has_acted(self) -> bool:
        return bool(self._stance)

    def act(self) -> None:
        if self._seat:
            self._follow_mood()
        else:
            self._follow_writing()

    def act_on_request(self) -> None:
        """For /power, where the player's Faerie can also hinder, pay the higher prices and open a dream."""
        if self._seat:
            self._follow_mood()
            return
        options = {
            f"{power}/{price}/{aim}": wording(
                "use.option", aim=wording(f"use.{aim}"), power=power_name(power), **self._terms(power, price)
            )
            for aim in ("help", "hinder")
            for power, price in rules.possible_uses(self._story, self._scene, 0)
        }
        choice = self._guide.choose(
            "power", wording("use.which", **self._slots), options | {"watch": wording("use.watch")}
        )
        if choice != "watch":
            power, paid, aim = choice.split("/")
            opens_dream = rules.opens_dream(self._scene, power)
            self._use(power, int(paid), "helps" if aim == "help" else "hinders", self._object_for(power))
            if opens_dream:
                self._scene.dream = int(paid)
                self._guide.say(self._guide.draw("lead-in", wording.variants("use.dozes"), **self._slots))

    def question(self, went_well: bool = True) -> str:
        """Asks the player to write the magic."""
        if self._mistake:
            kind = f"ways.{self._mistake.way}"
        elif self._seat:
            kind = "in_vain" if self._stance == "understands" and not went_well else self._stance
        else:
            kind = "own_first" if self._story.session == 1 and self._story.own_faerie_scenes == 0 else "own"
        asked = self._guide.draw("magic-prompt", wording.variants(f"magic.asked.{kind}"), **self._slots)
        return asked if self._is_seen else f"{asked} {wording('magic.unseen')}"

    def told_by_the_game(self) -> str:
        if self._as_written:
            return wording("magic.plainly", **self._slots)
        price = bargains.price_told(self._story, self._debt, self._guide) if self._debt else ""
        if self._scene.is_written or not self._wonder:
            return f"{self.deed} {price}".strip()
        if not self._mistake:
            stances = words.faeries().stances[self._stance].when(self._is_seen)
            return f"{self._wonder} {unrepeated(self._guide, 'stance', stances, **self._slots)}"
        slots = self._slots | {"other": self._story.mortals[self._scene.absent[-1]].called}
        if self._debt:
            self._debt.returns += " " + fill(self._mistake.returns, slots)
        return f"{self._wonder} {fill(self._mistake.text, slots)} {price}".strip()

    def _follow_writing(self) -> None:
        story, guide = self._story, self._guide
        prices = dict(reversed(rules.possible_uses(story, self._scene, 0)))
        powers = sorted(prices, key=lambda power: power == self._faerie.last_power)
        if story.session > 1:
            guide.hint(wonders.cost_of_magic(story))
        question = wording("use.on_what", powers=listed(map(power_name, powers), "or"), **self._slots)
        typed = bare(guide.ask("works-on", question, word_limit=things.NAME_LIMIT))
        if typed.lower() in ("", *wording.variants("use.nothing")):
            return
        # The words may be a thing, an animal or a whole sentence, so they are only ever quoted.
        power = max(powers, key=lambda power: (_points_to(power, typed), -prices[power]))
        named = [
            story.things[at].name
            for at in solo_rules.objects(story)
            if things.is_mentioned(story.things[at].name, typed)
        ]
        self._as_written = phrases.inside_quotes(typed)
        self._use(power, prices[power], "helps", named[0] if named else "")

    def _follow_mood(self) -> None:
        guide, story, scene = self._guide, self._story, self._scene
        uses = rules.possible_uses(story, scene, self._seat)
        # An enchantment or a glamour wants something of the player's to land on.
        uses = [use for use in uses if use[0] not in rules.NEED_AN_OBJECT or self._objects_here()] or uses
        fondness = self._faerie.fondness[scene.cast[0]]
        roll = guide.roll(
            "mood",
            f"1d6{fondness:+}" if fondness else "1d6",
            wording("mood_label", **self._slots),
            lambda r: wording(f"moods.{solo_rules.mood(story, r.total)}"),
            pictured=False,
        )
        stance = solo_rules.mood(story, roll.total)
        if stance == "watches":
            self._watch()
            return
        uses += [use for use in uses if use[0] != self._faerie.last_power] * 3
        power, price = uses[guide.below("use", len(uses))]
        thing = self._object_for(power)
        if stance == "misunderstands":
            self._mistake, self._slots["wish"] = bargains.mistake(story, scene, guide, self._seat)
            offer = self._what_it_does(power, thing, stance)
            self._debt = bargains.strike(story, scene, guide, self._seat, offer)
            if not self._debt:
                return
        self._use(power, price, stance, thing)

    def _watch(self) -> None:
        natures = [nature for nature in words.faeries().temperaments if nature.id == self._faerie.temperament]
        entries = [entry for nature in natures for entry in nature.when(self._is_seen)]
        if self._scene.is_written:
            return
        if watching := unrepeated(self._guide, "watching", entries, **self._slots):
            self._guide.hint(watching)

    def _object_for(self, power: str) -> str:
        if power not in (*rules.NEED_AN_OBJECT, "prestidigitation"):
            return ""
        named = self._objects_here() or (solo_rules.objects(self._story) if power in rules.NEED_AN_OBJECT else [])
        return self._story.things[named[self._guide.below("object", len(named))]].name if named else ""

    def _objects_here(self) -> list[int]:
        return [at for at in solo_rules.objects(self._story) if at == self._scene.thing or at in self._scene.mentioned]

    def _use(self, power: str, price: int, stance: str, thing: str) -> None:
        story, faerie = self._story, self._faerie
        faerie.last_power, faerie.last_acted = power, story.scenes_played
        faerie.points -= rules.cost(story, price)
        left = "" if story.session == 1 else wording("use.left", points=faerie.points)
        terms = self._terms(power, price)
        self._guide.record(wording("use.line", power=power_name(power), left=left, **terms, **self._slots))
        if self._as_written:
            self._guide.record(wording("use.as_written", words=self._as_written, **self._slots))
        self.deed = self._what_it_does(power, thing, stance)
        self._stance = stance
        use = Use(self._seat, power, price, stance != "hinders", thing)
        if not self._as_written and not self._scene.is_written:
            self._wonder = sparks.spark(story, self._guide, use, self._is_seen, self._slots)
            self.spark = "" if thing else self._wonder  # A stock joke about the player's own object may wound.
        self._scene.uses.append(use)
        if not self._seat and story.session == 3:
            wonders.erase(story, self._guide, price)

    def _what_it_does(self, power: str, thing: str, stance: str) -> str:
        if self._as_written:
            return wording("magic.steps_in", words=self._as_written, **self._slots)
        deed = "curse" if (power, stance) == ("enchantment", "hinders") else power
        how = wording(f"magic.{'on' if thing else 'deeds'}.{deed}", thing=thing, **self._slots)
        why = f"ways.{self._mistake.way}" if self._mistake else stance
        return wording(f"magic.told.{why}", how=how, **self._slots)

    def _terms(self, power: str, price: int) -> dict[str, str]:
        cost = counted(price, "point") if rules.cost(self._story, price) else wording("use.free")
        return {"effect": wording(f"prices.{power}.{price}"), "cost": cost}


def _points_to(power: str, typed: str) -> tuple[bool, bool]:
    """Whether the player's words name the power, and whether they sound like it."""
    signs = "|".join(wording.variants(f"use.signs.{power}"))
    return power_name(power).lower() in typed.lower(), bool(re.search(rf"\b(?:{signs})", typed.lower()))
