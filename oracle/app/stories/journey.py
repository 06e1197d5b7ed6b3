"""`oracle journey`: shows the path, and leads to the next card."""

from contextlib import suppress

from oracle.app.context import Context
from oracle.app.stories import choose, sitting
from oracle.app.stories.journey_progress import FOOL, SEAL, STATIONS, WORLD, Journey, is_ruled_out
from oracle.games.catalogue import CARDS, built_in
from oracle.games.journey import Seal, bookends, wording
from oracle.play.answers import Leave, menu
from oracle.play.player import Sheet, Trail
from oracle.text import roman


def as_data(context: Context) -> dict[str, object]:
    journey = Journey(context)
    kept = journey.keepsakes()
    cards = [
        {
            "number": number,
            "id": card,
            "finished": card in journey.finished,
            "keepsake": kept[card].text if card in kept else None,
        }
        for number, card in enumerate(CARDS)
    ]
    return {"cards": cards}


def travel(context: Context) -> None:
    """Until the player has played a card, or goes back."""
    journey = Journey(context)
    _show_path(context, journey)
    with suppress(Leave):
        while True:
            action, _, station = menu(context.player, _question(journey), _options(context, journey)).partition(" ")
            if action == "pass":
                journey.pass_over(station)
                journey = Journey(context)
                _show_path(context, journey)
            elif action == "keepsakes":
                _show_keepsakes(context, journey)
            elif action == "return":
                if station := _which_to_return_to(context, journey):
                    _play(context, journey, station)
                    return
            elif action == "begin":
                _begin(context)
                return
            elif action == "play":
                _play(context, journey, station)
                return
            else:
                return


def _question(journey: Journey) -> str:
    """It says what the next card is, for deciding whether to pass it. A coin's option takes the row for that."""
    ahead = journey.ahead()
    if journey.seal and ahead and ahead[0] in CARDS and not journey.coin_news:
        about = built_in(ahead[0]).about
        return wording("next_is", title=about.title, summary=about.summary)
    return wording("what_next")


def _options(context: Context, journey: Journey) -> dict[str, str]:
    """By an action, followed by its station if it has one. Enter takes the first."""
    options = {}
    if journey.is_over:
        options["back"] = wording("back")
        options["begin"] = wording("another")
    elif not journey.seal:
        options["begin"] = wording("begin", title=built_in((journey.ahead() or [WORLD])[0]).about.title)
    else:
        options |= _ways_on(journey)
    if _to_return_to(context, journey):
        options["return"] = wording("come_back")
    if journey.keepsakes():
        options["keepsakes"] = wording("read_keepsakes")
    options["back"] = wording("back")
    return options


def _ways_on(journey: Journey) -> dict[str, str]:
    options = {}
    ahead = journey.ahead()
    if journey.coin_news:
        options[f"play {FOOL}"] = wording("coin_turned_up", news=journey.coin_news)
        ahead = [station for station in ahead if station != FOOL]
    for station in ahead[:1]:
        options[f"play {station}"] = _invitation(journey, station)
        if station != WORLD:
            options[f"pass {station}"] = wording("pass_over", title=_title_in_a_sentence(station))
        elif journey.coin and not journey.coin_news:
            options[f"play {FOOL}"] = wording("coin")
    return options


def _invitation(journey: Journey, station: str) -> str:
    about = built_in(station).about
    if station in journey.under_way:
        return wording("go_on", title=_title_in_a_sentence(station))
    if station not in CARDS:
        return wording("rest", title=_title_in_a_sentence(station))
    if station == WORLD and journey.is_under_way:
        return wording("play_last", title=about.title, minutes=about.minutes)
    return wording("play", title=about.title, minutes=about.minutes)


def _title_in_a_sentence(station: str) -> str:
    title = built_in(station).about.title
    return title if station in CARDS else title.lower()


def _to_return_to(context: Context, journey: Journey) -> list[str]:
    return [station for station in STATIONS if station in journey.passed and not is_ruled_out(context, station)]


def _which_to_return_to(context: Context, journey: Journey) -> str:
    """A blank, if the player would rather not."""
    options = {station: _invitation(journey, station) for station in _to_return_to(context, journey)}
    return menu(context.player, wording("which_passed"), options | {"": wording("back")})


def _begin(context: Context) -> None:
    """Seals the question, and goes on to the first card unless the player stopped there."""
    begun = [save for save in context.stories.unfinished() if save.game == SEAL and save.status == "open"]
    if begun:
        sitting.resume(context, begun[0].id)
    else:
        sitting.start(context, Seal())
    journey = Journey(context)
    if journey.is_under_way:
        for station in journey.ahead()[:1]:
            _play(context, journey, station)


def _play(context: Context, journey: Journey, station: str) -> None:
    if station == FOOL and journey.coin:
        sitting.resume(context, journey.coin.id)
    elif station in journey.under_way:
        sitting.resume(context, journey.under_way[station].id)
    else:
        game = built_in(station)
        # A Fool that is waiting means a coin that is out, so it has no opening at which to be put off.
        last_time = None if station == FOOL else journey.last_asked
        game.bookends = bookends(last_time, context.today())
        if station in CARDS:
            choose.play(context, game)
        else:
            sitting.start(context, game)


def _show_path(context: Context, journey: Journey) -> None:
    following = next((station for station in journey.ahead() if station in CARDS), "")
    rows = [("", wording("over"))] if journey.is_over else []
    context.player.show(Sheet(wording("where", done=journey.cards_done), rows))
    context.player.show(Trail([_state_of(card, journey, following) for card in CARDS]))


def _state_of(card: str, journey: Journey, following: str) -> str:
    if card in journey.finished:
        return "done"
    if card == following:
        return "next"
    if card in journey.passed:
        return "passed"
    return "begun" if card in journey.under_way else "ahead"


def _show_keepsakes(context: Context, journey: Journey) -> None:
    kept = journey.keepsakes()
    rows = [
        (f"{roman(CARDS.index(card))} {kept[card].title}", f"“{kept[card].text}”") for card in CARDS if card in kept
    ]
    context.player.show(Sheet(wording("keepsakes"), rows))
