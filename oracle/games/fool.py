"""0, The Fool: a coin is tossed and called, and turns up some other day."""

from collections.abc import Callable
from datetime import date

import msgspec

from oracle import content
from oracle.play.game import About, Game
from oracle.play.guide import Guide
from oracle.play.player import FoundCoin, Toss
from oracle.play.save import Record
from oracle.text import counted, excerpt

wording = content.Wording("fool/game")
SIDES = {"heads": "Heads", "tails": "Tails"}


class FoolText(msgspec.Struct):
    places: list[content.Entry]
    reflections: list[content.Entry]


class Coin(Record):
    """Until the coin is found, its call and face are here and nowhere else."""

    tossed: date | None = None
    is_real: bool = False
    call: str = ""
    face: str = ""
    rolled_to: str = ""
    left_to_chance: str = ""


def turns_up(coin: Coin, luck: Callable[[int], int], today: date) -> bool:
    return not coin.is_real and coin.tossed is not None and today > coin.tossed and luck(6) == 0


def time_out(coin: Coin, today: date) -> str:
    days = (today - (coin.tossed or today)).days
    if days <= 0:
        return wording("today")
    if days == 1:
        return wording("yesterday")
    return wording("days_ago", days=counted(days, "day"))


class Fool(Game[Coin]):
    id = "fool"
    about = content.load("fool/game", About, "about")
    origin = "adapted"
    state_type = Coin
    tags = ("arcana",)
    waits_for_news = True

    def play(self, state: Coin, guide: Guide) -> None:
        if state.tossed:
            _find(state, guide)
        else:
            guide.credit(self.credit)
            _toss(state, guide)

    def toolbar(self, state: Coin) -> str:
        return wording("toolbar_out" if state.tossed else "toolbar_toss")

    def status(self, state: Coin) -> list[tuple[str, str]]:
        return [("Coin", self.toolbar(state))]

    def news(self, state: Coin, luck: Callable[[int], int], today: date) -> str:
        return wording("news", when=time_out(state, today)) if turns_up(state, luck, today) else ""


def _toss(coin: Coin, guide: Guide) -> None:
    kinds = {"virtual": wording("virtual"), "real": wording("real")}
    coin.is_real = guide.choose("coin", wording("which_coin"), kinds, "real" if guide.physical_dice else "") == "real"
    guide.scene(wording("toss_title"))
    guide.say(wording("toss_real" if coin.is_real else "toss_virtual"))
    if not coin.is_real:
        guide.show(Toss())
        coin.face = list(SIDES)[guide.roll_hidden("face", "d2").total - 1]
    coin.call = guide.choose("call", wording("call"), SIDES, secret=True)
    guide.record(wording("tossed_line"))
    coin.rolled_to = guide.write("where", wording("where"))
    coin.left_to_chance = guide.write("chance", wording("chance"))
    coin.tossed = guide.today()
    guide.say(wording("walk_on"))
    guide.hint(wording("how_real" if coin.is_real else "how_virtual"))
    guide.wait(0)


def _verdict(said: str, call: str) -> str:
    if said == "forgotten":
        return "forgot"
    return "remembered" if said == call else "misremembered"


def _find(coin: Coin, guide: Guide) -> None:
    tables, when = content.load("fool/tables", FoolText), time_out(coin, guide.today())
    guide.say(wording("found_real") if coin.is_real else wording("found", place=guide.draw("place", tables.places)))
    said = guide.choose("memory", wording("memory"), SIDES | {"forgotten": wording("forgotten")}, "forgotten")
    if coin.is_real:
        coin.face = guide.choose("face", wording("face"), SIDES)
    verdict = _verdict(said, coin.call)
    guide.show(FoundCoin(coin.face))
    guide.record(wording("found_line", face=coin.face, call=coin.call, verdict=verdict))
    guide.say(wording(verdict, call=coin.call, said=said, when=when) + " " + wording("footnote", face=coin.face))
    for label, words in (("rolled_to", coin.rolled_to), ("left_to_chance", coin.left_to_chance)):
        if words:
            guide.say(f"“{excerpt(words, 600)}”", wording(label))
    guide.write("reflection", guide.draw("reflection", tables.reflections))
    guide.say(wording("ending"))
    guide.end()
