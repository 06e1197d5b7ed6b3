"""The one chance to end a duel by talking."""

from fractions import Fraction

from oracle.chance.dice import Roll
from oracle.chance.odds import percent
from oracle.games.magician.rules import LISTENS_ON, Duel, Mage
from oracle.games.magician.words import lines_for, wording
from oracle.play.guide import Guide


def hold_parley(duel: Duel, guide: Guide) -> None:
    guide.scene(wording("parley.title"))
    if duel.is_real:
        is_peace = _truce(duel, guide)
    elif len(duel.people) > 1:
        is_peace = _among_friends(duel, guide)
    else:
        is_peace = _with_the_program(duel, guide)
    duel.parley = "peace" if is_peace else "refused"


def _truce(duel: Duel, guide: Guide) -> bool:
    """Nobody has to plead with something real, or pay it."""
    lines = lines_for(duel)
    guide.say(lines("truce.lull"))
    if guide.choose("parley", wording("real.truce"), wording.options("real.truce_options")) == "fight":
        guide.say(wording("real.fights_on"))
        return False
    guide.write("plea", guide.draw("terms-prompt", lines.variants("truce.asked")))
    return True


def _with_the_program(duel: Duel, guide: Guide) -> bool:
    """The weaker side is asked to pay, and the strongest rival speaks for the rest."""
    person = duel.people[0]
    envoy = max(duel.programs, key=lambda mage: mage.strength)
    is_suing = person.strength > sum(mage.strength for mage in duel.programs)
    payer, terms = (envoy, "offers") if is_suing else (person, "demands")
    slots = {"name": person.name, "rival": envoy.name, "magic": payer.usable[0].title()}
    needed = LISTENS_ON[envoy.temperament]
    guide.say(wording(f"parley.{terms}.{envoy.temperament}", **slots))
    options = wording.options(f"parley.{terms}.options", chance=percent(Fraction(7 - needed, 6)), **slots)
    choice = guide.choose("parley", wording("parley.question", **slots), options)
    if choice == "fight":
        guide.say(wording("parley.refuses", **slots))
        return False
    if choice == "terms":
        _pay(guide, payer)
        return True
    guide.write("plea", wording(f"parley.{terms}.plea", **slots))
    # A rival who has sued for peace takes it.
    is_heard = is_suing or _listens(guide, needed)
    guide.say(wording("parley.relents" if is_heard else "parley.unmoved", **slots))
    return is_heard


def _listens(guide: Guide, needed: int) -> bool:
    def meaning(roll: Roll) -> str:
        return wording("parley.heard" if roll.total >= needed else "parley.unheard", needed=needed)

    return guide.roll("listens", "1d6", wording("parley.roll"), meaning).total >= needed


def _among_friends(duel: Duel, guide: Guide) -> bool:
    """People need no dice to make up their minds."""
    payer = min(duel.people, key=lambda mage: mage.strength)
    guide.say(wording("parley.friends.lull"))
    options = wording.options("parley.friends.options", name=payer.name, magic=payer.usable[0].title())
    choice = guide.choose("parley", wording("parley.friends.question"), options)
    if choice == "fight":
        guide.say(wording("parley.friends.fight"))
        return False
    if choice == "terms":
        _pay(guide, payer)
    else:
        guide.write("plea", wording("parley.friends.plea"))
    return True


def _pay(guide: Guide, payer: Mage) -> None:
    """The price of peace is the payer's strongest magic."""
    magic = payer.usable[0]
    payer.magics[magic] = 0
    guide.say(wording("parley.pays", name=payer.name, magic=magic.title()))
    if payer.is_person:
        guide.write("price", wording("parley.price", name=payer.name))
