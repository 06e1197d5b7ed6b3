"""A reading's questions, for every card in every position."""

import re

import pytest

from oracle.chance.cards import deck, spreads
from oracle.games.tarot_questions import question_for

CODES = [card.code + way for card in deck("tarot") for way in ("", "r")]
ASKS_FOR_A_MEMORY = re.compile(r"\b(did|was|remember|recall|reminds?|have you|think of a time)\b", re.I)


@pytest.mark.parametrize("position", ["Ahead", "Coming", "Where it leads", "Leave for tomorrow", "FUTURE", "One road"])
def test_a_position_that_looks_ahead_never_asks_for_a_memory(position):
    assert [code for code in CODES if ASKS_FOR_A_MEMORY.search(question_for(code, position))] == []


def test_every_built_in_position_has_questions_of_its_own():
    positions = {position for spread in spreads().values() for position in spread}
    asked = [{question_for(card.code, position) for card in deck("playing")} for position in positions]
    assert all(len(questions) > 1 for questions in asked)
    assert len(set().union(*asked)) == sum(map(len, asked))


def test_a_cards_own_question_is_offered_only_where_it_suits():
    tower = deck("tarot")[16]
    for code, question, suits in (("M16", tower.question, "Behind"), ("M16r", tower.reversed_question, "Here")):
        assert [position for position in spreads()["three"] if question in question_for(code, position)] == [suits]
        assert question_for(code, "") == question


def test_a_position_of_ones_own_is_named_in_its_question(oracle):
    oracle.own_file("spreads/mine.toml", 'mine = ["In a {year}", "Let go"]')
    oracle("reading", "mine", "--question", "Q", "--cards", "tower, star rx", typed="\n" * 5)
    assert "read as “In a {year}”?\n" in oracle.text()
    assert f"“Let go”? Or start from this: {deck('tarot')[17].reversed_question}" in oracle.text()


def test_the_celtic_cross_reads_ten_cards(oracle):
    oracle("reading", "celtic-cross", "--question", "Do I stay?", typed="A passage.\n\n" * 11 + "\n")
    headings = re.findall("### .(.*).", oracle.text())
    assert (len(set(headings)), headings[-2:]) == (11, ["Where it leads", "Together"])
    assert len(oracle.passages()) == 11
