"""Sets up a duel."""

from oracle.games import safety
from oracle.games.magician.rules import MAGICS, Duel, Mage
from oracle.games.magician.words import lines, named, ratings, tables
from oracle.play.guide import Guide
from oracle.play.tracking import tag
from oracle.text import bare, capital


def set_up(duel: Duel, guide: Guide) -> None:
    run_by_friend = _opposition(guide)
    if any(run_by_friend):
        safety.agree(guide)
    duel.over_decades = guide.choose("setting", lines("setting"), lines.options("settings")) == "decades"
    duel.mages.append(_person(guide, "player", lines("your_name")))
    introductions = []
    for seat, is_friend in enumerate(run_by_friend, 1):
        if is_friend:
            duel.mages.append(_person(guide, f"friend-{seat}", lines("friends_name", seat=seat)))
            about = lines("friend_enters", rival=duel.mages[-1].name)
        else:
            about = _add_program_rival(duel, guide)
        grievance = guide.draw("grievance", tables().grievances, you=duel.mages[0].name, rival=duel.mages[-1].name)
        introductions.append(f"{about} {grievance}")
    guide.scene(lines("decades_title") if duel.over_decades else guide.draw("arena", tables().arenas))
    guide.record(*(tag("N" if seat else "PC", capital(m.name), ratings(m)) for seat, m in enumerate(duel.mages)))
    guide.say("\n\n".join(introductions))
    guide.write("quarrel", guide.draw("quarrel", lines.variants("quarrel"), you=duel.mages[0].name))


def _opposition(guide: Guide) -> list[bool]:
    """For each rival, whether a friend runs it."""
    choice = guide.choose("rivals", lines("rivals"), lines.options("rival_options"))
    if choice != "friends":
        return [False] * int(choice)
    count = int(guide.choose("count", lines("how_many"), lines.options("counts")))
    runners = lines.options("runners")
    return [True] + [
        guide.choose(f"runner-{seat}", lines("who_runs", seat=seat), runners) == "friend"
        for seat in range(2, count + 1)
    ]


def _person(guide: Guide, key: str, prompt: str) -> Mage:
    name = bare(guide.ask(f"{key}-name", prompt, guide.draw("name", tables().names)))
    magics = dict.fromkeys(MAGICS, 0)
    for rating in (4, 3, 2, 1):
        left = {magic: named(magic) for magic in MAGICS if not magics[magic]}
        magics[guide.choose(f"{key}-{rating}", lines(f"rate.{rating}", name=name), left)] = rating
    return Mage(name, magics)


def _add_program_rival(duel: Duel, guide: Guide) -> str:
    rival = guide.pick("rival", tables().rivals)
    lesser = [3, 2, 1]
    magics = {m: 4 if m == rival.favourite else lesser.pop(guide.below("rating", len(lesser))) for m in MAGICS}
    duel.mages.append(
        Mage(rival.name, magics, False, rival.temperament, rival.favourite, rival.last_words, rival.gloat)
    )
    return rival.about
