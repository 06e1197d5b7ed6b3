"""--help, help, and words that are no command."""

import re

import click
import pytest

from oracle.cli.main import cli


def test_every_command_is_in_one_group_with_its_whole_summary(oracle):
    listed = oracle("--help").stdout
    names = re.findall(r"(?m)^  ([a-z]+)  +[A-Z]", listed)
    assert sorted(names) == sorted(cli.list_commands(click.Context(cli)))
    assert names[:2] == ["daily", "play"]
    assert "..." not in listed.partition("Start here")[2]


@pytest.mark.parametrize("command", [(), ("export",), ("table", "roll")])
def test_help_is_the_same_however_it_is_asked_for(oracle, command):
    assert oracle("help", *command).stdout == oracle(*command, "-h").stdout == oracle(*command, "--help").stdout


@pytest.mark.parametrize(("typed", "meant"), [("exprot", "export"), ("hermet", "hermit")])
def test_a_mistyped_command_gets_a_suggestion(oracle, typed, meant):
    assert f"Did you mean {meant}?" in oracle(typed, fails=True).stderr


@pytest.mark.parametrize(("words", "game"), [(["fool"], "fool"), (["The", "Hermit", "--seed", "1"], "hermit")])
def test_a_games_name_alone_plays_it(oracle, words, game):
    oracle(*words)
    assert [journal["game"] for journal in oracle.json("list")] == [game]
