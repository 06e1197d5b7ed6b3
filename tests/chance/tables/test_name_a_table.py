"""Naming one table or several, at the command line and in play."""

import json

import pytest
from driving import Terminal
from table_files import ISLES, saved

from oracle import api


@pytest.fixture
def isles(oracle):
    oracle("table", "add", saved("isles.json", ISLES))
    return oracle


def rolls(oracle, *words):
    return [json.loads(line) for line in oracle("table", "roll", *words, "--json").stdout.splitlines()]


def texts(oracle, *words):
    return [roll["text"] for roll in rolls(oracle, *words)]


def own_names(oracle):
    return [table["name"] for table in oracle.json("table", "list") if table["source"] != "built-in"]


def test_datasworn_tables_are_listed_with_their_collection(isles):
    assert own_names(isles) == ["fen/hazard", "fen/action", "high-crag/hazard", "high-crag/bird"]
    assert isles.json("table", "show", "fen/hazard")[0]["collection"] == ["Fen"]
    assert isles("table", "roll", "fen/hazard").stdout == "tbl: Fen/Hazard 1d1=1 -> Leeches\n"


@pytest.mark.parametrize(
    "name", ["high-crag/hazard", "High Crag/Hazard", "high crag hazard", "crag/hazard", "isles/high-crag/hazard"]
)
def test_ways_to_name_one(isles, name):
    assert texts(isles, name) == texts(isles, *name.split()) == ["Scree"]


def test_two_packages_are_told_apart_by_their_files(isles):
    isles("table", "add", saved("more.json", json.dumps(ISLES).replace(":isles/", ":more/")))
    assert "more/fen/hazard" in own_names(isles)
    assert "isles/fen/hazard, more/fen/hazard" in isles("table", "roll", "fen/hazard", fails=True).stderr


def test_an_ambiguous_name_lists_the_choices(isles):
    assert "fen/hazard, high-crag/hazard" in isles("table", "roll", "isles.json", "hazard", fails=True).stderr
    for command in ("roll", "show"):
        assert "fen/hazard, high-crag/hazard" in isles("table", command, "hazard", fails=True).stderr


def test_an_ambiguous_name_asks_at_a_terminal(isles):
    Terminal("table", "roll", "hazard").sees("Which table do you mean by hazard?").send("2\r").sees("Scree")


@pytest.mark.parametrize(("answer", "text"), [("2", "Scree"), ("high", "Scree"), ("", "Leeches"), ("/skip", "Leeches")])
def test_an_ambiguous_name_asks_in_play(isles, answer, text):
    assert "2) high-crag/hazard" in isles("play", "free", typed=f"/table hazard\n{answer}\n/quit\n").stdout
    assert isles.text().count("tbl:") == isles.text().count(text) == 1
    assert "Which table" not in isles.text() + isles("resume", typed="/quit\n").stdout


def test_a_story_left_at_the_question_comes_back_to_it(isles):
    isles("play", "free", typed="/table hazard bird\n/quit\n")
    isles("resume", typed="2\n/quit\n")
    assert "Scree\ntbl: High Crag/Bird 1d1=1 -> Chough" in isles.text()


@pytest.fixture
def climates(oracle):
    oracle.own_file("tables/desert.md", "# Weather\n- Sandstorm\n# Dunes\n- High\n")
    oracle.own_file("tables/arctic.md", "# Weather\n- Sleet\n# Ice\n- Thin\n")
    return oracle


@pytest.mark.parametrize(
    ("name", "first", "second", "names"),
    [
        ("weather", ("m.md", "# Weather"), ("a.md", "# Weather"), "a-weather, m-weather"),
        ("weather", ("m.md", "# Weather"), ("z.md", "# Weather"), "m-weather, z-weather"),
        ("m-weather", ("m.md", "# Weather"), ("m.txt", "# Weather"), "m-md-weather, m-txt-weather"),
        ("gulls", ("m.md", "# Gull"), ("z.md", "# Gulls"), "m-gull, z-gulls"),
        ("shore", ("shore.md", "# Gull"), ("z.md", "# Shore"), "gull, z-shore"),
    ],
)
def test_adding_a_file_never_hands_a_name_to_another_table(oracle, name, first, second, names):
    oracle("table", "add", saved(first[0], f"{first[1]}\n- old\n- old"))
    assert texts(oracle, name) == ["old"]
    oracle("table", "add", saved(second[0], f"{second[1]}\n- new\n- new"))
    refused = oracle("table", "roll", name, fails=True)
    assert (refused.stdout, f"Name one of them: {names}." in refused.stderr) == ("", True)
    assert sorted(texts(oracle, *names.split(", "))) == ["new", "old"]


