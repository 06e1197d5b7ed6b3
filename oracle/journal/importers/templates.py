"""Sets aside the lines of a note that are not the writer's: its template, its queries and Logseq's bookkeeping."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from oracle.journal.format import structure
from oracle.journal.importers.asides import aside, masked, ready_for_asides

RUN = 5
"""A line that looks like a template's is one if so many notes in a row have it."""
_FEWEST_NOTES = 3
_QUERY_LANGUAGES = (
    "dataview(?:js)?|datacore(?:jsx?|tsx?)?|tasks|query|base|button|meta-bind[\\w-]*|tracker|todoist"
    "|calendar-(?:nav|timeline)|journals?-[\\w-]+|habit-?tracker|activityhistory|toc|table-of-contents"
)
_LEAD = r"[ \t>]*(?:[-*+] )?"
_BLOCKS = re.compile(
    rf"(?ims)^{_LEAD}(`{{3,}}|~{{3,}})[ \t]*(?:{_QUERY_LANGUAGES})[ \t]*\n.*?^[ \t>]*\1`*[ \t]*$"
    rf"|^{_LEAD}:(?:LOGBOOK|PROPERTIES):[ \t]*\n.*?^[ \t]*:END:[ \t]*$"
    rf"|^{_LEAD}#\+BEGIN_QUERY\b.*?#\+END_QUERY[ \t]*$"
    rf"|^{_LEAD}<%(?:(?!%>).)*%>[ \t]*$"
)
_PROPERTY = re.compile(rf"{_LEAD}(?:\*\*)?([^\W\d][\w -]{{0,30}}?)(?:\*\*)?::(?:[ \t].*)?")
_LINES = re.compile(rf"{_LEAD}(?:(?:SCHEDULED|DEADLINE): <.*>|\{{\{{.*\}}\}}|!\[\[[^\]]*\.base(?:#[^\]]*)?\]\])\s*")
_INLINE = re.compile(
    r"`\$?= [^`\n]+`|`\$=[^`\n]+`|<%(?:(?!%>).)*%>|\{\{(?:query|embed|renderer|function)\b[^\n]*?\}\}"
    r"|\(\([0-9a-f]{8}-[0-9a-f-]{27}\)\)|\{:(?:height|width) [^{}\n]*\}"
)
_LINK = re.compile(r"(?<!!)\[\[[^\]]*\]\]|(?<!!)\[[^\]]*\]\([^):]*\)")
_ARROW = re.compile(r"<<|>>|[«»‹›←→⬅➡◀▶⏪⏩↶↷]|<-|->")
_BETWEEN_LINKS = re.compile(r"(?i)yesterday|tomorrow|today|prev(?:ious)?|next|day|week|month|[\W_]")
_A_DAY = re.compile(r"(?i)\d{4}-(?:\d\d|W\d)|yesterday|tomorrow")
_LOOKS_LIKE_A_TEMPLATE = re.compile(r"#{1,6} .*|>.*|\[ \].*|.*[?:？：][*_]*|([*_]).*\1")
_BULLET = re.compile(r"[ \t]*(?:[-*+]|\d+\.)(?: |$)")
_PLACEHOLDER = re.compile(r"\{\{.*?\}\}|<%.*?%>")
_RULE = re.compile(r"-{3,}|\*{3,}|_{3,}")


def lines_of(template: str) -> list[re.Pattern[str]]:
    """What each line of a template's own file becomes in a note. A placeholder stands for a date or a title."""
    patterns = []
    for line in map(_bare, template.split("\n")):
        pieces = _PLACEHOLDER.split(line)
        # The writer types where the cursor is put, so only a heading or a row of links may have anything there.
        if len(pieces) == 1 or (any(piece.strip() for piece in pieces) and not re.search("cursor|prompt|VALUE", line)):
            filled = r"(?=.{0,40}\d|\w+day\b)[^.!?]{1,40}"
            patterns.append(re.compile(filled.join(map(re.escape, pieces))))
    return [pattern for pattern in patterns if pattern.pattern]


def likely_lines(body: str) -> frozenset[str]:
    """The lines of a note that may be a template's: headings, questions, labels, empty tasks, a short footer."""
    lines = [line for line in map(_bare, body.split("\n")) if line]
    rules = [at for at, line in enumerate(lines) if _RULE.fullmatch(line)]
    footer = lines[rules[-1] :] if rules and len(lines) - rules[-1] <= 4 else []
    return frozenset([*filter(_LOOKS_LIKE_A_TEMPLATE.fullmatch, lines), *footer])


