"""Sets up a duel."""

from oracle.games import safety
from oracle.games.magician import stakes
from oracle.games.magician.quarrel import closing_words
from oracle.games.magician.rules import MAGICS, Duel, Mage
from oracle.games.magician.words import named, ratings, tables, wording
from oracle.play.guide import Guide
from oracle.play.slash.trackers import tag
from oracle.text import bare, capital


def set_up(duel: Duel, guide: Guide) -> None:
    run_by_friend = _opposition(guide)
    if any(run_by_friend):
        safety.agree(guide)
    duel.over_decades = guide.choose("setting", wording("setting"), wording.options("settings")) == "decades"
    duel.mages.append(_person(guide, "player", wording("your_name")))
    introductions = []
    for seat, is_friend in enumerate(run_by_friend, 1):
        if is_friend:
            duel.mages.append(_person(guide, f"friend-{seat}", wording("friends_name", seat=seat)))
            about = wording("friend_enters", rival=duel.mages[-1].name)
        else:
            about = _add_program_rival(duel, guide)
        grievance = guide.draw("grievance", tables().grievances, you=duel.mages[0].name, rival=duel.mages[-1].name)
        introductions.append(f"{about} {grievance}")
    guide.scene(wording("decades_title") if duel.over_decades else guide.draw("arena", tables().arenas))
    guide.record(*(tag("N" if seat else "PC", capital(m.name), ratings(m)) for seat, m in enumerate(duel.mages)))
    guide.say("\n\n".join(introductions))
    prompt = guide.draw("quarrel", wording.variants("quarrel"), you=duel.mages[0].name)
    duel.quarrel = closing_words(guide.write("quarrel", prompt))
    guide.hint(wording("stakes_hint"))
    for seat, mage in enumerate(duel.mages):
        if mage.is_person:
            stakes.ask_for(mage, guide, f"stake-{seat}")
    guide.say("\n\n".join(map(stakes.introduced, duel.mages)))


def _opposition(guide: Guide) -> list[bool]:
    """For each rival, whether a friend runs it."""
    choice = guide.choose("rivals", wording("rivals"), wording.options("rival_options"))
    if choice != "friends":
        return [False] * int(choice)
    count = int(guide.choose("count", wording("how_many"), wording.options("counts")))
    runners = wording.options("runners")
    return [True] + [
        guide.choose(f"runner-{seat}", wording("who_runs", seat=seat), runners) == "friend"
        for seat in range(2, count + 1)
    ]


def _person(guide: Guide, key: str, prompt: str) -> Mage:
    name = bare(guide.ask(f"{key}-name", prompt, guide.draw("name", tables().names)))
    magics = dict.fromkeys(MAGICS, 0)
    for rating in (4, 3, 2, 1):
        left = {magic: named(magic) for magic in MAGICS if not magics[magic]}
        magics[guide.choose(f"{key}-{rating}", wording(f"rate.{rating}", name=name), left)] = rating
    return Mage(name, magics)


def _add_program_rival(duel: Duel, guide: Guide) -> str:
    rival = guide.pick("rival", tables().rivals)
    lesser = [3, 2, 1]
    magics = {m: 4 if m == rival.favourite else lesser.pop(guide.below("rating", len(lesser))) for m in MAGICS}
    duel.mages.append(
        Mage(rival.name, magics, False, rival.temperament, rival.favourite, rival.last_words, rival.gloat)
    )
    duel.mages[-1].stakes = dict(rival.stakes)
    return rival.about
