"""Before a story goes on: finds the save that fits its journal, says what was found, and offers any stranded words."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from oracle import clock
from oracle.app.context import Context
from oracle.errors import OracleError
from oracle.journal.format.blocks import Block, Mechanics, Passage, Prompt
from oracle.play.answers import Leave, menu
from oracle.play.game import Game, state_of
from oracle.play.player import Notice
from oracle.play.save import Save
from oracle.play.wording import wording
from oracle.stories import save_check
from oracle.stories.journal_writer import JournalWriter
from oracle.text import counted


def save_to_go_on_from(context: Context, story: str, journal: Path | None) -> Save:
    """The save that fits a story's journal, if a sync tool has left several. `journal` picks a copy of that."""
    stories = context.stories
    strays = {path: stray for path, stray in stories.strays() if stray.id == story}
    if stories.file(story) in strays:
        context.warn(wording("leftovers.superseded", path=stories.set_aside(story)))
        return stories.load(story)
    save = stories.load(story)
    if journal:
        stories.repoint(save, journal)
    text = stories.journal_of(save) if strays else b""
    for path, stray in strays.items():
        if save.status != "finished" and save_check.matches(stray, text) and not save_check.matches(save, text):
            stray.move_to(save.journal)
            stray.forget_marks()
            stories.set_aside(story, replacement=stray)
            context.library.store.delete(path)
            context.warn(wording("leftovers.adopted", path=path))
            save = stray
        else:
            context.warn(wording("leftovers.conflicted", path=path))
    return save


def reconcile(context: Context, game: Game[Any], save: Save) -> bool:
    """Tells the player if a save and its journal have come apart. Returns whether the story is to go on."""
    stories = context.stories
    text = stories.journal_of(save)
    if not save_check.matches(save, text):
        has_strays = any(stray.id == save.id for _, stray in stories.strays())
        if save_check.missing_passages(save, text, allow_edits=not has_strays):
            context.warn(wording("leftovers.ahead"))
            stories.store(save)
            save.forget_marks()
            stories.set_aside(save.id, replacement=save)
        if unknown := save_check.answers_unknown_to(save, text):
            context.warn(wording("leftovers.behind", answers=counted(unknown, "answer")))
            if not game.is_open_ended(state_of(game, save)) and _ask(context, "go_on") != "anyway":
                return False
            save.forget_marks()
            save.confirm(save_check.as_seen(text))
    offer_stranded_words(context, save.id, save)
    return True


def stranded(context: Context, stray: Save) -> list[str]:
    """The words in a stray save that are nowhere else."""
    current = _current(context, stray)
    return save_check.stranded_words(stray, context.stories.journal_of(current or stray), current)


def point_out_stranded_words(context: Context, apart_from: str = "") -> None:
    for path, stray in context.stories.strays():
        if stray.id != apart_from and stranded(context, stray):
            context.warn(wording("leftovers.holds_words", path=path))


def offer_stranded_words(context: Context, story: str, save: Save | None = None) -> None:
    """Shows the words that only a stray save has, and offers to add them to the journal.

    A script is asked nothing, since its next line is meant for the game.
    """
    for path, stray in context.stories.strays():
        passages = stranded(context, stray) if stray.id == story else []
        if not passages:
            continue
        context.player.show(Notice(wording("leftovers.stranded"), is_problem=True))
        for words in passages:
            context.player.show(Passage(words))
        choice = _ask(context, "offer", journal=Path(stray.journal).name) if context.player.is_person else ""
        if choice == "add":
            _add(context, save or _current(context, stray) or stray, passages)
            context.player.show(Notice(wording("leftovers.added")))
        if choice in ("add", "drop"):
            context.library.store.delete(path)
        else:
            context.player.show(Notice(wording("leftovers.kept_in", path=path)))


def _current(context: Context, stray: Save) -> Save | None:
    with suppress(OracleError):
        return context.stories.load(stray.id)
    return None


def _add(context: Context, save: Save, passages: list[str]) -> None:
    blocks: list[Block] = [Mechanics((wording("leftovers.added_line"),))]
    for words in passages:
        blocks += [Prompt(f"{clock.now():%H:%M}"), Passage(words)]
    JournalWriter(context.stories).add_outside_play(save, blocks)
    if save.status != "finished" and not save.page and not save.pending:
        # Otherwise the save would take these answers for another machine's.
        save.forget_marks()
        save.confirm(save_check.as_seen(context.stories.journal_of(save)))
        context.stories.store(save)


def _ask(context: Context, question: str, **slots: object) -> str:
    prompt = wording(f"leftovers.{question}", **slots)
    with suppress(Leave):
        return menu(context.player, prompt, wording.options(f"leftovers.{question}_options"))
    return ""
