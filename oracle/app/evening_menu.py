"""From the kind of evening that it is to a prompt, or to a game that suits it."""

import msgspec

from oracle import content
from oracle.app import hard_day
from oracle.app.context import Context
from oracle.play.answers import menu
from oracle.play.wording import wording

_ON_THE_HOME_SCREEN = 2


class Evening(msgspec.Struct):
    label: str
    theme: str
    games: list[str]


def options() -> dict[str, str]:
    return dict(list(_labels().items())[:_ON_THE_HOME_SCREEN]) | {"evenings": wording("home.other_evenings")}


def narrowed(context: Context, choice: str) -> str:
    """Asks further if the choice was a kind of evening, and otherwise gives it back as it is."""
    if choice == "evenings":
        others = dict(list(_labels().items())[_ON_THE_HOME_SCREEN:])
        others |= {f"routine {name}": wording(f"home.{name}") for name in ("morning", "evening")}
        choice = menu(
            context.player,
            wording("home.which_evening"),
            others | {"review week": wording("home.a_review"), "reading": wording("home.a_reading")},
        )
    evening = _evenings().get(choice.removeprefix("evening ")) if choice.startswith("evening ") else None
    if not evening:
        return choice
    if evening.theme == "hard-day":
        hard_day.heed(context)
    ways = {f"theme {evening.theme}": wording("home.a_prompt"), "blank": wording("home.blank")}
    for game in map(context.game, evening.games):
        about = game.about
        if not content.crossed(about.warnings, context.settings.lines):
            ways[f"play {game.id}"] = wording(
                "home.a_game", title=about.title, minutes=about.minutes, summary=about.summary
            )
    return menu(context.player, wording("home.how"), ways)


def _evenings() -> dict[str, Evening]:
    return content.load("daily-page/evenings", dict[str, Evening])


def _labels() -> dict[str, str]:
    return {f"evening {name}": evening.label for name, evening in _evenings().items()}
