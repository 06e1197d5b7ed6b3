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
    numbers = ", ".join(f"{name} {sheet.in_words(stat)}" for name, stat in trackers.sheet.items())
    return [*[("Sheet", numbers)] * bool(numbers), *(("Roll", f"{n}: {roll}") for n, roll in trackers.rolls.items())]


def dice_for(typed: str, trackers: Trackers) -> str:
    """A clock's name stands for its filled segments, which makes it a progress track."""
    return _dice(typed, trackers, trackers.sheet, trackers.rolls)


def rollable(guide: Guide) -> list[str]:
    return [*guide.trackers.rolls]


def _dice(typed: str, trackers: Trackers, stats: dict[str, Stat], rolls: dict[str, str]) -> str:
    clocks = {name: filled for name, (filled, _) in trackers.clocks.items()}
    numbers = clocks | {name: stat.value for name, stat in stats.items()}
    words = Counter(word for name in (*numbers, *rolls) for word in name.lower().split())
    parts = {word: number for name, number in numbers.items() for word in name.split() if words[word.lower()] == 1}
    return sheet.as_dice(typed, numbers | {word: n for word, n in parts.items() if word.isalpha()}, rolls)


def _set(state: Any, guide: Guide, rest: str) -> None:
    trackers, settings = guide.trackers, sheet.settings_in(rest)
    if not settings:
        shown = rows(trackers)
        guide.show(Sheet("", shown) if shown else Notice(wording("sheet.usage")))
        return
    stats, rolls, notes, remarks = dict(trackers.sheet), dict(trackers.rolls), [], []
    for setting in settings:
        name = _name(guide, setting, stats, rolls)
        if name in (stats if setting.roll else rolls):
            raise OracleError(wording("sheet.other_kind", name=name))
        if setting.roll:
            rolls[name] = sheet.with_rolls(notation.without_label(setting.roll)[0], rolls)[0]
            notation.parse(_dice(name, trackers, stats, rolls))
            notes.append(f"{name}: {rolls[name]}")
            continue
        before = stats.get(name)
        stats[name], end = sheet.applied(setting, before)
        if before and not setting.bounds:
            notes.append(f"{name} {stats[name].value} (was {before.value})")
        else:
            notes.append(f"{name} {sheet.in_words(stats[name])}")
        remarks += [wording(f"sheet.{end}", name=name, value=stats[name].value)] if end else []
    if len(stats) + len(rolls) > MOST_NAMES:
        raise OracleError(wording("sheet.full", most=MOST_NAMES))
    trackers.sheet, trackers.rolls = stats, rolls
    guide.record(tag("PC", "Sheet", *notes), *remarks)


def _name(guide: Guide, setting: sheet.Setting, stats: dict[str, Stat], rolls: dict[str, str]) -> str:
    """Only a change can be to part of a name: anything else may start a new line of the sheet."""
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
