"""What each choice on the home screen, or below it, leads to. A route is a word or two, such as `play hermit`."""

from datetime import date

from oracle.app import browse, tarot
from oracle.app.book_offer import offer_book
from oracle.app.context import Context
from oracle.app.diary import page
from oracle.app.home.submenus import BACK, choose_below
from oracle.app.stories import choose, sitting
from oracle.app.stories.journey import travel
from oracle.play.answers import menu
from oracle.play.player import Notice
from oracle.play.wording import home_wording


def follow(context: Context, route: str) -> None:
    """Goes down through menus until something is opened. `Back` goes up by one menu."""
    path = [route]
    while path:
        chosen = choose_below(context, path[-1])
        if chosen is None:
            _open(context, path[-1])
            offer_book(context)
            _wait_for_book_to_be_noted(context)
            return
        if chosen == BACK:
            path.pop()
        else:
            path.append(chosen)


def _open(context: Context, route: str) -> None:
    today = context.today()
    match route.split(" ", 1):
        case ["page"]:
            page.open_page(context, today)
        case ["words", words]:
            page.open_page(context, today, begun_with=words)
        case ["blank"]:
            page.open_blank_page(context, today)
        case ["theme", theme]:
            context.schedule.another(today, theme)
            page.open_page(context, today, prompt_changed=True)
        case ["card"]:
            tarot.choose_card_of_the_day(context, today)
            page.open_page(context, today, prompt_changed=True)
        case ["reading", spread]:
            tarot.read(context, spread, "", None)
        case ["journey"]:
            travel(context)
        case ["routine", name]:
            page.open_routine(context, today, name)
        case ["review", period]:
            _review(context, period, None)
        case ["due", review]:
            period, last_day = review.split()
            _review(context, period, date.fromisoformat(last_day))
        case ["resume", story]:
            sitting.resume(context, story)
        case ["play", game]:
            choose.play(context, context.game(game))
        case ["draw"]:
            choose.play(context, None)
        case ["browse"]:
            browse.open_browser(context)
        case ["book"]:
            from oracle.app.diary.book import make_book

            make_book(context)


def _review(context: Context, period: str, last_day: date | None) -> None:
    try:
        page.review(context, period, last_day)
    except page.NothingToReview as nothing:
        context.player.show(Notice(str(nothing)))


def _wait_for_book_to_be_noted(context: Context) -> None:
    """The home screen would push off the lines that say where a new book is, and what was left out of it."""
    has_made_one, context.has_made_a_book = context.has_made_a_book, False
    if has_made_one and context.player.is_person:
        menu(context.player, home_wording("ending.question"), {BACK: home_wording("back_home")})
