"""What release 0.1 made of a note. It kept no record, so this is how its entries are recognised. Never improve it."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from pathlib import PurePath
from typing import Any

import yaml

from oracle.errors import OracleError
from oracle.journal.importers.incoming import Former
from oracle.journal.typed_dates import read_date
from oracle.text import one_line

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    r"(?<!\d)(?:(?P<first>(?:19|20)\d\d)[-_./ ](?P<second>\d\d?)(?:-[a-z]+)?[-_./ ](?P<third>\d\d?)(?!\d)"
    r"|(?P<run>(?:19|20)\d{6})(?=\d{4}(?:\d\d)?(?!\d)|(?!\d))"
    rf"|(?P<words>\d\d?[-_. ]\d\d?[-_. ]\d{{4}}|\d\d?(?:st|nd|rd|th)?[- ]{_MONTH},?[- ]\d{{4}}"
    rf"|{_MONTH}[- ]\d\d?(?:st|nd|rd|th)?,?[- ]\d{{4}}|\d{{4}}[- ]{_MONTH}[- ]\d\d?)(?!\d))",
    re.I,
)
_TIME = re.compile(r"[-_ T]*([01]\d|2[0-3])[-:.h]?([0-5]\d)(?:[-:.]?\d\d)?(?!\d)")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$", re.S | re.M)
_WEEKDAY = re.compile(r"(?i)\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b|\bdaily\b")


def former_entry(name: PurePath, text: str) -> Former | None:
    """The entry that release 0.1 made of a note, or None if it skipped the note."""
    match = _DATE.search(name.stem) or _DATE.search(name.with_suffix("").as_posix())
    if not match:
        return None
    typed = match["run"] or match["words"] or f"{match['first']}-{match['second']}-{match['third']}"
    try:
        day = read_date(typed.replace("_", "-"), date.today())
    except OracleError:
        return None
    clock = _TIME.match(match.string, match.end())
    at = time(int(clock[1]), int(clock[2])) if clock else None
    rest = f"{match.string[: match.start()]} {match.string[(clock or match).end() :]}".rpartition("/")[2]
    title = one_line(rest).strip(" -_,()") if _WEEKDAY.sub("", rest).strip(" -_,()") else ""
    properties, body = _split(text)
    for key in ("created", "date"):
        with suppress(ValueError):
            stamp = str(properties.get(key)).strip()
            if (moment := datetime.fromisoformat(stamp)).date() == day:
                if not at and ":" in stamp:
                    at = moment.time()
                del properties[key]
    if str(properties.pop("starred", "")).lower() not in ("true", "yes"):
        properties.pop("favorite", "")
    lines = [f"## {title}"] if title and title.lower() not in body[:200].lower() else []
    lines.append(body)
    for key, value in properties.items():
        if value and key not in ("tags", "tag"):
            lines.append(f"{key}: {value if isinstance(value, str) else ', '.join(value)}")
    return Former(datetime.combine(day, at or time(12)), "\n".join(lines))


def _split(text: str) -> tuple[dict[str, Any], str]:
    match = _FRONT_MATTER.match(text)
    if not match:
        return {}, text
    with suppress(yaml.YAMLError, RecursionError):
        properties = yaml.load(match[1], yaml.BaseLoader) or {}
        if isinstance(properties, dict) and all(map(_is_flat, properties.values())):
            return {key.lower(): value for key, value in properties.items()}, text[match.end() :]
    return {}, text


def _is_flat(value: object) -> bool:
    return isinstance(value, str) or (isinstance(value, list) and all(isinstance(item, str) for item in value))
