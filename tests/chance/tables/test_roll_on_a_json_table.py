"""Datasworn packages and Foundry's RollTables."""

import pytest
from table_files import ISLES, collection, oracle_table, package, rolled, saved, understood

from oracle.errors import OracleError

BIRD = "oracle_rollable:isles/crag/bird"


def with_row(row):
    bird = oracle_table("crag/bird", "Bird", {"text": "Chough", "text2": "red legs"}, "Raven")
    return saved("isles.json", package(collection("Crag", oracle_table("crag/name", "Name", row), bird)))


def test_one_gap_leaves_the_rest_of_a_package():
    gappy = oracle_table("fen/reed", "Reed", "Sedge") | {"dice": "1d2"}
    fen = collection("Fen", gappy, {"name": "Odd", "rows": 3}, oracle_table("fen/eel", "Eel", "Elver"))
    tables, warnings = understood("isles.json", package(fen))
    assert tables == {"Eel": "1d1: 1-1 Elver"}
    assert [warning.split(": ")[1] for warning in warnings] == ["Fen/Reed, row 1", "Fen/Odd"]


@pytest.mark.parametrize(
    ("template", "text"),
    [
        (f"Isle *of the* {{{{text:{BIRD}}}}}", "Isle of the Chough"),
        (f"Isle of {{{{text2>{BIRD}}}}}", "Isle of red legs"),
        ("{{text:oracle_rollable:isles/bird}} Rock", "Chough Rock"),
    ],
)
def test_a_template_is_filled_and_its_table_rolled_once(template, text):
    rolls = [{"oracle": BIRD, "auto": True}] * (BIRD in template)
    with_row({"text": "Isle of a bird", "template": {"text": template}, "oracle_rolls": rolls})
    assert rolled("isles.json#name", "1,1") == (text, [])


@pytest.mark.parametrize(("auto", "faces", "text"), [(True, "1,2", "A bird (Raven)"), (False, "1", "A bird")])
def test_only_automatic_rolls_are_made(auto, faces, text):
    with_row({"text": f"A [bird](datasworn:{BIRD})", "oracle_rolls": [{"oracle": BIRD, "auto": auto}]})
    assert rolled("isles.json#name", faces) == (text, [])


def test_a_roll_on_a_package_that_is_not_there_says_so():
    with_row({"text": "A star", "oracle_rolls": [{"oracle": "sky/stars", "auto": True}]})
    text, (warning,) = rolled("isles.json#name", "1")
    assert text == "A star"
    assert "sky/stars" in warning


def test_a_table_inside_a_move():
    move = {"name": "Pay Dues", "oracles": {"dues": oracle_table("dues", "Pay Dues", "Costs:\n\n * salt\n * rope")}}
    saved("isles.json", ISLES | {"moves": {"port": collection("Port Moves", move)}})
    assert rolled("isles.json#moves/pay-dues", "1")[0] == "Costs:; salt; rope"


def roll_table(name, formula, *results, **fields):
    return {"name": name, "formula": formula, "results": list(results), **fields}


@pytest.mark.parametrize(
    ("formula", "results"),
    [
        ("d6", [{"type": 0, "text": "Neap", "range": [1, 4]}, {"type": 0, "text": "<b>Spring</b>", "range": [5, 6]}]),
        (
            "d6",
            [{"type": 2, "text": "Spring", "range": ["5", "6"]}, {"text": "Neap", "range": [1.0, 4], "drawn": True}],
        ),
        ("d6", [{"name": "", "description": "<p>Neap</p>", "range": [1, 4]}, {"name": "Spring", "range": [5, 6]}]),
        ("", [{"text": "Neap", "weight": 4, "range": [1, 1]}, {"text": "Spring", "weight": 2, "range": []}]),
    ],
)
def test_foundry_old_and_new(formula, results):
    assert understood("t.json", roll_table("Moon", formula, *results)) == ({"Moon": "d6: 1-4 Neap, 5-6 Spring"}, [])


@pytest.mark.parametrize(
    ("markup", "faces", "text"),
    [
        ("<p>Salt &amp; rope</p><p>[[/r 1d4 # casks]] casks</p>", "3", "Salt & rope 3 casks"),
        ("[[2d4[cold]]] hurt", "1,2", "3 hurt"),
        ("[[/r 1d4]]{a few} @UUID[Actor.abcdefghijklmnop]{seals}", "", "a few seals"),
        ("&amp;Reference[Prone], [[/damage 2d6 cold]]", "", "Prone, 2d6 cold"),
    ],
)
def test_foundry_markup(markup, faces, text):
    saved("t.json", roll_table("Moon", "1d1", {"description": markup, "range": [1, 1]}))
    assert rolled("t.json", f"1,{faces}") == (text, [])


def test_foundry_gives_every_result_that_covers_the_total():
    table = roll_table("Kit", "1d4", {"text": "Rope", "range": [1, 4]}, {"text": "Lamp", "range": [3, 3]})
    assert understood("t.json", table)[0] == {"Kit": "1d4: 1-2 Rope, 3-3 Rope; Lamp, 4-4 Rope"}


@pytest.mark.parametrize(
    "link",
    [
        {"type": 1, "text": "Places", "collection": "RollTable", "resultId": "p1"},
        {"type": "pack", "text": "Places", "documentCollection": "world.tables", "documentId": "p1"},
        {"type": "document", "name": "Places", "documentUuid": "Compendium.world.tables.RollTable.p1"},
    ],
)
@pytest.mark.parametrize("inner_id", [{"_id": "p1", "name": "Renamed"}, {}])
def test_foundry_rolls_an_inner_table(link, inner_id):
    saved("t.json", roll_table("Trip", "1d1", link | {"range": [1, 1]}))
    inner = saved("own/p.json", roll_table("Places", "1d1", {"text": "Quay", "range": [1, 1]}) | inner_id)
    assert rolled("t.json", "1,1", [inner]) == ("Quay", [])
    text, warnings = rolled("t.json", "1")
    assert (text, len(warnings)) == ("Places", link["type"] != "pack")


def test_a_list_of_foundry_tables_with_one_gap():
    ebb = {"text": "Ebb", "range": [1, 1]}
    tables, (warning,) = understood("t.json", [roll_table("Short", "1d2", ebb), roll_table("Whole", "1d1", ebb)])
    assert list(tables) == ["Whole"]
    assert "Short, result 1: a gap" in warning


def test_other_json_is_refused_with_the_kinds_that_are_read():
    with pytest.raises(OracleError, match=r"Datasworn.*Foundry"):
        understood("t.json", {"name": "A sword"})
