"""Finds the cards and numbers that a step's table has no answer for."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from oracle.chance import cards
from oracle.chance.notation import parse
from oracle.chance.tables.model import first_gap, outcomes
from oracle.errors import OracleError, nearest
from oracle.games.ruleset.card_words import faces, meant_by
from oracle.games.ruleset.format import Ruleset, RulesetRow, RulesetStep
from oracle.text import counted


def wrong_table(ruleset: Ruleset, step: RulesetStep) -> Iterator[str]:
    name, rows = step.draw or step.table, ruleset.rows(step)
    if name and not rows:
        yield f"there is no table “{name}” with rows.{nearest(name, ruleset.tables) or ' Add it under [tables].'}"
    elif step.table and (step.deal or (step.turn_to and rows[0].card != "")):
        yield from _wrong_card_table(name, rows, ruleset.deck, is_whole=bool(step.deal))
    elif step.table and not all(row.span for row in rows):
        yield f'a row of “{name}” has no range. Give every row one, such as roll = "1-3".'
    elif step.turn_to and any(row.span and row.span[0] > row.span[1] for row in rows):
        yield f'a range in “{name}” runs downwards. Turn it round, as in roll = "1-3".'
    elif step.table and (shared := _overlap(rows)) is not None:
        yield f"two ranges in “{name}” overlap at {shared}. Part them, or make them equal so that they are variants."
    elif step.roll and "{" not in step.roll:
        try:
            parse(step.roll)
            gap = first_gap([row.span for row in rows if row.span], outcomes(step.roll)) if rows else None
        except OracleError as error:
            yield f"`roll`: {error}"
        else:
            if gap is not None:
                yield f"table “{name}” has a gap: nothing covers {gap} on {step.roll}. Add a row with roll = {gap}."


def unknown_cards(names: Iterable[str], deck: str) -> Iterator[str]:
    for words in names:
        try:
            meant_by(words, deck)
        except OracleError as error:
            yield str(error)


def _wrong_card_table(name: str, rows: list[RulesetRow], deck: str, is_whole: bool) -> Iterator[str]:
    if not deck:
        yield f"table “{name}” is about cards, and the game has no deck. Add a step with `deal`."
    elif any(row.card == "" for row in rows):
        yield f'a row of “{name}” names no card. Give every row one, such as card = "kings".'
    elif deck in cards.DECKS:
        unknown = list(unknown_cards((str(row.card) for row in rows), deck))
        yield from (f"table “{name}”: {problem}" for problem in unknown)
        if is_whole and not unknown:
            covered = frozenset().union(*(meant_by(str(row.card), deck) for row in rows))
            if missing := [cards.shown_name(code) for code in faces(deck) if code not in covered]:
                more = f", or for {counted(len(missing) - 1, 'other')}" if len(missing) > 1 else ""
                yield f"table “{name}” has no row for {missing[0]}{more}. Add a row for the card, its suit or “any”."


def _overlap(rows: list[RulesetRow]) -> int | None:
    spans = sorted({row.span for row in rows if row.span})
    return next((low for (_, high), (low, _) in pairwise(spans) if low <= high), None)
