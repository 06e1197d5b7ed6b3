"""The oracle's tools as slash commands: notes, dice, odds, yes/no, cards and tables."""

from collections.abc import Callable
from typing import Any

from oracle.chance import cards, likelihood, odds, yesno
from oracle.chance.result import Result
from oracle.chance.source import Chance, Source
from oracle.chance.tables.choices import Choices
from oracle.chance.tables.roller import roll_named, spark
from oracle.errors import OracleError
from oracle.play import physical_cards
from oracle.play.game import Tool
from oracle.play.guide import Guide
from oracle.play.player import Sheet
from oracle.play.slash import sheet
from oracle.play.wording import wording

_MOST_TOTALS = 20


def needed(rest: str, example: str) -> str:
    """The rest of a command's line. If there is none, it refuses and gives the example."""
    if not rest:
        raise OracleError(wording("needs_more", example=example))
    return rest


def _note(state: Any, guide: Guide, rest: str) -> None:
    guide.note(needed(rest, "/note Ask about the key"))
    guide.hint(wording("noted"))


def _roll(state: Any, guide: Guide, rest: str) -> None:
    guide.roll("/roll", sheet.dice_for(needed(rest, "/roll 2d6+1"), guide.trackers))


def _odds(state: Any, guide: Guide, rest: str) -> None:
    dice = sheet.dice_for(needed(rest, "/odds 2d6"), guide.trackers)
    if outcomes := odds.outcomes(dice):
        guide.show(Sheet(rest, [(outcome, odds.percent(chance)) for outcome, chance in outcomes.items()]))
        return
    chances = odds.distribution(dice)
    by_chance = sorted(chances, key=lambda total: chances[total])
    likeliest = sorted(by_chance[-_MOST_TOTALS:])
    guide.show(Sheet(rest, [(str(total), odds.percent(chances[total])) for total in likeliest]))


def _ask(state: Any, guide: Guide, rest: str) -> None:
    typed = needed(rest, "/ask likely: Is the door locked?")

    # The odds are read only when the dice are thrown, so that a saved answer stands however they were put.
    def answer(source: Source, luck: Chance) -> Result:
        question, stated = likelihood.split_odds(typed)
        return yesno.ask(question, stated, source, lambda table: spark(guide.shelf, table, luck, guide.limits))

    guide.consult("/ask", answer)


def _draw(state: Any, guide: Guide, rest: str) -> None:
    wanted, codes = physical_cards.understood(rest, guide.own_spreads)
    gone = guide.trackers.decks.get(wanted.deck, [])
    codes = codes or guide.deal("/draw", wanted, gone)
    upright = [code.removesuffix("r") for code in codes]
    guide.trackers.decks[wanted.deck] = list(dict.fromkeys(gone + upright))
    guide.show(physical_cards.picture(wanted, codes))
    guide.record(*cards.reading(wanted, codes).lines)


def _shuffle(state: Any, guide: Guide, rest: str) -> None:
    if rest and rest.lower() not in cards.DECKS:
        raise OracleError(wording("needs_more", example="/shuffle tarot"))
    if rest:
        guide.trackers.decks.pop(rest.lower(), None)
        guide.record(wording("shuffled_one", deck=rest.lower()))
    else:
        guide.trackers.decks.clear()
        guide.record(wording("shuffled_all"))


def _table(state: Any, guide: Guide, rest: str) -> None:
    if not rest:
        raise OracleError(wording("which_table", tables=", ".join(_table_names(guide))))

    def roll(source: Source, choose: Callable[[str, list[str]], str]) -> Result:
        def ask(name: str, keys: list[str]) -> str:
            return choose(wording("which_of_these_tables", name=name), keys)

        return roll_named(guide.shelf, rest, source, guide.limits, Choices(ask, guide.trackers.table_names))

    result = guide.consult_choosing("/table", roll)
    guide.trackers.table_names.update(result.table_names)


def _table_names(guide: Guide) -> list[str]:
    return [entry.key for entry in guide.shelf.tables]


TOOLS = (
    Tool("/note TEXT", "Add an aside to the journal", _note),
    Tool("/roll DICE", "Roll dice, such as 2d6+1 or d6+iron vs 2d10", _roll, suggestions=sheet.rollable),
    Tool("/odds DICE", "Show the chances of a roll's likeliest totals", _odds),
    Tool(
        "/ask QUESTION",
        "Ask yes or no; start with likely: or unlikely: to tilt it",
        _ask,
        suggestions=lambda guide: [f"{name}:" for name in likelihood.LOWEST_YES],
    ),
    Tool(
        "/draw [N] [DECK]",
        "Draw cards or a spread, or name those that you drew",
        _draw,
        suggestions=lambda guide: [*cards.DECKS, *cards.spreads(), *guide.own_spreads()],
    ),
    Tool("/shuffle [DECK]", "Put the drawn cards back", _shuffle, suggestions=lambda guide: cards.DECKS),
    Tool("/table NAME", "Roll on a table, or on several: /table action theme", _table, suggestions=_table_names),
)