def test_a_built_in_table_shares_its_name_like_any_other(oracle):
    oracle("table", "add", saved("mine.md", "# Places\n- Ely\n"))
    assert "built-in-places, mine-places" in oracle("table", "roll", "places", fails=True).stderr
    assert texts(oracle, "mine places") == texts(oracle, "mine-places") == ["Ely"]
    assert rolls(oracle, "built-in-places")[0]["table"] == rolls(oracle, "built-in/places")[0]["table"] == "places"


def test_a_twist_always_takes_the_built_in_words(isles):
    assert "Wade" not in isles.json("ask", "Is it?", "--faces", "1,1")["twist"]


def test_every_listed_name_rolls_its_own_table(oracle):
    oracle.own_file("tables/d.md", "- dab\n^gull\n\n* lug\n^bait")
    oracle.own_file("tables/e.md", "# Gull\n- herring\n# Gull\n- common\n# E gull\n- little\n# Action\n- dive")
    oracle.own_file("tables/e.csv", "Gull\nd1,x\n1,ivory")
    oracle.own_file("tables/isles.json", json.dumps(ISLES))
    made = [texts(oracle, name)[0] for name in own_names(oracle)]
    assert made == "dab lug ivory herring common little dive Leeches Wade Scree Chough".split()  # noqa: SIM905


def test_a_slip_in_one_file_does_not_hand_its_name_to_another(climates):
    climates.own_file("tables/arctic.md", "# Weather\n1. Sleet\n3-4. Snow\n# Ice\n- Thin\n")
    assert "arctic-weather, desert-weather" in climates("table", "roll", "weather", fails=True).stderr
    assert "a gap" in climates("table", "roll", "arctic-weather", fails=True).stderr


def test_a_file_in_this_folder_does_not_take_a_tables_name(oracle):
    saved("places", "Ely\n")
    assert "./places, built-in-places" in oracle("table", "roll", "places", fails=True).stderr
    assert texts(oracle, "./places") == ["Ely"]


def test_a_story_remembers_which_table_was_meant(climates):
    said = climates("play", "free", typed="/table weather\n2\n/table Weather\n/quit\n").stdout
    climates.own_file("tables/bog.md", "# Weather\n- Mist\n")
    said += climates("resume", typed="/table weather\nA passage ends the scene.\n\n/quit\n").stdout
    said += climates("resume", typed="/table weather\n/table arctic-weather\n/done\n").stdout
    assert said.count("Which table") == 1
    assert (climates.text().count("Sandstorm"), climates.text().count("Sleet")) == (4, 1)
    assert "Which table" in climates("play", "free", typed="/table weather\n/quit\n").stdout


def test_a_story_asks_again_when_its_table_has_gone(climates):
    climates("play", "free", typed="/table weather\n2\n/quit\n")
    (climates.settings / "tables" / "desert.md").unlink()
    assert "Which table do you mean by weather?" in climates("resume", typed="/table weather\n/quit\n").stdout
    assert "Sleet" not in climates.text()


def test_undo_takes_back_the_answer_and_a_files_name_is_asked_about_each_time(climates):
    typed = "/table weather\n2\n/undo\n/table weather\n1\n/table desert\n1\n/table desert\n2\n/quit\n"
    climates("play", "free", typed=typed)
    assert [line.rpartition(" ")[2] for line in climates.text().splitlines() if "tbl:" in line] == [
        "Sleet",
        "Sandstorm",
        "High",
    ]


def test_a_program_is_asked_which_table_once(climates, tmp_path):
    class Roller:
        edits = is_person = False

        def __init__(self):
            self.menus, self.commands = [], ["/table weather", "/table weather", "/quit"]

        def show(self, item):
            pass

        def ask(self, question):
            if question.kind != "choose":
                return api.Reply("", command=self.commands.pop(0))
            self.menus.append(list(question.options))
            return api.Reply("2")

    player = Roller()
    story = api.play("free", api.open_library(tmp_path / "other"), player)
    assert (player.menus, story.read_text().count("Sandstorm")) == ([["arctic-weather", "desert-weather"]], 2)


