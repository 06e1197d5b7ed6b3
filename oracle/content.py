"""Loads the game text in prompts/."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from oracle.shapes import shaped
from oracle.text import fill

T = TypeVar("T")

_PACKAGE = Path(__file__).parent
# A wheel carries prompts/ inside the package; a checkout has it alongside.
FOLDER = _PACKAGE / "prompts" if (_PACKAGE / "prompts").is_dir() else _PACKAGE.parent / "prompts"


class Themed(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A line of game text with the themes that it touches, so that a player can rule it out."""

    text: str
    themes: tuple[str, ...] = ()


Entry = str | Themed


def text_of(entry: Entry) -> str:
    return entry if isinstance(entry, str) else entry.text


def crossed(themes: Iterable[str], limits: Iterable[str]) -> list[str]:
    """Those of the themes that the player has ruled out. Ruling out violence covers excessive violence too."""
    return [theme for theme in themes if any(_spaced(limit) in _spaced(theme) for limit in limits)]


def _spaced(theme: str) -> str:
    return f" {theme.lower().replace('-', ' ')} "


def allowed(entries: Iterable[T], limits: Iterable[str]) -> list[T]:
    return [entry for entry in entries if not crossed(getattr(entry, "themes", ()), limits)]


def source(name: str) -> str:
    return (FOLDER / name).read_text("utf-8")


def names_in(folder: str) -> list[str]:
    return sorted(path.stem for path in (FOLDER / folder).glob("*.toml"))


@cache
def _parsed(name: str) -> dict[str, Any]:
    return tomllib.loads(source(f"{name}.toml"))


def load(name: str, shape: type[T], section: str = "") -> T:
    data = _parsed(name)
    if section:
        data = data[section]
    return shaped(data, shape, f"prompts/{name}.toml")


class Wording:
    """A game's fixed sentences, read on first use: wording("group.key", slot=value)."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, key: str, /, **slots: object) -> str:
        return fill(self._find(key), slots)

    def variants(self, key: str) -> list[str]:
        return list(self._find(key))

    def options(self, key: str, /, **slots: object) -> dict[str, str]:
        return {name: fill(label, slots) for name, label in self._find(key).items()}

    def _find(self, key: str) -> Any:
        found: Any = _parsed(self._name)
        for part in key.split("."):
            found = found[part]
        return found
