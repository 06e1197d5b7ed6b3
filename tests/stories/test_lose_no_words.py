"""Kills, power cuts, full disks and many writers at once, tried against the real command and both stores."""

import ctypes
import os
import re
import resource
from concurrent.futures import ThreadPoolExecutor

import pytest
from kill_points import kills

pytestmark = pytest.mark.usefixtures("on_both_stores")


def test_a_kill_at_any_point_in_a_save_neither_loses_nor_doubles(oracle):
    oracle("play", "free", typed="Before.\n")
    seen = set()
    for said in kills(oracle, ["resume"], "Passage.\n\n/roll d6\n"):
        oracle("resume", typed="After.\n")
        markers = said.count("write> ")
        # Whatever had been answered by a new question must have been kept.
        if oracle.passages() != ["Before.", "Passage.", "After."]:
            assert oracle.passages() == ["Before.", "After."] and markers < 2
        if oracle.text().count("d: d6") != 1:
            assert "d: d6" not in oracle.text() and markers < 3
        seen.add(markers)
    assert {1, 2} <= seen


def test_a_kill_at_any_point_in_an_undo(oracle):
    oracle("play", "free", typed="Before.\n\nRegretted.\n")
    for _ in kills(oracle, ["resume"], "/undo\n"):
        oracle("resume", typed="/undo\n")
        assert oracle.text().count("Regretted.") == 0


def test_a_kill_while_a_page_is_being_made(oracle):
    oracle("write", "Yesterday.", "--date", "yesterday")
    for _ in kills(oracle, ["write", "Today."], ""):
        oracle("write", "Again.")
        assert oracle.passages() in (["Yesterday.", "Again."], ["Yesterday.", "Today.", "Again."])


def test_half_a_block_left_by_a_power_cut_is_completed(oracle):
    oracle("play", "free", typed="Before.\n")
    for _ in kills(oracle, ["resume"], "A whole passage.\n\n"):
        if "[pending]" in oracle.saves()[0].read_text() and "whole" in oracle.text():
            break
    oracle.journals()[0].write_text(oracle.text().removesuffix(" passage.\n"))
    oracle("resume")
    assert oracle.passages() == ["Before.", "A whole passage."]


def test_a_passage_still_owed_to_yesterdays_page_is_offered_on_the_home_screen(oracle):
    oracle("write", "Before.")
    for _ in kills(oracle, ["daily"], "Owed.\n\n"):
        if any("[pending]" in save.read_text() for save in oracle.saves()):
            break
    assert oracle.passages() == ["Before."]
    oracle(typed="Finish your draft\n", now="2026-12-26T20:00+01:00")
    assert oracle.passages() == ["Before.", "Owed."]


def test_many_writers_at_once_lose_nothing(oracle):
    def write(number):
        words = ["write", f"Entry {number}"] if number % 2 else ["daily"]
        run = oracle.process(*words, typed=f"Entry {number}\n")
        return run.returncode, run.stderr

    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(write, range(20))) == [(0, "")] * 20
    assert sorted(oracle.passages()) == sorted(f"Entry {number}" for number in range(20))
    assert oracle.text().count("oracle_format") == 1


def nearly_full():
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))


def bound_by_permissions():
    if os.geteuid() == 0:
        drop_capability, override_permissions = 24, 1
        assert ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0) == 0


@pytest.mark.parametrize("command", ["write", "daily"])
def test_a_full_disk_is_reported_and_the_passage_kept(oracle, command):
    oracle("write", "x" * 19_700)
    before, words = oracle.text(), "Too much for the disk. " * 30 + "End."
    run = oracle.process(command, typed=f"{words}\n\n", preexec_fn=nearly_full)
    assert run.returncode == 1
    assert oracle.file(re.search(r"Could not save.*kept in (.*)", run.stderr)[1]).read_text() == f"{words}\n"
    assert oracle.text() == before


@pytest.mark.parametrize("command", ["write", "resume"])
def test_a_read_only_library_is_reported_and_the_passage_kept(oracle, command):
    oracle("play", "free")
    for path in [oracle.library, *oracle.library.rglob("*")]:
        path.chmod(0o500 if path.is_dir() else 0o600 if path.suffix == ".lock" else 0o400)
    run = oracle.process(command, typed="Keep me.\n\n", preexec_fn=bound_by_permissions)
    for path in [oracle.library, *oracle.library.rglob("*")]:
        path.chmod(0o700)
    assert oracle.file(re.search(r"Permission denied.*kept in (.*)", run.stderr)[1]).read_text() == "Keep me.\n"