def test_a_reference_finds_its_own_files_table_or_names_the_others(climates):
    climates.own_file("tables/bog.md", "# Weather\n- Mist\n# Walk\n- in [[Weather]]\n")
    climates.own_file("tables/trip.md", "# Ride\n- in [[Weather]]\n# Trek\n- in [[desert-weather]] by [[desert]]\n")
    assert texts(climates, "walk", "trek") == ["in Mist", "in Sandstorm by desert"]
    assert "arctic-weather, bog-weather, desert-weather" in climates("table", "roll", "ride", fails=True).stderr
    climates("play", "free", typed="/table ride\n3\n/table ride\n/quit\n")
    assert climates.text().count("in Sandstorm") == 2


def test_references_by_a_heading_a_file_or_a_number(oracle):
    oracle.own_file("tables/d.md", "- dab\n^fish")
    oracle.own_file("tables/c.md", "# Sea\n|Bay|Reef|x|\n|-|-|-|\n|1-2|1-2|calm|")
    oracle.own_file("tables/e.md", "# Gull\n- herring\n# Gull\n- common\n# Gull\n- little")
    oracle.own_file("tables/isles.json", json.dumps(ISLES))
    links = {"one": "d", "two": "Bird", "three": "isles-action", "four": "Sea", "five": "e-gull-2"}
    saved("n.md", "".join(f"# {name}\n- [[{link}]]\n" for name, link in links.items()))
    assert texts(oracle, "n.md", "one", "two", "three") == ["dab", "Chough", "Wade"]
    assert "sea/bay, sea/reef" in oracle("table", "roll", "n.md#four", fails=True).stderr
    assert "gull-no-1, gull-no-2, gull-no-3" in oracle("table", "roll", "n.md#five", fails=True).stderr


@pytest.mark.parametrize("words", [["action", "theme"], ["action, theme"], ["action", "+", "theme"]])
def test_several_tables(oracle, words):
    made = [(roll["table"], roll["total"]) for roll in rolls(oracle, *words, "--times", 2, "--faces", "1,2,3,4")]
    assert made == [("action", 1), ("theme", 2), ("action", 3), ("theme", 4)]


@pytest.mark.parametrize(
    ("typed", "tables"),
    [
        ("objects theme", ["objects", "theme"]),
        ("theme theme", ["theme", "theme"]),
        ("place names", ["Place Names"]),
        ("place names theme", ["Place Names", "theme"]),
        ("my notes.md sea state", ["Sea State"]),
        ("my notes.md sea state theme objects", ["Sea State", "Theme", "objects"]),
        ("fen hazard action", ["Fen/Hazard", "Fen/Action"]),
    ],
)
def test_words_that_make_one_name_stay_together(isles, typed, tables):
    isles.own_file("tables/own.md", "# Place Names\n- Ely\n")
    saved("my notes.md", "# Sea State\n- calm\n# Theme\n- salt\n")
    isles("play", "free", typed=f"/table {typed}\n")
    lines = [line for line in isles.text().splitlines() if line.startswith("tbl: ")]
    assert [line[5:].split("=")[0].rpartition(" ")[0] for line in lines] == tables


def test_nothing_is_rolled_if_one_name_is_wrong(oracle):
    result = oracle("table", "roll", "action", "thme", fails=True)
    assert (result.stdout, "Did you mean theme?" in result.stderr) == ("", True)
    saved("n.md", "# Sea\n- calm\n# Sky\n- grey\n")
    assert "no table called theme" in oracle("table", "roll", "n.md", "theme", fails=True).stderr


def test_a_faulty_table_is_named_when_its_file_is_added_or_listed(oracle):
    added = oracle("table", "add", saved("n.md", "# Sea\n- calm\n# Gait\n|d6|x|\n|-|-|\n|1|a|"))
    assert "Added 1 table" in added.stdout
    assert "Gait, row 6" in added.stderr
    assert "Gait, row 6" in oracle("table", "list").stderr
    assert oracle("table", "roll", "action").stderr == ""
