"""Cards, dice, menus and the coin, as a terminal shows them."""

import re
from io import StringIO

import pyte
import pytest
from driving import ENTER_ALONE, Terminal
from rich.console import Console
from scripted import ScriptedPlayer, enter_alone, typing

from oracle import api
from oracle.chance import cards
from oracle.deck.cells import BLOCKS
from oracle.journal.format.blocks import Heading, Mechanics
from oracle.play.physical_cards import picture
from oracle.play.player import Colour, Dice, Toss, Trail
from oracle.terminal.screen import Screen

COIN_UP = "\x1b[0;38;5;178m"


def shown(*items, colours="truecolor", no_color=False, size=(80, 24)):
    file = StringIO()
    console = Console(file=file, force_terminal=True, color_system=colours, no_color=no_color)
    console.size = size
    screen = Screen(console)
    for item in items:
        screen.show(item)
    return file.getvalue()


def rows_of(printed):
    return re.sub(r"\x1b\[[\d;]*m", "", printed).strip("\n").split("\n")


def spread(name, *codes):
    return picture(cards.request([name]), list(codes))


def quadrants(printed, columns, rows):
    """The colour of each quarter of each cell."""
    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed(printed.lstrip("\n").replace("\n", "\r\n"))
    cells = [[screen.buffer[y // 2][x // 2] for x in range(2 * columns)] for y in range(2 * rows)]
    return [
        [cell.fg if BLOCKS.index(cell.data) >> (y % 2 * 2 + x % 2) & 1 else cell.bg for x, cell in enumerate(row)]
        for y, row in enumerate(cells)
    ]


def test_a_reversed_card_is_upside_down():
    upright, turned = (quadrants(shown(spread("1", code)), 21, 14) for code in ("M16", "M16r"))
    assert turned == [row[::-1] for row in upright[::-1]] != upright


def test_a_card_uses_only_the_colours_that_the_terminal_has():
    tower = spread("1", "M16")
    assert "48;2;" in shown(tower)
    assert "48;5;" in shown(tower, colours="256") and "48;2;" not in shown(tower, colours="256")
    for frames in (shown(tower, no_color=True), shown(tower, colours="standard")):
        assert "48;" not in frames
        assert re.search(r"(?s)╭.*XVI.*The Tower.*╯", frames)


@pytest.mark.parametrize("no_color", [False, True])
def test_a_spread_names_each_card_once_and_gives_its_meaning(no_color):
    wanted, codes = cards.request(["three"]), ["M0", "M16r", "M17"]
    lines = Mechanics(tuple(cards.reading(wanted, codes).lines))
    text = "\n".join(rows_of(shown(picture(wanted, codes), lines, no_color=no_color)))
    assert [text.count(words) for words in ("The Fool", "The Tower", "reversed", "a loud dog")] == [1, 1, 1, 1]


def test_cards_too_many_to_picture_are_still_named():
    wanted, codes = cards.request(["13"]), [f"M{number}" for number in range(13)]
    assert "The Hanged Man" in shown(picture(wanted, codes), Mechanics(tuple(cards.reading(wanted, codes).lines)))


@pytest.mark.parametrize("count", range(1, 13))
@pytest.mark.parametrize("width", [40, 60, 80])
def test_no_spread_is_wider_than_the_screen(count, width):
    codes = [f"{card.code}r" for card in cards.deck("tarot")[-count:]]
    assert max(map(len, rows_of(shown(spread(str(count), *codes), size=(width, 24))))) < width


def test_the_celtic_cross_and_the_path_fit_a_screen():
    cross = rows_of(shown(spread("celtic-cross", *(f"{rank}Per" for rank in ("A", *range(2, 11))))))
    assert len(cross) <= 22 and max(map(len, cross)) < 80
    assert "Ten of" in "".join(cross)
    path = rows_of(shown(Trail(["done", "passed", "begun", "next", *["ahead"] * 18])))
    assert len(path) == 10 and max(map(len, path)) < 80


def test_five_cards_are_on_the_screen_with_their_question():
    five = "knight of pentacles rx, high priestess rx, wheel rx, queen of pentacles rx, 4"
    screen = Terminal("reading", "cross", "--question", "Q", "--cards", five).sees("Enter twice").screen
    assert re.search("The matter .* Coming", screen)


def test_dice_are_three_rows_tall():
    for no_color in (False, True):
        assert len(rows_of(shown(Dice(api.roll("3d6+d20").dice), no_color=no_color))) == 3


def test_colour_drains_until_there_is_none():
    def most_saturated(left):
        inks = re.findall(r"38;2;(\d+);(\d+);(\d+)", shown(Colour(left), Heading("scene", "The weir")))
        return max((max(map(int, ink)) - min(map(int, ink)) for ink in inks), default=0)

    assert most_saturated(1) > most_saturated(0.5) > most_saturated(0.2) > most_saturated(0) == 0
    assert "35m" not in shown(Colour(0), Heading("scene", "The weir"), Mechanics(("d: 2d6=7",)))


def test_the_chosen_line_is_lit_where_it_stands_and_a_hidden_call_is_not():
    terminal = Terminal("fool").sees("› 1) An imagined").send("\x1b[B").sees("› 2) A real one").send("\r")
    screen = terminal.sees("2) Tails").send("2\r").sees("Where do you think").screen
    assert (screen.count("A real one"), screen.count("›")) == (1, 1)


def test_pressing_enter_twice_does_not_pass_over_the_next_question(oracle):
    terminal = Terminal("play", "fool").sees("Which coin?").send("2\r\r").sees("2) Tails").send("1\r\r")
    terminal.sees("Where do you think").send("Under the bed.\r\r\r").sees("leaving to chance").enter().ends()
    oracle("coin", "find", typed=ENTER_ALONE)
    assert oracle.passages() == ["Under the bed."]


def test_the_coin_goes_up_and_what_is_typed_meanwhile_is_kept(oracle):
    terminal = Terminal("play", "fool").sees("Which coin?").send("\r")
    while COIN_UP.encode() not in terminal.raw.partition(b"The coin goes up")[2]:
        assert "Call it" not in terminal.screen
    terminal.send("2\rBy the stairs.\r\r").sees("leaving to chance").enter().ends()
    assert "Called tails" in oracle("coin", "find", typed=ENTER_ALONE).stdout
    assert oracle.passages() == ["By the stairs."]


def test_nothing_moves_with_motion_off(oracle):
    oracle("config", "motion", "off")
    terminal = Terminal("play", "fool").sees("Which coin?").send("\r").sees("Call it")
    assert COIN_UP.encode() not in terminal.raw.partition(b"The coin goes up")[2]


def test_the_toss_is_not_shown_again_on_resume():
    class Watcher(ScriptedPlayer):
        tosses = 0

        def show(self, item):
            Watcher.tosses += isinstance(item, Toss)

    api.play("fool", api.open_library(), Watcher(typing("1")))
    api.play("fool", api.open_library(), Watcher(typing()))
    assert Watcher.tosses == 1


def test_an_ending_shows_the_keepsake_and_offers_a_book(oracle):
    ruleset = 'title = "T"\nsteps = [{id="a", write="What?"}, {id="k", keep="{a}", label="a line"}]'
    terminal = Terminal("play", str(oracle.own_file("t.toml", ruleset))).sees("What?").send("Warm bread.\r\r")
    screen = terminal.sees("Your keepsake").enter().sees("2) Make a book of it").screen
    assert screen.index("“Warm bread.”") < screen.index("2 words of yours")
    assert terminal.enter().ends() == 0


def test_a_requiem_loses_its_colour_session_by_session_and_gives_the_screen_back():
    class Watcher(ScriptedPlayer):
        def show(self, item):
            if isinstance(item, Colour):
                left.append(item.left)

    left = []
    api.play("requiem", api.open_library(), Watcher(enter_alone))
    assert left == [1, 0.55, 0.22, 0, None]
