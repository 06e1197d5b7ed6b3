"""The kinds of evening, and the prompt and games that suit each."""

import msgspec

from oracle import content
from oracle.app.context import Context
from oracle.play.wording import home_wording

HARD = "hard"


class Evening(msgspec.Struct):
    label: str
    theme: str
    games: list[str]


def kinds() -> dict[str, str]:
    return {f"evening {name}": evening.label for name, evening in _evenings().items()}


def ways_to_spend(context: Context, name: str) -> dict[str, str]:
    evening = _evenings()[name]
    ways = {f"theme {evening.theme}": home_wording("a_prompt"), "blank": home_wording("blank")}
    for game in map(context.game, evening.games):
        about = game.about
        if not content.crossed(about.warnings, context.settings.lines):
            label = home_wording("a_game", title=about.title, minutes=about.minutes, summary=about.summary)
            ways[f"play {game.id}"] = label
    return ways


def _evenings() -> dict[str, Evening]:
    return content.load("daily-page/evenings", dict[str, Evening])
