"""Wrong help is offered before the roll, at a price. Taken, it leaves a debt, to be paid before a goal."""

from oracle.games.requiem import rules, solo_rules
from oracle.games.requiem.story import SEATS, Debt, RequiemScene, Story
from oracle.games.requiem.words import addressed, wording
from oracle.play.guide import Guide
from oracle.play.slash.trackers import tag


def strike_bargain(story: Story, scene: RequiemScene, guide: Guide, seat: int, offer: str) -> bool:
    """Returns whether the help is taken. Either answer moves the Faerie's fondness."""
    faerie, lead = story.faeries[seat], scene.lead
    debt = _new_debt(story, scene, guide, seat)
    slots = _slots(story, debt, lead)
    gain = "first" if story.session == 1 else "later"
    guide.hint(wording("debts.terms", offer=offer, price=wording(f"debts.price.{_kind(story, debt)}", **slots)))
    options = {"take": wording(f"debts.take.{gain}"), "refuse": wording("debts.refuse", **slots)}
    asked = addressed(story, lead, wording(f"debts.offer.{_sight(story, lead)}", **slots))
    is_taken = guide.choose("wrong-help", asked, options, "take" if story.session == 1 else "refuse") == "take"
    faerie.fondness[lead] = solo_rules.moved_fondness(faerie.fondness[lead], 1 if is_taken else -1)
    if not is_taken:
        guide.record(wording("debts.refused_line", **slots))
        return False
    story.threads.append(debt)
    if debt.thing is not None:
        story.things[debt.thing].has_been_a_price = True
    guide.record(wording("debts.taken_line", thread=tag("Thread", debt.label, "Open")))
    return True


def offer_to_pay(story: Story, guide: Guide, seat: int) -> None:
    """Before a goal, once there are dice for a debt to weigh on. Writing its payment settles it."""
    debt = next((debt for debt in story.threads if debt.debtor in (None, seat)), None)
    if not debt or story.session == 1:
        return
    kind, slots = _kind(story, debt), _slots(story, debt, seat)
    guide.scene(debt.label)
    guide.hint(wording("debts.old_hint" if kind == "old" else "debts.hint", scene=debt.scene + 1, **slots))
    asked = guide.draw("payment-prompt", wording.variants(f"debts.pay.{kind}.{_sight(story, seat)}"), **slots)
    guide.write("payment", addressed(story, seat, asked))
    if not guide.has_words:
        guide.record(wording("debts.unpaid_line"))
        return
    close(story, guide, debt, "Closed")
    if debt.thing is not None and kind == "thing":
        story.things[debt.thing].fate = "given"


def close(story: Story, guide: Guide, debt: Debt, how: str) -> None:
    story.threads.remove(debt)
    guide.record(tag("Thread", debt.label, how))


def _new_debt(story: Story, scene: RequiemScene, guide: Guide, seat: int) -> Debt:
    """A price is an object that the player has named, or falls on another Mortal. A person is never one."""
    free = [at for at in solo_rules.objects(story) if not story.things[at].has_been_a_price]
    debt = Debt("", story.scenes_played, scene.lead, faerie=story.faeries[seat].name)
    if free and guide.below("price-kind", 2):
        debt.thing = free[guide.below("price-thing", len(free))]
    else:
        others = [other for other in SEATS if other != scene.lead]
        debt.wronged = min(others, key=lambda other: sum(owed.wronged == other for owed in story.threads))
    debt.label = wording(f"debts.label.{_kind(story, debt)}", **_slots(story, debt, scene.lead))
    return debt


def _kind(story: Story, debt: Debt) -> str:
    if debt.thing is not None:
        return "gone" if story.things[debt.thing].is_gone else "thing"
    return "old" if debt.wronged is None else "mortal"


def _sight(story: Story, seat: int) -> str:
    return "seen" if rules.perceives(story.mortals[seat], story.session) else "unseen"


def _slots(story: Story, debt: Debt, debtor: int) -> dict[str, str]:
    what = debt.label
    if debt.thing is not None:
        what = story.things[debt.thing].name
    elif debt.wronged is not None:
        what = story.mortals[debt.wronged].called
    return {"faerie": debt.faerie or wording("debts.a_faerie"), "mortal": story.mortals[debtor].called, "what": what}
