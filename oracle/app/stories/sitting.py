"""Starts and resumes stories: joins a game, a player and the library for one sitting."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from oracle import clock
from oracle.app import hard_day, photos
from oracle.app.context import Context
from oracle.app.notes_folder import refresh_bookmarks
from oracle.app.stories import rule_updates, sync_conflicts
from oracle.app.stories.ending import show_ending
from oracle.app.stories.journey_progress import may_end_journey
from oracle.app.stories.past import LibraryPast
from oracle.app.stories.status import game_of, is_due, news, point_out_late_edits
from oracle.date_formats import long_date
from oracle.journal import by_date
from oracle.journal.all_journals import everything
from oracle.journal.entries import entries_in
from oracle.journal.selection import Hidden
from oracle.play.game import Game
from oracle.play.player import Location, Notice
from oracle.play.save import Save
from oracle.play.sitting import Sitting, new_save
from oracle.play.surroundings import Surroundings
from oracle.play.wording import wording
from oracle.storage.rescue import rescued
from oracle.stories.journal_writer import JournalWriter
from oracle.stories.redact import without_hidden
from oracle.stories.saves import Busy
from oracle.text import slug


def start(context: Context, game: Game[Any]) -> Path:
    stories, now = context.stories, clock.now()
    with ExitStack() as held:
        with _rescuing(context, lambda: ""), context.library.store.writing():
            name = next(name for name in stories.names_from(f"{now:%F-%H%M}-{game.id}") if not stories.is_taken(name))
            held.enter_context(stories.claim(name))
            save = new_save(game, name, "", context.seed or os.urandom(8).hex(), now)
            JournalWriter(stories).begin(save)
        return _sit(context, game, save, is_return=False)


def resume(context: Context, story: str, journal: Path | None = None, game: Game[Any] | None = None) -> Path:
    """`journal` picks one of several copies. `game` is for a story whose game is in no catalogue."""
    stories = context.stories
    with ExitStack() as held:
        with _rescuing(context, lambda: ""):
            held.enter_context(stories.claim(story))
        with _rescuing(context, lambda: ""):
            save = sync_conflicts.save_to_go_on_from(context, story, journal)
            JournalWriter(stories).recover(save)
        if (save.status == "finished" and not save.reopens) or not is_due(save, context.today()):
            sync_conflicts.offer_stranded_words(context, save.id)
        else:
            game = game or game_of(context, save)
            with _rescuing(context, lambda: ""):
                save = _without_hidden_words(context, game, save)
                may_go_on = sync_conflicts.reconcile(context, game, save) and may_end_journey(context, game)
            if may_go_on:
                stories.reopen(save)
                with _rescuing(context, lambda: ""):
                    game = rule_updates.bring_up_to_date(context, game, save)
                    JournalWriter(stories).retitle(save)
                return _sit(context, game, save, is_return=True)
        return _close(context, save)


def sit_at_page(
    context: Context, game: Game[Any], day: date, starts_afresh: bool, suffix: str = "", begun_with: str = ""
) -> None:
    """Each terminal on a day's page has a save of its own, so that several can write at once.

    `begun_with` is words that have been typed already, which go at the end of any draft.
    """
    stories = context.stories
    for name in stories.names_from(slug(f"{context.library.page_for(day).stem} {suffix}")):
        with suppress(Busy), ExitStack() as held:
            with _rescuing(context, lambda: begun_with):
                held.enter_context(stories.claim(name))
                save = new_save(game, name, "", context.seed or os.urandom(8).hex(), clock.now(), day)
                stories.repoint(save, by_date.page_of(context.library, day))
                if interrupted := stories.interrupted(name):
                    JournalWriter(stories).recover(interrupted)
                    for key, words in interrupted.drafts.items():
                        save.keep_draft(key, words)
                    save = interrupted if interrupted.drafts and not starts_afresh else save
                if begun_with:
                    save.keep_draft("passage", f"{save.drafts.get('passage', '')}\n{begun_with}".strip())
                stories.store(save)
            _sit(context, game, save, is_return=False)
            return


def _without_hidden_words(context: Context, game: Game[Any], save: Save) -> Save:
    """A private story keeps its own words. A review holds some from anywhere in the library."""
    past = LibraryPast(context, save.id)
    entries = [] if past.is_private() else past.own_entries()
    if game.is_diary and not game.is_series:
        others = (journal for journal in everything(context.library, Hidden().may_be_in) if journal.key != save.id)
        entries += [entry for journal in others for entry in entries_in(journal)]
    return without_hidden(save, entries) if any(entry.is_hidden for entry in entries) else save


def _sit(context: Context, game: Game[Any], save: Save, is_return: bool) -> Path:
    past = LibraryPast(context, save.id)
    save.use_dice(context.options.dice)
    around = Surroundings(
        clock.now,
        context.today,
        context.shelf,
        past.passages,
        context.settings.lines,
        physical_dice=(save.dice or context.settings.dice) == "physical",
        told_before=cache(lambda: past.told_before(game.id) if game.avoids_earlier_stories else ""),
        blank_line_ends=context.settings.passage_ends == "enter",
        past=past,
        own_spreads=context.own_spreads,
        add_photo=lambda file: photos.add(context, file, context.library.root / save.journal),
    )
    sitting = Sitting(game, save, JournalWriter(context.stories), context.player, around)
    if game.is_series and "loss" in game.about.warnings:
        hard_day.heed(context)
    if is_return:
        sitting.recap()
    with _rescuing(context, lambda: sitting.words_at_risk), suppress(KeyboardInterrupt), _stopping_gently(context):
        sitting.play()
    if game.ends_journey and save.status == "finished" and not save.cut_short:
        past.end_journey()
    has_ending = save.status == "finished" and not (save.cut_short or save.reopens or save.page or game.is_diary)
    if has_ending:
        show_ending(context, game, save)
    return _close(context, save, game.is_diary, has_had_ending=has_ending)


def _close(context: Context, save: Save, is_diary: bool = False, has_had_ending: bool = False) -> Path:
    if save.status == "finished" and not save.pending:
        context.stories.put_away(save)
    unfinished = context.stories.unfinished()
    point_out_late_edits(context, unfinished)
    sync_conflicts.point_out_stranded_words(context, apart_from="" if save.page else save.id)
    # Whatever has just been written on a page, in a review or in a series, it is no time for a game's news.
    if not is_diary and not context.schedule.is_gentle(context.today()):
        for waiting, line in news(context, unfinished, save.id):
            context.player.show(Notice(wording("closing.news", news=line, story=waiting.id)))
    path = context.library.root / save.journal
    context.library.check(path)
    farewell = _farewell(save, context.today(), is_diary)
    if farewell and not has_had_ending:
        until = long_date(save.wait_until or context.today())
        context.player.show(Notice(wording(f"closing.{farewell}", day=until, story=save.id)))
    is_written, path = context.library.store.exists(path), context.library.store.on_disk(path)
    context.player.show(Location(wording("closing.path" if is_written else "closing.no_page", path=path)))
    refresh_bookmarks(context)
    return path


def _farewell(save: Save, today: date, is_diary: bool) -> str:
    """The name of the line that closes a sitting, or nothing if it needs none."""
    if save.status == "open":
        return "draft" if save.drafts else "open"
    if save.status == "waiting":
        if is_due(save, today):
            return ""
        return "diary_waiting" if is_diary else "waiting"
    if save.page:
        return ""
    if save.reopens:
        return "closed"
    return "diary_finished" if is_diary else "finished"


@contextmanager
def _stopping_gently(context: Context) -> Iterator[None]:
    """A closed terminal or a shutdown stops the sitting as Ctrl-C does, which keeps the draft."""

    def stop(number: int, frame: object) -> None:
        context.must_stop = True
        raise KeyboardInterrupt

    with ExitStack() as handlers:
        for name in ("SIGHUP", "SIGTERM"):
            with suppress(AttributeError, ValueError):  # Windows has no SIGHUP, and only the main thread has signals.
                number = getattr(signal, name)
                handlers.callback(signal.signal, number, signal.signal(number, stop))
        yield


@contextmanager
def _rescuing(context: Context, words: Callable[[], str]) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise rescued(error, context.library.root, words(), context.library.store) from error
