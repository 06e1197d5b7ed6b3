"""The home screen."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from oracle import clock
from oracle.app import evenings
from oracle.app.context import Context
from oracle.app.journey import Journey
from oracle.app.notes import refresh_bookmarks
from oracle.app.two_machines import point_out_stranded_words
from oracle.app.waiting import is_due, news, point_out_late_edits, title_now, waits_for_news
from oracle.clock import short_date
from oracle.content import Wording
from oracle.daily import reviews
from oracle.games.catalogue import CARDS, built_in
from oracle.journal import pages
from oracle.journal.blocks import Heading, Narration
from oracle.play.answers import Leave, menu
from oracle.play.player import Notice
from oracle.play.save import Save
from oracle.play.wording import wording
from oracle.text import excerpt, roman

STORIES_SHOWN = 2
_LONGEST_TITLE = 34  # The option then fits on one line.
_MOST_OPTIONS_WITH_A_NOTICE = 12


def open_home(session: Context) -> None:
    with suppress(Leave):
        _go(session, _choose(session))
    refresh_bookmarks(session)


def _choose(session: Context) -> str:
    player, today, store = session.player, session.today(), session.library.store
    player.show(Heading("title", f"{wording('home.title')} · {clock.long_date(today)}"))
    if not store.names_in(store.hidden):
        player.show(Notice(wording("home.welcome")))
    is_begun = store.exists(pages.page_of(session.library, today))
    _show_prompt(session, is_begun)

    saves = session.stories.unfinished()
    point_out_late_edits(session, saves)
    point_out_stranded_words(session)
    ready = [save for save in saves if is_due(save, today) and not waits_for_news(save) and _has_more(save)]
    stories = {save.id: (save, line) for save, line in news(session, saves)}
    stories |= {save.id: (save, "") for save in ready}

    options = {"daily": wording("home.write_more" if is_begun else "home.write"), "blank": wording("home.blank")}
    options |= evenings.options()  # Before anything that comes and goes, so that their numbers stay the same.
    options |= _to_resume(session, list(stories.values())[: STORIES_SHOWN - (len(stories) > STORIES_SHOWN)])
    if len(stories) > STORIES_SHOWN:
        options["stories"] = wording("home.more_stories", count=len(stories) - STORIES_SHOWN + 1)
    if span := reviews.due(session.library, today):
        options[f"due {span.period} {span.last}"] = wording(
            f"home.review.{span.period}", month=f"{span.last:%B}", year=span.last.year
        )
    options |= {"card": wording("home.card"), "journey": _where_on_the_journey(session)}
    options |= {name: wording(f"home.{name}") for name in ("draw", "pick", "free", "browse", "leave")}
    if len(options) <= _MOST_OPTIONS_WITH_A_NOTICE:
        _show_resting(session, saves)
    choice = menu(player, wording(_question(clock.now().hour)), options)
    return (
        menu(player, wording("home.which_story"), _to_resume(session, stories.values()))
        if choice == "stories"
        else evenings.narrowed(session, choice)
    )


def _question(hour: int) -> str:
    return "home.question_late" if hour < 5 else "home.question_early" if hour < 17 else "home.question"


def _where_on_the_journey(session: Context) -> str:
    journey, words = Journey(session), Wording("fool/journey")
    following = next((station for station in journey.ahead() if station in CARDS), "")
    if not journey.seal and not journey.cards_done:
        return words("not_begun")
    title = built_in(following).about.title if following else ""
    return words("where_next" if title else "where", done=journey.cards_done, title=title)


def _show_prompt(session: Context, is_begun: bool) -> None:
    """Of a look back, only the date."""
    today = session.today()
    is_unwanted = session.schedule.is_gentle(today) or (is_begun and session.schedule.goes_without(today))
    if session.settings.prompts == "off" or is_unwanted:
        return
    offer = session.schedule.offer(today)
    text = Wording("daily-page/game")("look_back_home", day=short_date(offer.page)) if offer.page else offer.text
    session.player.show(Narration(text, offer.label if offer.id.startswith("card:") else "Today"))


def _show_resting(session: Context, saves: list[Save]) -> None:
    resting = [(save, save.wait_until) for save in saves if save.wait_until and not is_due(save, session.today())]
    if resting[1:]:
        session.player.show(Notice(wording("home.many_rest", count=len(resting))))
    elif resting:
        ((save, until),) = resting
        session.player.show(Notice(wording("home.rests", title=title_now(session, save), day=clock.long_date(until))))


def _has_more(save: Save) -> bool:
    """A day's page is worth going back to only if some of its words are not on it yet."""
    return not save.page or bool(save.drafts or save.pending or save.editing)


def _to_resume(session: Context, stories: Iterable[tuple[Save, str]]) -> dict[str, str]:
    """Each with its news, if that is why it is offered. A label costs a read of the journal."""
    return {f"resume {save.id}": line or _label(session, save) for save, line in stories}


def _label(session: Context, save: Save) -> str:
    begun = f"{save.created.day} {save.created:%B}, {save.created:%H:%M}"
    title = excerpt(title_now(session, save), _LONGEST_TITLE)
    return wording("home.continue_page" if save.page else "home.continue", title=title, day=begun)


def _go(session: Context, choice: str) -> None:
    from oracle.app import browsing, choosing, days, sittings, tarot, travelling

    today = session.today()
    match choice.split(" ", 1):
        case ["daily"]:
            days.open_page(session, today)
        case ["blank"]:
            days.open_blank_page(session, today)
        case ["theme", theme]:
            session.schedule.another(today, theme)
            days.open_page(session, today, prompt_changed=True)
        case ["card"]:
            tarot.choose_card_of_the_day(session, today)
            days.open_page(session, today, prompt_changed=True)
        case ["reading"]:
            tarot.read(session, "", "", None)
        case ["journey"]:
            travelling.travel(session)
        case ["routine", name]:
            days.open_routine(session, today, name)
        case ["review", period]:
            days.review(session, period)
        case ["due", review]:
            period, last_day = review.split()
            days.review(session, period, date.fromisoformat(last_day))
        case ["resume", story]:
            sittings.resume(session, story)
        case ["play", game]:
            choosing.play(session, session.game(game))
        case ["browse"]:
            browsing.browse(session)
        case ["pick"]:
            choosing.play(session, session.game(_pick(session)))
        case ["free" | "draw"]:
            choosing.play(session, session.game("free") if choice == "free" else None)


def _pick(session: Context) -> str:
    """The cards have a menu of their own, so that each menu fits on a screen."""
    games = session.games()
    cards = {g.id: f"{g.about.title} ({roman(g.about.card)})" for g in games if g.about.card is not None}
    others = {game.id: f"{game.about.title}. {game.about.summary}" for game in games if game.id not in cards}
    choice = menu(session.player, wording("home.which_game"), others | {"": wording("home.cards")})
    return choice or menu(session.player, wording("home.which_game"), cards)
