"""The morning and evening routines, and a player's own."""

import re


def asked(oracle):
    return re.findall(r"(?m)^> \*\*\d\d:\d\d\*\* ?(.*)", oracle.journals()[-1].read_text())


def test_the_evening_gives_back_the_morning_but_nothing_private(oracle):
    oracle("daily", "--routine", "morning", typed="The scan.\n/private\nRing the ward.\n\n\n", now="2026-12-25T07:00")
    said = oracle("daily", "--routine", "Evening", typed="A long day.\n\nI rang twice.\n\n/quit\n").stdout
    assert "“Ring the ward.”" in said
    assert "scan" not in said
    assert asked(oracle)[2:] == ["What happened today?", "Where does that stand tonight?"]
    oracle("daily", "--routine", "evening", typed="The nurse.\n\nThe forms.\n\nNever asked for.\n")
    assert oracle.passages()[-2:] == ["The nurse.", "The forms."]
    assert len(oracle.journals()) == 1


def test_a_routine_of_ones_own_keeps_its_draft_and_its_place(oracle):
    oracle.own_file("routines/Sunday night.md", "# Sunday night\r\n\r\n1. What is packed?\r\n2. What is not?\r\n")
    oracle("daily", "--routine", "sunday-night", typed="Lunch.\n\nThe gym\n/quit\n")
    oracle(typed="Finish your draft\nkit.\n\n")
    assert (asked(oracle), oracle.passages()) == (["What is packed?", "What is not?"], ["Lunch.", "The gym\nkit."])
    assert "Did you mean evening?" in oracle("daily", "--routine", "evning", fails=True).stderr
