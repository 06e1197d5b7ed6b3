import itertools
from collections import Counter

import pytest
from scripted import Story, at_random, enter_alone, typing

from oracle.games.magician import rules
from oracle.games.magician.words import tables

HARM = {"1": (1, 0), "3": (0, 1), "5": (1, 1), "13": (1, 1), "15": (2, 1), "35": (1, 2), "135": (2, 2)}
COUNTERED = {"1": "+1", "3": 0, "5": "+1", "13": 1, "15": "+1", "35": 1, "135": 1}
TWO_FRIENDS = ["friends", "one", "", "", "", "Ann", "", "", "", "Bo", "", "", "", ""]


def bands_of(faces):
    return "".join(sorted({str(face - (face + 1) % 2) for face in faces}))


def test_every_roll_and_every_counter():
    for faces in (faces for dice in range(1, 5) for faces in itertools.product(range(1, 7), repeat=dice)):
        assert rules.harm(rules.bands(faces)) == HARM[bands_of(faces)]
        for threatened in (1, 2):
            expected = COUNTERED[bands_of(faces)]
            assert rules.after_counter(threatened, rules.bands(faces)) == (
                threatened + 1 if expected == "+1" else expected
            )


@pytest.mark.parametrize("counter", [None, *COUNTERED])
@pytest.mark.parametrize("cast", HARM)
def test_a_cast_at_the_table_does_that_harm(cast, counter):
    setup, faces = typing(*TWO_FRIENDS), iter([cast, counter])

    def answer(question):
        if len(story.player.asked) <= len(TWO_FRIENDS) or len(story.states) > 1:
            return setup(question)
        if question.kind == "dice":
            return (next(faces) * 4)[:4]
        return "2" if counter and "Counter?" in question.prompt else ""

    story = Story("magician", answer, physical=True)
    to_caster, to_target = HARM[cast]
    if counter and to_target:
        to_target = to_target + 1 if COUNTERED[counter] == "+1" else COUNTERED[counter]
    assert [10 - mage.strength for mage in story.sit().states[1][0].mages] == [to_caster, to_target]


@pytest.mark.parametrize(("face", "teller"), [("1", "Bo"), ("3", "Ann")])
def test_who_tells_it(face, teller):
    story = Story("magician", typing(*TWO_FRIENDS, "", "A hex.", face * 4, *[""] * (face == "3")), physical=True).sit()
    assert story.player.asked[-1].prompt.startswith(f"{teller} tells this.")


@pytest.mark.parametrize(
    ("ratings", "threatened", "counters"),
    [((4, 3, 2, 1), 1, False), ((2, 1, 0, 0), 2, True), ((1, 1, 1, 0), 2, False), ((1, 0, 0, 0), 1, True)],
)
def test_when_a_program_rival_counters(ratings, threatened, counters):
    mage = rules.Mage("R", dict(zip(rules.MAGICS, ratings, strict=True)))
    assert rules.program_counters(mage, threatened) == counters


def test_duels_reach_all_three_endings():
    endings = Counter()
    for seed in range(60):
        story = Story("magician", at_random(seed) if seed % 3 == 0 else enter_alone, seed).finish()
        mages = story.state.mages
        assert all(sorted(mage.magics.values()) == [1, 2, 3, 4] for mage in story.states[0][0].mages)
        assert all(rating >= 0 for mage in mages for rating in mage.magics.values())
        assert "{" not in story.journal
        standing = [mage.is_person for mage in mages if mage.strength]
        ending = "Nobody left" if not standing else "The last magician" if standing == [True] else "An ordinary person"
        assert f"### *{ending}*" in story.journal
        endings[ending] += 1
    assert len(endings) == 3


def test_friends_begin_with_boundaries():
    assert (
        "Left out: spiders. Stop signal: stop."
        in Story("magician", typing("friends", "one", "spiders", "")).sit().journal
    )


def test_there_is_enough_to_draw_on():
    assert min(len(tables().rivals), len(tables().grievances)) >= 12
    assert min(len(part) for m in tables().magics.values() for part in (m.attacks, m.backfires, m.excesses)) >= 8


def test_a_counters_odds_are_shown_net():
    assert [float(chance) * 9 for chance in (*rules.counter_odds(2, 1), *rules.counter_odds(2, 2))] == [1, 4, 5, 4]
