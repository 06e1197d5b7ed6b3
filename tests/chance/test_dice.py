import itertools
import random
from collections import Counter
from fractions import Fraction

import pytest

from oracle.chance import dice, odds, yesno
from oracle.chance.source import Chance, GivenFaces, read_faces
from oracle.errors import OracleError


@pytest.mark.parametrize(
    ("notation", "faces", "total", "shown"),
    [
        ("2d6+1", "3,4", 8, "2d6+1=3,4"),
        ("d%", "00", 100, "d%=100"),
        ("4dF", "+ - 0 +", 1, "4dF=+,-,0,+"),
        ("d66", "3,5", 35, "d66=35"),
        ("d666", "1,6,2", 162, "d666=162"),
        ("4d6kh3", "5,1,3,6", 14, "4d6kh3=5,(1),3,6"),
        ("2d20kl", "17,4", 4, "2d20kl=(17),4"),
        ("3d6dh1", "2,6,3", 5, "3d6dh1=2,(6),3"),
        ("3d6dl2", "2,6,3", 6, "3d6dl2=(2),6,(3)"),
        ("2d6!", "6,2,6,1", 15, "2d6!=6!,6!,1,2"),
        ("d6r1", "1,1,4", 4, "d6r1=(1),(1),4"),
        ("d6ro<3", "2,1", 1, "d6ro<3=(2),1"),
        ("5d6>=5", "5,6,1,4,5", 3, "5d6>=5=5,6,1,4,5"),
        ("2d6!>=5", "6,1,5", 2, "2d6!>=5=6!,5,1"),
        ("(d4 + 2) × 3 − D6", "2,5", 7, "(d4+2)*3-d6=2; 5"),
        ("4 D 6 K H 3 // strength", "1,2,3,4", 9, "4d6kh3=(1),2,3,4"),
        ("d8/2", "7", 3, "d8/2=7"),
        ("-d4+2*3", "1", 5, "-d4+2*3=1"),
    ],
)
def test_worked_cases(notation, faces, total, shown):
    given = GivenFaces(faces)
    roll = dice.roll(notation, given)
    given.finish()
    assert (roll.total, roll.shown) == (total, shown)


@pytest.mark.parametrize(
    ("notation", "reason"),
    [
        ("1001d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("d1000001", "1,000,000 sides"),
        ("d1!", "explode for ever"),
        ("d6r<6!", "explode for ever"),
        ("d6r<=6", "reroll for ever"),
        ("1000d1000000r>1", "10,000 rerolls"),
        ("d6/0", "divides by zero"),
        ("2d6kh3", "out of 2"),
        ("(" * 120 + "1" + ")" * 120, "too many brackets"),
        ("", "Expected dice"),
    ],
)
def test_refusals(notation, reason):
    with pytest.raises(OracleError, match=reason):
        dice.roll(notation, Chance("1"))


@pytest.mark.parametrize(("notation", "column"), [("2d6 fire", 4), ("2d6 3", 4), ("d6+", 3), ("(d6", 3)])
def test_what_is_not_understood_is_pointed_at(notation, column):
    with pytest.raises(OracleError) as error:
        dice.roll(notation, Chance("1"))
    assert str(error.value).splitlines()[-1].index("^") == 2 + column


def test_any_string_is_rolled_or_refused_and_case_makes_no_difference():
    luck, rolled = random.Random(1), 0
    parts = ["d6", "2d8", "d", "3", "kh", "dl", "!", "r", "ro", ">=", "+", "-", "*", "/", "(", ")", " ", "dF", "²", "İ"]
    for _ in range(5000):
        notation = "".join(luck.choices(parts, k=luck.randint(1, 6)))
        try:
            roll = dice.roll(notation, Chance("7"))
        except OracleError:
            continue
        rolled += 1
        assert dice.roll(notation.upper(), Chance("7")).total == roll.total
        assert dice.roll(roll.notation, Chance("7")).total == roll.total
    assert rolled > 200


D4, D6 = range(1, 5), range(1, 7)


@pytest.mark.parametrize(
    ("notation", "thrown", "total"),
    [
        ("2d6", [D6] * 2, sum),
        ("4d6kh3", [D6] * 4, lambda f: sum(f) - min(f)),
        ("3d4dh1", [D4] * 3, lambda f: sum(f) - max(f)),
        ("4d6>=5", [D6] * 4, lambda f: sum(x >= 5 for x in f)),
        ("3d6kl2<3", [D6] * 3, lambda f: sum(x < 3 for x in sorted(f)[:2])),
        ("3dF", [range(-1, 2)] * 3, sum),
        ("d66", [D6] * 2, lambda f: f[0] * 10 + f[1]),
        ("d6ro1", [D6] * 2, lambda f: f[1] if f[0] == 1 else f[0]),
        ("d6r<3", [range(3, 7)], sum),
        ("(d6-d4)*2/3", [D6, D4], lambda f: (f[0] - f[1]) * 2 // 3),
        ("d2!", [(1, 2)] * 10, lambda f: sum(f[: f.index(1) + 1]) if 1 in f else 20),
        ("d2!>=2", [(1, 2)] * 10, lambda f: f.index(1) if 1 in f else 10),
    ],
)
def test_odds_match_plain_enumeration(notation, thrown, total):
    ways = Counter(map(total, itertools.product(*thrown)))
    assert odds.distribution(notation) == {value: Fraction(n, ways.total()) for value, n in ways.items()}


@pytest.mark.parametrize("notation", ["1000d1000", "d1000000", "200d20kh100", "d9000*d9000"])
def test_odds_too_big_are_refused(notation):
    with pytest.raises(OracleError, match="too big"):
        odds.distribution(notation)


def test_odds_of_a_thousand_dice():
    assert odds.distribution("1000d6>=4")[0] == Fraction(1, 2**1000)


def test_faces_typed_by_hand():
    assert read_faces("244", D6, 3) == read_faces("2, 4 4", D6, 3) == [2, 4, 4]
    assert read_faces("0", range(1, 11), 1) == [10]
    for typed, reason in (("2 4", "Too few"), ("1 2 3 4", "Too many"), ("1 2 7", "1 to 6")):
        with pytest.raises(OracleError, match=reason):
            read_faces(typed, D6, 3)


@pytest.mark.parametrize(
    ("likelihood", "tenths"), [("almost certain", 9), ("Likely", 7), ("even", 5), ("unlikely", 3), ("remote", 1)]
)
def test_yes_no_has_the_odds_in_the_manual(likelihood, tenths):
    results = [yesno.ask("So?", likelihood, GivenFaces(f"{a},{b}"), str).data for a in range(1, 11) for b in D6]
    expected = {"yes, and": 1, "yes": 3, "yes, but": 2, "no, but": 2, "no": 3, "no, and": 1}
    assert Counter(result["answer"] for result in results) == {
        answer: sixths * (tenths if "yes" in answer else 10 - tenths) for answer, sixths in expected.items()
    }
    assert [result["twist"] for result in results if result["twist"]] == [["action", "theme"]] * 6
