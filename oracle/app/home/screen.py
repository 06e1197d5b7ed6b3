"""The home screen: the day's card and question, and nine lines that never change places."""

from contextlib import suppress
from datetime import date

from oracle.app.context import Context
from oracle.app.home import under_way
from oracle.app.notes_folder import refresh_bookmarks
from oracle.app.stories.status import news, point_out_late_edits
from oracle.chance.cards import shown_name
from oracle.content import Wording, crossed
from oracle.date_formats import long_date, short_date
from oracle.deck.layout import BACK
from oracle.games import catalogue
from oracle.journal import by_date
from oracle.play.answers import Leave, menu
from oracle.play.player import CardFace
from oracle.play.save import Save
from oracle.play.wording import home_wording
from oracle.text import count_words

_NO_GREETING = ("death", "loss", "addiction")
"""A card with one of these themes lies face down until it is asked for, since the day may have been a hard one."""
_WORDS_IN_A_SENTENCE = 4
_WAYS_OUT = ("leave", "quit", "exit", "q")


def open_home(context: Context) -> None:
    """Whatever is opened from here comes back here, until the player leaves."""
    while not context.must_stop:
        try:
            choice = _choose(context)
        except Leave:
            break
        if choice == "leave":
            break
        from oracle.app.home.routes import follow

        with suppress(Leave):
            follow(context, choice)
    refresh_bookmarks(context)


def _choose(context: Context) -> str:
    today, store = context.today(), context.library.store
    is_new = not store.names_in(store.hidden)
    is_begun = store.exists(by_date.page_of(context.library, today))
    is_quiet = context.schedule.is_gentle(today)
    header = _quiet_header(today) if is_quiet else _header(context, today, is_begun)
    if is_new:
        header = header._replace(small_print=[home_wording("welcome")])

    saves = context.stories.unfinished()
    point_out_late_edits(context, saves)
    if context.stories.strays():
        from oracle.app.stories.sync_conflicts import point_out_stranded_words

        point_out_stranded_words(context)
    has_turned_up = not is_quiet and any(news(context, saves))
    options = {
        "page": home_wording("write_more" if is_begun else "write"),
        "hard day": home_wording("hard_day"),
        "coin": home_wording("coin_found" if has_turned_up else "coin"),
        "cards": home_wording("cards"),
        "requiem": _requiem_label(saves),
        "more": home_wording("more"),
        "under way": under_way.label(context, saves),
        "browse": home_wording("browse"),
        "book": home_wording("book"),
    }
    return menu(context.player, home_wording("question"), options, header, by_name=_named)


def _title(today: date) -> str:
    return f"{home_wording('title')} · {long_date(today)}"


def _quiet_header(today: date) -> CardFace:
    """In the weeks after a hard day, the card lies face down and nothing is asked."""
    return CardFace(BACK, _title(today))


def _header(context: Context, today: date, is_begun: bool) -> CardFace:
    card, question = context.schedule.card_of_the_day(today), ""
    code, name = card.code, card.name
    if crossed(card.themes, _NO_GREETING):
        code, name = BACK, home_wording("face_down")
    has_no_prompt = context.settings.prompts == "off" or (is_begun and context.schedule.goes_without(today))
    if not has_no_prompt:
        offer = context.schedule.offer(today)
        question = home_wording("today", question=offer.text)
        if offer.page:  # Of a look back, only the date.
            question = Wording("daily-page/game")("look_back_home", day=short_date(offer.page))
        if offer.cards:
            code, name = offer.cards[-1], shown_name(offer.cards[-1])
    return CardFace(code, _title(today), question, name=name, caption=home_wording("card"))


def _requiem_label(saves: list[Save]) -> str:
    is_under_way = any(save.game == "requiem" for save in saves)
    return home_wording("requiem_under_way" if is_under_way else "requiem")


def _named(typed: str) -> str:
    """Home also takes the name of a game, or the first words of a line that is one menu down.

    A sentence is taken for an answer to the day's question.
    """
    if typed.lower() in _WAYS_OUT:
        return "leave"
    if game := catalogue.id_named(typed):
        return {"fool": "coin", "requiem": "requiem"}.get(game, f"play {game}")
    more = home_wording.options("more_options")
    routes = [route for route, label in more.items() if label.lower().startswith(typed.lower())]
    if len(routes) == 1:
        return routes[0]
    return f"words {typed}" if count_words(typed) >= _WORDS_IN_A_SENTENCE else ""
