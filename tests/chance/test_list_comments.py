"""Comments in a player's list of prompts or positions."""

import pytest
from table_files import saved

from oracle.daily import packs


@pytest.mark.parametrize("name", ["p.md", "p.txt"])
@pytest.mark.parametrize(
    "text",
    [
        "- Name an oar\n%%Too hard?%%\n- Which sail?\n- Why?",
        "Name an oar\n%%not yet%%\nWhich sail?\nWhy?",
        "%%a%% Name an oar %%b%%\nWhich %%red%% sail?\nWhy?",
        "- Name an oar\n%%\n- Which mast?\n\n- Which rope?\n%%\n- Which sail?\n- Why? %%ask Ann%%",
        "1. Name an oar\n2. %%dropped%%\n3. Which sail?\n<!-- Is this fair? -->\n4. Why?",
    ],
)
def test_a_comment_is_never_a_prompt(name, text):
    assert [prompt.text for prompt in packs.read(saved(name, text))] == ["Name an oar", "Which sail?", "Why?"]


def test_a_comment_is_no_position_in_a_spread(oracle):
    oracle.own_file("spreads/doors.md", "- Left\n%%From a dream%%\n- Right %%or ahead%%\n")
    assert [card["position"] for card in oracle.json("draw", "doors")["cards"]] == ["Left", "Right"]
