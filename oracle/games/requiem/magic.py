"""What the Faeries do in a scene: a player's by choice, and the program's by mood."""

from oracle.games import phrases
from oracle.games.requiem import debts, rules, solo_rules, sparks, things, wonders, words
from oracle.games.requiem.story import SEATS, RequiemScene, Story, Use
from oracle.games.requiem.words import Mistake, addressed, power_name, unrepeated, wording
from oracle.play.guide import Guide
from oracle.text import counted, fill


class FaerieVisit:
    """One Faerie, in one scene."""

    def __init__(self, story: Story, scene: RequiemScene, guide: Guide, seat: int) -> None:
        self._story = story
        self._scene = scene
        self._guide = guide
        self._seat = seat
        self._faerie = story.faeries[seat]
        self._mortal = story.mortals[scene.lead]
        self._is_seen = rules.perceives(self._mortal, story.session)
        self._slots = {"faerie": self._faerie.name, "mortal": self._mortal.called}
        self._stance = ""
        self._mistake: Mistake | None = None
        self.spark = ""
        """Stock magic, for a player who has left the scene to the game."""
        self.deed = ""
        """What it does, in outline."""

    def act(self, on_request: bool = False) -> bool:
        """Returns whether it used a power."""
        if self._story.has_a_player(self._seat):
            self._follow_player(may_open_dream=on_request or self._story.is_at_a_table)
        else:
            self._follow_mood()
        return bool(self._stance)

    def question(self, went_well: bool = True) -> str:
        """Asks for the magic to be written."""
        kind = self._stance
        if self._mistake:
            kind = f"ways.{self._mistake.way}"
        elif kind == "understands" and not went_well:
            kind = "in_vain"
        asked = [self.deed, self._guide.draw("magic-prompt", wording.variants(f"magic.asked.{kind}"), **self._slots)]
        if not self._is_seen and not self._scene.dream:
            asked.append(wording("magic.unseen", **self._slots))
        return " ".join(asked)

    def told_by_the_game(self) -> str:
        if not self.spark:
            return self.deed
        if self._mistake:
            (third,) = set(SEATS) - {self._seat, self._scene.lead}
            other = self._story.mortals[third].called
            return f"{self.spark} {fill(self._mistake.text, self._slots | {'other': other})}"
        if not self._faerie.temperament:
            return self.spark
        stances = words.faeries().stances[self._stance].when(self._is_seen)
        return f"{self.spark} {unrepeated(self._guide, 'stance', stances, **self._slots)}"

    def _follow_player(self, may_open_dream: bool) -> None:
        story, scene, guide = self._story, self._scene, self._guide
        if story.session > 1:
            guide.hint(wonders.cost_of_magic(story, self._seat))
        stance, uses = "helps", self._uses_offered(may_open_dream)
        options = {name: wording("use.help", use=label) for name, label in uses.items()} | wording.options("use.others")
        fresh = next((name for name in uses if not name.startswith(f"{self._faerie.last_power}/")), "")
        choice = guide.choose(
            "magic-use", addressed(story, self._seat, wording("use.which", **self._slots)), options, fresh
        )
        if choice == "watch":
            return
        if choice == "hinder":
            stance, choice = "hinders", guide.choose("hinder-with", wording("use.hinder_with"), uses)
        power, price = choice.split("/")[0], int(choice.split("/")[1])
        thing = ""
        if story.session > 1 and rules.lasts(power, price):
            typed = guide.ask("item", wording(f"use.item.{power}"), word_limit=things.NAME_LIMIT)
            thing = things.as_name(story, typed, self._seat, scene.lead)
        if may_open_dream and rules.opens_dream(scene, power):
            scene.dream = price
        self._use(Use(self._seat, power, price, stance == "helps", thing), stance)

    def _uses_offered(self, may_open_dream: bool) -> dict[str, str]:
        """While powers are free there is no price to choose, except where it decides who rules a dream."""
        uses = solo_rules.uses_open(self._story, self._scene, self._seat)
        offered = {}
        for power, price in uses:
            if self._story.session > 1:
                offered[f"{power}/{price}"] = self._terms(power, price)
            elif may_open_dream and rules.opens_dream(self._scene, power):
                offered[f"{power}/{price}"] = f"{power_name(power)}: {wording(f'prices.{power}.{price}')}"
            elif price == 1:
                offered[f"{power}/{price}"] = f"{power_name(power)}: {wording(f'powers.{power}')}"
        return offered

    def _follow_mood(self) -> None:
        guide, story, scene = self._guide, self._story, self._scene
        fondness = self._faerie.fondness[scene.lead]
        roll = guide.roll(
            "faerie-mood",
            f"1d6{fondness:+}" if fondness else "1d6",
            wording("mood_label", **self._slots),
            lambda roll: wording(f"moods.{solo_rules.mood(story.session, roll.total)}"),
            pictured=False,
        )
        stance = solo_rules.mood(story.session, roll.total)
        if stance == "watches":
            self._watch()
            return
        power, price = self._programs_power()
        is_on_an_object = power in ("enchantment", "prestidigitation") and scene.thing in solo_rules.objects(story)
        thing = story.things[scene.thing].name if is_on_an_object and scene.thing is not None else ""
        use = Use(self._seat, power, price, stance != "hinders", thing)
        if stance == "misunderstands":
            self._mistake = self._misunderstand()
            offer = self._what_it_does(use, stance)
            if solo_rules.may_bargain(story, scene) and not debts.strike_bargain(
                story, scene, guide, self._seat, offer
            ):
                return
        self._use(use, stance)

    def _programs_power(self) -> tuple[str, int]:
        """The one that it did not use last, at its lowest price. It pays to be watched if it can, and might be."""
        uses = solo_rules.uses_open(self._story, self._scene, self._seat)
        may_be_watched = not all(rules.perceives(self._story.mortals[s], self._story.session) for s in self._scene.cast)
        if may_be_watched and ("prestidigitation", 2) in uses:
            uses.remove(("prestidigitation", 1))
        return min(uses, key=lambda use: use[0] == self._faerie.last_power)

    def _misunderstand(self) -> Mistake:
        """Only a wish that was spoken can be taken literally, and only an earlier one can be granted late."""
        guide, faerie, wish = self._guide, self._faerie, self._scene.wish
        earlier = [earlier for earlier in self._mortal.wishes if earlier != wish]
        ways = {"excess", "taken", "witness", "hollow"}
        if wish:
            ways.add("literal")
        elif earlier:
            ways.add("late")
        possible = [mistake for mistake in words.faeries().mistakes if mistake.way in ways - {faerie.last_mistake}]
        possible = guide.unused(possible) or guide.within_limits(possible)
        favourites = [mistake for mistake in possible if mistake.way == faerie.favourite_mistake]
        made = guide.pick("misunderstanding", favourites if favourites and guide.below("habit", 3) == 0 else possible)
        faerie.last_mistake = made.way
        self._slots["wish"] = phrases.inside_quotes(
            earlier[-1] if made.way == "late" else wish or wording("unsaid_wish")
        )
        return made

    def _watch(self) -> None:
        if self._scene.is_written:
            return
        natures = [nature for nature in words.faeries().temperaments if nature.id == self._faerie.temperament]
        entries = [entry for nature in natures for entry in nature.when(self._is_seen)]
        if watching := unrepeated(self._guide, "watching", entries, **self._slots):
            self._guide.hint(watching)

    def _use(self, use: Use, stance: str) -> None:
        story, faerie, guide = self._story, self._faerie, self._guide
        faerie.last_power, faerie.last_acted = use.power, story.scenes_played
        faerie.points -= rules.cost(story, use.price)
        if story.session == 1:
            guide.record(wording("use.free_line", power=power_name(use.power), **self._slots))
        else:
            guide.record(wording("use.line", use=self._terms(use.power, use.price), left=faerie.points, **self._slots))
        self._stance, self.deed = stance, self._what_it_does(use, stance)
        if not self._scene.is_written:
            self.spark = sparks.spark(story, guide, use, self._is_seen, self._slots)
        self._scene.uses.append(use)
        if self._seat == 0 and story.session == 3 and not story.as_written:
            wonders.erase(story, guide, use.price)

    def _what_it_does(self, use: Use, stance: str) -> str:
        deed = use.power
        if deed == "enchantment" and not use.helps:
            deed = "curse"
        elif deed == "dreaming" and self._scene.dream:
            deed = "dream"
        elif deed == "inspiration" and use.price == 2:
            deed = "feeling"
        how = wording(f"magic.{'on' if use.thing else 'deeds'}.{deed}", thing=use.thing, **self._slots)
        why = f"ways.{self._mistake.way}" if self._mistake else stance
        return wording(f"magic.told.{why}", how=how, **self._slots)

    @staticmethod
    def _terms(power: str, price: int) -> str:
        effect = wording(f"prices.{power}.{price}")
        return wording("use.terms", power=power_name(power), effect=effect, cost=counted(price, "point"))
