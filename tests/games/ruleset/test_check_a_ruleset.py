"""Whatever passes `ruleset check` plays."""

import random

import pytest
import tomli_w
from scripted import Story, at_random, enter_alone

from oracle import content
from oracle.app import ruleset_check
from oracle.errors import OracleError
from oracle.games import catalogue
from oracle.games.ruleset.check_types import mixed_kinds
from oracle.games.ruleset.expressions import FUNCTIONS
from oracle.games.ruleset.load import read
from oracle.play.player import Notice

SELDOM = '{id="luck", roll="d100000"}, {when="luck == 7", %s}'
DEAL = '{id="c", deal="playing"}'


def source(steps, header=""):
    return f'title = "Mine"\n{header}\nsteps = [{steps}]'


@pytest.mark.parametrize(
    ("steps", "header", "message"),
    [
        # However seldom the step is reached.
        (SELDOM % 'set={grid="[[1], [2]]"}', "", "step 2.*list of lists"),
        ('{id="age", ask="?"}, ' + SELDOM % 'say="{age + 1}"', "", r"step 3.*“age” is text.*number\(answer\)"),
        ('{id="age", ask="?"}, {set={b="age"}}, ' + SELDOM % 'say="{3 < b}"', "", "step 4.*“b” is text"),
        (SELDOM % 'say="{len(luck)}"', "", "“luck” is a number"),
        (SELDOM % 'say="{plural(luck)}"', "", r"plural\(\) has too few"),
        (SELDOM % 'id="a", choose="?", from="luck"', "", "a number, where a list"),
        (SELDOM % 'id="a", ask="?", add="bag"', "values.bag = 0", "“bag” is a number, where a list"),
        ('{say="x"}', 'values.n = 1\nstatus = "{n[0]}"', "`status`.*“n” is a number"),
        (DEAL, "status = \"{drawn('kinks')}\"", "“kinks” names no card"),
        ('{say="{drawn()}"}', "", "needs a deck"),
        # Only in some plays.
        ('{id="a", ask="?"}, {say="{6 / number(a)}"}', "", "step 2: a trial game.*by zero"),
        ('{id="a", roll="d6"}, {say="{[1, 2, 3, 4, 5, 6][a]}"}', "", "step 2: a trial game.*out of range"),
        ('{id="a", roll="5d6"}, {say="{1 / (a - 5)}"}', "", "step 2: a trial game"),
        ('{id="old", recall=2}, {say="{old[0]}"}', "", "step 2: a trial game"),
        ('{id="old", recall=2}, {when="old", say="{old[1]}"}', "", "step 2: a trial game"),
        ('{id="a", roll="{n}d6", set={n="n - 1"}}, {when="a", next="a"}', "values.n = 3", "at least one die"),
        ('{id="a", say="x"}, {when="2 > 1", next="a"}', "", "round and round"),
        # Cards, pools, numbers and lists.
        ('{id="c", deal="playnig"}', "", "Did you mean playing"),
        (DEAL + ', {id="d", deal="tarot"}', "", "step 2.*one deck"),
        ('{shuffle="kings"}', "", "`shuffle` needs a deck"),
        (DEAL + ', {shuffle="cups"}', "", "“cups” names no card in the playing deck"),
        ('{id="c", deal="playing", table="t"}', 'tables.t = ["x"]', "names no card"),
        (
            '{id="c", deal="playing", table="t"}',
            'tables.t = [{card="red, clubs", text="x"}]',
            "Ace of Spades.*12 other",
        ),
        ('{id="p", pool="20d6"}', "", "`pool` names the value"),
        ('{id="p", pool="n", lose_on=7}', "values.n = 3", "from 1 to 6"),
        ('{id="p", turn_to="1"}', "", "needs a `table`"),
        ('{id="p", turn_to="1", table="t"}', 'tables.t = [{roll="5-2", text="x"}]', "runs downwards"),
        ('{id="s", strike="?", from="[1, 2]"}', "", "name of a list"),
    ],
)
def test_the_check_refuses_what_would_stop_a_game(steps, header, message):
    with pytest.raises(OracleError, match=f"mine.toml.*{message}"):
        ruleset_check.checked(source(steps, header), "mine.toml")


def test_a_ruleset_that_only_the_stricter_check_refuses_still_opens(oracle):
    path = oracle.own_file("rulesets/old.toml", source('{id="a", write="?"}, ' + SELDOM % 'set={g="[[1]]"}'))
    assert "list of lists" in oracle("ruleset", "check", path, fails=True).stderr
    assert "finished" in oracle("play", "old", typed="Yes.\n\n").stdout


