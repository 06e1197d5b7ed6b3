"""reading, card and cards."""

from collections import Counter

import click

from oracle.app import tarot
from oracle.cli.context import CommandContext, playing
from oracle.cli.options import cards_option, common_options, json_option, print_json
from oracle.date_formats import short_date
from oracle.journal.typed_dates import read_date
from oracle.play.player import Notice, Sheet
from oracle.text import capital, counted, listed

_CARDS_CHARTED = 10


@click.command()
@click.argument("spread", nargs=-1)
@click.option("--question", default="", metavar="TEXT", help="What the reading is about. Otherwise you are asked.")
@cards_option
@common_options
def reading(spread: tuple[str, ...], question: str, typed_cards: str | None) -> None:
    """Write about a spread, card by card.

    SPREAD is three, fork, scene, evening, cross, celtic-cross, your own, or a number.

    \b
      oracle reading
      oracle reading fork --question "Do I stay?"
      oracle reading --cards "the tower reversed, 3 of cups, XVII"
    """
    with playing() as context:
        tarot.read(context, " ".join(spread), question, typed_cards)


@click.command()
@click.argument("name", nargs=-1, required=True)
@json_option
@common_options
def card(name: tuple[str, ...], as_json: bool) -> None:
    """Show a card, and the days on which you have drawn it.

    \b
      oracle card tower
      oracle card 3 of cups
    """
    context = CommandContext()
    found, days = tarot.history_of(context, " ".join(name))
    if as_json:
        fields = (
            "code",
            "name",
            "keywords",
            "upright",
            "question",
            "reversed_keywords",
            "reversed",
            "reversed_question",
        )
        print_json({field: getattr(found, field) for field in fields} | {"drawn": [day.isoformat() for day in days]})
        return
    rows = []
    if found.upright:
        rows += [("Upright", capital(", ".join(found.keywords))), ("", found.upright), ("", found.question)]
        rows += [("Reversed", capital(", ".join(found.reversed_keywords))), ("", found.reversed)]
        rows.append(("", found.reversed_question))
    history = f"{counted(len(days), 'time')}: {listed(map(short_date, dict.fromkeys(days)))}" if days else "Not yet."
    context.show(Sheet(found.name, [*rows, ("Drawn", history)], found.code))


@click.command()
@click.option("--since", metavar="DATE", help="From this day on.")
@click.option("--until", metavar="DATE", help="Up to this day.")
@json_option
@common_options
def cards(since: str | None, until: str | None, as_json: bool) -> None:
    """Chart the cards and suits that recur in your journals.

    \b
      oracle cards
      oracle cards --since March
    """
    context = CommandContext()
    today = context.today()
    counts = tarot.recurring(
        context, read_date(since, today) if since else None, read_date(until, today, last=True) if until else None
    )
    if as_json:
        print_json([{"code": drawn.code, "name": drawn.name, "count": count} for drawn, count in counts])
    elif not counts:
        context.show(
            Notice("No cards yet. Those of `oracle reading`, `daily --card`, `draw --log` and /draw are counted.")
        )
    else:
        from oracle.terminal.charts import with_bars

        suits = Counter(drawn.suit for drawn, count in counts for _ in range(count)).most_common()
        named = [(drawn.name, count) for drawn, count in counts[:_CARDS_CHARTED]]
        title = f"{counted(sum(count for _, count in counts), 'card')} drawn, the commonest first"
        context.show(
            Sheet(title, with_bars(named, not context.is_plain)),
            Sheet("By suit", with_bars(suits, not context.is_plain)),
        )
