"""/title, and titles that were edited by hand."""

import pytest
from driving import Terminal


def said(oracle, typed, *words, **how):
    return oracle("play", "free", *words, typed=typed, **how).stdout


def test_a_title_is_used_everywhere(oracle):
    said(oracle, "/title The Iron Debt\nOne.\n\n")
    assert oracle.json("list")[0]["title"] == "The Iron Debt"
    assert "Continue The Iron Debt" in oracle().stdout
    assert oracle("resume", "iron debt").stdout.startswith("The Iron Debt.")
    assert "# The Iron Debt" in oracle("export", "last").stdout
    assert '"title": "Free play"' not in oracle("export", "--format", "json").stdout
    browser = Terminal("browse").sees("q quit")
    assert "Free play ━" not in browser.sees("The Iron Debt ━").screen
    browser.send("q").child.wait()
    oracle("resume", typed="/title Paid\n/undo\n")
    assert oracle.json("list")[0]["title"] == "The Iron Debt"
    assert "called by its date" in oracle("daily", typed="/title Mine\n").stdout


@pytest.mark.parametrize("edited", ["# First", "title: First", "First\n"])
def test_the_later_of_a_hand_edit_and_a_given_title_wins(oracle, edited):
    said(oracle, "/title First\n")
    oracle.journals()[0].write_text(oracle.text().replace(edited, edited.replace("First", "By hand")))
    assert "Continue By hand" in oracle().stdout
    assert oracle("resume", typed="/title Last\n").stdout.startswith("By hand.")
    assert oracle.json("list")[0]["title"] == "Last"


def test_a_story_has_one_title_everywhere_and_undo_gives_back_the_last(oracle, tmp_path):
    said(oracle, "/title First\nWords.\n\n/title The Iron: Debt\n")
    assert oracle.text().startswith("---\ntitle: 'The Iron: Debt'\n") and "\n# The Iron: Debt\n" in oracle.text()
    assert oracle("show").stdout.startswith("The Iron: Debt\n")
    oracle("export", "-o", "one/")
    assert "title: 'The Iron: Debt'\n" in next((tmp_path / "one").iterdir()).read_text()
    oracle("resume", typed="/undo\n")
    assert "Iron" not in oracle.text() and "\n# First\n" in oracle.text()
