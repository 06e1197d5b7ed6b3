"""The designer's rules hold in every Requiem, however it is played."""

import itertools
import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from requiem_measures import scenes_of, told
from requiem_players import scenes
from scripted import Story, at_random, enter_alone

from oracle.games.requiem import rules, solo_rules, words
from oracle.games.requiem.story import Charm, RequiemScene, Use
from oracle.text import fill


@cache
def stories():
    return [Story("requiem", at_random(seed), seed, physical=seed % 5 == 0).finish() for seed in range(30)]


def every_attempt():
    return [(before, after) for story in stories() for before, after, _ in scenes(story) if after.scene.attempts]


def test_turns_casts_and_goals():
    for story in stories():
        rounds, orders = story.state.rounds, set()
        for session in (1, 2, 3):
            played = [(before, after.scene) for before, after, _ in scenes(story) if before.session == session]
            orders.add(tuple(scene.framer for _, scene in played))
            assert Counter(scene.framer for _, scene in played) == dict.fromkeys(range(3), rounds)
            assert all(scene.goal is None for _, scene in played[:-3])
            for before, scene in played:
                assert 1 <= len(set(scene.cast)) == len(scene.cast) <= 2
                assert scene.goal is None or scene.lead == scene.framer
                assert scene.goal not in before.mortals[scene.lead].goals_won
        assert len(orders) == 3
        assert story.journal.partition("Epilogues")[2].count("Let ") == 3
    assert any(after.scene.framer not in after.scene.cast for _, after in every_attempt())


def test_powers_are_owned_paid_for_and_never_beside_their_own_mortal():
    seen = set()
    for before, after in every_attempt():
        scene, (attempt,) = after.scene, after.scene.attempts
        uses = [use for use in attempt.uses if use != before.gift]
        if not before.turn:
            assert [faerie.points for faerie in before.faeries] == [{1: 0, 2: 7, 3: 4}[before.session]] * 3
            assert not before.charms
        for seat, faerie in enumerate(after.faeries):
            paid = sum(use.price for use in uses if use.seat == seat and before.session > 1)
            assert faerie.points == before.faeries[seat].points - paid >= 0
            assert faerie.points >= 1 or before.has_a_player(seat) or not paid or scene.goal is not None
            assert set(faerie.fondness) <= {-1, 0, 1}
        for use in uses:
            assert use.seat not in scene.cast
            assert use.power in before.faeries[use.seat].powers
            seen.add((use.power, use.price))
    assert len(seen) == 14


