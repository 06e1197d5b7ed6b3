"""Tables in Markdown notes, with Obsidian's and Dice Roller's additions."""

import pytest
from table_files import read, rolled, saved, understood

from oracle.errors import OracleError


@pytest.mark.parametrize(
    "text",
    [
        "1. Cork\n2-3. Net\n4. Oar\n5-6. Tar",
        "1. Cork\n\n2–3. Net\n\n4. Oar\n\n5–6. Tar",
        "1) Cork\n2-3) Net\n4) Oar\n5-6 Tar",
        "Roll when the tide is out.\n\n1: Cork\n2-3: Net\n4: Oar\n5-6: Tar\n\nThen go home.",
        "- 1: Cork\n- 2-3: Net\n- 4: Oar\n- 5-6: Tar\n- ",
        "| d6 | Find |\n| 1 | Cork |\n| 2-3 | Net |\n| 4 | **Oar** |\n| 5-6 | Tar |",
        "| 1 | Cork |\n| 2-3 | Net |\n| 4 | Oar |\n| 5-6 | Tar |",
        "| `dice: d6|nodice` | Find |\n|-|-|\n| 1 | Cork |\n| 2,3 | Net |\n| 4 | Oar |\n| 5-6 | Tar |\n| ^wrack | |",
    ],
)
def test_ranges_however_they_are_typed(text):
    tables = {"Wrack": "d6: 1-1 Cork, 2-3 Net, 4-4 Oar, 5-6 Tar", "Gull": "d1: 1-1 Loud"}
    assert understood("n.md", f"# Wrack\n\n{text}\n\n# Gull\n- Loud\n") == (tables, [])


@pytest.mark.parametrize(
    ("numbers", "dice", "first"),
    [(range(2, 13), "2d6", 2), (range(3, 19), "3d6", 3), ([1, 1, 1], "d3", 1), ([5, 6], "d2", 1), ([2, 9], "d2", 1)],
)
def test_the_numbers_of_a_list_count_when_they_are_a_roll(numbers, dice, first):
    (table,) = read(saved("n.md", "".join(f"{number}. Wave {number}\n" for number in numbers)))
    assert (table.dice, table.rows[0][:3]) == (dice, (first, first, f"Wave {numbers[0]}"))


def test_a_faulty_table_is_named_and_blocks_nothing():
    tables, (warning,) = understood("n.md", "# Gait\n1. Slow\n3-4. Fast\n# Gull\n- Loud\n")
    assert tables == {"Gull": "d1: 1-1 Loud"}
    assert "n.md: Gait, line 3: a gap" in warning
    assert rolled("n.md#gull", "1") == ("Loud", [warning])
    with pytest.raises(OracleError, match="Nothing covers 2"):
        rolled("n.md#gait", "1")
    with pytest.raises(OracleError, match="Nothing covers 2"):
        read(saved("n.md", "# Gait\n1. Slow\n3-4. Fast\n# Gull\n- Loud\n"))


def test_a_link_to_a_faulty_table_does_not_roll_another_of_that_name():
    saved("n.md", "# Places\n1. Quay\n3-4. Slip\n# Trip\n- To [[Places]]\n")
    with pytest.raises(OracleError, match="Nothing covers 2"):
        rolled("n.md#trip", "1,1")


@pytest.mark.parametrize("mark", ["\n^{}\n\n", "\n\n^{} \n\n", " ^{}\n\n"])
def test_block_ids_name_tables_that_have_no_heading_of_their_own(mark):
    blocks = {"haul": "|Haul|\n|-|\n|`dice: [[Quay Side#^fish]]`|", "fish": "|Fish|\n|-|\n|dab|\n|ling|"}
    tables, _ = understood("quay-side.md", "".join(text + mark.format(name) for name, text in blocks.items()))
    assert list(tables) == ["haul", "fish"]
    assert rolled("quay-side.md#haul", "1,2") == ("ling", [])


def test_a_block_id_parts_two_lists_and_leaves_a_heading_its_table():
    tables, _ = understood("n.md", "# Boats (d2)\n- skiff\n- punt\n^small\n- hoy\n- cog\n^large\n")
    assert tables == {"Boats (d2)": "d2: 1-1 skiff, 2-2 punt", "large": "d2: 1-1 hoy, 2-2 cog"}
    assert rolled("n.md#^small", "2")[0] == "punt"


@pytest.mark.parametrize(
    ("row", "faces", "text"),
    [
        ("`dice: 1d4|nodice` crabs", "3", "3 crabs"),
        ("`dice-mod: 1d4\\|noform\\|render` crabs", "3", "3 crabs"),
        ("`dice: 1d4|text(some)` crabs", "", "some crabs"),
        ("`dice: [[#^crew]]`", "2", "Who: Ode; Job: cook"),
        ("`dice: [[n^CREW]]|Job|nodice`", "2", "cook"),
        ("`dice: 2d[[n#^crew]]|Who`", "2,1", "Ode, Ama"),
        ("`dice: 1d2+1[[n#^crew]]|Who`", "1,1,1", "Ama, Ama"),
        ("`dice: [crew](n.md#^crew)|Who`", "1", "Ama"),
        ("![[#Crew]]", "1", "Who: Ama; Job: mate"),
        ("![[oar.png|80]] An oar", "", "An oar"),
        ("![[oar.png]]", "", "oar.png"),
        ("==Bright== and ~~old~~ new[^1]", "", "Bright and new"),
        ("[[Ama#Crew]]", "", "Ama > Crew"),
        ("[[Ama#Crew|her crew]]", "", "her crew"),
    ],
)
@pytest.mark.parametrize("layout", ["- {}", "| Event |\n|-|\n| {} |"])
def test_what_a_row_can_hold(layout, row, faces, text):
    saved("n.md", f"# Event\n{layout.format(row)}\n\n# Crew\n|Who|Job|\n|-|-|\n|Ama|mate|\n|Ode|cook|\n^crew\n")
    assert rolled("n.md#event", f"1,{faces}") == (text, [])


@pytest.mark.parametrize("roll", ["[[Elsewhere^gull]]", "[[Elsewhere]]", "#rumour"])
def test_a_roll_that_cannot_be_made_says_so(roll):
    saved("n.md", f"# Event\n- `dice: {roll}`\n# Gull\n- Loud\n^gull\n")
    text, (warning,) = rolled("n.md#event", "1")
    assert text != "Loud"
    assert roll.strip("[]") in warning


def test_links_lead_to_other_notes_and_go_on_from_there():
    saved("vault/.obsidian/app.json", "{}")
    saved("vault/a/start.md", "# Go\n- `dice: [[Far Shore#^bird]]` by [[Far Shore#Cry]]\n# Cry\n- wrong\n")
    saved("vault/b/Far Shore.md", "- a [[Cry]] tern\n^bird\n# Cry\n- shrill\n")
    assert rolled("vault/a/start.md#go", "1,1,1") == ("a shrill tern by Far Shore > Cry", [])


def test_links_lead_to_notes_that_were_added():
    added = [saved("own/far-shore.md", "- tern\n^bird\n")]
    saved("n.md", "- `dice: [[Birds/Far Shore^bird]]`\n")
    assert rolled("n.md", "1,1", added) == ("tern", [])
