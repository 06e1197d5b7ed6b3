"""Sets up a duel: the rivals, the quarrel, and what each person's magic rests on."""

from oracle.games import safety
from oracle.games.magician import stakes
from oracle.games.magician.rules import MAGICS, Duel, Mage
from oracle.games.magician.words import lines_for, named, ratings, tables, wording
from oracle.games.phrases import as_yours
from oracle.play.guide import Guide
from oracle.play.slash.trackers import tag
from oracle.text import bare, capital, closing_words

QUOTE_LIMIT = 200


def set_up(duel: Duel, guide: Guide) -> None:
    choice = guide.choose("rivals", wording("rivals"), wording.options("rival_options"))
    if choice == "quarrel":
        duel.kind = "quarrel"
    elif choice == "voice":
        duel.kind = "voice"
    if duel.is_real:
        _set_up_real(duel, guide)
    elif choice == "friends":
        _set_up_invented(duel, guide, _who_runs_each_rival(guide))
    else:
        _set_up_invented(duel, guide, ["program"])


def _set_up_real(duel: Duel, guide: Guide) -> None:
    """An invented magician stands in for the rival, so that the dice never say anything about the real one."""
    lines = lines_for(duel)
    guide.hint(lines("hint"))
    rival = as_yours(guide.ask("real-rival", lines("naming")))
    guide.scene(lines("title"))
    guide.say(lines("named", rival=rival) if rival else lines("unnamed"))
    _ask_about_quarrel(duel, guide, wording("real.you"))
    player = Mage(wording("real.you"), {})
    guide.hint(wording("real.stakes_hint"))
    stakes.ask_for(duel, player, guide, "stake-0")
    guide.say(stakes.resting_on(duel, player, MAGICS, "rests"))
    player.magics = _ask_for_ratings(guide, "player", player.name)
    favourite = MAGICS[guide.below("favourite", len(MAGICS))]
    stand_in = Mage(lines("stand_in"), _deal_ratings(guide, favourite), is_person=False, favourite=favourite)
    duel.mages = [player, stand_in]
    _record_ratings(duel, guide)


def _set_up_invented(duel: Duel, guide: Guide, runners: list[str]) -> None:
    if "friend" in runners:
        safety.agree(guide)
    duel.over_decades = guide.choose("setting", wording("setting"), wording.options("settings")) == "decades"
    player = _person(guide, "player", wording("your_name"))
    duel.mages.append(player)
    introductions = []
    for seat, runner in enumerate(runners, 1):
        if runner == "friend":
            rival = _person(guide, f"friend-{seat}", wording("friends_name", seat=seat))
            about = wording("friend_enters", rival=rival.name)
        else:
            rival, about = _program_rival(guide)
        duel.mages.append(rival)
        grievance = guide.draw("grievance", tables().grievances, you=player.name, rival=rival.name)
        introductions.append(f"{about} {grievance}")
    guide.scene(wording("decades_title") if duel.over_decades else guide.draw("arena", tables().arenas))
    _record_ratings(duel, guide)
    guide.say("\n\n".join(introductions))
    _ask_about_quarrel(duel, guide, player.name)
    guide.hint(wording("stakes_hint"))
    for seat, mage in enumerate(duel.mages):
        if mage.is_person:
            stakes.ask_for(duel, mage, guide, f"stake-{seat}")
    for mage in duel.people:
        guide.say(stakes.resting_on(duel, mage, MAGICS, "rests"))


def _who_runs_each_rival(guide: Guide) -> list[str]:
    count = int(guide.choose("count", wording("how_many"), wording.options("counts")))
    options = wording.options("runners")
    return [guide.choose(f"runner-{seat}", wording("who_runs", seat=seat), options) for seat in range(1, count + 1)]


def _ask_about_quarrel(duel: Duel, guide: Guide, name: str) -> None:
    prompt = guide.draw("quarrel", lines_for(duel).variants("opening"), you=name)
    duel.quarrel = closing_words(guide.write("quarrel", prompt), QUOTE_LIMIT)


def _person(guide: Guide, key: str, prompt: str) -> Mage:
    name = bare(guide.ask(f"{key}-name", prompt, guide.draw("name", tables().names)))
    return Mage(name, _ask_for_ratings(guide, key, name))


def _ask_for_ratings(guide: Guide, key: str, name: str) -> dict[str, int]:
    magics = dict.fromkeys(MAGICS, 1)
    for rating in (4, 3, 2):
        left = {magic: named(magic) for magic in MAGICS if magics[magic] == 1}
        magics[guide.choose(f"{key}-{rating}", wording(f"rate.{rating}", name=name), left)] = rating
    return magics


def _program_rival(guide: Guide) -> tuple[Mage, str]:
    """The magician, and the sentence that introduces them."""
    rival = guide.pick("rival", tables().rivals)
    mage = Mage(
        rival.name,
        _deal_ratings(guide, rival.favourite),
        is_person=False,
        temperament=rival.temperament,
        favourite=rival.favourite,
        last_words=rival.last_words,
        stakes=dict(rival.stakes),
    )
    return mage, rival.about


def _deal_ratings(guide: Guide, favourite: str) -> dict[str, int]:
    magics, lesser = dict.fromkeys(MAGICS, 4), [3, 2, 1]
    for magic in MAGICS:
        if magic != favourite:
            magics[magic] = lesser.pop(guide.below("rating", len(lesser)))
    return magics


def _record_ratings(duel: Duel, guide: Guide) -> None:
    player, *rivals = duel.mages
    lines = [tag("N", capital(rival.name), ratings(rival)) for rival in rivals]
    guide.record(tag("PC", capital(player.name), ratings(player)), *lines)
