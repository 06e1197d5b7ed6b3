"""Odds that a player states are understood or refused, and an ordinary question is answered."""

import pytest

from oracle import api
from oracle.chance.likelihood import split_odds
from oracle.errors import OracleError

PLACES = [
    "{}: Is it locked?",
    "{}:Is it locked?",
    "{} Is it locked?",
    "{}, Is it locked?",
    "{}. Is it locked?",
    "{}; Is it locked?",
    "{} - Is it locked?",
    "{}—Is it locked?",
    "({}) Is it locked?",
    "[{}] Is it locked?",
    "Odds: {}. Is it locked?",
    "--odds {} Is it locked?",
    "It is {}, but Is it locked?",
    "Is it locked ({})?",
    "Is it locked [{}]?",
    "Is it ({}) locked?",
    "Is it locked - {}?",
    "Is it locked: {}?",
    "Is it locked? {}",
    "Is it locked? {}.",
    "Is it locked? ({})",
    "Is it locked? (odds: {})",
    "Is it locked? --odds {}",
    "Is it locked? --odds={}",
    "Is it locked? I think it’s {}",
]


@pytest.mark.parametrize("place", PLACES)
def test_odds_are_understood_wherever_they_stand(place):
    names = {"unlikely": "unlikely", "Very Likely": "almost-certain", "Long shot": "remote", "not likely": "unlikely"}
    for name, odds in (names | {"50/50": "even", "remote": "remote", "almost-certain": "almost-certain"}).items():
        assert split_odds(place.format(name)) == ("Is it locked?", odds)


@pytest.mark.parametrize("place", [*PLACES, "{} the door is locked"])
def test_odds_that_are_mistyped_or_unknown_are_refused_wherever_they_stand(place):
    mistyped = ["Liekly", "unlikley", "Lokely", "very unlikly", "Remtoe", "certian"]
    for name in (*mistyped, "70%", "1 in 6", "3:1", "0.3", "Fat chance", "Pretty likely", "Doubtful", "Iffy"):
        with pytest.raises(OracleError, match="is not among the odds"):
            split_odds(place.format(name))


@pytest.mark.parametrize(
    ("typed", "question", "odds"),
    [
        ("unlikely the door is locked", "the door is locked", "unlikely"),
        ("It's unlikely that the door is locked", "the door is locked", "unlikely"),
        ("Is it shut (unlikely, he is lax)?", "Is it shut (he is lax)?", "unlikely"),
        ("Is it shut (he is lax, unlikely)?", "Is it shut (he is lax)?", "unlikely"),
        ("no way he knows", "he knows", "remote"),
        ("Marl: is he lying (likely)?", "Marl: is he lying?", "likely"),
        ("likely: Marl: is he lying?", "Marl: is he lying?", "likely"),
        ("I try the door. Unlikely: is it locked?", "I try the door. is it locked?", "unlikely"),
        ("even: unlikely allies appear?", "unlikely allies appear?", "even"),
        ("likely: Is it far (remote)?", "Is it far (remote)?", "likely"),
    ],
)
def test_odds_in_a_sentence(typed, question, odds):
    assert split_odds(typed) == (question, odds)


@pytest.mark.parametrize(
    "typed",
    [
        "unlikely guards are awake",
        "is the door locked unlikely",
        "Does he know very likely?",
        "Is it locked unlikely?",
        "Is it locked 70%",
        "Is he home with odds unlikely?",
        "Is it locked? I doubt it",
        "Is it locked --odds banana",
        "The chances are against it: is it locked?",
    ],
)
def test_what_may_be_odds_is_refused(typed):
    with pytest.raises(OracleError, match="put even: before it"):
        split_odds(typed)
    assert split_odds(f"even: {typed}") == (typed, "even")


@pytest.mark.parametrize(
    "typed",
    [
        "Is it likely to rain?",
        "Is an attack from the north likely?",
        "is rain very likely",
        "Does that seem unlikely?",
        "Is the village remote?",
        "Is the house old, dark, remote?",
        "Is she sure? Is she certain?",
        "If he is sure, does he go?",
        "Any chance he knows?",
        "By chance, is he here?",
        "Are the odds against us?",
        "Does she offer 50%?",
        "Is it 10:30 yet?",
        "At 10:30, is he home?",
        "Even the dog is asleep?",
        "Even Tom is asleep?",
        "Certain people are watching?",
        "No way out?",
        "Is it still likely?",
        "A remote Island is in sight?",
        "Probate is granted?",
        "Most of them are asleep?",
        "Unlike the others, is he armed?",
        "Curtain is drawn?",
        "Lively music is playing?",
        "Is the guard (the tall one) asleep?",
        "Last Chance Saloon: is it open?",
        "Old Tom: is he lying?",
        "Dr. O’Neill: does she know?",
        "Scene 3: is it raining?",
        "门锁了吗？",
    ],
)
def test_an_ordinary_question_is_left_whole(typed):
    assert split_odds(typed) == (typed, "even")


def test_two_different_odds_are_refused(oracle):
    assert "twice" in oracle("ask", "likely: Is it locked? unlikely", fails=True).stderr
    assert "twice" in oracle("ask", "unlikely: Is it locked?", "--odds", "even", fails=True).stderr
    assert oracle.json("ask", "probably: Is it locked?", "--odds", "likely")["question"] == "Is it locked?"


def test_the_odds_decide_the_answer_in_play(oracle):
    typed = "? Is it locked (unlikely)?\n7\n3\n/ask Long shot: Is it open?\n9\n3\n"
    oracle("play", "free", "--dice", "physical", typed=typed)
    assert "? Is it locked?\nd: unlikely d10=7 d6=3 -> No\n" in oracle.text()
    assert "? Is it open?\nd: remote d10=9 d6=3 -> No\n" in oracle.text()


def test_a_program_that_mistypes_the_odds_is_told_and_nothing_is_rolled(tmp_path):
    class Asker:
        edits = is_person = False

        def __init__(self):
            self.shown, self.commands = [], ["/ask Liekly: Is it locked?", "/ask likely he knows", "/quit"]

        def show(self, item):
            self.shown.append(str(item))

        def ask(self, question):
            return api.Reply("", command=self.commands.pop(0))

    player = Asker()
    text = api.play("free", api.open_library(tmp_path / "library"), player).read_text()
    assert "Did you mean likely?" in "".join(player.shown)
    assert (text.count("d10="), text.count("d: likely d10=")) == (1, 1)
