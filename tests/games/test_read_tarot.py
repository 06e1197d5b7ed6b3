"""A deck of one's own, readings, and the cards that recur."""

import re

import pytest

from oracle.chance.card_names import read_cards
from oracle.chance.cards import deck, one_tarot_card
from oracle.chance.source import Chance
from oracle.errors import OracleError

THREE = "the tower reversed, 3 of cups, XVII"


def codes(result):
    return [card["code"] for card in result["cards"]]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("The Tower, reversed; three of coins (rx)", "M16r 3Per"),
        ("M16r 3cu knwa", "M16r 3Cu KnWa"),
        ("16, XVIII the moon, 0 - Fool, judgment rev.", "M16 M18 M0 M20r"),
        ("X of disks and ace of rods & page pentacle", "10Pe AWa PgPe"),
        ("wheel, high priestess, 1 of swords, 10 cups upside down", "M10 M2 ASw 10Cur"),
        ("queen of spades, 10♥, Jd, 2 of clubs", "Qs 10h Jd 2c"),
        ("the pope, The Papess rx, le bateleur, L’Étoile, the aeon, lust", "M5 M2r M1 M17 M20 M8"),
        ("VIII Justice, strength XI, V the Pope", "M11 M8 M5"),
        ("princess of disks, prince of cups, jack of swords, son of wands", "PgPe KnCu PgSw KnWa"),
        ("the tower, queen of clubs rx, 10♥, two of spades, jack of diamonds", "M16 QWar 10Cu 2Sw PgPe"),
        ("knight of clubs, ace of hearts", "KnWa ACu"),
        ("queen of clubs, knave of hearts", "Qc Jh"),
    ],
)
def test_names_are_taken_as_people_write_them(typed, expected):
    assert read_cards(typed)[1] == expected.split()


def test_every_card_is_known_by_its_name_and_its_code_and_has_its_words():
    for card in (*deck("tarot"), *deck("playing")):
        assert read_cards(card.name.upper())[1] == read_cards(card.code)[1] == [card.code]
    tarot = deck("tarot")
    assert all(card.keywords and card.reversed_keywords for card in tarot)
    assert len({question for card in tarot for question in (card.question, card.reversed_question) if question}) == 156


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("the towr", "Did you mean The Tower?"),
        ("3 of cupz", "Did you mean Three of Cups?"),
        ("the poep", "Did you mean The Hierophant?"),
        ("princes of disk, qeuen of spdes", "Did you mean Queen of Spades?"),
        ("tower, XVI rx", "The Tower is there twice"),
        ("tower, Qs", "one deck"),
        (" , ", "one deck"),
    ],
)
def test_cards_that_cannot_be_known(typed, message):
    with pytest.raises(OracleError, match=re.escape(message)):
        read_cards(typed)


@pytest.mark.parametrize("typed", ["the wizard", "the sage", "nine of bells", "shaman of stones", "the green man"])
def test_a_card_of_an_unknown_deck_gets_no_far_fetched_suggestion(oracle, typed):
    refused = oracle("draw", "--cards", typed, fails=True).stderr
    for said in (refused, oracle("play", "free", typed=f"/draw {typed}\n").stdout):
        assert f"There is no card called {typed}." in said
        assert "Did you mean" not in said


def test_clubs_are_wands_when_the_tarot_is_asked_for(oracle):
    assert codes(oracle.json("draw", "--deck", "tarot", "--cards", "queen of clubs")) == ["QWa"]
    assert codes(oracle.json("draw", "--cards", "queen of clubs")) == ["Qc"]
    typed = "/draw tarot 2 of clubs\n/draw the pope\n/draw tarot\n3 of clubs\n/draw 2\nthe papess, 4 of clubs\n"
    oracle("play", "free", "--dice", "physical", typed=typed)
    assert re.findall(r"d: \w+=(\w+) ->", oracle.text()) == ["2Wa", "M5", "3Wa", "M2", "4Wa"]


def test_draw_takes_cards_and_checks_them_against_the_spread(oracle):
    drawn = oracle.json("draw", "--spread", "three", "--cards", THREE)
    assert [(card["code"], card["position"]) for card in drawn["cards"]] == [
        ("M16r", "Behind"),
        ("3Cu", "Here"),
        ("M17", "Ahead"),
    ]
    assert drawn["cards"][0]["question"] == deck("tarot")[16].reversed_question
    assert "places for 4" in oracle("draw", "fork", "--cards", THREE, fails=True).stderr


