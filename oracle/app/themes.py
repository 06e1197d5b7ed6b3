"""The themes that a player can rule out with the `lines` setting."""

import re
from collections.abc import Sequence

from oracle import content, settings
from oracle.errors import OracleError, closest
from oracle.text import listed

_NEARLY = 0.75


def check(typed: str) -> None:
    """Refuses a theme that nothing has, since ruling it out would rule out nothing."""
    for theme in filter(None, (part.strip().lower() for part in re.split("[,;]", typed))):
        if not _is_known(theme):
            near = closest(theme, _ours(), _NEARLY)
            hint = f"Did you mean {near}?" if near else f"The themes are {listed(_ours())}."
            raise OracleError(f"There is no theme called {theme}, so nothing was changed. {hint}")


def as_meant(limits: Sequence[str]) -> tuple[str, ...]:
    """The themes with any near misses corrected, so that a slip in the settings file lets no theme through."""
    return tuple(map(_corrected, limits))


def _corrected(theme: str) -> str:
    if _is_known(theme):
        return theme
    return closest(theme, _ours(), _NEARLY) or theme


def _ours() -> list[str]:
    return content.Wording("guide").variants("themes")


def _is_known(theme: str) -> bool:
    """Whether a theme is one of ours, or is named in one of the player's own files."""
    if content.crossed(_ours(), [theme]):
        return True
    own = (path for kind in ("prompts", "rulesets", "tables") for path in settings.own_files(kind))
    word = re.compile(rb"(?i)\b%s\b" % re.escape(theme.encode()))
    return any(word.search(path.read_bytes()) for path in own)
