"""Where a card's picture is in a deck's folder, by Arcana Land's Tarot Deck Specification 1.0."""

import re
from pathlib import Path
from typing import Any

from oracle import files
from oracle.errors import OracleError
from oracle.shapes import parse_toml
from oracle.text import slug

BACK = "back"
_SUITS = {"Wa": "wands", "Cu": "cups", "Sw": "swords", "Pe": "pentacles"}
_PIPS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = {"A": "ace", "Pg": "page", "Kn": "knight", "Q": "queen", "K": "king"}
_RANKS |= {str(number): name for number, name in enumerate(_PIPS, 2)}
PLACES = {
    **{f"M{number}": f"major_arcana/{number:02}" for number in range(22)},
    **{r + s: f"minor_arcana/{suit}/{rank}" for s, suit in _SUITS.items() for r, rank in _RANKS.items()},
}
"""Each card's code, and the name of its file within a folder of pictures."""
_KINDS = (".png", ".jpg", ".jpeg", ".webp", ".svg")
_SWAPPED = {"strength": "M8", "fortitude": "M8", "lust": "M8", "justice": "M11", "adjustment": "M11"}
_ENOUGH_PIXELS = 750


def pictures_in(folder: Path) -> dict[str, Path]:
    """The best file for each card that the deck has a picture of, and for its back."""
    if not folder.is_dir():
        raise OracleError(f"There is no folder {folder}.")
    about = _about(folder)
    places = dict(PLACES)
    for number, name in _table(about, "remap_major_arcana").items():
        if slug(str(name)) in _SWAPPED:
            places[_SWAPPED[slug(str(name))]] = f"major_arcana/{number:0>2}"
    found: dict[str, Path] = {}
    for size in sorted(filter(_holds_pictures, folder.iterdir()), key=_preference):
        by_place = {file.relative_to(size).with_suffix("").as_posix().lower(): file for file in _pictures(size)}
        found = {code: by_place[place] for code, place in places.items() if place in by_place} | found
    if back := _back(folder, _table(about, "card_backs")):
        found[BACK] = back
    return found


def check_deck(folder: Path) -> None:
    if not pictures_in(folder):
        example = "h1200/major_arcana/00.png or scalable/minor_arcana/cups/ace.svg"
        raise OracleError(f"{folder} has no pictures of cards. A deck has files such as {example}.")


def _about(folder: Path) -> dict[str, Any]:
    """The deck's deck.toml. Its pictures can be found without one."""
    file = folder / "deck.toml"
    if not file.exists():
        return {}
    return parse_toml(files.read_text(file, files.MEGABYTE), file)


def _table(parent: dict[str, Any], key: str) -> dict[str, Any]:
    table = parent.get(key)
    return table if isinstance(table, dict) else {}


def _holds_pictures(path: Path) -> bool:
    return path.is_dir() and bool(re.fullmatch(r"(?i)scalable|h\d+", path.name))


def _preference(size: Path) -> tuple[int, int]:
    """The smallest rasters that are sharp in a book come first, then drawings, then the largest of the rest."""
    if size.name.lower() == "scalable":
        return 1, 0
    height = int(size.name[1:])
    if height >= _ENOUGH_PIXELS:
        return 0, height
    return 2, -height


def _pictures(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("[!.]*") if file.suffix.lower() in _KINDS)


def _back(folder: Path, backs: dict[str, Any]) -> Path | None:
    there = _pictures(folder / "card_backs")
    name = str(backs.get("default", ""))
    named = _table(_table(backs, "variants"), name).get("image")
    for file in there:
        if file.relative_to(folder).as_posix() == named or file.stem == name:
            return file
    return there[0] if there else None
