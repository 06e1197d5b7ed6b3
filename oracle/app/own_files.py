"""The rulesets and tables that a player keeps beside their settings."""

import json
from pathlib import Path

from oracle import content, files, settings
from oracle.errors import OracleError
from oracle.text import capital, clean, one_line, slug

STARTERS = {"dice": "starter.toml", "cards": "starters/cards.toml", "numbered": "starters/numbered.toml"}
_PROMPT_FILES = {"cards": "cards-prompts.csv", "numbered": "numbered-prompts.md"}


def new_ruleset(name: str, kind: str = "dice") -> list[Path]:
    """Starts a ruleset from a starter. Gives its path, and then that of its prompts if they are in a file."""
    title = capital(one_line(clean(name))).removesuffix(".toml")
    if not slug(title):
        raise OracleError("A ruleset's name needs a letter or a digit in it.")
    path = settings.own_folder("rulesets") / f"{slug(title)}.toml"
    texts = {path: content.source(STARTERS[kind])}
    if prompts := _PROMPT_FILES.get(kind):
        beside = path.with_name(prompts.replace(kind, path.stem))
        # Without a byte order mark, Excel would misread the typographic quotes.
        mark = "\ufeff" if beside.suffix == ".csv" else ""
        texts[path] = texts[path].replace(prompts, beside.name)
        texts[beside] = mark + content.source(f"starters/{prompts}")
    texts[path] = texts[path].replace('"Untitled"', json.dumps(title, ensure_ascii=False))
    for file in texts:
        if file.exists():
            raise OracleError(f"{file} is already there. Edit it, or choose another name.")
    for file, text in reversed(texts.items()):
        files.replace(file, text.encode())
    return list(texts)


def ruleset_named(file: Path) -> Path:
    """The file itself, or failing that the player's ruleset of that name."""
    own = settings.own_folder("rulesets") / f"{slug(file.stem)}.toml"
    return own if not file.exists() and own.exists() and len(file.parts) == 1 else file


def add_tables(file: Path, force: bool) -> Path:
    """Checks a file's tables, copies it in among the player's own, and gives the path of the copy."""
    from oracle.chance.tables import readers

    readers.read_with_faults(file)
    data = files.read_bytes(file, readers.LIMIT)
    copy = settings.own_folder("tables") / f"{slug(file.stem) or 'table'}{file.suffix.lower()}"
    if copy.exists() and copy.read_bytes() != data and not force:
        raise OracleError(f"{copy} is already there, and differs. --force replaces it.")
    files.replace(copy, data)
    return copy
