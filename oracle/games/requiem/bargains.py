"""Wrong help is offered before the roll, at a price. Taken, it leaves a debt."""

from oracle.games.phrases import inside_quotes
from oracle.games.requiem import rules, solo_rules, words
from oracle.games.requiem.story import RequiemScene, Story, Thread
from oracle.games.requiem.words import Mistake, wording
from oracle.play.guide import Guide
from oracle.play.slash.trackers import tag


def mistake(story: Story, scene: RequiemScene, guide: Guide, seat: int) -> tuple[Mistake, str]:
    """How the Faerie gets it wrong, and the wish that it has in mind."""
    faerie = story.faeries[seat]
    earlier = [wish for wish in story.mortals[scene.cast[0]].wishes if wish != scene.wish]
    # An old wish is granted late only where there is no new one to pass over.
    may_be_late = earlier and scene.goal is not None
    possible = [mistake for mistake in words.faeries().mistakes if may_be_late or mistake.way != "late"]
    possible = guide.unused(possible) or guide.within_limits(possible)
    possible = [mistake for mistake in possible if mistake.way != faerie.last_mistake] or possible
    favourites = [mistake for mistake in possible if mistake.way == faerie.favourite_mistake]
    made = guide.pick("mistake", favourites if favourites and guide.below("habit", 3) == 0 else possible)
    faerie.last_mistake = made.way
    asked_for = scene.wish if scene.goal is None else story.mortals[scene.cast[0]].goal.strip("“”")
    return made, inside_quotes(earlier[-1] if made.way == "late" else asked_for)


def strike(story: Story, scene: RequiemScene, guide: Guide, seat: int, offer: str) -> Thread | None:
    """The debt, if the help is taken. Either answer moves the Faerie's fondness."""
    faerie, lead = story.faeries[seat], scene.cast[0]
    debt = _debt(story, scene, guide, seat)
    slots = {"faerie": faerie.name, "mortal": story.mortals[lead].called}
    guide.hint(f"{offer} {_price(story, debt)}")
    gain = "first" if story.session == 1 else "goal" if scene.goal is not None else "step"
    options = {"take": wording(f"debts.take.{gain}"), "refuse": wording("debts.refuse", **slots)}
    sensible = "take" if solo_rules.is_worth_a_debt(story, scene) else "refuse"
    is_taken = guide.choose("bargain", wording("debts.offer", **slots), options, sensible) == "take"
    faerie.fondness[lead] = rules.moved_fondness(faerie.fondness[lead], 1 if is_taken else -1)
    feeling = wording(f"feelings.{faerie.fondness[lead]}")
    if not is_taken:
        guide.record(wording("debts.refused_line", feeling=feeling, **slots))
        return None
    story.threads.append(debt)
    if debt.thing is not None:
        story.things[debt.thing].has_been_a_price = True
    way = wording(f"ways.{faerie.last_mistake}")
    guide.record(wording("mistake_line", way=way, thread=tag("Thread", debt.label, "Open")))
    return debt


def price_told(story: Story, debt: Thread, guide: Guide) -> str:
    return guide.draw("price", wording.variants(f"debts.told.{_kind(debt)}"), what=_what(story, debt))


def still_owed(story: Story, debt: Thread) -> str:
    if debt.debtor is None:
        return wording("debts.still.old", debt=debt.label)
    mortal = story.mortals[debt.debtor].called
    return wording(f"debts.still.{_kind(debt)}", mortal=mortal, what=_what(story, debt))


def how_it_is_paid(story: Story, debt: Thread, mortal: str, guide: Guide) -> str:
    is_gone = debt.thing is not None and story.things[debt.thing].is_gone
    kind = "old" if debt.debtor is None else "gone" if is_gone else _kind(debt)
    return guide.draw("pay", wording.variants(f"debts.pay.{kind}"), mortal=mortal, what=_what(story, debt))


def _debt(story: Story, scene: RequiemScene, guide: Guide, seat: int) -> Thread:
    """A price is an object that the player has named, or falls on another Mortal. A person is never one."""
    free = [at for at in solo_rules.objects(story) if not story.things[at].has_been_a_price]
    debt = Thread("", "", story.scenes_played, debtor=scene.cast[0])
    if free and guide.below("price-kind", 3):
        debt.thing = free[guide.below("price-thing", len(free))]
    else:
        others = [other for other in range(len(story.mortals)) if other != scene.cast[0]]
        debt.wronged = min(others, key=lambda other: (sum(t.wronged == other for t in story.threads), other != seat))
    slots = {
        "faerie": story.faeries[seat].name,
        "mortal": story.mortals[scene.cast[0]].called,
        "what": _what(story, debt),
    }
    debt.label = wording(f"debts.label.{_kind(debt)}", **slots)
    debt.returns = guide.draw("falls-due", wording.variants(f"debts.due.{_kind(debt)}"), **slots)
    return debt


def _price(story: Story, debt: Thread) -> str:
    return wording(f"debts.price.{_kind(debt)}", what=_what(story, debt))


def _kind(debt: Thread) -> str:
    return "mortal" if debt.thing is None else "thing"


def _what(story: Story, debt: Thread) -> str:
    return story.mortals[debt.wronged or 0].called if debt.thing is None else story.things[debt.thing].name
