"""Stock magic, for a player who wants a start or leaves the passage blank."""

from collections.abc import Mapping

from oracle.games.requiem import rules, words
from oracle.games.requiem.story import Story, Use
from oracle.games.requiem.words import wording
from oracle.play.guide import Guide
from oracle.text import fill


def _weather_price(story: Story, magic: words.StockMagic) -> int | None:
    return rules.weather_price(rules.season(story), magic.seasons, magic.extreme) if magic.seasons else None


def spark(story: Story, guide: Guide, use: Use, is_seen: bool, names: Mapping[str, str]) -> str:
    place, sight = words.places()[story.place], "seen" if is_seen else "unseen"
    slots = {**names, "item": use.thing or guide.pick("stock-item", place.items)}
    if use.power == "enchantment" and not use.helps:
        return guide.draw("curse", wording.variants(f"magic.curses.{sight}"), **slots)
    if use.power == "weather-control" and not place.temperate:
        seasons_ahead = 2 if use.price == 3 else 0
        season = place.seasons[(rules.season_number(story) + seasons_ahead) % len(place.seasons)]
        weather = season.mild if use.price == 1 else season.extreme
        return guide.draw("weather", wording.variants(f"magic.weather.{sight}"), weather=weather, **slots)
    fitting = [
        magic
        for magic in words.stock_magic()
        if magic.power == use.power
        if use.price in magic.prices or use.price == _weather_price(story, magic)
    ]
    if not (fresh := guide.unused(fitting)):
        return ""
    magic = guide.pick("stock-magic", fresh)
    return guide.veilable(fill(magic.wondrous if is_seen else magic.explained, slots))
