"""The YAML at the head of a journal."""

import re
from datetime import date, datetime
from typing import Any, NamedTuple

from oracle.errors import OracleError
from oracle.text import clean, one_line

FORMAT = 1
HEAD_BYTES = 16_384

_BLOCK = re.compile(r"^---[ \t]*\n((?:(?!---).*\n)*?oracle_format ?:.*\n(?:.*\n)*?)---[ \t]*$", re.M)
_PLAIN = r"[^\W_](?:[\w'’,.+ -]|:(?=\d))*"
_SIMPLE_LINE = re.compile(rf"(\w+): (?:({_PLAIN})|\[([\w, -]*)\])")


class FrontMatter(NamedTuple):
    title: str
    game: str
    created: datetime
    day: date
    tags: tuple[str, ...] = ()
    story: str = ""
    """The name of the story's save, by which a moved or renamed journal is found again."""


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
    match = _BLOCK.search(text, 0, HEAD_BYTES) if "oracle_format" in text[:HEAD_BYTES] else None
    # Words typed above the front matter are kept, but a note that quotes one in a code block is no journal.
    if not match or "```" in (above := text[: match.start()]):
        return None
    fields = _fields(match[1])
    try:
        created = datetime.fromisoformat(str(fields["created"]).strip())
        day = date.fromisoformat(str(fields["date"])[:10]) if fields.get("date") else created.date()
    except (KeyError, ValueError) as error:
        raise OracleError("its front matter needs a `created` time such as 2026-12-25T21:04:00+01:00") from error
    tags = fields.get("tags") or ""
    front = FrontMatter(
        one_line(clean(str(fields.get("title") or "Untitled"))),
        one_line(clean(str(fields.get("game", "")))).lower(),
        created if created.tzinfo else created.astimezone(),
        day,
        tuple(re.findall(r"[\w/-]+", tags if isinstance(tags, str) else " ".join(map(str, tags)))),
        str(fields.get("oracle_story", "")),
    )
    body = text[match.end() :]
    if above.strip():
        title = re.match(r"\s*# .*\n|", body)
        cut = title.end() if title else 0
        body = f"{body[:cut]}\n{above}\n{body[cut:]}"
    return front, body


def _fields(source: str) -> dict[str, Any]:
    # The lines that we write are read directly: parsing YAML would be most of the time of every listing.
    lines = [_SIMPLE_LINE.fullmatch(line) for line in source.splitlines()]
    if all(lines):
        return {line[1]: line[2] or line[3] for line in lines if line}
    import yaml

    try:
        return dict(yaml.load(clean(source), yaml.BaseLoader))
    except (yaml.YAMLError, TypeError, ValueError, RecursionError) as error:
        raise OracleError("its front matter is not valid YAML") from error
