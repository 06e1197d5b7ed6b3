"""Starring or deleting one entry leaves the rest as they were."""

import json

import pytest
from diaries import SECRET, id_of, page, texts


def everything_hidden(oracle):
    return "".join(path.read_text("utf-8") for path in (oracle.library / ".oracle").rglob("*") if path.is_file())


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_star_and_delete_change_that_entry_and_no_other_byte(diary, line_end):
    before = b"\xef\xbb\xbf" + page(diary).read_bytes().replace(b"Slept", b"Sl\xe9pt  \t").replace(b"\n", line_end)
    page(diary).write_bytes(before)
    name = id_of(diary, "consultant")
    diary("star", name)
    assert page(diary).read_bytes() == before.replace(b"**20:00**", "**20:00** ★".encode())
    assert texts(diary, "--starred") == ["I"]
    diary("star", name[-6:], "--remove")
    assert page(diary).read_bytes() == before
    diary("delete", name, "--yes")
    gone = f"\n> **20:00**\n\n{SECRET}\n\nThen I went home.\n".encode().replace(b"\n", line_end)
    assert page(diary).read_bytes() == before.replace(gone, b"") != before


def test_an_id_outlasts_the_deletion_of_its_neighbour(diary):
    names = [entry["id"] for entry in diary.json("read")]
    diary("delete", names.pop(1), "--yes")
    assert [entry["id"] for entry in diary.json("read")] == names


def test_twins_are_deleted_one_at_a_time(oracle):
    for _ in range(2):
        oracle("write", "Again.")
    oracle("delete", oracle.json("read")[1]["id"], "--yes")
    assert oracle.passages() == ["Again."]


def test_delete_shows_the_entry_and_keeps_it_without_a_yes(diary):
    before, name = page(diary).read_bytes(), id_of(diary, "consultant")
    assert SECRET in diary("delete", name, typed="\n").stdout
    assert "--yes" in diary("delete", name, fails=True).stderr
    assert "No entry has the id" in diary("delete", "../2026", "--yes", fails=True).stderr
    assert page(diary).read_bytes() == before
    diary("delete", name, typed="Y\n")
    assert "consultant" not in page(diary).read_text()


def test_a_failed_delete_leaves_the_page_whole(diary, monkeypatch):
    before, name = page(diary).read_bytes(), id_of(diary, "consultant")

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert "No space" in diary("delete", name, "--yes", fails=True).stderr
    assert page(diary).read_bytes() == before


@pytest.mark.parametrize("game", ["free", "hermit"])
def test_a_deleted_entry_leaves_the_save_and_the_story_goes_on(oracle, game):
    opening = "\n\n" if game == "hermit" else ""
    oracle("play", game, "--seed", "1", typed=f"{opening}{SECRET}\n\n")
    assert "consultant" in everything_hidden(oracle)
    oracle("delete", id_of(oracle, "consultant"), "--yes")
    assert "consultant" not in everything_hidden(oracle)
    said = oracle("resume", typed="/undo\n1\nSomething else entirely.\n\n" * 2)
    assert "consultant" not in said.output
    assert "Something else entirely." in oracle.text()


def test_a_starred_story_resumes_without_complaint(oracle):
    oracle("play", "free", typed="The ferry is late.\n\n")
    oracle("star", "last")
    assert not oracle("resume", typed="It comes at last.\n\n").stderr
    assert [entry["starred"] for entry in oracle.json("read")] == [True, False]


def test_a_star_from_jrnl_counts(oracle, tmp_path):
    entries = [{"date": "2020-01-02", "time": "09:00", "title": t, "starred": "!" in t} for t in ("Engaged!", "Rain.")]
    (tmp_path / "jrnl.json").write_text(json.dumps({"entries": entries}))
    oracle("import", "jrnl.json")
    assert texts(oracle, "--starred") == ["Engaged!"]
