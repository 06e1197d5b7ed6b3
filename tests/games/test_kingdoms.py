from fractions import Fraction

from scripted import Story, at_random, typing

from oracle.games.kingdoms import rules
from oracle.games.kingdoms.errand import tables
from oracle.text import fill


def test_modifiers_and_odds():
    assert [rules.modifier(score) for score in range(3, 19)] == [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    assert [rules.chance(10, level) for level in rules.DICE] == [*map(Fraction, ["11/12", "1/2", "103/648", "7/216"])]


def test_the_trials_cover_every_task():
    assert len(tables().trials) >= 24
    assert {way.task for trial in tables().trials for way in trial.approaches} == set(rules.CHARACTERISTIC_FOR)


def test_the_ending_follows_from_the_trials():
    endings = set()
    for seed in range(30):
        answer = at_random(seed)
        story = Story("kingdoms", lambda q, answer=answer: "" if "What now" in q.prompt else answer(q), seed).finish()
        ending = ["failure", "failure", "bargain", "bargain", "triumph", "triumph"][story.journal.count(", a success")]
        assert fill(story.state.endings[ending], {"knight": story.state.name}) in story.journal
        endings.add(ending)
    assert len(endings) == 3


def test_free_play_goes_on_with_the_same_knight():
    errand = ["Pell", *["4 4 4"] * 6, "", "", *[""] * 15, "", "Ride on"]
    checks = ["/check climbing heroic", "3 3 3 3", "/check WIS", "6 6", "/check legendary charm", "3 3 3 3 1", "/done"]
    story = Story("kingdoms", typing(*errand, *checks), physical=True).sit()
    assert "Climbing (heroic, Dexterity 12: 34%)" in story.journal
    assert "4d6=3,3,3,3 -> 12 against 12, a success" in story.journal
    assert "Wisdom (normal, Wisdom 12: certain)" in story.journal
    assert "13 against 12, a failure" in story.journal
    assert story.save.status == "finished"
