"""What oracle offers to programs. docs/api.md has an example of each."""

import os
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from oracle.app.context import Context, Options
from oracle.app.diary import write
from oracle.app.stories import sitting
from oracle.chance import cards, dice
from oracle.chance.dice import Roll
from oracle.chance.source import Chance
from oracle.errors import OracleError
from oracle.journal.format.blocks import Block, Heading, Mechanics, Narration, Passage, Prompt
from oracle.journal.library import Journal, Library
from oracle.journal.search import Hit
from oracle.journal.search import search as _search
from oracle.journal.selection import Selection
from oracle.play.game import About, Game
from oracle.play.guide import Guide
from oracle.play.player import Player, Question, Reply
from oracle.play.save import Record
from oracle.text import slug

__all__ = [
    "About",
    "Block",
    "DrawnCard",
    "Game",
    "Guide",
    "Heading",
    "Hit",
    "Journal",
    "Library",
    "Mechanics",
    "Narration",
    "OracleError",
    "Passage",
    "Player",
    "Prompt",
    "Question",
    "Record",
    "Reply",
    "Roll",
    "Selection",
    "add_entry",
    "draw",
    "open_library",
    "play",
    "roll",
    "search",
]


class DrawnCard(NamedTuple):
    """One card that `draw` has dealt."""

    code: str
    name: str
    reversed: bool
    position: str
    meaning: str
    question: str
    keywords: list[str]


def open_library(folder: str | Path | None = None) -> Library:
    """Opens a folder of journals: by default, the one that the `oracle` command would use."""
    return Context(Options(journals=str(folder or os.environ.get("ORACLE_JOURNALS", "")))).library


def search(
    library: Library, words: str | Sequence[str], selection: Selection | None = None
) -> list[tuple[Journal, list[Hit]]]:
    """The journals that have every one of the words or phrases, oldest first."""
    found = _search(library, [words] if isinstance(words, str) else words, selection or Selection())
    return [(journal, [*hits]) for journal, hits in found]


def add_entry(library: Library, text: str, day: date | None = None) -> Path:
    """Adds a passage to a day's page, by default today's, and gives the page's path."""
    context = Context(Options(), library=library)
    return write.add_entry(context, day or context.today(), text)


def roll(notation: str, seed: str | None = None) -> Roll:
    return dice.roll(notation, Chance(seed))


def draw(count: int = 1, deck: str = "tarot", seed: str | None = None) -> list[DrawnCard]:
    wanted = cards.request([str(count), deck])
    drawn: Any = cards.reading(wanted, cards.deal(wanted, Chance(seed), (), ())).data["cards"]
    return [DrawnCard(**card) for card in drawn]


def play(game: Game[Any] | str, library: Library, player: Player | None = None, seed: str | None = None) -> Path:
    """Plays one sitting of the game's unfinished story, or of a new one, and gives the journal's path."""
    context = Context(Options(seed=seed or ""), for_play=True, library=library)
    if player:
        context.player = player
    chosen = context.game(game) if isinstance(game, str) else game
    if slug(chosen.id) != chosen.id:
        raise OracleError(f"A game's id goes into file names, so {chosen.id!r} must be lower-case words and hyphens.")
    for save in context.stories.unfinished():
        if save.game == chosen.id:
            return sitting.resume(context, save.id, game=None if save.ruleset else chosen)
    return sitting.start(context, chosen)
