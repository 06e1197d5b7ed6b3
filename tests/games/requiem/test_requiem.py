import itertools
import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from requiem_measures import scenes_of, told
from scripted import Story, at_random, enter_alone

from oracle.games.requiem import rules, words
from oracle.games.requiem.story import Charm, RequiemScene, Use
from oracle.text import fill


@cache
def stories():
    return [Story("requiem", at_random(seed), seed, physical=seed % 5 == 0).finish() for seed in range(40)]


def scenes(story):
    """Each scene's state before and after, and its questions."""
    for (before, _), (after, asked) in itertools.pairwise(story.states):
        if after.scenes_played > before.scenes_played:
            yield before, after, asked


def every_scene():
    return [scene for story in stories() for scene in scenes(story)]


def test_turns_casts_and_goals():
    for story in stories():
        rounds = story.state.rounds
        for session in (1, 2, 3):
            played = [(before, after.scene) for before, after, _ in scenes(story) if before.session == session]
            assert Counter(scene.framer for _, scene in played) == dict.fromkeys(range(3), rounds)
            assert [scene.goal is not None for _, scene in played] == [False] * (rounds - 1) * 3 + [True] * 3
            assert sorted(scene.cast[0] for _, scene in played[-3:]) == [0, 1, 2]
            assert sum(0 not in scene.cast for _, scene in played) >= rounds
            for before, scene in played:
                assert 1 <= len(set(scene.cast)) == len(scene.cast) <= 2
                assert scene.goal not in before.mortals[scene.cast[0]].goals_won
        assert story.journal.partition("Epilogues")[2].count("> **21:04**") == 3


def test_powers_are_owned_paid_for_and_never_beside_their_own_mortal():
    seen = set()
    for before, after, _ in every_scene():
        scene, (attempt,) = after.scene, after.scene.attempts
        uses = [use for use in attempt.uses if use != before.gift]
        if not before.turn:
            assert [faerie.points for faerie in before.faeries] == [{1: 0, 2: 7, 3: 4}[before.session]] * 3
            assert not before.charms
        for seat, faerie in enumerate(after.faeries):
            paid = sum(use.price for use in uses if use.seat == seat) * (before.session > 1)
            assert faerie.points == before.faeries[seat].points - paid >= 0
            assert faerie.points >= 1 or not (seat and paid and scene.goal is None)
            assert set(faerie.fondness) <= {-1, 0, 1}
        for use in uses:
            assert use.seat not in scene.cast
            assert use.power in before.faeries[use.seat].powers
            if (use.power, use.price) == ("prestidigitation", 1):
                kinds = [before.mortals[seat].kind for seat in scene.cast]
                assert before.session == 1 or (before.session == 2 and "adult" not in kinds)
            seen.add((use.power, use.price))
    assert len(seen) == 14


