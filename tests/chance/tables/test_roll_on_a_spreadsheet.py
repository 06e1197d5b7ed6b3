"""Spreadsheets and grids that hold more than one table, or no header."""

import pytest
from table_files import understood

from oracle.errors import OracleError


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.md", "Bay|Reef|Result\n-|-|-\n1–2|1–5|Calm\n3–5|6|Swell\n6|—|Fog"),
        ("t.csv", "Result,Bay,Reef\nCalm,1-2,1-5\nSwell,3-5,6\nFog,6,"),
    ],
)
def test_each_column_of_ranges_is_a_table(name, text):
    tables = {"Bay": "d6: 1-2 Calm, 3-5 Swell, 6-6 Fog", "Reef": "d6: 1-5 Calm, 6-6 Swell"}
    assert understood(name, text) == (tables, [])


def test_a_gap_in_one_column_leaves_the_others():
    tables, (warning,) = understood("t.csv", "Bay,Reef,Result\n1-2,1-2,Calm\n3-4,4,Swell")
    assert list(tables) == ["Bay"]
    assert "t/Reef, row 3: a gap" in warning


def test_tables_side_by_side_keep_their_own_results():
    tables, _ = understood("t.csv", "d2,Fish,d4,Bait\n1,dab,1-3,lug\n2,ling,4,rag")
    assert tables == {"Fish": "d2: 1-1 dab, 2-2 ling", "Bait": "d4: 1-3 lug, 4-4 rag"}


def test_numbers_in_a_result_are_not_a_second_roll():
    tables, _ = understood("t.csv", "d4,Number,Beast\n1-3,1-2,seals\n4,3-8,gulls")
    assert tables == {"t": "d4: 1-3 Number: 1-2; Beast: seals, 4-4 Number: 3-8; Beast: gulls"}


@pytest.mark.parametrize(
    "text",
    [
        "Fish;\n#;Kind\n1;dab\n2;ling\n\nBait;\n#;Kind\n1;lug\n2;rag",
        "Fish\nd2,Kind\n1,dab\n2,ling\nBait\nd2,Kind\n1,lug\n2,rag",
        "Fish\ndab,1-1\nling,2-2\n\nBait\nlug,1-1\nrag,2-2",
        "Fish\nName,Weight\ndab,1\nling,1\n\nBait\nName,Weight\nlug,1\nrag,1",
    ],
)
def test_stacked_tables(text):
    assert understood("t.csv", text) == ({"Fish": "d2: 1-1 dab, 2-2 ling", "Bait": "d2: 1-1 lug, 2-2 rag"}, [])


def test_a_header_repeated_down_the_page_does_not_start_a_table():
    assert understood("t.csv", "d2,Fish\n1,dab\n\nd2,Fish\n2,ling")[0] == {"t": "d2: 1-1 dab, 2-2 ling"}


@pytest.mark.parametrize(
    "text",
    ["dab\t70\nling\t30", "dab,70%\nling,30%", "dab;1-70\nling;71-100", "dab,70\nling,30\nTotal,100"],
)
def test_the_first_row_is_kept_when_there_is_no_header(text):
    assert understood("t.csv", text) == ({"t": "d100: 1-70 dab, 71-100 ling"}, [])


def test_numbers_that_may_not_be_weights_ask_for_a_header():
    tables, (warning,) = understood("t.tsv", "dab\t3\nling\t1")
    assert tables == {"t": "d4: 1-3 dab, 4-4 ling"}
    assert "has no header" in warning
    with pytest.raises(OracleError, match="row 2: a weight is a whole number"):
        understood("t.tsv", "dab\t3\nling\tsome\ncod\t1")


@pytest.mark.parametrize(
    ("name", "text", "table"),
    [
        ("t.csv", "1,Yes\n2,No\n3,Maybe", "d3: 1-1 Yes, 2-2 No, 3-3 Maybe"),
        ("t.csv", "Yes\nNo\nMaybe", "d3: 1-1 Yes, 2-2 No, 3-3 Maybe"),
        ("t.csv", "Leap\nRoll\nDuck", "d3: 1-1 Leap, 2-2 Roll, 3-3 Duck"),
        ("t.csv", "Name,\ndab,\nling,\n", "d2: 1-1 dab, 2-2 ling"),
        ("t.csv", "# From: me\n# On: Monday\nName\ndab\nling", "d2: 1-1 dab, 2-2 ling"),
        ("t.tsv", "# From: me\n# On: Monday\ndab\t70\nling\t30", "d100: 1-70 dab, 71-100 ling"),
        ("t.txt", "# Fish\n# From: me\ndab\nling", "d2: 1-1 dab, 2-2 ling"),
        ("t.txt", "+2\n−2\n±1", "d3: 1-1 +2, 2-2 −2, 3-3 ±1"),
    ],
)
def test_results_and_headings_are_not_mistaken_for_each_other(name, text, table):
    assert list(understood(name, text)[0].values()) == [table]


def test_one_faulty_toml_table_leaves_the_others():
    tables, (warning,) = understood("t.toml", '[fish]\nrows = ["dab"]\n[bait]\ndice = "d6"\nrows = ["lug"]')
    assert list(tables) == ["fish"]
    assert "bait: d6 has 6 results" in warning