def repeated(notes: Sequence[frozenset[str]]) -> set[str]:
    """The lines that a run of these notes shares. In a folder of only a few, all must have them."""
    if len(notes) < _FEWEST_NOTES:
        return set()
    run = min(RUN, len(notes))
    return {line for at in range(len(notes) - run + 1) for line in frozenset.intersection(*notes[at : at + run])}


def property_lines(body: str) -> Iterator[tuple[str, str]]:
    """The name and value of each line such as `mood:: good`."""
    if "::" not in body:
        return
    for line in body.split("\n"):
        if match := _PROPERTY.fullmatch(line):
            yield match[1].lower(), line.partition("::")[2].strip()


def set_aside(body: str, template: Sequence[re.Pattern[str]], repeats: Collection[str]) -> str:
    """The note with each such line in a comment, where it stood."""
    ready = ready_for_asides(body)
    lines = ready.split("\n")
    visible = masked(ready)
    code = _code_rows(ready)
    rows = set()
    for block in _BLOCKS.finditer(visible):
        first = visible.count("\n", 0, block.start())
        if "\0" not in block[0] and (first not in code or (block[1] and code[first] == first)):
            rows |= set(range(first, first + block[0].count("\n") + 1))
    plain = {row for row, line in enumerate(visible.split("\n")) if "\0" not in line and row not in code}
    rows |= {row for row in plain if _is_not_the_writers(lines[row], template, repeats)}
    kept = []
    for is_aside, run in groupby(range(len(lines)), rows.__contains__):
        numbers = list(run)
        if is_aside:
            next_row = numbers[-1] + 1
            below = lines[next_row] if next_row < len(lines) else ""
            kept.append(_as_aside([lines[row] for row in numbers], below))
        else:
            kept += [_without_queries(lines[row]) if row in plain else lines[row] for row in numbers]
    return body if kept == lines else "\n".join(kept)


def _code_rows(text: str) -> dict[int, int]:
    """Each row of code, and the row where its block starts."""
    if not re.search(r"```|~~~|    |\t", text):
        return {}
    blocks = (token.map for token in structure.parser().parse(text) if token.type in ("fence", "code_block"))
    return {row: rows[0] for rows in blocks if rows for row in range(*rows)}


def _bare(line: str) -> str:
    return _BULLET.sub("", line, count=1).strip() if _BULLET.match(line) else line.strip()


def _is_not_the_writers(line: str, template: Sequence[re.Pattern[str]], repeats: Collection[str]) -> bool:
    bare = _bare(line)
    if _PROPERTY.fullmatch(line) or _LINES.fullmatch(line) or _is_a_row_of_links(bare):
        return True
    # Without its fences, its table's head or its callout's title, what the writer put there would fall apart.
    if bare.startswith(("```", "~~~", "|", "> [!")) or not bare.strip("> "):
        return False
    return bare in repeats or any(pattern.fullmatch(bare) for pattern in template)


def _is_a_row_of_links(line: str) -> bool:
    """Whether a line only leads to other notes, such as: << [[yesterday]] | [[tomorrow]] >>"""
    links = _LINK.findall(line)
    rest = _LINK.sub("", line)
    if not links or _BETWEEN_LINKS.sub("", rest):
        return False
    return bool(_ARROW.search(line)) or (len(links) > 1 and all(map(_A_DAY.search, links)))


def _as_aside(lines: list[str], below: str) -> str:
    """Lines as a comment that keeps their place in a list or a quotation.

    A bullet that has the writer's own under it stays outside the comment.
    """
    for at, line in reversed(list(enumerate(lines))):
        if (bullet := _BULLET.match(line)) and below.strip() and _indent(line) < _indent(below):
            above = _as_aside(lines[:at], line) + "\n" if at else ""
            # Just below a line of words, a bullet with nothing to show would underline it as a heading.
            return f"{above}\n{_after(bullet[0], lines[at:])}"
    return _after(re.sub(r"(?s)[^ \t>].*", "", lines[0]), lines)


def _after(lead: str, lines: list[str]) -> str:
    """Lines as a comment that follows `lead`. Several stay as they are, so that a fence among them still closes."""
    text = "\n".join(lines) if len(lines) > 1 else lines[0][len(lead) :]
    return (lead + aside(text)).rstrip()


def _indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def _without_queries(line: str) -> str:
    in_code = structure.in_code(line.lstrip(), [query.start() for query in _INLINE.finditer(line.lstrip())])
    shift = len(line) - len(line.lstrip())
    return _INLINE.sub(lambda query: query[0] if query.start() - shift in in_code else aside(query[0]), line)
