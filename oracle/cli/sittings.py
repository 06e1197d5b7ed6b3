"""Starts and resumes stories: joins a game, a player and the library for one sitting."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any

import click

from oracle import clock
from oracle.chance.source import Chance
from oracle.cli.options import given
from oracle.cli.session import Session
from oracle.cli.waiting import game_of, is_due, news, point_out_late_edits
from oracle.journal import appending
from oracle.journal.recall import Memory, gather
from oracle.journal.rescue import rescued
from oracle.play.game import Game, lines
from oracle.play.guide import Surroundings
from oracle.play.keeper import DiskKeeper, front_of
from oracle.play.player import Notice
from oracle.play.save import Save
from oracle.play.sitting import Sitting, new_save
from oracle.play.stories import Busy


def start(session: Session, game: Game[Any]) -> None:
    stories, now = session.stories, clock.now()
    with ExitStack() as held:
        with _rescuing(session, lambda: ""), appending.writing(session.library):
            name = next(name for name in stories.names_from(f"{now:%F-%H%M}-{game.id}") if not stories.is_taken(name))
            held.enter_context(stories.claim(name))
            save = new_save(game, name, "", session.seed or os.urandom(8).hex(), now)
            stories.repoint(save, session.library.path_for(name))
            stories.store(save)
            appending.append(session.library.path_for(name), appending.head(front_of(save)).encode())
        _sit(session, game, save, is_return=False)


def resume(session: Session, story: str, journal: Path | None = None) -> None:
    """`journal` picks one of several copies."""
    stories = session.stories
    with ExitStack() as held:
        with _rescuing(session, lambda: ""):
            held.enter_context(stories.claim(story))
        save = stories.load(story)
        if journal:
            stories.repoint(save, journal)
        if save.pending or save.editing:
            with _rescuing(session, lambda: ""):
                DiskKeeper(stories).recover(save)
        if (save.status == "finished" and not save.reopens) or not is_due(save, session.today()):
            _close(session, save)
        else:
            stories.reopen(save)
            _sit(session, game_of(session, save), save, is_return=True)


def open_page(session: Session, day: date, prompt_changed: bool = False, unprompted: bool = False) -> None:
    """Each terminal on a day's page has a save of its own, so that several can write at once."""
    from oracle.games.daily import Daily

    stories, page = session.stories, session.library.page_for(day)
    game = Daily(session.almanac, day, clock.long_date(day), unprompted)
    for name in stories.names_from(page.stem):
        with suppress(Busy), ExitStack() as held:
            with _rescuing(session, lambda: ""):
                held.enter_context(stories.claim(name))
                save = new_save(game, name, "", session.seed or os.urandom(8).hex(), clock.now(), day)
                save.title = clock.long_date(day)
                stories.repoint(save, page)
                if interrupted := stories.interrupted(name):
                    DiskKeeper(stories).recover(interrupted)
                    save.drafts = interrupted.drafts
                    save = interrupted if interrupted.drafts and not prompt_changed else save
                stories.store(save)
            _sit(session, game, save, is_return=False)
            return


def _sit(session: Session, game: Game[Any], save: Save, is_return: bool) -> None:
    def recall(count: int, luck: Chance) -> list[Memory]:
        # What was written at a toss may hint at the call, so it stays shut until the coin is found.
        journals = [j for j in session.library.journals() if j.front.story != save.id]
        return gather(
            (j for j in journals if j.front.game != "fool" or _is_found(session, j.front.story)), count, luck.below
        )

    save.dice = given("dice") or save.dice
    by_hand = (save.dice or session.settings.dice) == "physical"
    around = Surroundings(clock.now, session.today, session.shelf, recall, session.settings.lines, by_hand)
    sitting = Sitting(game, save, DiskKeeper(session.stories), session.player, around)
    for name in ("SIGHUP", "SIGTERM"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    if is_return:
        sitting.recap()
    with _rescuing(session, lambda: sitting.words_at_risk), suppress(KeyboardInterrupt):
        sitting.play()
    _close(session, save)


def _is_found(session: Session, story: str) -> bool:
    return session.stories.is_finished(story) and not session.stories.load(story).cut_short


def _close(session: Session, save: Save) -> None:
    if save.status == "finished" and not save.pending:
        session.stories.put_away(save)
    unfinished = session.stories.unfinished()
    point_out_late_edits(session, unfinished)
    for waiting, line in news(session, unfinished, save.id):
        session.player.show(Notice(lines("closing.news", news=line, story=waiting.id)))
    path = session.library.root / save.journal
    session.library.check(path)
    if save.status == "open":
        farewell = "draft" if save.drafts else "open"
    elif save.status == "waiting":
        farewell = "" if is_due(save, session.today()) else "waiting"
    else:
        farewell = "" if save.page else "closed" if save.reopens else "finished"
    if farewell:
        until = clock.long_date(save.wait_until or session.today())
        session.player.show(Notice(lines(f"closing.{farewell}", day=until, story=save.id)))
    click.echo("\n" + lines("closing.path" if path.exists() else "closing.no_page", path=path))


@contextmanager
def _rescuing(session: Session, words: Callable[[], str]) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise rescued(error, session.library.root, words()) from error
