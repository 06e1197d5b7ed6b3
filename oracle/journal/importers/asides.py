"""What an entry keeps that is not the writer's words. It goes in a %%comment%%, which is never printed or quoted."""

import re

from oracle.journal.format import comments, structure
from oracle.journal.format.escapes import closer_for

_COORDINATES = re.compile(
    r"""(?x)[-+]?(?<![\d.])\d{1,3}\.\d{3,}°?\ ?[NS]?["']?(?:[\s,;/]|%2C)+(?:-\ )?["']?
     [-+]?\d{1,3}\.\d{3,}°?(?:\ ?[EW]\b)?
    |\d{1,3}°\ ?\d\d?(?:\.\d+)?['′](?:\ ?[\d.]+["″])?\ ?[NSEW]
    |(?i:(?<![a-z])(?:lat|latitude|lon|lng|long|longitude|coordinates|coords|geo|gps))
     ["']?\ ?(?:::?|=)[\s"'\[]*[-+]?\d{1,3}(?:[.,]\d+)?(?![\w:])(?:["']?,\ ?["']?[-+]?[\d.]+)*["'\]]*"""
)


def aside(text: str) -> str:
    """The text as a comment, without coordinates, since a book in Markdown or JSON carries its comments."""
    text = _COORDINATES.sub("", text)
    text = re.sub("%(?=%|$)|(?<=--)(?=>)", r"\g<0> ", text).strip("\n")  # Nothing in it may close the comment.
    if not text.strip():
        return ""
    if "\n" in text or text.endswith("\\"):
        return f"%%\n{text}\n%%"
    return f"%%{text}%%"


def with_aside(text: str, kept: str) -> str:
    """The text, and below it a comment that holds what is `kept`."""
    if not (comment := aside(kept)):
        return text
    text = ready_for_asides(text)
    if (fence := closer_for(text)).startswith(("`", "~")):
        text += f"\n{fence.strip()}"
    return f"{text}\n\n{comment}" if text.strip() else comment


def ready_for_asides(text: str) -> str:
    """Escapes a stray %%, which would otherwise pair with a comment's and hide the words between them."""
    places = [mark.start() for mark in re.finditer("%%", masked(text))]
    for place in sorted(set(places) - structure.in_code(text, places), reverse=True):
        text = f"{text[: place + 1]}\\{text[place + 1 :]}"
    return text


def masked(text: str) -> str:
    """The text with a null in place of each letter of its comments."""
    return comments.replaced(text, lambda comment: re.sub(".", "\0", comment))
