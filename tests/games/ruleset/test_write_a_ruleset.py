import re

import pytest
from driving import ENTER_ALONE, ROOT
from scripted import Story, enter_alone, typing

from oracle.errors import OracleError
from oracle.games import catalogue


def game(steps, header=""):
    return catalogue.from_players_file("mine", f'title = "Mine"\n{header}\nsteps = [{steps}]', "mine.toml")


@pytest.mark.parametrize(
    ("steps", "header", "message"),
    [
        ('{id="a", wrte="?"}', "", r"step 1 \(“a”\): “wrte” is not a key.*write\?"),
        ('{id="a", say="x", next="b"}', "", r"step 1 \(“a”\): `next` names “b”, and no step"),
        ('{end=true}, {id="b", say="x"}', "", r"step 2 \(“b”\): nothing leads here"),
        ('{id="name", ask="?"}, {say="{nane}"}', "", r"step 2: “nane” is not defined. Did you mean name"),
        ('{say="{a}"}, {id="a", ask="?"}', "", "step 1: “a” is used before"),
        ('{id="a", roll="d6", table="t"}', 'tables.t = [{roll="1-5", text="x"}]', "step 1.*nothing covers 6"),
        (
            '{id="a", roll="d6", table="t"}',
            'tables.t = [{roll="1-4", text="x"}, {roll="3-6", text="y"}]',
            "overlap at 3",
        ),
        ('{id="a", write="?", next="a"}', "", "step 1.*can never end"),
        ('{id="a", draw="t"}', "", "step 1.*no table “t”"),
        ('{id="a", roll="2x"}', "", "step 1.*`roll`"),
        ('{write="?"}', "", "step 1.*needs an `id`"),
        ('{id="a", write="?", hidden=true}', "", "step 1.*`hidden` goes with roll"),
        ('{say="{oops"}', "", "step 1.*brace"),
        ("{say=3}", "", "step 1.*Expected `str`"),
        ('{say="x"}', "format = 2", "newer release"),
    ],
)
def test_the_checker_names_the_file_the_step_and_the_mend(steps, header, message):
    with pytest.raises(OracleError, match=f"mine.toml.*{message}"):
        game(steps, header)


@pytest.mark.parametrize(
    "expression",
    ["open('x')", "__import__('os')", "''.__class__", "9**9**9", "[x for x in [1]]", "(lambda: 1)()", "len"],
)
def test_a_ruleset_cannot_run_code(expression):
    with pytest.raises(OracleError, match="step 1"):
        game(f'{{when="{expression}", say="x"}}')


@pytest.mark.parametrize(
    "step",
    ['when="1 > 0"', 'set={n="n * n"}', "set={n=\"'%9999999s' % n\"}", 'set={n="[n] + [n, [n]]"}', 'set={n="n/0"}'],
)
def test_a_ruleset_that_runs_away_is_stopped(step):
    story = Story(game(f'{{id="a", {step}}}, {{when="n", next="a"}}', "values.n = 7"), enter_alone).finish()
    assert "fault in its ruleset" in story.player.shown[-1].text


def test_a_loop_through_a_choice_that_never_asks_is_stopped_as_quickly():
    story = Story(game('{id="a", choose="?", options=["x"], quiet=true}, {when="1 > 0", next="a"}'), enter_alone)
    assert len(story.finish().states) == 1


def test_what_the_player_types_is_never_evaluated():
    steps = '{id="a", ask="?"}, {phrase={b="{a}"}, set={c="a"}}, {id="d", choose="{b}", from="[a, c]"}, {say="{b} {d}"}'
    assert "*{1+1} {a} {1+1} {a}*" in Story(game(steps), typing("{1+1} {a}", "")).finish().journal


def test_a_number_can_be_asked_for():
    assert "*13*" in Story(game('{id="a", ask="?"}, {say="{number(a) + 1}"}'), typing("about 12")).finish().journal


def test_a_veiled_draw_is_not_offered_later():
    steps = '{id="a", draw="t"}, {id="b", write="{a}?"}, {id="c", choose="?", from="[a, \'a hat\', \'a pen\']"}'
    story = Story(game(steps, 'tables.t = ["a flute"]'), typing("/veil", "")).finish()
    assert story.player.asked[-1].options == ["a hat", "a pen"]
    assert "flute" not in story.journal


def test_a_game_for_friends_begins_with_a_stop_signal():
    assert "Stop signal: red" in Story(game('{say="x"}', "players = 2"), typing("", "red")).finish().journal


def test_the_manuals_example_plays(oracle):
    example = re.search(r"```toml\n(.*?)```", (ROOT / "docs" / "rulesets.md").read_text(), re.S)[1]
    oracle("play", oracle.own_file("lost.toml", example), typed="One.\n\nTwo.\n\nThree.\n\n2\n")
    things = re.findall(r"hands in (.*?)\.", oracle.text())
    assert len(set(things)) == 3
    assert f"@ {things[1]}" in oracle.text()


def test_a_story_outlives_changes_to_its_ruleset_and_a_broken_one_stops_nothing(oracle):
    oracle("ruleset", "new", "The Well")
    assert "ready to play" in oracle("ruleset", "check", "the-well").stdout
    assert oracle.json("games")[-1]["origin"] == "user"
    oracle("play", "the well", typed="Begun.\n\n")
    oracle.own_file("rulesets/the-well.toml", "title = ")
    assert "the-well.toml" in oracle("games").stderr
    assert "not valid TOML" in oracle("play", "the-well", fails=True).stderr
    oracle("resume", typed=ENTER_ALONE)
    assert "You walk home" in oracle.text()


def test_a_rows_next_wins_over_its_steps():
    steps = '{id="a", draw="t", next="step"}, {id="row", say="By the row.", end=true}, {id="step", say="By the step."}'
    tables = 'tables.t = [{text="x", next="row"}, {text="y"}]'
    stories = [Story(game(steps, tables), enter_alone, seed).finish() for seed in range(12)]
    assert {(story.state.values["a"], "By the row." in story.journal) for story in stories} == {
        ("x", True),
        ("y", False),
    }


def test_a_thousand_steps_with_no_loop_are_no_fault():
    story = Story(game(", ".join(['{say="s"}'] * 1000)), enter_alone).finish()
    assert story.journal.count("> *s*") == 1000
    assert "round and round" not in str(story.player.shown)
