"""The player's own numbers and named rolls: what /set is told, and how those names work in a roll."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from oracle.chance import notation
from oracle.errors import OracleError, nearest
from oracle.play.save import Stat
from oracle.play.wording import wording
from oracle.text import one_line

_NUMBER = r"[-+]? ?\d{1,9}"
_NAME = r"(?P<name>[^\W\d]\w*(?:[ '’-][^\W\d]\w*)*?)"
_STAT = re.compile(
    rf"{_NAME}(?: ?(?P<equals>=) ?| ?: ?| |(?=[-+]))(?P<value>{_NUMBER})(?: ?/ ?(?P<out_of>\d{{1,9}}))?"
    rf"(?: ?\( ?(?P<low>{_NUMBER})? ?(?:\.\.\.?|…|to|-) ?(?P<high>{_NUMBER})? ?\))?"
)
# The name is every word up to the first that belongs to the roll.
_NAMED_ROLL = re.compile(
    r"(?i)(?P<name>[^\W\d]\w*(?:[ '’-](?!d\d|df\b|vs\b)[^\W\d]\w*)*)(?: ?[:=] ?| (?![-+*/] |vs\b))"
    r"(?P<roll>.*(?:d[\df%]|\bvs\b).*)"
)
_NOTATION_WORD = re.compile(r"(?i)\d*d(\d+|f|%).*|d|vs|max|min|[xlh]|(k[hl]?|d[hl]|ro?)\d*")


class Setting(NamedTuple):
    """One thing that /set was told: a number, a change to one, or a named roll."""

    name: str
    value: int = 0
    is_change: bool = False
    """Whether it had a sign, and so moves a number that is already on the sheet."""
    bounds: tuple[int | None, int | None] | None = None
    roll: str = ""


def settings_in(typed: str) -> list[Setting]:
    typed = one_line(typed).replace("−", "-").replace("–", "-")
    found: list[Setting] = []
    for part in re.split(r"[,;](?![^(]*\))", typed):
        found += _settings(part.strip())
    for setting in found:
        if _NOTATION_WORD.fullmatch(setting.name):
            raise OracleError(wording("sheet.taken", name=setting.name))
    return found


def _settings(part: str) -> Iterator[Setting]:
    """The settings between two commas. Numbers may follow one another with no comma between."""
    if matches := _run_of_stats(part):
        yield from map(_setting, matches)
    elif named := _NAMED_ROLL.fullmatch(part):
        yield Setting(named["name"], roll=named["roll"])
    elif part:
        raise OracleError(wording("sheet.usage"))


def _run_of_stats(part: str) -> list[re.Match[str]]:
    """The numbers that make up the whole of a part, or none if there is anything else in it."""
    matches = []
    at = 0
    while match := _STAT.match(part, at):
        if part[match.end() : match.end() + 1] not in ("", " "):
            return []
        if any(_NOTATION_WORD.fullmatch(word) for word in match["name"].split()[1:]):
            return []  # It is a roll.
        matches.append(match)
        at = match.end() + 1
    return matches if at > len(part) else []


def _setting(match: re.Match[str]) -> Setting:
    low = _number(match["low"]) if match["low"] else None
    high = _number(match["high"]) if match["high"] else None
    if match["out_of"]:
        low = low or 0
        high = int(match["out_of"])
    if low is not None and high is not None and low > high:
        raise OracleError(wording("sheet.backwards", name=match["name"]))
    bounds = (low, high) if match["out_of"] or match[0].endswith(")") else None
    is_change = match["value"][0] in "+-" and not match["equals"] and not bounds
    return Setting(match["name"], _number(match["value"]), is_change, bounds)


def _number(typed: str) -> int:
    return int(typed.replace(" ", ""))


def applied(setting: Setting, before: Stat | None) -> tuple[Stat, str]:
    """The number as it now stands, and `lowest` or `highest` if it was sent to that bound or past it."""
    low = high = None
    if setting.bounds:
        low, high = setting.bounds
    elif before:
        low, high = before.low, before.high
    value = setting.value
    if before and setting.is_change:
        value += before.value
    if low is not None and value <= low:
        kept, end = low, "lowest"
    elif high is not None and value >= high:
        kept, end = high, "highest"
    else:
        kept, end = value, ""
    if not before and value == kept:
        end = ""  # A new number may start at its bound without remark.
    return Stat(kept, low, high), end


def in_words(stat: Stat) -> str:
    if stat.low is None and stat.high is None:
        return str(stat.value)
    low = "" if stat.low is None else stat.low
    high = "" if stat.high is None else stat.high
    return f"{stat.value} ({low}..{high})"


def with_rolls(typed: str, rolls: Mapping[str, str]) -> tuple[str, list[str]]:
    """Writes out each named roll. What is added to an action roll goes to its score. Also gives the names used."""
    against = ""

    def written(name: str, match: re.Match[str]) -> str:
        nonlocal against
        score, *challenge = re.split(r"(?i)\s*\bvs\b\.?\s*", rolls[name], maxsplit=1)
        if challenge:
            against = f" vs {challenge[0]}"
        sign_before = match.string[: match.start()].strip()[-1:]
        sign_after = match.string[match.end() :].strip()[:1]
        if sign_before in ("", "+") and sign_after in ("", "+", "-", "v", "V"):
            return score
        return f"({score})"

    used: list[str] = []
    text = _each_name(typed, rolls, written, used)
    return text + against, used


def as_dice(typed: str, numbers: Mapping[str, int], rolls: Mapping[str, str]) -> str:
    """Writes out the names in a roll: `d6+iron` as `d6+3

    iron`. They become the label, unless there is one.
    """
    text, label = notation.without_label(typed)
    text, used = with_rolls(text, rolls)
    text = _each_name(text, numbers, lambda name, match: str(numbers[name]), used)
    for word in re.findall(r"(?<!\w)[^\W\d]\w+", text):
        if not _NOTATION_WORD.fullmatch(word) and re.search(rf"(?:^|[-+*/(,]) ?{word}", text):
            raise OracleError(wording("sheet.unknown", name=word) + nearest(word, [*numbers, *rolls]))
    if used and "d" not in text.lower():
        raise OracleError(wording("sheet.no_dice", name=used[0]))
    if used:
        text = re.sub(r"([-+]) ?-(?=\d)", lambda signs: "-" if signs[1] == "+" else "+", text)
    label = label or ", ".join(dict.fromkeys(used))
    return f"{text} // {label}" if label else text


def _each_name(text: str, names: Collection[str], written: Callable[[str, re.Match[str]], str], used: list[str]) -> str:
    """Replaces each of the names in a text with what `written` gives, and adds it to `used`."""
    usable = sorted((name for name in names if not _NOTATION_WORD.fullmatch(name)), key=len, reverse=True)

    def replaced(match: re.Match[str]) -> str:
        name = usable[(match.lastindex or 1) - 1]
        used.append(name)
        return written(name, match)

    choices = "|".join(f"({re.escape(name)})" for name in usable)
    return re.sub(rf"(?i)(?<!\w)(?:{choices})(?!\w)", replaced, text) if usable else text