def test_every_attempt_is_resolved_by_its_sessions_rule():
    kinds = Counter()
    for before, after, _ in every_scene():
        scene, (attempt,) = after.scene, after.scene.attempts
        mortal, skilled = before.mortals[attempt.mortal], attempt.skill >= 0
        sways = [1 if use.helps else -1 for use in attempt.uses]
        setbacks = max(0, mortal.setbacks - (mortal.advantages if before.session < 3 else 0))
        debts = sum(debt.debtor == attempt.mortal for debt in before.threads)
        lost = min(2, setbacks + debts) if scene.goal is not None else 0
        kinds[f"lost {lost}"] += 1
        if before.session == 1:
            assert not attempt.faces
            assert len(set(sways)) != 1 or attempt.outcome == ("yes" if sways[0] > 0 else "no")
            kinds["several"] += len(sways) > 1
        elif before.session == 2:
            assert len(attempt.faces) == max(0, 2 + skilled + sum(sways) - lost)
            assert attempt.outcome == ("yes" if {5, 6} & set(attempt.faces) else "no")
        else:
            own = 3 if attempt.skill == mortal.best_skill else 1 + skilled
            assert len(attempt.faces) == max(0, own + attempt.favourable + sum(sways) - lost)
            assert attempt.outcome == ["no", "yes", "great"][min(2, sum(attempt.faces) // 6)]
            assert mortal.advantages >= attempt.favourable
            kinds[attempt.outcome] += 1
            kinds["unrolled"] += not attempt.faces
        assert attempt.skill != mortal.tired or scene.goal is not None
    assert all(kinds[kind] for kind in ("lost 1", "lost 2", "several", "great", "unrolled"))


def test_a_stock_wonder_is_a_wonder_only_to_those_who_can_see_faeries():
    checked = Counter()
    for story in (Story("requiem", enter_alone, seed).finish() for seed in range(8)):
        for blocks, (before, after, _) in zip(scenes_of(story), scenes(story), strict=True):
            kinds = {before.mortals[seat].kind for seat in after.scene.cast}
            is_seen = before.session == 1 or (before.session == 2 and kinds != {"adult"})
            for use in after.scene.attempts[0].uses:
                slots = {"faerie": before.faeries[use.seat].name, "mortal": before.mortals[after.scene.cast[0]].called}
                for wonder in words.wonders():
                    for wording, template in ((True, wonder.wondrous), (False, wonder.explained)):
                        if fill(template, slots | {"item": use.thing}) in " ".join(told(blocks)):
                            assert wording == is_seen
                            checked[wording] += 1
    assert min(checked[True], checked[False]) > 5


def test_wishes_are_misunderstood_in_six_ways():
    assert len({way for story in stories() for way in re.findall(r"Wrong help: (.*?)\.", story.journal)}) == 6
    assert not any("{" in story.journal for story in stories())


@pytest.mark.parametrize("seed", range(8))
def test_on_enter_alone_it_asks_little_repeats_nothing_and_closes_no_debt(seed):
    story = Story("requiem", enter_alone, seed).finish()
    assert len(story.states[0][1] + story.states[1][1]) <= 7  # The content warning is the eighth.
    for _, _, asked in scenes(story):
        opening = next(at for at, question in enumerate(asked) if question.kind == "write")
        kinds = Counter(question.kind for question in asked[opening:])
        assert kinds["write"] == 2
        assert kinds["text"] + kinds["choose"] <= 4
    paragraphs = Counter(re.findall(r"^> \*([^*].{70,})\*$", story.journal, re.M))
    assert [text for text, times in paragraphs.items() if times > 1 and "I wish" not in text] == []
    assert "|Closed]" not in story.journal
    assert all(len(told(scene)) >= 2 for scene in scenes_of(story))


def test_extra_rolls_and_powers_can_be_called_for_at_any_passage():
    for seed in range(8):
        luck, answer = random.Random(seed), at_random(seed)
        calls = ["/power", "/attempt"]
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
    assert [rules.stance(total)[0] for total in range(8)] == list("hhwmmmuu")
    assert [rules.group_choice(n) for n in range(1, 8)] == [
        "worse",
        "no-but",
        "yes-but",
        "yes-but",
        "yes",
        "yes",
        "yes",
    ]
    weather = [(["winter"], False), (["winter"], True), (["summer"], True), (["summer"], False)]
    assert [rules.weather_price("winter", *kind) for kind in weather] == [1, 2, 3, None]
    assert rules.charm_from(Use(0, "enchantment", 1, True, "x"), 2, 1) == Charm(2, "x", "enchantment", True, 1)
    assert rules.charm_from(Use(0, "enchantment", 2, True, "x"), 2, 1).task is None
    assert rules.charm_from(Use(0, "glamour", 1, True, "x"), 2, 1) is None
    assert not rules.opens_dream(RequiemScene(0, [0], "here", goal=1), "dreaming")


def test_there_is_enough_to_draw_on():
    assert len(words.places()) >= 9
    assert all({m.kind for m in place.mortals} == {"adult", "child", "animal"} for place in words.places().values())
    assert min(len(words.session(number).troubles) for number in (1, 2, 3)) >= 24
    assert min(Counter(wonder.power for wonder in words.wonders()).values()) >= 6
    faeries = words.faeries()
    assert min(map(len, (faeries.forms, faeries.temperaments, faeries.wants, faeries.farewells))) >= 12


def test_an_extra_power_is_told_after_the_scene_has_been_set():
    def answer(question):
        is_opening = question.kind == "write" and 0 in story.state.scene.absent and not story.state.scene.wish
        return "/power" if is_opening and not story.state.scene.uses and story.state.session == 1 else ""

    story = Story("requiem", answer, 1)
    journal = story.finish().journal
    assert re.search(rf"(\*|The goal: .*\n```)\n\n```lonelog\n@\({story.state.faeries[0].name}\)", journal)
    assert not re.search(r"### .*\n\n```lonelog\n@", journal)
