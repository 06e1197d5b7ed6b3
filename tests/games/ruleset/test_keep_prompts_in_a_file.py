"""Prompts in a CSV or Markdown file beside the ruleset."""

import pytest

from oracle.errors import OracleError
from oracle.games.ruleset.load import read
from oracle.games.ruleset.prompt_files import gathered

RULESET = 'title = "Mine"\ntables.t = "%s"\nsteps = [{id="a", %s}, {id="w", write="{%s}"}]'
VISITS = [("1", "Wake, cold."), ("1", "Again?"), ("2", "Go.")]


def rows(name, text, action='draw="t"'):
    ruleset = read(gathered(RULESET % (name, action, "a"), "mine.toml", lambda name: text)[0], "mine.toml", False)
    return ruleset.rows(ruleset.steps[0])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.csv", 'Number,Prompt\n1,"Wake, cold."\n1,Again?\n2,Go.'),
        ("p.csv", '1,"Wake, cold."\n,Again?\n2,Go.'),
        ("p.csv", "My game;\n;\nNo.;Prompt\n1;Wake, cold.\n1;Again?\n\n2;Go.\n"),
        ("p.csv", 'Prompt,Text\n1b,Again?\n1a,"Wake, cold."\n2a,Go.'),
        ("p.csv", 'Prompt,Visit,#\nAgain?,2,1\n"Wake, cold.",1,1\nGo.,1,2'),
        ("p.csv", 'Seite,Frage\n1,"Wake, cold."\n1,Again?\n2,Go.'),
        ("p.tsv", "d20\tSecond visit\tFirst visit\n1\tAgain?\tWake, cold.\n2\t\tGo."),
        ("p.md", "| # | Prompt | 2nd |\n|-|-|-|\n| 1 | Wake,<br>**cold**. | Again? |\n| 2 | Go. |"),
        (
            "p.md#Days",
            "# Nights\n|#|Prompt|\n|-|-|\n|1|No.|\n# Days\n|#|A|B|\n|-|-|-|\n|1|Wake, cold.|Again?|\n|2|Go.|",
        ),
    ],
)
def test_numbered_prompts_are_read_in_the_order_of_their_visits(name, text):
    assert sorted(((row.roll, row.text) for row in rows(name, text)), key=lambda pair: pair[0]) == VISITS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.csv", "Card,Prompt\n2 Hearts,a\n2 Clubs,b"),
        ("p.csv", "2 Hearts,a\n2 Clubs,b"),
        ("p.csv", "Value,Suit,Prompt\n2,Hearts,a\n2,Clubs,b"),
        ("p.csv", "Rank,Hearts,Clubs\n2,a,b"),
        ("p.csv", ",Hearts,Clubs\n2,a,b"),
        ("p.md", "## Hearts\n|Card|Prompt|\n|-|-|\n|2|a|\n## Clubs\n|Card|Prompt|\n|-|-|\n|2|b|"),
    ],
)
def test_cards_are_read_from_a_list_a_grid_or_a_table_for_each_suit(name, text):
    found = rows(name, text, 'deal="playing", table="t"')
    assert [(sorted(row.card.split()), row.text) for row in found] == [(["2", "Hearts"], "a"), (["2", "Clubs"], "b")]


@pytest.mark.parametrize("text", ['Prompt\nWake, cold.\n"Go," she says.', 'Wake, cold.\n"Go," she says.'])
def test_a_plain_list_keeps_its_commas_and_its_speech(text):
    assert [row.text for row in rows("p.csv", text)] == ["Wake, cold.", '"Go," she says.']


def test_other_columns_give_themes_and_effects():
    (row,) = rows("p.csv", "Card,Prompt,Question,Themes,Shuffle,Next\nJacks,Rain.,Where?,Loss; fear.,yes,w")
    assert (row.text, row.themes, row.shuffle, row.next) == ("Rain. Where?", ["loss", "fear"], True, "w")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("p.csv", "Number,Prompt\n1,Go.\n2,Wake, cold.", "line 3 has a cell under no heading"),
        ("p.csv", "1,Go.\n2,Wake, cold.", "line 2 has a cell under no heading"),
        ("p.csv", 'Number,Prompt\n1,"Go.\n2,Stay.', "line 2: its quotation marks"),
        ("p.csv", "Number,Prompt\n1,Go.\n03-Jan,Stay.", "line 3: “03-Jan” is not a number"),
        ("p.csv", "Number,Prompt\n1,Go.\n2,", "line 3 has no prompt"),
        ("p.csv", "Number,Mood,Place\n1,a,b", "which column"),
        ("p.csv", "Roll,Prompt,Roll,Prompt\n1,a,2,b", "side by side"),
        ("p.csv", "Suit,Rank,Prompt\nHearts,2,a\n,3,b", "line 3 has no suit"),
        ("p.csv", "", "no table"),
        ("p.md", "|#|Prompt|\n|-|-|\n|1|this | that|", "line 3 has more cells"),
        ("p.md", "|#|Prompt|\n|-|-|\n|1|a|\n\n|2|b|", "line 5: this row is outside"),
        ("p.md", "# A\n|#|Prompt|\n|-|-|\n|1|a|\n# B\n|#|Prompt|\n|-|-|\n|1|b|", "several tables.*p.md#A"),
        ("p.md#Dayz", "# Days\n|#|Prompt|\n|-|-|\n|1|a|", "Did you mean days"),
        ("p.xlsx", "", "name of a .csv"),
    ],
)
def test_what_could_be_misread_is_refused(name, text, message):
    with pytest.raises(OracleError, match=f"mine.toml: table “t”.*{message}"):
        rows(name, text)


def test_the_check_says_what_it_read_and_what_it_left_out(oracle):
    oracle.own_file("p.csv", "").write_bytes("Prompt,Notes\r\nA café.,mine\r\n".encode("utf-16"))
    path = oracle.own_file("mine.toml", RULESET % ("p.csv", 'draw="t"', "a"))
    assert "has 1 row from p.csv. Columns not used: Notes." in oracle("ruleset", "check", path).stdout
    assert "A café." in oracle("play", path, typed="Yes.\n\n").stdout


@pytest.mark.parametrize("name", ["../outside.csv", "{outside}", "link.csv", "up/outside.csv"])
def test_a_ruleset_reads_nothing_outside_its_folder(oracle, name):
    outside = oracle.own_file("outside.csv", "Not for this game.")
    path = oracle.own_file("rulesets/mine.toml", RULESET % (name.format(outside=outside), 'draw="t"', "a"))
    (path.parent / "link.csv").symlink_to(outside)
    (path.parent / "up").symlink_to(outside.parent)
    for command in (("ruleset", "check"), ("play",)):
        assert "only files in its own folder" in oracle(*command, "mine", fails=True).stderr


def test_a_missing_or_oversized_file_is_named(oracle):
    path = oracle.own_file("mine.toml", RULESET % ("p.csv", 'draw="t"', "a"))
    assert "p.csv: there is no such file" in oracle("play", path, fails=True).stderr
    oracle.own_file("p.csv", "a" * 999_990)
    assert "over 1 MB" in oracle("play", path, fails=True).stderr
