"""Offers to make a book of a story that has just ended."""

from contextlib import suppress

from oracle.app.context import Context
from oracle.play.answers import Leave, menu
from oracle.play.wording import home_wording


def offer_book(context: Context) -> None:
    """A script is not asked. For a person, the question also keeps the ending on the screen."""
    story, context.story_just_ended = context.story_just_ended, ""
    if not story or not context.player.is_person:
        return
    options = {"no": home_wording("ending.leave_it"), "yes": home_wording("ending.book")}
    if story == "journey":
        options["yes"] = home_wording("ending.journey_book")
    with suppress(Leave):
        if menu(context.player, home_wording("ending.question"), options) == "yes":
            from oracle.app.diary.book import make_book

            make_book(context, story)
