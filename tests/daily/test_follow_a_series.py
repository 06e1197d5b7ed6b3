"""The series that run over real days."""

import re

import pytest


@pytest.mark.parametrize("series", ["a-decision", "a-loss", "a-beginning"])
@pytest.mark.parametrize("is_blank", [False, True])
def test_a_series_takes_real_days_builds_on_each_and_forgives_a_gap(oracle, series, is_blank):
    said = []
    for sitting, day in enumerate((1, 2, 9, 10, 11, 12, 28), 1):
        typed = "\n" * 20 if is_blank else f"My words of sitting {sitting}\n\n" * 6
        said.append(oracle("play", series, typed=typed, now=f"2027-01-{day:02}T21:00").stdout)
        if "finished" in said[-1]:
            break
        before = oracle.text()
        assert "waits until" in oracle("play", series, typed=typed, now=f"2027-01-{day:02}T23:00").stdout
        assert oracle.text() == before
    assert 5 <= len(said) <= 7 and "finished" in said[-1]
    assert not re.search("“”|yesterday|fault", oracle.text())
    if not is_blank:
        assert all(f"of sitting {sitting}" in text for sitting, text in enumerate(said[1:], 1))
        # A Loss asks first, and Enter says no.
        assert ("of sitting 1" in said[-1]) == (series != "a-loss")