def test_every_attempt_is_resolved_by_its_sessions_rule():
    kinds = Counter()
    for before, after in every_attempt():
        scene, (attempt,) = after.scene, after.scene.attempts
        mortal, skilled = before.mortals[attempt.mortal], attempt.skill >= 0
        sways = [1 if use.helps else -1 for use in attempt.uses]
        debts = sum(debt.debtor == attempt.mortal for debt in after.threads if debt.scene < before.scenes_played)
        lost = min(2, mortal.setbacks + debts + before.is_unsettled) if scene.goal is not None else 0
        kinds[f"lost {lost}"] += 1
        if scene.dream:
            assert not attempt.faces
        elif before.session == 1:
            assert not attempt.faces
            assert len(set(sways)) != 1 or attempt.outcome == ("yes" if sways[0] > 0 else "no")
            kinds["several"] += len(sways) > 1
        elif before.session == 2:
            assert len(attempt.faces) == max(0, 2 + skilled + attempt.favourable + sum(sways) - lost)
            assert attempt.outcome == ("yes" if {5, 6} & set(attempt.faces) else "no")
        else:
            own = 3 if attempt.skill == mortal.best_skill else 1 + skilled
            assert len(attempt.faces) == max(0, own + attempt.favourable + sum(sways) - lost)
            assert attempt.outcome == ["no", "yes", "great"][min(2, sum(attempt.faces) // 6)]
            assert before.as_written or mortal.advantages >= attempt.favourable
            kinds[attempt.outcome] += 1
            kinds["unrolled"] += not attempt.faces
    assert all(kinds[kind] for kind in ("lost 1", "several", "great", "unrolled"))


def test_a_stock_wonder_is_a_wonder_only_to_those_who_can_see_faeries():
    checked = Counter()
    for story in (Story("requiem", enter_alone, seed).finish() for seed in range(8)):
        for blocks, (before, after, _) in zip(scenes_of(story), scenes(story), strict=True):
            kind = before.mortals[after.scene.lead].kind
            is_seen = before.session == 1 or (before.session == 2 and kind != "adult")
            for use in after.scene.attempts[0].uses:
                slots = {"faerie": before.faeries[use.seat].name, "mortal": before.mortals[after.scene.cast[0]].called}
                for wonder in words.stock_magic():
                    for wording, template in ((True, wonder.wondrous), (False, wonder.explained)):
                        if fill(template, slots | {"item": use.thing}) in " ".join(told(blocks)):
                            assert wording == is_seen
                            checked[wording] += 1
    assert min(checked[True], checked[False]) > 5


def test_wishes_are_misunderstood_in_six_ways():
    ways = {faerie.last_mistake for story in stories() for state, _ in story.states for faerie in state.faeries}
    assert len(ways - {""}) == 6
    assert not any("{" in story.journal for story in stories())


@pytest.mark.parametrize("seed", range(4))
def test_on_enter_alone_the_game_tells_every_scene_repeats_nothing_and_closes_no_debt(seed):
    story = Story("requiem", enter_alone, seed).finish()
    assert len(story.states[0][1]) == 5
    paragraphs = Counter(re.findall(r"^> \*([^*].{70,})\*$", story.journal, re.M))
    assert [text for text, times in paragraphs.items() if times > 1] == []
    assert "|Closed]" not in story.journal
    assert all(len(told(scene)) >= 2 for scene in scenes_of(story))
    assert story.journal.partition("The Faeries leave")[2].count("wanted") >= 3


def test_extra_rolls_and_powers_can_be_called_for_at_any_passage():
    for seed in range(8):
        luck, answer = random.Random(seed), at_random(seed)
        calls = ["/power", "/attempt", "/matters"]
        story = Story(
            "requiem",
            lambda q, luck=luck, answer=answer, calls=calls: (
                luck.choice(calls) if q.kind == "write" and luck.random() < 0.4 else answer(q)
            ),
            seed,
        ).finish()
        assert any(len(after.scene.attempts) > 1 for _, after, _ in scenes(story))
        assert all(faerie.points >= 0 for state, _ in story.states for faerie in state.faeries)


@pytest.mark.parametrize(
    ("dice", "any_five", "six", "twelve"),
    [
        (1, "1/3", "1/6", "0"),
        (2, "5/9", "13/18", "1/36"),
        (3, "19/27", "103/108", "3/8"),
        (4, "65/81", "1291/1296", "493/648"),
        (5, "211/243", "7775/7776", "7319/7776"),
    ],
)
def test_exact_odds(dice, any_five, six, twelve):
    rolls = [list(faces) for faces in itertools.product(range(1, 7), repeat=dice)]

    def share(session, *outcomes):
        return Fraction(sum(rules.outcome(session, faces) in outcomes for faces in rolls), len(rolls))

    assert share(2, "yes") == rules.chances(2, dice)[0] == Fraction(any_five)
    assert (share(3, "yes", "great"), share(3, "great")) == rules.chances(3, dice) == (Fraction(six), Fraction(twelve))


def test_the_small_tables_of_the_rules():
    moods = ["".join(solo_rules.mood(session, total)[0] for total in range(8)) for session in (1, 2, 3)]
    assert moods == ["hhummmuu", "hhwmmmuu", "hhwwmmuu"]
    assert [solo_rules.group_choice(face) in rules.SUCCESSES for face in range(1, 7)] == [
        False,
        False,
        False,
        True,
        True,
        True,
    ]
    weather = [(["winter"], False), (["winter"], True), (["summer"], True), (["summer"], False)]
    assert [rules.weather_price("winter", *kind) for kind in weather] == [1, 2, 3, None]
    assert rules.charm_from(Use(0, "enchantment", 1, True, "x"), 2, 1) == Charm(2, "x", "enchantment", True, 1)
    assert rules.charm_from(Use(0, "enchantment", 2, True, "x"), 2, 1).task is None
    assert rules.charm_from(Use(0, "glamour", 1, True, "x"), 2, 1) is None
    assert not rules.opens_dream(RequiemScene(0, [0], goal=1), "dreaming")


def test_there_is_enough_to_draw_on():
    assert len(words.places()) >= 9
    assert all({m.kind for m in place.mortals} == {"adult", "child", "animal"} for place in words.places().values())
    assert min(len(words.session(number).troubles) for number in (1, 2, 3)) >= 24
    assert min(Counter(wonder.power for wonder in words.stock_magic()).values()) >= 6
    faeries = words.faeries()
    assert min(map(len, (faeries.forms, faeries.temperaments, faeries.wants, faeries.farewells))) >= 12
