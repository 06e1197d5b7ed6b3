"""Daily prompts: ours, and the packs that a player adds."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec

from oracle import content, files
from oracle.errors import OracleError
from oracle.shapes import parse_toml, shaped
from oracle.text import clean, fingerprint, one_line, slug

LIMIT = files.MEGABYTE


class DailyPrompt(NamedTuple):
    """A prompt for a day's page, and the pack that it is from."""

    id: str
    pack: str
    text: str
    themes: tuple[str, ...] = ()


class _Pack(msgspec.Struct):
    """A pack as a TOML file has it."""

    prompts: dict[str, content.Entry] | list[content.Entry]


def built_in() -> list[DailyPrompt]:
    prompts = []
    for name in content.names_in("daily"):
        prompts += _prompts(name, content.load(f"daily/{name}", _Pack))
    return prompts


def players_own(paths: Iterable[Path], warn: Callable[[str], None]) -> list[DailyPrompt]:
    prompts = []
    for path in paths:
        try:
            prompts += read(path)
        except (OracleError, OSError) as error:
            warn(str(error))
    return prompts


def read(path: Path) -> list[DailyPrompt]:
    if path.suffix.lower() not in (".toml", ".md", ".markdown", ".txt", ""):
        raise OracleError(f"{path} is not a prompt pack. Save it as plain text, Markdown or TOML.")
    text = files.read_text(path, LIMIT)
    if path.suffix.lower() == ".toml":
        pack = shaped(parse_toml(text, path), _Pack, path)
    else:
        pack = _Pack(list(_lines(text, path)))
    if not pack.prompts:
        raise OracleError(f"{path} has no prompts in it. Put one on each line.")
    return _prompts(slug(path.stem), pack)


def listed_in(path: Path) -> list[str]:
    """The lines of a plain or Markdown list, repeats and all."""
    return _lines(files.read_text(path, LIMIT), path)


def _lines(text: str, path: Path) -> list[str]:
    from oracle.chance import rows

    return rows.from_list(text, path.stem, is_markdown=path.suffix.lower().startswith(".m"))


def _prompts(name: str, pack: _Pack) -> list[DailyPrompt]:
    if isinstance(pack.prompts, dict):
        keyed = pack.prompts
    else:
        keyed = {fingerprint(one_line(content.text_of(entry))): entry for entry in pack.prompts}
    return [
        DailyPrompt(f"{name}/{key}", name, one_line(clean(content.text_of(entry))), getattr(entry, "themes", ()))
        for key, entry in keyed.items()
    ]
