import json
import random
from pathlib import Path

import pytest
from table_files import read

from oracle.chance.source import Chance, GivenFaces
from oracle.chance.tables.choices import Choices
from oracle.chance.tables.readers import LIMIT
from oracle.chance.tables.roller import roll_table
from oracle.chance.tables.shelf import Shelf
from oracle.errors import OracleError

HEDGE = [(1, 2, "Une clé"), (3, 3, "A letter; unsent"), (4, 6, "Zoë’s thimble, bent")]


def saved(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return Path(name)


def rows(table):
    return [(row.low, row.high, row.text) for row in table.rows]


def rolled(name, faces=None, lines=()):
    shelf = Shelf(list, print)
    source = GivenFaces(faces) if faces else Chance("1")
    return roll_table(shelf, shelf.find_each([name])[0], source, lines, Choices()).data["text"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", 'd6,Result\n1-2,Une clé\n3,A letter; unsent\n4-6,"Zoë’s thimble, bent"\n'),
        ("t.csv", 'Hedge;;\n;;\nD6;Résultat;\n1–2;Une clé;\n3;"A letter; unsent";\n;;\n4 - 6;Zoë’s thimble, bent;\n'),
        ("t.csv", 'sep=;\n1-2;Une clé\n3.0;"A letter; unsent"\n4 to 6;Zoë’s thimble, bent'),
        ("t.csv", 'min,max,text\n1,2,Une clé\n3,3,A letter; unsent\n4,6,"Zoë’s thimble, bent"\n'),
        ("t.tsv", "Result\tWeight\nUne clé\t2\nA letter; unsent\t1\nZoë’s thimble, bent\t3\n"),
        ("t.tsv", "d6\tFind\td6\tFind\n1-2\tUne clé\t4-6\tZoë’s thimble, bent\n3\tA letter; unsent\t\t\n"),
        ("t.txt", "Hedge\n\n1-2: Une clé\n3. A letter; unsent\n4-6 Zoë’s thimble, bent\n"),
        (
            "t.csv",
            "# From: me\n# On: Monday\nText|Weight\nUne clé|2\nA letter; unsent|1\nZoë’s thimble, bent|3\nTotal|6",
        ),
        ("t.txt", "Une clé (x2)\nA letter; unsent\n\nZoë’s thimble, bent (×3)\n"),
        ("t.md", "# H\n\n|d6|x|\n|-|-|\n|1-2|Une **clé**|\n|3|A letter; unsent|\n|4+|Zoë’s thimble, bent|\n"),
        ("t.md", "---\ntags:\n- a\n---\n- 1-2: Une clé\n- 3: A letter; unsent\n- 4-6: Zoë’s thimble, bent\n"),
        ("t.toml", 'rows = [{text="Une clé", weight=2}, "A letter; unsent", {text="Zoë’s thimble, bent", weight=3}]'),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_table_reads_the_same_however_it_was_saved(name, text, encoding, newline):
    (table,) = read(saved(name, text.replace("\n", newline), encoding))
    assert (table.dice, rows(table)) == ("d6", HEDGE)


@pytest.mark.parametrize(
    ("text", "dice", "spans"),
    [
        ("01-50,a\n51-00,b", "d100", [(1, 50), (51, 100)]),
        ("2d6,x\n2-4,a\n5-9,b\n10+,c", "2d6", [(2, 4), (5, 9), (10, 12)]),
        ("2-6,a\n7-12,b", "2d6", [(2, 6), (7, 12)]),
        ("4dF,x\n-4--1,a\n0,b\n1 or more,c", "4dF", [(-4, -1), (0, 0), (1, 4)]),
        ("11-36,a\n41-66,b", "d66", [(11, 36), (41, 66)]),
        ("d6-2,x\n≤0,a\n1-4,b", "d6-2", [(-1, 0), (1, 4)]),
    ],
)
def test_ranges_and_dice(text, dice, spans):
    (table,) = read(saved("t.csv", text))
    assert (table.dice, [row[:2] for row in rows(table)]) == (dice, spans)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("d6,x\n1-2,a\n4-6,b", "row 3: a gap.*covers 3"),
        ("d6,x\n1-3,a\n3-6,b", "row 3: its range overlaps row 2"),
        ("d6,x\n1-5,a", "covers 6"),
        ("d6,x\n1-6,a\n7-8,b", "row 3: d6 never reaches"),
        ("d6,x\n02-Jan,a\n3-6,b", "row 2.*turned it into a date"),
        ("d6,x\n1-3,\n4-6,b", "row 2.*no result"),
        ("", "no rows"),
    ],
)
def test_faults_are_named_with_their_row(text, message):
    with pytest.raises(OracleError, match=message):
        read(saved("t.csv", text))


