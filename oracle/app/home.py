"""The home screen."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from oracle import clock
from oracle.app import evening_menu
from oracle.app.context import Context
from oracle.app.notes_folder import refresh_bookmarks
from oracle.app.stories.journey_progress import Journey
from oracle.app.stories.status import is_due, news, point_out_late_edits, title_now, waits_for_news
from oracle.app.stories.sync_conflicts import point_out_stranded_words
from oracle.content import Wording
from oracle.daily import reviews
from oracle.date_formats import long_date, short_date
from oracle.games.catalogue import CARDS, built_in
from oracle.journal import by_date
from oracle.journal.format.blocks import Heading, Narration
from oracle.play.answers import Leave, menu
from oracle.play.player import Notice
from oracle.play.save import Save
from oracle.play.wording import wording
from oracle.text import excerpt, roman

STORIES_SHOWN = 2
_LONGEST_TITLE = 34  # The option then fits on one line.
_MOST_OPTIONS_WITH_A_NOTICE = 12


def open_home(context: Context) -> None:
    with suppress(Leave):
        _go(context, _choose(context))
    refresh_bookmarks(context)


def _choose(context: Context) -> str:
    player, today, store = context.player, context.today(), context.library.store
    player.show(Heading("title", f"{wording('home.title')} · {long_date(today)}"))
    if not store.names_in(store.hidden):
        player.show(Notice(wording("home.welcome")))
    is_begun = store.exists(by_date.page_of(context.library, today))
    _show_prompt(context, is_begun)

    saves = context.stories.unfinished()
    point_out_late_edits(context, saves)
    point_out_stranded_words(context)
    ready = [save for save in saves if is_due(save, today) and not waits_for_news(save) and _has_more(save)]
    stories = {save.id: (save, line) for save, line in news(context, saves)}
    stories |= {save.id: (save, "") for save in ready}

    options = {"daily": wording("home.write_more" if is_begun else "home.write"), "blank": wording("home.blank")}
    options |= evening_menu.options()  # Before anything that comes and goes, so that their numbers stay the same.
    options |= _to_resume(context, list(stories.values())[: STORIES_SHOWN - (len(stories) > STORIES_SHOWN)])
    if len(stories) > STORIES_SHOWN:
        options["stories"] = wording("home.more_stories", count=len(stories) - STORIES_SHOWN + 1)
    if span := reviews.due(context.library, today):
        options[f"due {span.period} {span.last}"] = wording(
            f"home.review.{span.period}", month=f"{span.last:%B}", year=span.last.year
        )
    options |= {"card": wording("home.card"), "journey": _where_on_the_journey(context)}
    options |= {name: wording(f"home.{name}") for name in ("draw", "pick", "free", "browse", "leave")}
    if len(options) <= _MOST_OPTIONS_WITH_A_NOTICE:
        _show_resting(context, saves)
    choice = menu(player, wording(_question(clock.now().hour)), options)
    return (
        menu(player, wording("home.which_story"), _to_resume(context, stories.values()))
        if choice == "stories"
        else evening_menu.narrowed(context, choice)
    )


def _question(hour: int) -> str:
    return "home.question_late" if hour < 5 else "home.question_early" if hour < 17 else "home.question"


def _where_on_the_journey(context: Context) -> str:
    journey, words = Journey(context), Wording("fool/journey")
    following = next((station for station in journey.ahead() if station in CARDS), "")
    if not journey.seal and not journey.cards_done:
        return words("not_begun")
    title = built_in(following).about.title if following else ""
    return words("where_next" if title else "where", done=journey.cards_done, title=title)


def _show_prompt(context: Context, is_begun: bool) -> None:
    """Of a look back, only the date."""
    today = context.today()
    is_unwanted = context.schedule.is_gentle(today) or (is_begun and context.schedule.goes_without(today))
    if context.settings.prompts == "off" or is_unwanted:
        return
    offer = context.schedule.offer(today)
    text = Wording("daily-page/game")("look_back_home", day=short_date(offer.page)) if offer.page else offer.text
    context.player.show(Narration(text, offer.label if offer.id.startswith("card:") else "Today"))


def _show_resting(context: Context, saves: list[Save]) -> None:
    resting = [(save, save.wait_until) for save in saves if save.wait_until and not is_due(save, context.today())]
    if resting[1:]:
        context.player.show(Notice(wording("home.many_rest", count=len(resting))))
    elif resting:
        ((save, until),) = resting
        context.player.show(Notice(wording("home.rests", title=title_now(context, save), day=long_date(until))))


def _has_more(save: Save) -> bool:
    """A day's page is worth going back to only if some of its words are not on it yet."""
    return not save.page or bool(save.drafts or save.pending or save.editing)


def _to_resume(context: Context, stories: Iterable[tuple[Save, str]]) -> dict[str, str]:
    """Each with its news, if that is why it is offered. A label costs a read of the journal."""
    return {f"resume {save.id}": line or _label(context, save) for save, line in stories}


def _label(context: Context, save: Save) -> str:
    begun = f"{save.created.day} {save.created:%B}, {save.created:%H:%M}"
    title = excerpt(title_now(context, save), _LONGEST_TITLE)
    return wording("home.continue_page" if save.page else "home.continue", title=title, day=begun)


def _go(context: Context, choice: str) -> None:
    from oracle.app import browse, tarot
    from oracle.app.diary import page
    from oracle.app.stories import choose, sitting
    from oracle.app.stories.journey import travel

    today = context.today()
    match choice.split(" ", 1):
        case ["daily"]:
            page.open_page(context, today)
        case ["blank"]:
            page.open_blank_page(context, today)
        case ["theme", theme]:
            context.schedule.another(today, theme)
            page.open_page(context, today, prompt_changed=True)
        case ["card"]:
            tarot.choose_card_of_the_day(context, today)
            page.open_page(context, today, prompt_changed=True)
        case ["reading"]:
            tarot.read(context, "", "", None)
        case ["journey"]:
            travel(context)
        case ["routine", name]:
            page.open_routine(context, today, name)
        case ["review", period]:
            page.review(context, period)
        case ["due", review]:
            period, last_day = review.split()
            page.review(context, period, date.fromisoformat(last_day))
        case ["resume", story]:
            sitting.resume(context, story)
        case ["play", game]:
            choose.play(context, context.game(game))
        case ["browse"]:
            browse.open_browser(context)
        case ["pick"]:
            choose.play(context, context.game(_pick(context)))
        case ["free" | "draw"]:
            choose.play(context, context.game("free") if choice == "free" else None)


def _pick(context: Context) -> str:
    """The cards have a menu of their own, so that each menu fits on a screen."""
    games = context.games()
    cards = {g.id: f"{g.about.title} ({roman(g.about.card)})" for g in games if g.about.card is not None}
    others = {game.id: f"{game.about.title}. {game.about.summary}" for game in games if game.id not in cards}
    choice = menu(context.player, wording("home.which_game"), others | {"": wording("home.cards")})
    return choice or menu(context.player, wording("home.which_game"), cards)
