"""What is shown when a story ends: its card, and its keepsake."""

from typing import Any

from oracle.app.context import Context
from oracle.app.stories.journey_progress import STATIONS, Journey
from oracle.app.stories.past import LibraryPast
from oracle.app.stories.status import journal_of
from oracle.journal.entries import entries_in
from oracle.journal.keepsakes import keepsakes_in
from oracle.journal.titles import title_of
from oracle.play.game import Game
from oracle.play.player import CardFace
from oracle.play.save import Save
from oracle.play.wording import home_wording
from oracle.text import count_words, counted


def show_ending(context: Context, game: Game[Any], save: Save) -> None:
    journal = journal_of(context, save)
    if not journal:
        return
    face, keepsakes = game.face, keepsakes_in([journal])
    words = sum(count_words(entry.text) for entry in entries_in(journal))
    small_print = [home_wording("ending.unwritten")]
    if words:
        small_print = [home_wording("ending.written", words=counted(words, "word"))]
    keepsake = f"“{keepsakes[0].text}”" if keepsakes else ""
    ending = CardFace(face.code, title_of(journal), keepsake, small_print, face.numeral, name=face.name, art=face.art)
    context.player.show(ending._replace(is_small=True))
    if _is_on_a_journey(context, game):
        context.story_just_ended = "journey"
    elif not LibraryPast(context, save.id).is_private():
        context.story_just_ended = save.id


def _is_on_a_journey(context: Context, game: Game[Any]) -> bool:
    if game.id not in STATIONS:
        return False
    journey = Journey(context)
    return journey.is_under_way or (game.ends_journey and journey.is_over)