def test_random_tables_survive_every_layout():
    luck = random.Random(5)
    for _ in range(150):
        sides = luck.choice([4, 8, 20, 100])
        tops = [*sorted(luck.sample(range(1, sides), luck.randint(1, 3))), sides]
        wanted = [(low + 1, high, f"thing {high}") for low, high in zip([0, *tops], tops, strict=False)]
        separator, dash = luck.choice(",;\t"), luck.choice(["-", "–", " - ", " to "])
        body = [f"{low}{dash}{high}{separator}{text}" + "\n" * luck.randint(0, 1) for low, high, text in wanted]
        head = ["A title"] * luck.randint(0, 1) + [f"d{sides}{separator}Result"] * luck.randint(0, 1)
        assert rows(read(saved("t.csv", "\n".join(head + body)))[0]) == wanted


def test_numbers_that_begin_a_result_are_not_ranges():
    assert rows(read(saved("t.txt", "3 goblins\n2 crows"))[0]) == [(1, 1, "3 goblins"), (2, 2, "2 crows")]


def test_a_list_of_66_is_not_read_as_digit_dice():
    saved("t.txt", "\n".join(f"item {n}" for n in range(1, 67)))
    assert rolled("t.txt", "67,7") == "item 7"


def test_inline_dice_references_and_links():
    saved("n.md", "# Meet\n- [[1d4+1]] geese in [[Sky]], near [[Old Mill|the mill]]\n# Sky\n- fog\n- sleet\n")
    assert rolled("n.md#meet", "1,3,2") == "4 geese in sleet, near the mill"


def test_tables_that_refer_in_a_circle_are_stopped():
    saved("n.md", "# A\n- [[B]]\n# B\n- [[A]]\n")
    with pytest.raises(OracleError, match="references deep"):
        rolled("n.md#a")


def test_datasworn_links_and_follow_up_rolls():
    twice = {"min": 3, "max": 3, "text": "Twice", "oracle_rolls": [{"oracle": None, "number_of_rolls": 2}]}
    plain = [{"min": 1, "max": 1, "text": "[Pay](id:x/pay) __now__"}, {"min": 2, "max": 2, "text": "Run"}]
    table = {"_id": "x/goal", "name": "Goal", "dice": "1d3", "rows": [*plain, twice]}
    saved("d.json", json.dumps({"oracles": {"c": {"name": "C", "contents": {"goal": table}}}}))
    assert rolled("d.json", "3,1,1,2") == "Twice (Pay now; Run)"


def test_rows_behind_a_line_and_escape_codes_never_come_up():
    saved("t.toml", 'rows = [{text="grave", themes=["death"]}, "\\u001b[31mfield"]')
    assert rolled("t.toml", "1,2", ["death"]) == "field"


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(OracleError, match="limit of 5 MB"):
        read(saved("t.txt", "x" * (LIMIT + 1)))


def test_built_in_tables_are_full_and_distinct():
    sizes = {entry.key: len({row.text for row in entry.table.rows}) for entry in Shelf(list, print).built_in}
    assert [sizes[name] for name in ("action", "theme", "descriptor")] == [100] * 3
    assert min(sizes[name] for name in ("names", "people", "places", "objects", "complications")) >= 36


@pytest.mark.parametrize(
    ("name", "text", "results"),
    [
        (
            "t.md",
            "|d2|x|\n|-|-|\n|1|[[Sword|a sword]] shines|\n|2|b %%aside%%|\n^id\n",
            ["[[Sword|a sword]] shines", "b"],
        ),
        ("t.md", "> [!note] Sky\n> |d2|x|\n> |-|-|\n> |1|a|\n> |2|b|\n", ["a", "b"]),
        ("t.md", "- Forest\n  - wolf\n  - [[Bear|bear]]\n- Sea\n", ["Forest: wolf", "Forest: [[Bear|bear]]", "Sea"]),
        ("t.md", "- 7:30 train\n- 9:15 bus\n", ["7:30 train", "9:15 bus"]),
        ("t.csv", "Monster,Lair\nRat,sewer\nWolf,wood", ["Monster: Rat; Lair: sewer", "Monster: Wolf; Lair: wood"]),
        ("t.csv", "Sky,Chance\nSun,70%\nFog,30%", ["Sun", "Fog"]),
    ],
)
def test_notes_and_spreadsheets_as_people_keep_them(name, text, results):
    assert [row.text for row in read(saved(name, text))[0].rows] == results
