"""Turns TOML into a Ruleset, or says what is wrong and how to mend it."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from oracle.errors import OracleError, nearest
from oracle.games.ruleset.check import place_of, problems
from oracle.games.ruleset.format import FORMAT, Option, Ruleset, RulesetRow, RulesetStep
from oracle.shapes import parse_toml, shaped
from oracle.text import clean


@cache
def read(source: str, file: str, check: bool = True) -> Ruleset:
    data = _cleaned(parse_toml(source, file))
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise OracleError(f"{file} was written for a newer release of oracle. Upgrade to play it.")
    if isinstance(data.get("steps"), dict):
        raise OracleError(f"{file}: each step starts with [[steps]], in double brackets.")
    found = list(_unknown_keys(data))
    if not found:
        for number, step in enumerate(_dicts(data.get("steps"))):
            shaped(step, RulesetStep, f"{file}: {place_of(number, str(step.get('id', '')))}")
        ruleset = shaped(data, Ruleset, file)
        if check:
            found = list(dict.fromkeys(problems(ruleset)))
        if not found:
            return ruleset
    raise OracleError("\n".join(f"{file}: {problem}" for problem in found))


def _cleaned(data: Any) -> Any:
    """TOML can spell out escape codes that the file itself does not contain."""
    if isinstance(data, dict):
        return {clean(key): _cleaned(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_cleaned(value) for value in data]
    return clean(data) if isinstance(data, str) else data


def _dicts(items: object) -> list[dict[str, Any]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _unknown_keys(data: dict[str, Any]) -> Iterator[str]:
    parts: list[tuple[str, dict[str, Any], type[msgspec.Struct]]] = [("the header", data, Ruleset)]
    for number, step in enumerate(_dicts(data.get("steps"))):
        place = place_of(number, str(step.get("id", "")))
        parts.append((place, step, RulesetStep))
        parts += [(place, option, Option) for option in _dicts(step.get("options"))]
    if isinstance(data.get("tables"), dict):
        parts += [(f"table “{name}”", row, RulesetRow) for name, rows in data["tables"].items() for row in _dicts(rows)]
    for place, part, shape in parts:
        known = shape.__struct_encode_fields__
        for key in part.keys() - known:
            mend = nearest(key, known) or f" Remove it, or use one of: {', '.join(known)}."
            yield f"{place}: “{key}” is not a key here.{mend}"
