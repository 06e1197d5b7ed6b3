"""The YAML at the head of a journal."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from oracle.clock import with_offset
from oracle.errors import OracleError
from oracle.journal.format.tags import PRIVATE, as_tag
from oracle.text import clean, one_line

FORMAT = 1
HEAD_BYTES = 16_384
DAILY = "daily"
"""The game of a day's page."""

_BLOCK = re.compile(r"^---[ \t]*\n((?:(?!---).*\n)*?oracle_format ?:.*\n(?:.*\n)*?)---[ \t]*$", re.M)
_AS_WRITTEN = re.compile(
    r"---\ntitle: (?P<title>[A-Za-z][\w' -]*)\ngame: (?P<game>[a-z0-9-]+)\ncreated: (?P<created>[\dT:+-]+)\n"
    r"(?:date: (?P<date>[\d-]+)|oracle_story: (?P<oracle_story>[\w-]+))\n"
    r"tags: \[(?P<tags>[\w, -]*)\]\noracle_format: 1\n---"
)


class FrontMatter(NamedTuple):
    """What the head of a journal says about it."""

    title: str
    game: str
    created: datetime
    day: date
    tags: tuple[str, ...] = ()
    story: str = ""
    """The name of the story's save, by which a moved or renamed journal is found again."""

    @property
    def is_page(self) -> bool:
        """Whether it is a day's page, and not a story."""
        return self.game == DAILY


def render(front: FrontMatter) -> str:
    fields = {"title": scalar(front.title), "game": scalar(front.game), "created": front.created.isoformat()}
    if front.story:
        fields["oracle_story"] = front.story
    else:
        fields["date"] = front.day.isoformat()
    fields |= {"tags": f"[{', '.join(front.tags)}]", "oracle_format": str(FORMAT)}
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in fields.items()) + "---\n"


def scalar(text: str) -> str:
    """Text that YAML will read back as the same text."""
    text = one_line(text)
    if re.fullmatch(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z][\w' -]*", text):
        return text
    return "'" + re.sub("[\ufffe\uffff]", "", text).replace("'", "''") + "'"


def split(text: str) -> tuple[FrontMatter, str] | None:
    """A journal's front matter and its body, or None for any other file."""
    # Untouched front matter is read directly: parsing YAML would be most of the time of every listing.
    if match := _AS_WRITTEN.match(text):
        name, game, created, day, story, tags = match.groups("")
        return FrontMatter(name, game, *_dates(created, day), _tags_listed(tags), story), text[match.end() :]
    match = _BLOCK.search(text, 0, HEAD_BYTES) if "oracle_format" in text[:HEAD_BYTES] else None
    if not match:
        return None
    # Words typed above the front matter are kept, but a note that quotes one in a code block is no journal.
    above = text[: match.start()]
    if "```" in above:
        return None
    body = text[match.end() :]
    if above.strip():
        title = re.match(r"\s*# .*\n", body)
        cut = title.end() if title else 0
        body = f"{body[:cut]}\n{above}\n{body[cut:]}"
    return _front_matter(_from_yaml(match[1])), body


def _front_matter(fields: dict[str, str]) -> FrontMatter:
    created, day = _dates(fields.get("created", ""), fields.get("date", ""))
    title = fields.get("title") or "Untitled"
    story = fields.get("oracle_story", "")
    return FrontMatter(title, fields.get("game", "").lower(), created, day, _tags(fields), story)


def _dates(created: str, day: str) -> tuple[datetime, date]:
    try:
        moment = datetime.fromisoformat(created)
        return with_offset(moment), date.fromisoformat(day[:10]) if day else moment.date()
    except ValueError as error:
        raise OracleError("its front matter needs `created`, and any `date`, in the form 2026-12-25T21:04") from error


def _tags(fields: dict[str, str]) -> tuple[str, ...]:
    listed = _tags_listed(f"{fields.get('tags', '')} {fields.get('tag', '')}")
    if fields.get(PRIVATE, "").lower() in ("true", "yes"):
        return (*listed, PRIVATE)
    return listed


@lru_cache(maxsize=256)  # Most journals have the same few.
def _tags_listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(as_tag, re.split(r"[\s,;]+", text))))


def _from_yaml(source: str) -> dict[str, str]:
    import yaml

    try:
        fields = dict(yaml.load(clean(source), yaml.BaseLoader))
    except (yaml.YAMLError, TypeError, ValueError, RecursionError) as error:
        raise OracleError("its front matter is not valid YAML") from error
    return {str(key).lower(): _as_words(value) for key, value in fields.items()}


def _as_words(value: object) -> str:
    """A YAML value or list as one line. Anything nested is left out."""
    items = value if isinstance(value, list) else [value]
    return one_line(clean(" ".join(item for item in items if isinstance(item, str))))


def is_as_written(text: str) -> bool:
    """Whether a journal's front matter has nothing in it but what the program put there."""
    return bool(_AS_WRITTEN.match(text))


def as_written_with(tags: Iterable[str]) -> re.Pattern[str]:
    """A pattern for front matter that has only the program's own fields, and no tags but these."""
    fields = r"(?:(?:title|game|created|date|oracle_story): .*\n)+"
    return re.compile(rf"---\n{fields}tags: \[(?:(?:{'|'.join(tags)})(?:, )?)*\]\noracle_format: 1\n---")
