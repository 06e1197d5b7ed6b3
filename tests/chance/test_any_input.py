"""Whatever is typed or saved, the parsers give a result or a clear error."""

import json
import re
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from table_files import read

from oracle.chance import dice, odds
from oracle.chance.source import Chance
from oracle.chance.tables.model import outcomes
from oracle.errors import OracleError


def joined(pieces, most, separator=""):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=most).map(separator.join)


TERMS = st.from_regex(r"[0-9]?d([0-9]|12|66|%|F)(r[o]?<?[12])?!?(k[hl][0-3])?(>=[0-7])?|[0-9]{1,2}", fullmatch=True)
NOTATION = st.lists(TERMS | joined([*"d+-*/()!<>=% ", "kh", "//", "²", "9" * 30], 3), min_size=1, max_size=3).flatmap(
    lambda terms: st.sampled_from("+-*/ ").map(lambda sign: sign.join(terms))
)
CELLS = [
    "1",
    "2",
    "3",
    "1-2",
    "3-6",
    "00",
    "7+",
    "-1",
    "d6",
    "2d6",
    "Roll",
    "Result",
    "Weight",
    "rain",
    "a (x2)",
    "",
    '"',
]
GRID = st.sampled_from([",", ";", "\t", " | ", " ", ". "]).flatmap(
    lambda between: st.lists(joined(CELLS, 3, between), max_size=5)
)
MARKDOWN = st.lists(
    st.sampled_from(["## T", "", "| d6 | R |", "|-|-|", "| 1-6 | a |", "| 2 |", "- a", "1. b", "- 1-2 c", "^id"])
)
TOML = st.lists(
    st.sampled_from(
        ["[t]", "[[t]]", 'rows = ["a", "b"]', "rows = [1]", 'dice = "d2"', "dice = 0", 't = ["a"]', "t = {}"]
    ),
    max_size=3,
)
KEYS = st.sampled_from(
    ["oracles", "contents", "collections", "rows", "name", "min", "max", "text", "dice", "_id", "roll"]
)
JSON = st.recursive(
    st.none() | st.integers(-1, 7) | st.sampled_from(["a", "1d6"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@settings(max_examples=400)
@given(NOTATION)
def test_dice_give_a_total_or_a_clear_error(notation):
    try:
        roll = dice.roll(notation, Chance("1"))
    except OracleError as error:
        assert re.fullmatch(r"[^\n]{10,}[.?](\n.*\n *\^)?", str(error), re.S)
        return
    assert dice.roll(notation, Chance("1")) == roll
    if len(roll.dice) < 5 and "!" not in notation:
        with suppress(OracleError):
            assert odds.distribution(notation)[roll.total] > 0


@settings(max_examples=400)
@given(
    st.tuples(st.sampled_from([".csv", ".tsv", ".txt"]), GRID)
    | st.tuples(st.just(".md"), MARKDOWN)
    | st.tuples(st.just(".toml"), TOML)
    | st.tuples(st.just(".json"), JSON.map(lambda data: [json.dumps(data)]))
)
def test_a_table_file_gives_whole_tables_or_an_error_that_names_it(tmp_path, file):
    suffix, lines = file
    path = tmp_path / f"mine{suffix}"
    path.write_bytes("\n".join(lines).encode())
    try:
        tables = read(path)
    except OracleError as error:
        assert "mine" in str(error)
        return
    for table in tables:
        totals = outcomes(table.dice)
        assert all(any(row.low <= total <= row.high for row in table.rows) for total in (totals[0], totals[-1]))


def test_a_large_pool_of_hits_and_misses_is_exact():
    assert odds.distribution("1000d20000>=5")[1000] == Fraction(4999, 5000) ** 1000
    assert odds.distribution("3d6>=5") == {n: Fraction(ways, 27) for n, ways in enumerate((8, 12, 6, 1))}
    with pytest.raises(OracleError, match="too big"):
        odds.distribution("1000d19997>=5")


def test_a_weight_of_any_size_is_a_weight(tmp_path):
    (tmp_path / "w.md").write_text("## A\n\n- a (x1000000)\n- b\n")
    with pytest.raises(OracleError, match="add up to 1,000,001"):
        read(tmp_path / "w.md")
