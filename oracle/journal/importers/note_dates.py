"""The date, time and title in a note's name. No file is opened here.

A name may have several readings, as 04-06-2024 has. The folders above it and the names beside it choose among them.
"""

import calendar
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, time
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from oracle.date_formats import short_date
from oracle.journal.typed_dates import hour_of_24
from oracle.text import listed, one_line

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTH = (
    r"(?<![a-z])(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_WEEKDAY = r"(?<![a-z])(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?(?![a-z])\.?"
_YEAR = r"(?:19|20)\d\d"
_NTH = r"(\d\d?)(?:st|nd|rd|th)?"
_GAP = r"(?:,? |[-_./–])"
_EDGES = " -_,()[]–—"
# Each form of name, and the orders in which its parts may stand. The first order is the usual one.
_FORMS = {
    rf"({_YEAR}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]?": ("ymd",),
    rf"({_YEAR}){_GAP}(\d\d?)(?:-{_MONTH})?{_GAP}(\d\d?)(?!\d)": ("ymd", "ydm"),
    rf"({_YEAR})([01]\d)([0-3]\d)(?=\d{{4}}(?:\d\d)?(?!\d)|(?!\d))": ("ymd",),
    rf"(\d\d?){_GAP}(\d\d?){_GAP}({_YEAR})(?!\d)": ("dmy", "mdy"),
    rf"{_NTH}(?:\.? (?:of )?|{_GAP})?({_MONTH}){_GAP}?({_YEAR})(?!\d)": ("dmy",),
    rf"({_MONTH}){_GAP}?{_NTH}{_GAP}({_YEAR})(?!\d)": ("mdy",),
    rf"({_YEAR}){_GAP}?({_MONTH}){_GAP}?{_NTH}(?!\d)": ("ymd",),
    rf"^(\d\d)(\d\d)({_YEAR})(?!\d)": ("dmy", "mdy"),
    r"^(\d\d?)[-_.](\d\d?)[-_.](\d\d)(?![\d.])": ("dmy", "mdy", "ymd"),
}
# These take the rest of their date from the folders above them.
_SHORT_FORMS = {
    rf"^(?:{_WEEKDAY}{_GAP})?{_NTH}(?:\.? (?:of )?|{_GAP})?({_MONTH})": ("dm",),
    rf"^(?:{_WEEKDAY}{_GAP})?({_MONTH}){_GAP}?{_NTH}(?!\d)": ("md",),
    r"^(\d\d?)[月월] ?(\d\d?)[日일]": ("md",),
    r"^(\d\d?)[-_.](\d\d?)(?!\d)": ("md", "dm"),
    rf"^(?:{_WEEKDAY}{_GAP})?{_NTH}[日일]?(?=$|[-_ ,(])": ("d",),
}
_PATTERNS = [(form, re.compile(rf"(?i)(?<!\d){form}"), orders) for form, orders in (_FORMS | _SHORT_FORMS).items()]
_TIME = re.compile(
    r"(?i)(?P<gap>[-_ ,–]*(?:at |T)?)(?P<hour>\d\d?)"
    r"(?:(?P<mark>[-:.h_꞉]?)(?P<minute>[0-5]\d)(?:(?P=mark)[0-5]\d(?:\.\d+)?)?)?"
    r"(?:\s?(?P<half>[ap])\.?m\.?(?![a-z]))?"
    r"(?:(?P<zone>Z| ?(?:UTC|GMT)?\+00:?00| ?(?:UTC|GMT)(?![-+]))| ?(?:UTC|GMT)[-+][\d:]+| ?[-+]\d\d:?\d\d)?(?![a-z\d])"
)
_FEWEST_FOR_A_HABIT = 3
_MOST_IN_A_DAY = 3
_NUMBERED = "below a number"


class NameParts(NamedTuple):
    """What a name says. It has no day if it has no date, and several if nothing has chosen among them."""

    days: tuple[date, ...] = ()
    at: time | None = None
    title: str = ""
    is_utc: bool = False
    problem: str = ""


class _Name(NamedTuple):
    """A name with a date found in it, and the words on either side."""

    form: str
    days: dict[str, date]
    """By the order or layout that gives each."""
    before: str
    after: str
    typed: str


def read_names(paths: Iterable[PurePath], above: tuple[str, ...] = ()) -> dict[PurePath, NameParts]:
    """What each of some notes' names says. `above` is any year, or year and month, that their folder is named for."""
    names = {path: _name(path, above) for path in paths}
    groups = defaultdict[object, list[_Name]](list)
    for path, name in names.items():
        if name:
            groups[name.form].append(name)
            groups[name.form, path.parent].append(name)
    orders = {key: _settled(group) for key, group in groups.items()}
    habits = {key: _all_have_times(group) for key, group in groups.items()}
    # Where a year has a folder numbered 13 or more, its folders are not months.
    of_weeks = {
        path.parent.parent for path in names if path.parent.name.isdecimal() and 12 < int(path.parent.name) < 54
    }
    of_weeks = {folder for folder in of_weeks if not _folders((*above, *folder.parts)).month}
    readings = {}
    for path, name in names.items():
        if name and name.form in _SHORT_FORMS and path.parent.name.isdecimal() and path.parent.parent in of_weeks:
            readings[path] = NameParts(title=one_line(path.stem))
        elif name:
            chosen = orders[name.form, path.parent] or orders[name.form]
            if name.form == _NUMBERED:  # One folder cannot show whether it is a day or a week.
                chosen = orders[name.form]
            readings[path] = _reading(name, chosen, habits[name.form, path.parent] or habits[name.form])
        else:
            readings[path] = NameParts(title=one_line(path.stem))
    return readings


def read_stamp(typed: str) -> NameParts:
    """A date in a property, such as “Monday, 5 February 2024, 3:15 pm”."""
    name = _in_text(typed, _Folders())
    return _reading(name, _settled([name]), True) if name else NameParts()


def undecided(days: Iterable[date]) -> str:
    return f"its date could be {listed(map(short_date, days), 'or')}, and no other name in the folder shows which"


class _Folders(NamedTuple):
    """What the folders above a note say of its date."""

    year: int = 0
    month: int = 0
    number: int = 0
    """Below the month, it may be a day or a week."""
    dated: str = ""
    """The name of a folder that has a whole date."""


@lru_cache(maxsize=256)
def _folders(names: tuple[str, ...]) -> _Folders:
    found = _Folders()
    for name in names:
        if (whole := _in_text(name, _Folders())) and whole.days:
            found = _Folders(dated=name)
        elif year := re.search(rf"(?<!\d)({_YEAR})(?!\d)", name):
            rest = name.replace(year[1], " ").strip(f"{_EDGES}.年년")
            found = _Folders(int(year[1]), _month_in(rest))
        elif found.year and not found.month:
            found = found._replace(month=_month_in(name))
        elif found.month and (number := re.fullmatch(rf"(?i)(\d\d?)[日일]?(?:{_GAP}{_WEEKDAY})?", name)):
            found = found._replace(number=int(number[1]))
    return found


def _month_in(name: str) -> int:
    """The month in a name such as 06, 06-Jun, June or 6月, or 0."""
    if word := re.fullmatch(rf"(?i)(?:\d\d?\W*_?)?({_MONTH})", name):
        return _number(word[1])
    number = re.fullmatch(r"(?i)(\d\d?)(?:[月월]|[-_. ]+(?!week)[^\W\d]+)?", name)
    return int(number[1]) if number and int(number[1]) <= 12 else 0


def _number(part: str) -> int:
    return int(part) if part.isdecimal() else _MONTHS.index(part[:3].lower()) + 1


def _name(path: PurePath, above: tuple[str, ...]) -> _Name | None:
    folders = _folders((*above, *path.parent.parts))
    name = _in_text(path.stem, folders)
    if name and (name.form in _FORMS or not folders.number):
        return name
    title = "" if path.stem.lower() in ("index", "readme") else path.stem
    if folders.number:
        return _below_a_number(name, folders, title)
    # A folder above the one that is imported may be named for the day of the export.
    if folders.dated in path.parent.parts and (name := _in_text(folders.dated, _Folders())):
        if not name.before.strip(_EDGES):
            return name._replace(after=f"{name.after} {title}")
    return None


def _below_a_number(name: _Name | None, folders: _Folders, title: str) -> _Name:
    """Reads a name in a numbered folder, which may be a day or a week.

    In 2022/03/10/08.md, the 10 is a week if the 8th of March falls in week 10, and otherwise a day.
    """
    as_a_day = _days({"y": folders.year, "m": folders.month, "d": folders.number}, "day")
    if name:
        for day in name.days.values():
            if folders.number in _week_numbers(day):
                return name._replace(form=_NUMBERED, days={"week": day, **as_a_day})
    return _Name(_NUMBERED, as_a_day, "", f" {title}", f"{folders.year}/{folders.month}/{folders.number}")


def _week_numbers(day: date) -> set[int]:
    """The number of a day's week, by each of the usual ways of counting."""
    from_sunday = int(f"{day:%U}")
    if date(day.year, 1, 1).weekday() != calendar.SUNDAY:
        from_sunday += 1
    return {day.isocalendar().week, int(f"{day:%W}"), from_sunday}


def _in_text(text: str, folders: _Folders) -> _Name | None:
    for form, pattern, orders in _PATTERNS:
        if ("y" not in orders[0] and not folders.year) or ("m" not in orders[0] and not folders.month):
            continue
        if not (match := pattern.search(text)):
            continue
        after = text[match.end() :]
        # “10 things I learnt” is not of the 10th.
        if orders == ("d",) and re.match(r"(?:[1-9]\d? |\d-)[a-z]", text) and not re.match(rf"(?i) {_WEEKDAY}", after):
            return None
        days: dict[str, date] = {}
        for order in orders:
            parts = {"y": folders.year, "m": folders.month}
            parts.update(zip(order, map(_number, match.groups()), strict=True))
            days |= _days(parts, order)
        if orders != ("ymd", "ydm"):
            days = _agreeing(days, folders, f"{match[0]} {text[: match.start()]} {after}")
        return _Name(form, days, text[: match.start()], after, match[0])
    return None


def _days(parts: dict[str, int], order: str) -> dict[str, date]:
    year = parts["y"]
    if year < 100:
        year += 2000 if year < 70 else 1900
    with suppress(ValueError):
        return {order: date(year, parts["m"], parts["d"])}
    return {}


def _agreeing(days: dict[str, date], folders: _Folders, words: str) -> dict[str, date]:
    """The days that fit the year and month of their folder, and the weekday in their name, if any do."""
    days = {order: day for order, day in days.items() if day.year == folders.year} or days
    days = {order: day for order, day in days.items() if day.month == folders.month} or days
    if weekday := re.fullmatch(rf"(?i)[\W\d_]*({_WEEKDAY})[\W\d_]*", words):
        named = _WEEKDAYS.index(weekday[1][:3].lower())
        days = {order: day for order, day in days.items() if day.weekday() == named} or days
    return days


def _settled(names: list[_Name]) -> str:
    """The one order that fits all these names, if there is one."""
    dated = [name.days for name in names if name.days]
    if not dated:
        return ""
    orders = [order for order in dated[0] if all(order in days for days in dated)]
    if any("ydm" in days for days in dated):
        # Year, day, month is so rare that one name is more likely to be a slip.
        only_that_way = [days for days in dated if "ymd" not in days]
        return "ydm" if "ydm" in orders and len(only_that_way) > 1 else "ymd"
    # Files numbered 01 and 02 in a day's folder may fall in the week of that number by chance.
    weeks = [days["week"] for days in dated if "week" in days]
    if 2 * len(weeks) > len(dated) and max(weeks, key=lambda day: day.day).day > _MOST_IN_A_DAY:
        return "week"
    # Of 01.06.24, 02.06.24 and 03.06.24, it is the days that run on, and not the years.
    years = {order: len({days[order].year for days in dated}) for order in orders}
    orders = [order for order in orders if years[order] < min(years.values()) + 2]
    return orders[0] if len(orders) == 1 else ""


def _all_have_times(names: list[_Name]) -> bool:
    return len(names) >= _FEWEST_FOR_A_HABIT and all(_time(name.after, True, 0)[0] is not None for name in names)


def _reading(name: _Name, order: str, has_times: bool) -> NameParts:
    days = tuple(dict.fromkeys(name.days.values()))
    if order in name.days:
        days = (name.days[order],)
    if not days or (order == "ymd" and "ymd" not in name.days):
        return NameParts(problem=f"{name.typed} is not a day in the calendar")
    if order == "week" and order not in name.days:
        return NameParts(problem="the folders beside its own are weeks, and its day is not in the week of its folder")
    at, is_utc, after = _time(name.after, has_times, days[0].year)
    title = one_line(f"{name.before.strip(_EDGES)} {after.strip(_EDGES.replace(')', ''))}").strip(" -_,")
    if "(" not in title:
        title = title.removesuffix(")").rstrip()
    if not re.sub(rf"(?i){_WEEKDAY}|\bdaily\b|星期.|[(（]?[日月火水木金土](?:曜日?)?[)）]?$", "", title).strip(_EDGES):
        title = ""
    return NameParts(days, at, title, is_utc)


def _time(after: str, has_times: bool, year: int) -> tuple[time | None, bool, str]:
    """The time that follows a date, whether it is in UTC, and the words that are left."""
    weekday = re.match(rf"(?i)[-_ ,]*{_WEEKDAY}(?=[-_ ,]+\d)", after)
    match = _TIME.match(after, weekday.end() if weekday else 0)
    if not match:
        return None, False, after
    half = (match["half"] or "").lower()
    hour = hour_of_24(int(match["hour"]), half)
    rest = after[match.end() :]
    if hour is None:
        return None, False, after
    if not half and not (match["minute"] and _is_a_time(match, rest, has_times, year)):
        return None, False, after
    return time(hour, int(match["minute"] or 0)), bool(match["zone"]), rest


def _is_a_time(match: re.Match[str], rest: str, has_times: bool, year: int) -> bool:
    """Whether some digits are a time. Those in “1500 words”, “2022 plans” or “10.50 for lunch” are not."""
    if len(match["hour"]) == 1 and match["mark"] not in (":", ".", "h"):
        return False
    is_marked = match["mark"] in (":", "h", "꞉") or match["zone"] or match["gap"].lower().endswith(("t", "at "))
    if is_marked or not match["gap"] or match["hour"].startswith("0"):
        return True
    if not match["mark"] and abs(int(match["hour"] + match["minute"]) - year) <= 1 and (rest or not has_times):
        return False
    if not rest.strip(_EDGES):
        return True
    return not re.match(" [a-z]", rest) and (has_times or match["mark"] == "." or match["mark"] == match["gap"])
