"""An entry's words in Day One's export, as ordinary Markdown."""

import re
from typing import Any

import msgspec

from oracle.journal.format import structure

_BACKSLASH = re.compile(r"\\([!-/:-@\[-`{-~])")
_FENCED = re.compile(r"(?ms)^```\n(.*?)^```$")
_RUN_OF_FENCES = re.compile(r"(?m)^```\n(?:(?!```).*\n)*```(?:\n\n?```\n(?:(?!```).*\n)*```)+$")
_LINE_START = re.compile(r"(?:[ \t>]|[-*+] |\d+[.)] )*")
_BLOCK_MARK = re.compile(r"#{1,6}(?:\s|$)|>|[-+]\s|[-= ]+$")
_UNDERLINE = re.compile(r"(?:-+|=+)[ \t]*")
_NEAR = 80
_BULLETS = {"bulleted": "- ", "numbered": "1. ", "checkbox": "- [ ] "}
_STYLES = {"inlineCode": "`", "bold": "**", "italic": "*", "strikethrough": "~~", "highlightedColor": "=="}


class _Run(msgspec.Struct, rename="camel"):
    """A stretch of Day One's rich text that is all in one style."""

    text: str = ""
    attributes: dict[str, Any] = {}
    embedded_objects: list[dict[str, Any]] = []


class _RichText(msgspec.Struct):
    contents: list[_Run] = []


def unescaped(text: str) -> str:
    """Day One's Markdown without its needless backslashes, and with its lines of code joined into blocks."""
    text = _RUN_OF_FENCES.sub(lambda run: f"```\n{''.join(_FENCED.findall(run[0]))}```", text)
    in_code = structure.in_code(text, [match.start() for match in _BACKSLASH.finditer(text)])

    def plain(match: re.Match[str]) -> str:
        at = match.start()
        if at in in_code:
            return match[1]
        before = text[max(0, at - _NEAR) : at].rpartition("\n")[2]
        rest = _BACKSLASH.sub(r"\1", text[at : at + _NEAR].partition("\n")[0])
        # A journal shows a backslash that starts either of these lines, so each is made harmless in another way.
        if not before and _UNDERLINE.fullmatch(rest):
            return match[1] if at == 0 or text[at - 2 : at] == "\n\n" else f"\n{match[1]}"
        if not before.strip() and rest.split()[0] == "#":
            return "&num;"
        return match[0] if _is_markup(before, rest) else match[1]

    return _BACKSLASH.sub(plain, text)


def _is_markup(before: str, rest: str) -> bool:
    """Whether Markdown would obey the mark that starts `rest`, if it had no backslash."""
    if _LINE_START.fullmatch(before) and _BLOCK_MARK.match(rest):
        return True
    match rest[0]:
        case "*" | "`":
            return True
        case "\\":
            return not rest[1:2].isalnum()
        case "_":
            return not before[-1:].isalnum()
        case "." | ")":
            return before.strip().isdecimal() and not rest[1:2].strip()
        case "(":
            return before.endswith("]")
        case "[":
            return before.endswith(("[", "^")) or rest.startswith(("[^", "[!"))
        case "!":
            return before.endswith("<") or rest.startswith("![")
        case "~" | "=" | "%":
            return before.endswith(rest[0]) and not _UNDERLINE.fullmatch(before.replace("\\", "") + rest)
        case "|":
            return before.lstrip().startswith("|") or " | " in before
        case "&":
            return bool(re.match(r"&#?\w+;", rest))
    return False


def from_rich_text(json: str) -> str:
    """Markdown for an entry that has only rich text. Raises msgspec.DecodeError if it is not Day One's."""
    runs = msgspec.json.decode(json, type=_RichText).contents
    lines = []
    line = ""
    for run in runs:
        for thing in run.embedded_objects:
            lines += [line, "", _embedded(thing), ""]
            line = ""
        *ended, rest = run.text.split("\n")
        for words in ended:
            lines.append(_as_line(line + _styled(words, run), run))
            line = ""
        line += _styled(rest, run)
    if line:
        lines.append(_as_line(line, runs[-1]))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines).replace("\n```\n```\n", "\n"))


def _embedded(thing: dict[str, Any]) -> str:
    if thing.get("type") == "horizontalRuleLine":
        return "---"
    if thing.get("identifier"):
        return f"![](dayone-moment:/{thing.get('type', 'photo')}/{thing['identifier']})"
    return str(thing.get("contents") or thing.get("url") or "")


def _styled(words: str, run: _Run) -> str:
    if not (styled := words.strip()):
        return words
    for name, mark in _STYLES.items():
        if run.attributes.get(name):
            styled = f"{mark}{styled}{mark}"
    if address := run.attributes.get("linkURL"):
        styled = f"[{styled}]({address})"
    return words.replace(words.strip(), styled, 1)


def _as_line(words: str, run: _Run) -> str:
    style = run.attributes.get("line")
    if not isinstance(style, dict) or not words.strip():
        return words
    if style.get("codeBlock"):
        return f"```\n{words}\n```"
    if style.get("header") in range(1, 7):
        return f"{'#' * int(style['header'])} {words}"
    if style.get("quote"):
        return f"> {words}"
    bullet = "- [x] " if style.get("checked") else _BULLETS.get(str(style.get("listStyle")), "")
    return bullet + words
