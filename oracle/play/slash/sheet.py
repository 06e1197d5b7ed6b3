"""/set, and the sheet as it shows in rolls and the toolbar."""

from collections import Counter
from typing import Any

from oracle.chance import notation
from oracle.errors import OracleError, closest
from oracle.journal.format.lonelog import tag
from oracle.play import sheet
from oracle.play.game import Tool
from oracle.play.guide import Guide
from oracle.play.player import Notice, Sheet
from oracle.play.save import Stat, Trackers
from oracle.play.slash import names
from oracle.play.wording import wording

MOST_NAMES = 100


def line(trackers: Trackers) -> str:
    return ", ".join(f"{name} {stat.value}" for name, stat in trackers.sheet.items())


def rows(trackers: Trackers) -> list[tuple[str, str]]:
    found = []
    if trackers.sheet:
        found.append(("Sheet", ", ".join(f"{name} {sheet.in_words(stat)}" for name, stat in trackers.sheet.items())))
    found += [("Roll", f"{name}: {roll}") for name, roll in trackers.rolls.items()]
    return found


def dice_for(typed: str, trackers: Trackers) -> str:
    """A roll with the sheet's names written out. A clock's name stands for its filled segments."""
    return _dice(typed, trackers, trackers.sheet, trackers.rolls)


def rollable(guide: Guide) -> list[str]:
    return [*guide.trackers.rolls]


def _dice(typed: str, trackers: Trackers, stats: dict[str, Stat], rolls: dict[str, str]) -> str:
    clocks = {name: filled for name, (filled, _) in trackers.clocks.items()}
    numbers = clocks | {name: stat.value for name, stat in stats.items()}
    # One word of a name will do for the whole, if no other name has it.
    times_used = Counter(word for name in (*numbers, *rolls) for word in name.lower().split())
    parts = {}
    for name, number in numbers.items():
        for word in name.split():
            if word.isalpha() and times_used[word.lower()] == 1:
                parts[word] = number
    return sheet.as_dice(typed, numbers | parts, rolls)


def _set(state: Any, guide: Guide, rest: str) -> None:
    trackers = guide.trackers
    settings = sheet.settings_in(rest)
    if not settings:
        shown = rows(trackers)
        guide.show(Sheet("", shown) if shown else Notice(wording("sheet.usage")))
        return
    # These are copies, so that a refusal part of the way through changes nothing.
    stats = dict(trackers.sheet)
    rolls = dict(trackers.rolls)
    notes = []
    remarks = []
    for setting in settings:
        name = _name(guide, setting, stats, rolls)
        other_kind = stats if setting.roll else rolls
        if name in other_kind:
            raise OracleError(wording("sheet.other_kind", name=name))
        if setting.roll:
            roll, _ = notation.without_label(setting.roll)
            rolls[name], _ = sheet.with_rolls(roll, rolls)
            notation.parse(_dice(name, trackers, stats, rolls))
            notes.append(f"{name}: {rolls[name]}")
            continue
        before = stats.get(name)
        stats[name], end = sheet.applied(setting, before)
        if before and not setting.bounds:
            notes.append(f"{name} {stats[name].value} (was {before.value})")
        else:
            notes.append(f"{name} {sheet.in_words(stats[name])}")
        if end:
            remarks.append(wording(f"sheet.{end}", name=name, value=stats[name].value))
    if len(stats) + len(rolls) > MOST_NAMES:
        raise OracleError(wording("sheet.full", most=MOST_NAMES))
    trackers.sheet = stats
    trackers.rolls = rolls
    guide.record(tag("PC", "Sheet", *notes), *remarks)


def _name(guide: Guide, setting: sheet.Setting, stats: dict[str, Stat], rolls: dict[str, str]) -> str:
    """The line of the sheet that a setting is for. Only a change may give just part of a name."""
    name = names.as_noted(setting.name, [*stats, *rolls])
    if not setting.is_change or name in rolls:
        return name
    name = names.meant(guide, name, stats)
    if name not in stats and (near := closest(name, stats, 0.8)):
        raise OracleError(wording("sheet.mistyped", name=name, near=near, value=setting.value))
    return name


TOOLS = (
    Tool(
        "/set NAME 3",
        "Keep a number or a roll on your sheet; NAME +1 or -1 changes it",
        _set,
        suggestions=lambda guide: [*guide.trackers.sheet, *guide.trackers.rolls],
    ),
)
