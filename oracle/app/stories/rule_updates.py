"""Moves a story from its own copy of one of our rulesets to a mended one."""

from typing import Any

import msgspec

from oracle import clock
from oracle.app.context import Context
from oracle.games import catalogue
from oracle.play.game import Game
from oracle.play.player import Notice
from oracle.play.save import Save
from oracle.play.scene_log import SceneLog
from oracle.play.wording import wording
from oracle.stories.journal_writer import JournalWriter


def bring_up_to_date(context: Context, game: Game[Any], save: Save) -> Game[Any]:
    """Gives the game to go on with. If more than its words have changed, the story starts again with its prose kept."""
    if not save.ruleset or save.game not in catalogue.built_in_ids():
        return game
    from oracle.games.ruleset.runner import RulesetGame

    mended = catalogue.built_in(save.game)
    if not isinstance(game, RulesetGame) or not isinstance(mended, RulesetGame):
        return game
    if mended.ruleset.revision <= game.ruleset.revision:
        return game
    save.use_ruleset(mended.source)
    if mended.ruleset.workings() != game.ruleset.workings():
        context.player.show(Notice(wording("story_restarted"), is_problem=True))
        log = SceneLog(save, JournalWriter(context.stories), context.player, clock.now)
        log.restart_story(msgspec.to_builtins(mended.start()))
    return mended
