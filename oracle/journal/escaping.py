"""Keeps a player's Markdown from passing for ours or swallowing what follows. Every escape can be undone."""

import re
from collections.abc import Iterator

SITTING = r"\w+ \d{1,2} \w+ \d{4}, \d\d:\d\d(?: \(UTC[-+][\d:]+\))?"

_FENCE = re.compile(r"( {0,3})(`{3,}(?=[^`]*$)|~{3,})(.*)")
_STRUCTURE = re.compile(
    r"( {0,3})(\\*)"
    rf"(#(?:[ \t].*)?|#{{2,3}}[ \t]+(?:S\d+[ \t]+)?\*.*|##[ \t]+{SITTING}[ \t]*"  # Our headings.
    r"|>[ \t]*\*\S.*"  # Prompts and narration.
    r"|(?:-+|=+)[ \t]*"  # Front matter, or the underline of a heading.
    r"|\[[^^\]][^\]]*\]:.*"  # A link definition, which would not be shown.
    r"|(?:```|~~~).*)"
)
_MARKUP = re.compile(
    r"(?P<slashes>\\*+)(?P<opener><(?![a-z]+://[^\s<>]*>)(?=[A-Za-z!/?])|%%)"
    r"|(?:\\\\)+|\\.|(?P<ticks>`++).*?(?<!`)(?P=ticks)(?!`)|`+"
)
_INLINE = re.compile(r"[\\`*\[\]<]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|[~=%](?=[~=%])")


def escape_inline(text: str) -> str:
    """For our own lines, which quote the player but hold none of their Markdown."""
    return _INLINE.sub(lambda match: f"\\{match[0]}", text)


def unescape_inline(text: str) -> str:
    return re.sub(r"\\([\\`*\[\]<_&~=%#])", r"\1", text)


def with_code_marked(lines: list[str], has_mechanics: bool = False) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it belongs to one of the player's closed code blocks."""
    never_closed: set[str] = set()
    code_until = -1
    in_mechanics = False
    for at, line in enumerate(lines):
        if at > code_until and (fence := _FENCE.fullmatch(line)):
            opens_mechanics = fence[3].strip().lower().startswith("lonelog")
            if not (opens_mechanics or in_mechanics or fence[1] + fence[2] in never_closed):
                code_until = _closing_line(lines, at, fence[1], fence[2])
                if code_until == len(lines):
                    never_closed.add(fence[1] + fence[2])
                    code_until = -1
            in_mechanics = has_mechanics and opens_mechanics
        yield line, at <= code_until


def _closing_line(lines: list[str], start: int, indent: str, marker: str) -> int:
    for at in range(start + 1, len(lines)):
        line = lines[at]
        # An indented fence may be inside a list, which a line further left would end.
        if line.strip() and not line.startswith(indent):
            return -1
        if (fence := _FENCE.fullmatch(line)) and fence[2].startswith(marker):
            if not fence[3].strip():
                return at
            if fence[3] == "lonelog":
                return -1
    return len(lines)


def escape_passage(text: str) -> str:
    lines = text.split("\n")
    escaped = []
    for at, (line, is_code) in enumerate(with_code_marked(lines)):
        if not is_code:
            is_rule = line == "---" and 0 < at < len(lines) - 1 and not lines[at - 1] and not lines[at + 1]
            if not is_rule and (match := _STRUCTURE.fullmatch(line)):
                line = f"{match[1]}\\{match[2]}{match[3]}"
            if "<" in line or "%%" in line:
                line = _MARKUP.sub(_escape_markup, line)
        escaped.append(line)
    return "\n".join(escaped)


def unescape_line(line: str) -> str:
    """Undoes escape_passage for a line outside a code block."""
    if "\\" not in line:
        return line
    line = _MARKUP.sub(_unescape_markup, line)
    match = _STRUCTURE.fullmatch(line)
    return f"{match[1]}{match[2][1:]}{match[3]}" if match else line


def _escape_markup(match: re.Match[str]) -> str:
    return f"{match['slashes'] * 2}\\{match['opener']}" if match["opener"] else match[0]


def _unescape_markup(match: re.Match[str]) -> str:
    slashes = len(match["slashes"] or "")
    return "\\" * (slashes // 2) + match["opener"] if slashes % 2 else match[0]


def closer_for(text: str) -> str:
    """The line that would end a fence or comment left open by a hand edit, or nothing."""
    closer = ""
    for line in text.split("\n"):
        fence = _FENCE.fullmatch(line)
        if closer == "-->" or (not closer and line.startswith("<!--")):
            closer = "" if "-->" in line else "-->"
        elif fence and not closer and not fence[1]:
            closer = fence[2]
        elif fence and closer and fence[2].startswith(closer) and not fence[3].strip():
            closer = ""
    return closer and f"{closer}\n"
