"""/ask, with the odds put in the player's own words."""

import pytest


@pytest.mark.parametrize(
    ("asked", "odds"),
    [
        ("small chance: is it?", "remote"),
        ("Sure thing: is it?", "almost-certain"),
        ("is it? (probably not)", "unlikely"),
        ("almost certain is she armed?", "almost-certain"),
        ("likely - is she armed?", "likely"),
        ("Is there a boat, very likely", "almost-certain"),
        ("Even the dog is asleep?", "even"),
        ("Remote villages are safe?", "even"),
        ("Marl: is he lying?", "even"),
        ("even: one thing: is it?", "even"),
        ("at 10:30 is it open?", "even"),
    ],
)
def test_odds_in_other_words(oracle, asked, odds):
    assert oracle.json("ask", asked)["odds"] == odds


@pytest.mark.parametrize(
    "asked",
    [
        "Unlikly: is it?",
        "iffy: is it?",
        "Unsure: is it?",
        "Remot: is it?",
        "is it? certian",
        "unlikly is it?",
        "Fat chance: is it?",
        "75%: is it?",
        "is it? likley",
    ],
)
def test_unknown_odds_are_never_rolled_as_even(oracle, asked):
    assert "almost-certain, likely, even, unlikely, remote" in oracle("ask", asked, fails=True).stderr
    assert oracle.json("ask", asked, "--odds", "remote")["question"] == asked


@pytest.mark.parametrize(
    "asked",
    [
        "Treasure: is it still there?",
        "Sven: is he lying?",
        "Lily: is she home?",
        "Chancellor: does she know?",
        "Seven are coming?",
        "events are moving?",
        "Is it there? Measure twice",
    ],
)
def test_a_word_that_only_looks_like_odds_is_part_of_the_question(oracle, asked):
    answer = oracle.json("ask", asked)
    assert (answer["question"], answer["odds"]) == (asked, "even")
