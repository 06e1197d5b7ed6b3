"""Friends at the same keyboard take the program's seats."""

import re

import pytest
from requiem_players import hints, playing, prompts, scenes

NAMES = {"first seat": "Ana", "second seat": "Ben", "third seat": "Cleo"}


def at_a_table(company, answers=None, seed=0, sensible=True):
    return playing({"Who is playing": company, **NAMES, **(answers or {})}, seed, sensible)


def test_a_table_opens_with_boundaries_and_a_stop_signal_and_is_reminded_of_it():
    story = at_a_table("Two friends", {"stays out": "spiders", "stops the game": "teapot"})
    assert "stays out" in prompts(story)[1] and "stops the game" in prompts(story)[2]
    assert "Left out: spiders. Stop signal: teapot." in story.journal
    assert sum("teapot" in hint for hint in hints(story)) == 3


def test_alone_is_the_default_and_asks_nothing_more_about_the_table():
    story = playing({})
    assert not story.state.players
    assert sum(bool(re.search("seat|stays out|stops the game", prompt)) for prompt in prompts(story)) == 1


@pytest.mark.parametrize(("company", "seat", "friend"), [("2", 1, "Ben"), ("3", 2, "Cleo")])
def test_a_friend_frames_their_seats_scenes_and_plays_its_faerie(company, seat, friend):
    story = at_a_table(company)
    for before, after, asked in scenes(story):
        said, scene = [question.prompt for question in asked], after.scene
        assert any(prompt.startswith(f"{friend}: You frame") for prompt in said) == (scene.framer == seat)
        if seat in scene.absent and before.session == 1:
            assert any(prompt.startswith(f"{friend}: What does your Faerie") for prompt in said)
    theirs, programs = story.state.faeries[seat].name, story.state.faeries[3 - seat].name
    assert f"{theirs}'s mood" not in story.journal and f"{programs}'s mood" in story.journal


@pytest.mark.parametrize("company", ["2", "Two friends"])
def test_the_group_decides_and_no_die_stands_in_for_it(company):
    story = at_a_table(company, {"do about": "Only watch", "most interesting": "5", "take .*'s help": "2"})
    assert "The group decides -> No, and worse" in story.journal
    assert "Standing in" not in story.journal


def test_a_friend_chooses_to_hinder_and_at_what_price():
    hinders = ["Only watch" for _ in range(4)] + ["Hinder"]
    answers = {"Will these": ["9"], "has two powers": "Weather", "Cleo: What does your Faerie": hinders}
    story = at_a_table("Two friends", answers | {"With which power": "Weather Control: wild"})
    name = story.state.faeries[2].name
    assert f"@({name}) Weather Control: wild weather, out of season (3 points), 4 left" in story.journal
    assert f"-1 {name}'s Weather Control" in story.journal


@pytest.mark.parametrize("seed", range(4))
def test_with_every_seat_taken_it_is_the_game_as_written(seed):
    story = at_a_table("Two friends", {"Which game": "", "Will these": ["Write three"]}, seed, sensible=False)
    assert all(len(mortal.goals) == 3 and len(mortal.skills) == 2 for mortal in story.states[0][0].mortals)
    assert not re.search("mood|advantage|setback|Thread|Wonder|turns aside|gives up", story.journal)
    assert not story.state.things
    assert "\nd: " not in story.journal.partition("second session")[0]
    assert any("do circumstances favour" in prompt for prompt in prompts(story))


def test_a_full_table_can_ask_for_our_additions():
    story = at_a_table("Two friends", {"Which game": "2"})
    assert len(story.state.wonders) == 3 and len(story.state.things) == 5
    assert "mood" not in story.journal
