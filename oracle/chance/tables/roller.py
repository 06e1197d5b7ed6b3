"""Rolls on a table, with its inline dice, references and follow-up rolls."""

import re
from collections.abc import Collection

from oracle import content
from oracle.chance import dice
from oracle.chance.result import Result
from oracle.chance.source import Source
from oracle.chance.tables import obsidian
from oracle.chance.tables.choices import Choices
from oracle.chance.tables.links import Links
from oracle.chance.tables.model import Row, Slot, Table, Template
from oracle.chance.tables.shelf import Found, Shelf
from oracle.errors import OracleError
from oracle.text import one_line, slug

DEEPEST = 10
MOST_ROLLS = 500
_REFERENCE = re.compile(rf"{obsidian.ROLLER.pattern}|\[\[([^\[\]]+)\]\]")


def roll_table(shelf: Shelf, found: Found, source: Source, limits: Collection[str], choices: Choices) -> Result:
    """One roll on a table that the shelf has found."""
    table, beside = found
    roller = _TableRoller(shelf, Links(shelf, beside, choices), source, limits)
    thrown, text = roller.roll(table, 0, [])
    data = {"table": table.name, "dice": table.dice, "total": thrown.total, "text": text, "rolls": roller.log}
    return Result(roller.log, dict(data), tuple(thrown.dice))


def roll_named(shelf: Shelf, names: str, source: Source, limits: Collection[str], choices: Choices) -> Result:
    """A roll on each of the tables named, as one answer, which is rerolled or undone as one."""
    results = [roll_table(shelf, found, source, limits, choices) for found in shelf.find_each([names], choices)]
    lines = [line for result in results for line in result.lines]
    thrown = tuple(die for result in results for die in result.dice)
    return Result(lines, {}, thrown, tuple(choices.new_answers.items()))


def spark(shelf: Shelf, name: str, source: Source, limits: Collection[str]) -> str:
    """A word from one of the built-in tables."""
    table = next(entry.table for entry in shelf.built_in if entry.key == name)
    return _TableRoller(shelf, Links(shelf, [], Choices()), source, limits).roll(table, 0, [])[1]


class _TableRoller:
    """Makes one roll and all that it leads to, and keeps a line of Lonelog for each."""

    def __init__(self, shelf: Shelf, links: Links, source: Source, limits: Collection[str]) -> None:
        self._warn = shelf.warn
        self._links = links
        self._source = source
        self._limits = limits
        self._rolls = 0
        self.log: list[str] = []

    def roll(self, table: Table, depth: int, taken: list[Row], column: str = "") -> tuple[dice.Roll, str]:
        """Rolls until a row comes up that is neither behind the player's limits nor in `taken`."""
        if depth > DEEPEST:
            raise OracleError(f"{table.name} is over {DEEPEST} references deep. Do the tables refer in a circle?")
        while True:
            thrown = self._throw(table.dice, table)
            row = table.row_for(thrown.total)
            if row not in taken and not content.crossed(row.themes, self._limits):
                break
        taken.append(row)
        place = len(self.log)
        pieces = _pieces(row, table, column)
        text = one_line("".join(self._filled(piece, table, depth) for piece in pieces))
        self.log.insert(place, f"tbl: {table.title} {thrown.in_lonelog} -> {text}")
        results = self._follow_ups(row, table, depth)
        return thrown, f"{text} ({'; '.join(results)})" if results else text

    def _follow_ups(self, row: Row, table: Table, depth: int) -> list[str]:
        results = []
        for follow_up in row.follow_ups:
            target = self._links.by_id(follow_up.table, table) if follow_up.table else table
            if not target:
                self._missing(follow_up.table, table)
                continue
            target = target._replace(dice=follow_up.dice or target.dice)
            seen = [row]
            for _ in range(follow_up.times):
                results.append(self.roll(target, depth + 1, seen if follow_up.distinct else [row])[1])
        return results

    def _filled(self, piece: str | Slot, table: Table, depth: int) -> str:
        if isinstance(piece, str):
            return _REFERENCE.sub(lambda match: self._reference(match, table, depth), piece)
        if other := self._links.by_id(piece.table, table, piece.words):
            return self.roll(other, depth + 1, [], piece.column)[1]
        if not piece.may_be_text:
            self._missing(f"{piece.words} ({piece.table})", table)
        return piece.words

    def _reference(self, match: re.Match[str], table: Table, depth: int) -> str:
        formula, link = match.groups()
        if link:
            return self._expand(link, table, depth)
        return self._dice_roller(formula, table, depth)

    def _expand(self, inside: str, table: Table, depth: int) -> str:
        link, _, alias = inside.partition("|")
        if other := self._links.by_link(link, table):
            return self.roll(other, depth + 1, [])[1]
        if obsidian.is_dice(inside):
            return str(self._inline_dice(inside, table))
        if "^" in link:
            self._missing(link, table)
        return alias or _link_words(link)

    def _dice_roller(self, formula: str, table: Table, depth: int) -> str:
        if obsidian.is_dice(formula):
            return str(self._inline_dice(formula, table))
        wanted = obsidian.table_roll(formula)
        if not wanted or not (wanted.times.isdecimal() or obsidian.is_dice(wanted.times)):
            self._warn(f"{table.title}: “{formula}” is not a roll that can be made here, so it is shown as text.")
            return formula
        other = self._links.by_link(wanted.link.partition("|")[0], table, is_a_roll=True)
        if not other:
            self._missing(wanted.link, table)
            return _link_words(wanted.link)
        times = int(wanted.times[:9]) if wanted.times.isdecimal() else self._inline_dice(wanted.times, table)
        return ", ".join(self.roll(other, depth + 1, [], wanted.column)[1] for _ in range(times))

    def _inline_dice(self, notation: str, table: Table) -> int:
        thrown = self._throw(notation, table)
        self.log.append(thrown.line())
        return thrown.total

    def _missing(self, name: str, table: Table) -> None:
        self._warn(f"{table.title} refers to {name}, which is not among your tables and so was not rolled.")

    def _throw(self, notation: str, table: Table) -> dice.Roll:
        self._rolls += 1
        if self._rolls > MOST_ROLLS:
            raise OracleError(f"{table.name} gave no result in {MOST_ROLLS} rolls. Check its references and themes.")
        return dice.roll(notation, self._source)


def _pieces(row: Row, table: Table, column: str) -> Template:
    if not column or (column == "text" and (row.template or not row.columns)):
        return row.template or (row.text,)
    for heading, text in row.columns:
        if slug(heading) == slug(column):
            return (text,)
    if column in ("text2", "text3"):
        return ()  # Datasworn leaves them out of a row that has none.
    raise OracleError(f"{table.title} has no column called {column}.")


def _link_words(link: str) -> str:
    """The words that Obsidian shows for a link to part of a note."""
    return " > ".join(filter(None, re.split(r"#\^?|\^", link)))
