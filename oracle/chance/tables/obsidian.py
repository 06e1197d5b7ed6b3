"""What Obsidian and its Dice Roller plugin add to Markdown."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from oracle.chance.notation import parse
from oracle.chance.rows import without_asides
from oracle.errors import OracleError
from oracle.text import one_line

ROLLER = re.compile(r"`dice(?:[-+]|-mod)?: *([^`\n]*)`")
_DISPLAY_FLAGS = re.compile(r"\| *(?:nodice|(?:no)?(?:render|form|paren|round)|avg|none|floor|signed) *(?=\||$)")
_TABLE_ROLL = re.compile(r"([^\[]*)(?:\[\[([^\]]+)\]\]|\[[^\]]*\]\(([^)]+)\))(?:\|(.+))?")
_ID_ON_A_LINE = re.compile(r"(?:\| *)?\^([\w-]+)[ \t|]*")
_ID_AFTER_A_ROW = re.compile(r"(.*\|) *\^([\w-]+)\s*")
_ATTACHMENT = re.compile(r"!\[\[([^\]|#]+\.(?:png|jpe?g|gif|svg|webp|avif|bmp|pdf|mp[34]|wav|ogg))[^\]]*\]\]", re.I)


class TableRoll(NamedTuple):
    """One of Dice Roller's rolls on a table."""

    times: str
    """A number or dice."""
    link: str
    column: str


def plain_markdown(text: str) -> tuple[list[str], dict[int, str]]:
    """The same lines without front matter, comments or callouts, and the block ids by the index of their lines."""
    text = without_asides(text)
    text = re.sub(r"^(?:> ?)+", "", text, flags=re.M)
    text = re.sub(r"^\[!\w+\][-+]?(?: (.+))?", lambda match: f"# {match[1]}" if match[1] else "", text, flags=re.M)
    # A bar in a link or a roll would end a table's cell.
    text = re.sub(rf"\[\[[^\[\]\n]*\]\]|{ROLLER.pattern}", lambda match: re.sub(r"\\?\|", r"\\|", match[0]), text)
    lines, ids = text.split("\n"), {}
    for at, line in enumerate(lines):
        if match := _ID_ON_A_LINE.fullmatch(line):
            lines[at], ids[at] = "<!-- -->", match[1]  # Unlike a blank line, this ends a list.
        elif match := _ID_AFTER_A_ROW.fullmatch(line):
            lines[at], ids[at] = match[1], match[2]
    return lines, ids


def readable(text: str) -> str:
    """A row's words without their marks. Rolls that need no more than [[brackets]] are put in them."""
    text = ROLLER.sub(_bracketed, text)
    text = _ATTACHMENT.sub("", text).strip() or _ATTACHMENT.sub(r"\1", text)
    text = re.sub(r"~~(.+?)~~", "", text).strip() or text.replace("~~", "")
    text = re.sub(r"==(\S(?:.*?\S)?)==", r"\1", text)
    return one_line(re.sub(r"!(?=\[\[)(?<!\w!)|\[\^[\w-]+\](?!\])| \^[\w-]+$", "", text))


def table_roll(formula: str) -> TableRoll | None:
    """The roll in a formula such as `2[[Note^id]]|Column`, where the older `2d[[…]]` also means twice."""
    match = _TABLE_ROLL.fullmatch(formula.strip())
    if not match:
        return None
    times = match[1].strip().lower().removesuffix("d") or "1"
    return TableRoll(times, match[2] or unquote(match[3]), (match[4] or "").strip())


def is_dice(text: str) -> bool:
    try:
        return not isinstance(parse(text).tree, int)
    except OracleError:
        return False


def _bracketed(roller: re.Match[str]) -> str:
    formula = _DISPLAY_FLAGS.sub("", roller[1].replace("\\|", "|")).strip()
    if label := re.search(r"\|text\((.*)\)", formula):
        return label[1]
    if is_dice(formula):
        return f"[[{formula}]]"
    roll = table_roll(formula)
    if roll and "^" in roll.link and roll.times == "1" and not roll.column:
        return f"[[{roll.link}]]"
    return f"`dice: {formula}`"
