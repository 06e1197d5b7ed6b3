"""The menus below the home screen. Each gives the route that was chosen, or `back`."""

from oracle.app import hard_day
from oracle.app.context import Context
from oracle.app.home import evenings, under_way
from oracle.app.stories import gallery
from oracle.app.stories.coins import coins_out
from oracle.app.stories.journey_progress import Journey
from oracle.app.stories.status import news
from oracle.content import Wording
from oracle.games import catalogue
from oracle.play.answers import menu
from oracle.play.player import Notice
from oracle.play.wording import home_wording

BACK = "back"


def choose_below(context: Context, route: str) -> str | None:
    """None, if the route has no menu below it."""
    match route.split(" ", 1):
        case ["hard", "day"] | ["evening", evenings.HARD]:
            hard_day.heed(context)
            return _ask(context, "how", evenings.ways_to_spend(context, evenings.HARD))
        case ["coin"]:
            return _coin(context)
        case ["cards"]:
            return _cards(context)
        case ["requiem"]:
            return _requiem(context)
        case ["more"]:
            return _ask(context, "which", home_wording.options("more_options"))
        case ["under", "way"]:
            return _under_way(context)
        case ["evenings"]:
            return _ask(context, "which_evening", evenings.kinds())
        case ["evening", name]:
            return _ask(context, "how", evenings.ways_to_spend(context, name))
        case ["spreads"]:
            return _ask(context, "which", home_wording.options("spread_options"))
        case ["habits"]:
            return _ask(context, "which", home_wording.options("habit_options"))
        case ["gallery", which]:
            game = gallery.pick_game(context, of_the_cards=which == "cards")
            return f"play {game}" if game else BACK
    return None


def _ask(context: Context, question: str, options: dict[str, str]) -> str:
    options = options | {BACK: home_wording("back")}
    return menu(context.player, home_wording(f"{question}"), options, by_name=_game_named)


def _game_named(typed: str) -> str:
    game = catalogue.id_named(typed)
    return f"play {game}" if game else ""


def _coin(context: Context) -> str:
    out = coins_out(context)
    if not out:
        return "play fool"
    found = {f"resume {save.id}": line for save, line in news(context, context.stories.unfinished())}
    others = {f"resume {story}": home_wording("pick_up", coin=coin) for story, coin in out.items()}
    others = {route: label for route, label in others.items() if route not in found}
    return _ask(context, "which", found | {"play fool": home_wording("toss_another")} | others)


def _cards(context: Context) -> str:
    return _ask(context, "which", {"journey": _where_on_the_journey(context)} | home_wording.options("card_options"))


def _where_on_the_journey(context: Context) -> str:
    journey, words = Journey(context), Wording("fool/journey")
    if not journey.seal and not journey.cards_done:
        return words("not_begun")
    for station in journey.ahead():
        if station in catalogue.CARDS:
            return words("where_next", done=journey.cards_done, title=catalogue.built_in(station).about.title)
    return words("where", done=journey.cards_done)


def _requiem(context: Context) -> str:
    begun = [save for save in context.stories.unfinished() if save.game == "requiem"]
    if not begun:
        return "play requiem"
    another = {"play requiem": home_wording("another_requiem")}
    return _ask(context, "which", under_way.to_resume(context, begun) | another)


def _under_way(context: Context) -> str:
    saves = context.stories.unfinished()
    options, resting = under_way.options(context, saves), under_way.resting_lines(context, saves)
    if len(options) == 1:
        return next(iter(options))
    if resting:
        context.player.show(Notice("\n".join(resting)))
    elif not options:
        context.player.show(Notice(home_wording("nothing_under_way")))
    return _ask(context, "which", options) if options else BACK
