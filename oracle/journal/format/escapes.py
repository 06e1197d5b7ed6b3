"""Keeps a player's Markdown from passing for ours or swallowing what follows. Every escape can be undone."""

import re
from collections.abc import Callable, Iterator

from oracle.journal.format import structure

SITTING = r"\w+ \d{1,2} \w+ \d{4}, \d\d:\d\d(?: \(UTC[-+][\d:]+\))?"
OURS = re.compile(
    r"> \*\*(?P<time>\d\d?:\d\d)\*\* ?(?P<prompt>.*)"
    r"|> (?:\*\*(?P<label>.+?):\*\* )?\*(?P<narration>\S.*)\*"
    r"|# (?P<title>.+)"
    rf"|## (?P<sitting>{SITTING})"
    r"|## \*(?P<part>.+)\*"
    r"|### (?:S(?P<number>\d{1,6}) )?\*(?P<scene>.+)\*"
)
MARKER = "[//]: # (The backslashes in this passage keep its words visible.)"
"""No renderer shows this line. It stands above the rare passage with an escape that _MARKUP would not take off."""

_FENCE = re.compile(r"( {0,3})(`{3,}(?=[^`]*$)|~{3,})(.*)")
# _STRUCTURE and _MARKUP say where reading takes a backslash off. Journals depend on them, so they never change.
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
_MARKED_MARKUP = re.compile(r"(?P<slashes>\\*+)(?P<opener><|%%|\[)|\\+")
_MAY_BE_HTML = re.compile(r"<(?:[!?/]|[A-Za-z][A-Za-z0-9-]*+(?:[\s/>]|$)|(?!mailto:|[a-z]+://[^\s<>]*>)[\w+.-]++:)")
_WORTH_A_LOOK = re.compile(r"<|%%|\]:|^ {0,3}[\\#>`~-]", re.M)
_INLINE = re.compile(r"[\\`*\[\]<]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|[~=%](?=[~=%])")


def escape_inline(text: str) -> str:
    """Escapes text for one of our own lines, which quote the player but hold none of their Markdown."""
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
            indent, marker = fence[1], fence[2]
            if not opens_mechanics and not in_mechanics and indent + marker not in never_closed:
                code_until = _closing_line(lines, at, indent, marker)
                if code_until == len(lines):
                    never_closed.add(indent + marker)
                    code_until = -1
            in_mechanics = has_mechanics and opens_mechanics
        yield line, at <= code_until


def _closing_line(lines: list[str], start: int, indent: str, marker: str) -> int:
    """Where a code block ends: -1 if something cuts it short, or the number of lines if nothing closes it."""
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
    """Escapes only what a renderer would hide or obey, and what reading would take for ours."""
    if not _WORTH_A_LOOK.search(text):
        return text
    lines = _escape_lines(text.split("\n"))
    escaped = _escape_markup(lines, _MARKUP, structure.in_code)
    if not (structure.unseen_rows(escaped) or _shows_html(escaped)):
        return escaped
    escaped = _escape_markup(lines, _MARKED_MARKUP, structure.in_code)
    if _shows_html(escaped):  # Renderers disagree about what is code here, so nothing is trusted to be.
        escaped = _escape_markup(lines, _MARKED_MARKUP, lambda text, places: set())
    return f"{MARKER}\n\n{escaped}"


def _shows_html(text: str) -> bool:
    return bool(re.search(r"(?<!\\)(?:\\\\)*<", text)) and structure.has_html(text)


