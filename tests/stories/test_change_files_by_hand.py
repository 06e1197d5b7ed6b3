"""Journals, saves and settings that were edited, moved or damaged outside oracle."""

import os
import re
import shutil
from pathlib import Path

import pexpect
import pytest
from driving import COMMAND

pytestmark = pytest.mark.usefixtures("on_both_stores")


def sitting(*words):
    child = pexpect.spawn(COMMAND[0], [*COMMAND[1:], "--plain", *words], encoding="utf-8", timeout=60)
    child.expect("write> ")
    return child


def answer(child, words):
    child.send(f"{words}\n\n")
    child.expect("write> ")


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n").rstrip(),
        lambda data: b"Above it all.\n" + data + b"\ncaf\xe9 in another encoding",
        lambda data: data + b"\n```\nleft open",
        lambda data: data + b"\n<!-- left open\n",
    ],
)
def test_bytes_that_we_did_not_write_are_never_changed(oracle, resave):
    child = sitting("play", "free")
    answer(child, "First.")
    (path,) = oracle.journals()
    path.write_bytes(edited := resave(path.read_bytes()))
    child.sendline("/undo")
    child.expect("write> ")
    answer(child, "Second.")
    assert path.read_bytes().startswith(edited)
    assert oracle.passages()[-1] == "Second."
    assert b"taken back with /undo" in path.read_bytes()


def test_a_journal_renamed_or_deleted_in_mid_sitting(oracle):
    child = sitting("play", "free")
    answer(child, "First.")
    moved = oracle.journals()[0].rename(oracle.library / f"river.md{oracle.suffix}")
    answer(child, "Second.")
    assert oracle.passages("river") == ["First.", "Second."]
    moved.unlink()
    answer(child, "Third.")
    assert "is gone" in child.before
    assert oracle.passages() == ["Third."]


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_linked_journal_stays_linked(oracle, link):
    oracle("play", "free", typed="First.\n")
    (path,) = oracle.journals()
    link(real := path.rename(Path("elsewhere.md").absolute()), path)
    oracle("resume", typed="Second.\n\n/undo\nThird.\n")
    assert path.samefile(real) or (oracle.suffix and link is os.link)  # An encrypted file is replaced whole.
    assert oracle.passages() == ["First.", "Third."]


def test_a_copy_made_by_a_sync_tool_is_left_alone(oracle):
    oracle("play", "free", typed="First.\n")
    for path in [*oracle.journals(), *oracle.library.glob(".oracle/saves/*")]:
        shutil.copy(path, path.with_stem(f"{path.stem} (conflicted copy)"))
    oracle("resume", typed="Second.\n")
    assert (oracle.passages("conflicted"), oracle.passages("2026-12-25-2104-free")) == (
        ["First."],
        ["First.", "Second."],
    )
    assert [journal["status"] for journal in oracle.json("list")] == ["open", "finished"]


def test_a_journal_saved_as_utf_16_is_not_corrupted(oracle):
    oracle("write", "First.")
    (path,) = oracle.journals()
    path.write_bytes(resaved := path.read_text().encode("utf-16"))
    assert re.search("Save it as UTF-8.*kept in", oracle("write", "Second.", fails=True).stderr)
    assert path.read_bytes() == resaved
    assert "2026-12-25-daily.md" in oracle("list").stderr


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (Path.unlink, "is missing"),
        (lambda path: path.write_bytes(path.read_bytes()[:70] + b"\xff\0"), "not valid TOML"),
        (lambda path: path.write_text(""), "missing required field"),
        (lambda path: path.write_text(path.read_text().replace('name = "Pell"', "name = 3")), "damaged"),
        (lambda path: path.write_text(path.read_text().replace("format = 1", "format = 99")), "newer release"),
    ],
)
def test_a_bad_save_costs_nothing_but_the_resume(oracle, damage, message):
    oracle("play", "kingdoms", typed="Pell\nA portrait.\n\n\n\n\n")
    damage(oracle.saves()[0])
    assert message in oracle("resume", "kingdoms", fails=True).stderr
    assert oracle.passages() == ["A portrait."]
    assert "choose> " in oracle().stdout


@pytest.mark.parametrize(("line", "message"), [("dice = [", "not valid TOML"), ("format = 2", "newer release")])
def test_with_bad_settings_the_library_is_still_found(oracle, monkeypatch, line, message):
    oracle("write", "Kept.")
    monkeypatch.delenv("ORACLE_JOURNALS")
    settings = oracle.own_file("config.toml", written := f'journals = "{oracle.library}"\n{line}\n')
    assert message in oracle("list").stderr
    assert oracle.passages() == ["Kept."]
    assert message in oracle("play", "fool", fails=True).stderr
    assert message in oracle("config", "dice", "physical", fails=True).stderr
    assert settings.read_text() == written


def test_writing_to_a_page_that_a_hand_edit_has_broken_says_so(oracle):
    oracle("write", "One.")
    oracle.journals()[0].write_text(oracle.text().replace("title: ", "title: Paris: "))
    for command in ("write", "daily"):
        assert "not valid YAML" in oracle(command, typed="More.\n").stderr
    assert oracle.text().count("More.") == 2


def test_a_renamed_journal_in_utf_16_is_named_and_never_exported_over(oracle):
    oracle("write", "One.")
    oracle.file(oracle.library / f"Paris.md{oracle.suffix}").write_text(oracle.text(), "utf-16")
    assert "Paris.md" in oracle("list").stderr
    for target in (f"Paris.md{oracle.suffix}", "2026/2026-12-26-daily.md"):
        assert "never replaces" in oracle("export", "-o", oracle.library / target, "--force", fails=True).stderr