def test_a_game_that_goes_on_until_the_player_says_so_passes():
    ruleset_check.checked(source('{id="a", ask="?", add="all"}, {when="a != \'enough\'", next="a"}'), "mine.toml")


@pytest.mark.parametrize("folder", ["arcana", "series"])
def test_none_of_our_own_is_thought_to_mix_kinds(folder):
    for name in content.names_in(folder):
        assert not list(mixed_kinds(read(content.source(f"{folder}/{name}.toml"), name)))


@pytest.mark.parametrize("function", FUNCTIONS)
def test_the_check_knows_every_function(function):
    calls = [f"{function}({given})" for given in ("1", "[1]", "[1], 1", "1, 'day'", "[1], 0, 1")]
    assert any(not list(mixed_kinds(read(source(f'{DEAL}, {{say="{{{call}}}"}}'), "mine"))) for call in calls)


def invented(seed):
    """A ruleset by a careless author: most of it fits together, and any part may not."""
    luck = random.Random(seed)
    pick = luck.choice
    forms = {
        "N": ["n", "2", "0", "N + N", "N - N", "N / N", "len(L)", "number(T)", "max(N, 1)", "drawn('red')", "ns[N]"],
        "T": ["t", "'ash'", "T + T", "cap(T)", "spell(N)", "quoted(L)", "T if N else T", "bag[0]", "T[:N]"],
        "L": ["bag", "ns", "[N, N]", "[T]", "L + L", "without(L, T)", "L[:N]", "put(L, N, N)", "[L, L]"],
    }

    def of(kind, depth=2):
        choices = forms[kind if luck.random() > 0.03 else pick("NTL")]
        form = pick(choices if depth else choices[:2])
        return "".join(f"({of(letter, depth - 1)})" if letter in forms else letter for letter in form)

    def step(number):
        action = pick(
            [
                {"write": f"{{{of('T')}}}?", "as": "t"},
                {"ask": "?", "as": "t", "add": "bag"},
                {"choose": "?", "from": of("L")},
                {"choose": "?", "options": ["a", {"text": "b", "set": {"n": of("N")}, "when": of("N")}]},
                {"roll": pick(["d4", "d4-d4", "{n}d4", "d4+{n}"]), "as": "n"},
                {"roll": pick(["d4", "d6", "d4+{n}"]), "table": "numbers"},
                {"draw": pick(["numbers", "cards"]), "as": "t"},
                {"deal": "playing", "table": "cards", "shuffle": pick([True, False, "hearts", "{t}"])},
                {"pool": pick(["n", "n", "t"]), "lose_on": pick([1, "1-3"])},
                {"turn_to": of("N"), "table": pick(["numbers", "numbers", "cards"])},
                {"strike": "?", "from": pick(["bag", "ns"]), "limit": pick(["", 1, of("N")])},
                {"set": dict([pick([("n", of("N")), ("t", of("T")), ("bag", of("L"))])])},
            ]
        )
        return {"id": f"s{number}", **action, **({"when": of(pick("NTL"), 1)} if luck.random() < 0.2 else {})}

    steps = [{"id": "first", "deal": "playing"}, *map(step, range(luck.randint(1, 4)))]
    steps.append({"when": "laps < 1", "set": {"laps": "laps + 1"}, "next": "s0"})
    numbers = [{"roll": "1-2", "text": f"{{{of('T', 1)}}}"}, {"roll": "3-4", "text": "b", "themes": ["loss"]}]
    cards = [{"card": "any", "text": "c"}, {"card": "spades", "text": "d", "set": {"n": of("N", 1)}}]
    values = {"n": 2, "t": "elm", "bag": ["oak"], "ns": [1, 2, 3], "laps": 0}
    return tomli_w.dumps(
        {"title": "T", "values": values, "tables": {"numbers": numbers, "cards": cards}, "steps": steps}
    )


def test_whatever_passes_the_check_plays():
    seeds, passed = 30, 0
    for seed in range(seeds):
        text = invented(seed)
        try:
            ruleset_check.checked(text, "mine.toml")
        except OracleError:
            continue
        passed += 1
        game = catalogue.from_players_file("mine", text, "mine.toml")
        for play in range(12):
            answer = enter_alone if play % 3 == 0 else at_random(play)
            story = Story(game, answer, f"{seed}/{play}", lines=["loss"] * (play % 2), physical=play == 0).finish()
            assert not [item.text for item in story.player.shown if isinstance(item, Notice) and item.is_problem], text
    assert seeds / 5 < passed < seeds * 4 / 5