def _escape_lines(lines: list[str]) -> list[tuple[str, bool]]:
    """Each line escaped, and whether it is fenced code. A space sets one apart from ours, and renders the same."""
    marked = list(with_code_marked(lines, has_mechanics=True))
    fences = [line for line, is_code in marked if not is_code and _FENCE.fullmatch(line)]
    only_whole_lonelog = fences == ["```lonelog", "```"] * (len(fences) // 2)
    if not only_whole_lonelog:
        marked = list(with_code_marked(lines))
    escaped = []
    for at, (line, is_code) in enumerate(marked):
        match = None if is_code else _STRUCTURE.fullmatch(line)
        if not match:
            pass
        elif only_whole_lonelog and line in ("```lonelog", "```"):
            line = line.replace("```lonelog", " ```lonelog")
        elif match[2] or _FENCE.fullmatch(line) or _is_set_apart(line) or line == MARKER or _opens_yaml(lines, at):
            line = f"{match[1]}\\{match[2]}{match[3]}"
        elif _is_set_apart(f" {line}"):
            line = f" {line}"
        escaped.append((line, is_code))
    return escaped


def _is_set_apart(line: str) -> bool:
    """Whether a line is one of ours with a space before it. A title is ours only at the top of a journal."""
    match = OURS.fullmatch(line[1:].rstrip()) if line.startswith((" >", " #")) else None
    return line == " ```lonelog" or bool(match and not match["title"])


def _opens_yaml(lines: list[str], at: int) -> bool:
    """Whether a line would start a block of metadata, which Pandoc reads anywhere in a file."""
    is_after_a_gap = at == 0 or not lines[at - 1].strip()
    has_words_below = at + 1 < len(lines) and lines[at + 1].strip() != ""
    return lines[at].strip() == "---" and is_after_a_gap and has_words_below


def _escape_markup(
    lines: list[tuple[str, bool]], markup: re.Pattern[str], in_code: Callable[[str, list[int]], set[int]]
) -> str:
    """Escapes HTML and comment marks. Backslashes typed before one are doubled, to tell them from ours."""
    doubled = [line if is_code else markup.sub(_double_slashes, line) for line, is_code in lines]
    text = "\n".join(doubled)
    needed = []
    unless_code = []
    start = 0
    for line, (_, is_code) in zip(doubled, lines, strict=True):
        matches = [] if is_code else markup.finditer(line)
        for match in matches:
            at = start + match.start("opener")
            if match["slashes"]:
                needed.append(at)
            elif match["opener"] == "%%" or (match["opener"] == "<" and _MAY_BE_HTML.match(text, at)):
                unless_code.append(at)
        start += len(line) + 1
    outside_code = set(unless_code) - in_code(text, unless_code)
    places = sorted(outside_code.union(needed))
    escaped = "\\".join(structure.split_at(text, places)).split("\n")
    for row in structure.unseen_rows("\n".join(escaped)):
        if markup is _MARKED_MARKUP or _STRUCTURE.fullmatch(escaped[row]):
            escaped[row] = escaped[row].replace("[", "\\[", 1)
    return "\n".join(escaped)


def unescape_line(line: str, is_marked: bool = False) -> str:
    """Undoes escape_passage for a line outside a code block. `is_marked` says that MARKER stands above it."""
    if "\\" in line:
        markup = _MARKED_MARKUP if is_marked else _MARKUP
        line = markup.sub(_unescape_markup, line)
        if (match := _STRUCTURE.fullmatch(line)) and match[2]:
            return f"{match[1]}{match[2][1:]}{match[3]}"
    return line[1:] if line.startswith(" ") and _is_set_apart(line) else line


def _double_slashes(match: re.Match[str]) -> str:
    return f"{match['slashes'] * 2}{match['opener']}" if match["opener"] else match[0]


def _unescape_markup(match: re.Match[str]) -> str:
    slashes = len(match["slashes"] or "")
    if slashes % 2 == 0:
        return match[0]
    return "\\" * (slashes // 2) + match["opener"]


def closer_for(text: str) -> str:
    """The line that would end a fence or comment left open by a hand edit, or nothing."""
    if "<!--" in text:
        lines = text.split("\n")
    else:
        lines = re.findall(r"\n( {0,3}(?:```|~~~).*)", f"\n{text}")  # Only fences matter, and this is quicker.
    closer = ""
    for line in lines:
        fence = _FENCE.fullmatch(line)
        if closer == "-->" or (not closer and line.startswith("<!--")):
            closer = "" if "-->" in line else "-->"
        elif fence and not closer and not fence[1]:
            closer = fence[2]
        elif fence and closer and fence[2].startswith(closer) and not fence[3].strip():
            closer = ""
    return f"{closer}\n" if closer else ""
