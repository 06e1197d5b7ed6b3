import json
from pathlib import Path


def test_roll_prints_a_json_line_for_each_roll(oracle):
    rolls = oracle("roll", "2d6", "+", "1", "--times", 2, "--faces", "1,2,6,6", "--json").stdout.splitlines()
    assert [(roll["expression"], roll["total"], len(roll["dice"])) for roll in map(json.loads, rolls)] == [
        ("2d6+1", 4, 2),
        ("2d6+1", 13, 2),
    ]
    assert "Too many faces" in oracle("roll", "d6", "--faces", "1,2", fails=True).stderr


def test_physical_dice_are_asked_for_as_they_explode(oracle):
    said = oracle("roll", "2d6!", "--dice", "physical", typed="7 1\n6 2\n3\n").stdout
    assert "shows 1 to 6" in said
    assert said.endswith("d: 2d6! =11 [6!, 3, 2]\n")


def test_odds(oracle):
    assert oracle.json("odds", "2d6")["distribution"]["7"] == "1/6"
    assert "cut off after 9 explosions" in oracle("odds", "d6!").stdout


def test_every_tool_can_log_to_todays_page(oracle):
    oracle("roll", "d6 // luck", "--faces", 4, "--log")
    oracle("ask", "Is it locked?", "--odds", "unlikely", "--faces", "8,6", "--log")
    oracle("draw", "--spread", "three", "--log")
    oracle("table", "roll", "names", "--faces", 1, "--log")
    for line in ("d: luck d6=4\n", "? Is it locked?", "-> Yes, and", "d: Ahead=", "tbl: names d"):
        assert line in oracle.text()


def test_decks(oracle):
    for deck, size in (("tarot", 78), ("majors", 22), ("playing", 52)):
        cards = oracle.json("draw", size, "--deck", deck, "--seed", 1)["cards"]
        assert len({card["name"] for card in cards}) == size
        assert all(card["meaning"] and card["question"] for card in cards) == (deck != "playing")
        assert any(card["reversed"] for card in cards) == (deck != "playing")
    oracle("config", "lines", "death")
    assert "cards left" in oracle("draw", 22, "majors", fails=True).stderr


def test_an_added_table_can_be_rolled_by_name_and_a_broken_one_stops_nothing(oracle):
    Path("Hedge: finds?.csv").write_text("d4,x\n1-3,A key\n4,A coin")
    oracle("table", "add", "Hedge: finds?.csv")
    oracle.own_file("tables/bad.csv", "d6,x\n1,a")
    assert (oracle.settings / "tables" / "hedge-finds.csv").exists()
    assert oracle.json("table", "show", "hedge-finds")[0]["rows"][0] == {"min": 1, "max": 3, "text": "A key"}
    played = oracle("play", "free", "--dice", "physical", typed="/table hedge-finds\n4\n")
    assert "d4=4 -> A coin" in oracle.text()
    assert "bad.csv" in played.stderr


def test_settings(oracle):
    oracle("config", "dice", "Physical")
    assert oracle("config", "dice").stdout == "physical\n"
    assert "dice> " in oracle("play", "free", typed="/roll d6\n").stdout
    assert "Did you mean lines?" in oracle("config", "line", "x", fails=True).stderr
