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
    """A settings file may have been edited by hand, and a slip there must not let a theme through."""
    return tuple(theme if _is_known(theme) else closest(theme, _ours(), _NEARLY) or theme for theme in limits)


def _ours() -> list[str]:
    return content.Wording("guide").variants("themes")


def _is_known(theme: str) -> bool:
    """The player's own files can have themes of their own."""
    if content.crossed(_ours(), [theme]):
        return True
    own = (path for kind in ("prompts", "rulesets", "tables") for path in settings.own_files(kind))
    word = re.compile(rb"(?i)\b%s\b" % re.escape(theme.encode()))
    return any(word.search(path.read_bytes()) for path in own)