def test_with_physical_dice_cards_are_asked_for_and_enter_draws(oracle):
    oracle("config", "dice", "physical")
    assert "M16r -> The Tower" in oracle("draw", typed="towr\ntower, star\ntower rx\n").stdout
    assert "\nd: " in oracle("draw", typed="\n").stdout
    assert len(oracle.json("draw", 2)["cards"]) == 2
    oracle("play", "free", typed="/draw 2\nsun, moon\n/draw three of cups\n/draw three Qs, Kh, 2d\n/draw\n\n/status\n")
    assert re.findall(r"d: \w+=(\w+) ->", oracle.text())[:6] == ["M19", "M18", "3Cu", "Qs", "Kh", "2d"]
    assert "tarot: 4 cards drawn" in oracle("resume", typed="/status\n").stdout


def test_the_days_page_takes_cards_and_search_finds_them(oracle):
    oracle("daily", "--cards", "3 of cups, the tower reversed", typed="An answer.\n")
    assert f"{deck('tarot')[16].reversed_question}\n\nAn answer." in oracle.text()
    assert len(oracle.json("search", "Three of Cups")) == len(oracle.json("search", "tower")) == 1
    oracle(typed="Tarot\ncard of the day\nAnother.\n", now="2026-12-26T20:00")
    assert sum(card["count"] for card in oracle.json("cards")) == 3


def test_a_reading_asks_of_each_card_and_comes_back_in_a_fortnight(oracle):
    oracle("reading", "--question", "Do I *stay*?", "--cards", THREE, typed="One.\n\nTwo.\n\nThree.\n\nGo.\n\nYes\n")
    assert re.findall("### .(.*).", oracle.text()) == ["Behind", "Here", "Ahead", "Together"]
    assert "Continue" not in oracle(now="2027-01-07T20:00").stdout
    said = oracle(typed="Continue\nI went.\n\n", now="2027-01-08T20:00").stdout
    assert "Do I *stay*?" in said and "“Go.”" in said
    assert oracle.passages() == ["One.", "Two.", "Three.", "Go.", "I went."]
    assert oracle.json("card", "tower")["drawn"] == ["2026-12-25"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("Two Doors.txt", "Two doors\r\n\r\nLeft\r\nRight\r\n"), ("a.toml", 'two-doors = ["Left", "Right"]')],
)
def test_a_spread_of_ones_own(oracle, name, text):
    oracle.own_file(f"spreads/{name}", text)
    assert [card["position"] for card in oracle.json("draw", "--spread", "two-doors")["cards"]] == ["Left", "Right"]
    oracle("reading", "Two", "Doors", typed="\n" * 5)
    assert oracle.json("list")[0]["status"] == "finished"
    assert "### *Right*" in oracle.text()


def test_history_is_read_from_the_journals_old_ones_included(oracle):
    oracle("draw", "--cards", "tower, sun", "--log", now="2026-03-01T20:00")
    oracle("play", "free", typed="/draw tower rx\n/roll d6\n", now="2026-04-01T20:00")
    oracle("resume", typed="/shuffle\n/draw tower\n/draw 3\n/reroll\n/undo\n", now="2026-05-01T20:00")
    with oracle.journals()[0].open("a") as page:
        page.write("\n> **The Tower:** *As the first release gave the card of the day.*\n\nd: M16 -> The Tower\n")
    assert oracle.json("card", "XVI")["drawn"] == ["2026-03-01", "2026-03-01", "2026-04-01", "2026-05-01"]
    assert oracle.json("cards", "--until", "April") == [
        {"code": "M16", "name": "The Tower", "count": 3},
        {"code": "M19", "name": "The Sun", "count": 1},
    ]
    assert "Major arcana: 1" in oracle("cards", "--since", "May").stdout
    oracle.journals()[0].unlink()
    assert oracle.json("card", "sun")["drawn"] == []


def test_the_card_of_the_day_can_be_any_card_that_is_not_ruled_out():
    drawn = {one_tarot_card(Chance(str(seed)), ["loss"]) for seed in range(600)}
    assert drawn == {card for card in deck("tarot") if "loss" not in card.themes}
