"""What we write of dice and cards follows Lonelog's add-ons, and what the first release wrote still reads."""

import re

import pytest
from scripted import Story, at_random

from oracle.chance import dice
from oracle.chance.source import Chance, GivenFaces
from oracle.games import catalogue
from oracle.journal.format.lonelog import card_in, dice_in, in_words


@pytest.mark.parametrize(
    ("typed", "faces", "line"),
    [
        ("d6", "4", "d: d6=4"),
        ("d6+1 # luck", "4", "d: luck d6+1=5 [4]"),
        ("2d6 // a # b", "3,4", "d: a # b 2d6=7 [3, 4]"),
        ("4d6d1", "5,1,3,6", "d: 4d6d1=14 [5, 1d, 3, 6]"),
        ("4d6 - l", "5,1,3,6", "d: 4d6-L=14 [5, 1d, 3, 6]"),
        ("4d6-H+2", "5,1,3,6", "d: 4d6-H+2=11 [5, 1, 3, 6d]"),
        ("d00", "00", "d: d00=100"),
        ("2d6!", "6,2,1", "d: 2d6! =9 [6!, 1, 2]"),
        ("2d6!>=8", "6,2,3", "d: 2d6!>=8=0 [6!, 3, 2]"),
        ("2d6!!>=8", "6,2,3", "d: 2d6!!>=8=1 [6!, 3, 2]"),
        ("max(d8, d6)x2", "3,5", "d: max(d8,d6)*2=10 [3] [5]"),
        ("min(2d6, 9, d12)", "6,5,12", "d: min(2d6,9,d12)=9 [6, 5] [12]"),
        ("d6+2 vs 2d10", "4,5,1", "d: d6+2=6 [4] vs 2d10 [5, 1] -> Strong hit"),
        ("d6+2 VS. 2d10", "4,6,1", "d: d6+2=6 [4] vs 2d10 [6, 1] -> Weak hit"),
        ("d6+9 vs 2d10", "6,0,10", "d: d6+9=10 [6] vs 2d10 [10, 10] -> Miss, with a match"),
        ("6 vs 2d10", "5,5", "d: 6 vs 2d10 [5, 5] -> Strong hit, with a match"),
    ],
)
def test_a_roll_is_written_with_its_total_and_read_back_with_its_dice(typed, faces, line):
    roll = dice.roll(typed, GivenFaces(faces))
    assert roll.line() == line
    read = [(f"d{face.sides}", face.shown.rstrip("!"), face.kept) for face in dice_in(line)[0]]
    assert read == [(die.die, str(die.face), die.kept) for die in roll.dice]


@pytest.mark.parametrize(("typed", "part"), [("1000d6", "6×"), ("1000d1000", "976 more")])
def test_a_large_pool_is_a_short_line(typed, part):
    roll = dice.roll(typed, Chance("1"))
    assert part in roll.line()
    assert len(roll.line()) < 160
    assert f"={roll.total}" in dice_in(roll.line())[1]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("d: luck 2d6=3,4 -> 7", "d: luck 2d6=7 [3, 4]"),
        ("d: Cups 3d6=5,(2),4 -> Backfires", "d: Cups 3d6=9 [5, 2d, 4] -> Backfires"),
        ("d: d6=4 -> 4", "d: d6=4"),
    ],
)
def test_old_rolls_read_as_new_ones_do(old, new):
    assert dice_in(old)[0] == dice_in(new)[0] != []
    assert dice_in(old)[1].lower() == dice_in(new)[1].lower()


@pytest.mark.parametrize(("old", "new"), [("d: 3War", "d: draw=3War"), ("d: Next step 3War", "d: Next step=3War")])
def test_old_draws_read_as_new_ones_do(old, new):
    old, new = (f"{line} -> Three of Wands, reversed" for line in (old, new))
    assert card_in(old) == card_in(new)
    assert card_in(new)[1:] == ("3Wa", "Three of Wands", True)
    assert in_words(old) == in_words(new)


def test_no_game_puts_a_bare_number_after_an_arrow():
    journals = "".join(
        Story(catalogue.built_in(game), at_random(1)).finish().journal
        for game in ("magician", "requiem", "kingdoms", "tower", "chariot", "lovers", "wheel-of-fortune", "strength")
    )
    rolls = re.findall(r"(?m)^d: .*", journals)
    assert len(rolls) > 30
    assert not [line for line in rolls if re.search(r"-> -?\d+($|[:,]| \()|=\d+,\d", line)]
