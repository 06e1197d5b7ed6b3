"""The player's settings, and the folders that hold their own rulesets, tables and prompts."""

import os
import re
from contextlib import suppress
from datetime import time
from pathlib import Path
from typing import Any

import msgspec
import platformdirs

from oracle import files
from oracle.errors import OracleError, nearest
from oracle.shapes import parse_toml
from oracle.text import listed

FORMAT = 1
MEANINGS = {
    "journals": "the library folder",
    "notes": "a folder of dated notes to read along with it, such as Obsidian's daily notes",
    "dice": "virtual, or physical to roll your own",
    "deck": "a folder with your own tarot deck's pictures",
    "motion": "on, or off so that nothing on the screen moves",
    "lines": "themes that never come up, separated by commas",
    "day_starts_at": "writing before this time counts as the evening before",
    "prompts": "on, or off for a blank page each day",
    "voice": "the daily prompts: plain, playful or mixed",
    "look_backs": "on, or off never to be offered an old entry",
    "passage_ends": "enter (twice), or ctrl-d so that Enter twice starts a paragraph",
    "passphrase_command": "a command that prints an encrypted library's passphrase",
}
CHOICES = {
    "dice": ("virtual", "physical"),
    "motion": ("on", "off"),
    "prompts": ("on", "off"),
    "voice": ("plain", "playful", "mixed"),
    "look_backs": ("on", "off"),
    "passage_ends": ("enter", "ctrl-d"),
}
_ALSO_TYPED = {
    "true": "on",
    "yes": "on",
    "false": "off",
    "no": "off",
    "^d": "ctrl-d",
    "ctrld": "ctrl-d",
    "enter-twice": "enter",
}


class Settings(msgspec.Struct, frozen=True):
    """What the settings file says. MEANINGS explains each field."""

    journals: str = ""
    dice: str = "virtual"
    lines: tuple[str, ...] = ()
    day_starts_at: str = "00:00"
    prompts: str = "on"
    voice: str = "mixed"
    look_backs: str = "on"
    passage_ends: str = "enter"
    passphrase_command: str = ""
    notes: str = ""
    deck: str = ""
    motion: str = "on"

    @property
    def day_start_minutes(self) -> int:
        return int(self.day_starts_at[:2]) * 60 + int(self.day_starts_at[3:])

    @property
    def notes_folder(self) -> Path | None:
        return config_file().parent / Path(self.notes).expanduser() if self.notes else None

    @property
    def deck_folder(self) -> Path | None:
        return config_file().parent / Path(self.deck).expanduser() if self.deck else None

    @property
    def library(self) -> Path:
        if self.journals:
            return config_file().parent / Path(self.journals).expanduser()
        return usual_library()


def usual_library() -> Path:
    """Where the library is when nothing names another."""
    named = os.environ.get("ORACLE_DEFAULT_JOURNALS")
    return Path(named).absolute() if named else platformdirs.user_data_path("oracle", False) / "journals"


def config_file() -> Path:
    named = os.environ.get("ORACLE_CONFIG")
    return Path(named).absolute() if named else platformdirs.user_config_path("oracle", False) / "config.toml"


def own_folder(kind: str) -> Path:
    """Where the player keeps their `rulesets`, `tables`, `prompts`, `routines` or `spreads`."""
    return config_file().parent / kind


def own_files(kind: str) -> list[Path]:
    folder = own_folder(kind)
    found = []
    for path in folder.rglob("*"):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file() and not is_hidden:
            found.append(path)
    return sorted(found)


def load() -> Settings:
    try:
        return Settings(**{key: _understood(key, value) for key, value in _stored().items()})
    except OracleError as error:
        raise OracleError(f"Your settings in {config_file()} need mending. {error}") from error


def salvage() -> Settings:
    """Whatever can still be understood of a damaged file, so that the library is not lost with it."""
    kept = {}
    for line in config_file().read_text("utf-8-sig", "replace").splitlines():
        with suppress(OracleError):
            for key, value in parse_toml(line, "").items():
                kept[key] = _understood(key, value)
    return Settings(**kept)


def change(key: str, value: str | None) -> None:
    """Sets one setting, or with None returns it to its default. The rest of the file stays as it is."""
    import tomlkit

    path = config_file().resolve()
    stored = _stored()
    if value is not None or key not in stored:
        check_name(key)
    document = tomlkit.parse(path.read_text("utf-8-sig", "replace") if path.exists() else f"format = {FORMAT}\n")
    as_typed = next((name for name in document if name.lower() == key), key)
    if value is None:
        document.pop(as_typed, None)
    else:
        if key in ("journals", "notes", "deck"):
            value = os.path.abspath(os.path.expanduser(value))
        setting = _understood(key, value)
        document[as_typed] = list(setting) if isinstance(setting, tuple) else setting
    files.replace(path, tomlkit.dumps(document).encode())


def check_name(key: str) -> None:
    if key not in MEANINGS:
        hint = nearest(key, MEANINGS) or f" The settings are {', '.join(MEANINGS)}."
        raise OracleError(f"There is no setting called {key}.{hint}")


def _stored() -> dict[str, Any]:
    path = config_file()
    if not path.exists():
        return {}
    stored = {key.lower(): value for key, value in files.read_record(path, dict[str, Any], FORMAT).items()}
    stored.pop("format", None)
    return stored


def _understood(key: str, value: object) -> Any:
    """A setting's value in its standard form, however it was typed."""
    check_name(key)
    if key == "lines":
        themes = value if isinstance(value, list) else re.split("[,;]", str(value))
        return tuple(str(theme).strip().lower() for theme in themes if str(theme).strip())
    if key == "day_starts_at":
        typed = f"{value:%H:%M}" if isinstance(value, time) else str(value)
        match = re.fullmatch(r"(0?\d|1[01])(?:[:.]([0-5]\d))? ?(?:am)?", typed.strip().lower())
        if not match:
            raise OracleError(f"day_starts_at is a time before noon, such as 04:00, not {value}.")
        return f"{int(match[1]):02}:{match[2] or '00'}"
    if key in CHOICES:
        typed = re.sub("[ _+]", "-", str(value).strip().lower())
        choice = _ALSO_TYPED.get(typed, typed)
        if choice not in CHOICES[key]:
            raise OracleError(f"{key} is {listed(CHOICES[key], 'or')}, not {value}.")
        return choice
    return str(value)
