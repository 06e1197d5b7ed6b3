"""The writer's own sentences in a passage, apart from the Markdown and machinery around them."""

import re

from oracle.journal import photos
from oracle.journal.format import comments
from oracle.journal.format.escapes import with_code_marked
from oracle.text import front_matter_pattern, trim

_NOT_PROSE = re.compile(
    r"""\s*(?:
        \#{1,6}(?:\s.*)?                                    # A heading.
      | \|.*                                                # A row of a table.
      | (?:[-*+]|\d+[.)])\s+\[.\](?:\s.*)?                  # A task.
      | (?:[-*+]\s+)?(?:TODO|DOING|DONE|LATER|NOW)\s.*      # The same in Logseq.
      | (?:[-*+]\s+)?[\w-]+::(?:\s.*)?                      # A property.
      | >\s*\[![\w-]+\].*                                   # The title of a callout.
      | \[\^[^\]]+\]:.*                                     # A footnote.
      | (?:[#@][^\s#]\S*\s*)+                               # Tags alone.
      | https?://\S+\s*
    )""",
    re.X,
)
_FRONT_MATTER = rf"\A(?=---\n[\w-]+:){front_matter_pattern()}$"
# Each kind of markup, and what is left in its place.
_MARKUP = (
    (re.compile(_FRONT_MATTER + r"|<%.*?%>|\{\{.*?\}\}|!\[\[[^\]\n]*\]\]|\[\^[^\]\s]+\]", re.M | re.S), ""),
    (re.compile(r"\[\[(?:[^\]|\n]*\|)?([^\]\n]*)\]\]"), r"\1"),
    (re.compile(r"\[([^\]\n]+)\]\([^\s()]+\)"), r"\1"),
    (re.compile(r"(?m)^[ \t]*(?:(?:>|[-*+](?= |$)) ?)+"), ""),
    (re.compile(r"(\*\*|==)(?=\S)(.+?)(?<=\S)\1"), r"\2"),
)


def prose_of(text: str) -> str:
    """A passage without its comments and its links to pictures."""
    return trim(photos.without(comments.without(text)))


def sentences_of(text: str) -> str:
    """A passage as it can stand in a quotation: no headings, tasks, tables, code, properties or markup."""
    lines = with_code_marked(prose_of(text).split("\n"))
    text = "\n".join(line for line, is_code in lines if not is_code and not _NOT_PROSE.fullmatch(line))
    for markup, kept in _MARKUP:
        text = markup.sub(kept, text)
    return trim("\n".join(line for line in text.split("\n") if not re.fullmatch(r"[-=*_ ]{3,}", line)))
