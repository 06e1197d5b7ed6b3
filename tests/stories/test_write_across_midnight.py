"""Dates and times when the day or the time zone changes."""

import re
from datetime import datetime

import pytest

from oracle import clock
from oracle.terminal.plain import PlainPlayer

pytestmark = pytest.mark.usefixtures("on_both_stores")


def test_midnight_and_a_change_of_clocks_in_mid_sitting(oracle, monkeypatch):
    times = iter(
        ["2026-10-24T23:58+02:00", "2026-10-25T02:50+02:00", "2026-10-25T02:10+01:00", "2026-10-24T21:00-04:00"]
    )
    now, ask = [datetime.fromisoformat("2026-10-24T23:50+02:00")], PlainPlayer.ask

    def time_passes(player, question):
        now.append(datetime.fromisoformat(next(times, now[-1].isoformat())))
        return ask(player, question)

    monkeypatch.setattr(clock, "now", lambda: now[-1])
    monkeypatch.setattr(PlainPlayer, "ask", time_passes)
    oracle("daily", typed="a\n\nb\n\nc\n\nd\n")
    assert oracle.journals()[0].name == f"2026-10-24-daily.md{oracle.suffix}"
    assert re.findall("^## (.*)", oracle.text(), re.M) == [
        "Sunday 25 October 2026, 02:50",
        "Sunday 25 October 2026, 02:10 (UTC+01:00)",
        "Saturday 24 October 2026, 21:00 (UTC-04:00)",
    ]


def test_a_date_stays_as_written_in_another_time_zone(oracle):
    oracle.process("write", "Late.", env={"ORACLE_NOW": "2026-07-01T23:30", "TZ": "PST8PDT,M3.2.0,M11.1.0"})
    listed = oracle.process("list", "--json", "--until", "2026-07-01", env={"TZ": "JST-9"}).stdout
    assert '"created": "2026-07-01T23:30:00-07:00"' in listed
