"""A folder of the player's own notes is read along with the library."""

import os

import pytest
from driving import ENTER_ALONE, Terminal, photo_bytes

from oracle.chance.source import Chance

NOTES = {
    "2025-12-25.md": "A year ago the HERON stood on the ice.",
    "2026-12-14.md": "---\nmood: 3\n---\nOn the bus I saw a HERON. #birds\n\n![[weir.jpg]]",
    "2026-12-15.md": "---\ntags: [private]\n---\nThe SECRET is that I saw no heron.",
    "2026-12-16.md": "Nothing much today, but the rain.",
    "2026-12-17.md": "",
    "Recipes.md": "A HERON pie.",
}


@pytest.fixture
def vault(oracle, tmp_path):
    folder = tmp_path / "Daily"
    folder.mkdir()
    for name, text in NOTES.items():
        (folder / name).write_text(text)
    (folder / "weir.jpg").write_bytes(photo_bytes())
    oracle("write", "At my desk.", now="2026-12-14T21:00")
    assert "notes for 4 days" in oracle("config", "notes", folder).stderr
    before = {file.name: file.read_bytes() for file in folder.iterdir()}
    yield folder
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == before
    kept = [file for file in oracle.library.rglob("*") if file.is_file() and not file.name.endswith("-review.md")]
    assert not any(b"On the bus" in file.read_bytes() for file in kept)


def test_they_are_read_searched_and_counted(oracle, vault):
    assert [entry["date"][5:] for entry in oracle.json("read", "--since", "2026")] == ["12-14"] * 2 + ["12-15", "12-16"]
    assert [found["id"] for found in oracle.json("search", "heron", "--tag", "birds")] == ["notes/2026-12-14"]
    assert "SECRET" in oracle("search", "secret").stdout
    assert "3 days" in oracle("--plain", "calendar").stdout
    assert "the rain" in oracle("show", "2026-12-16").stdout


def test_a_book_has_them_with_their_photos_and_without_the_private_one(oracle, vault):
    result = oracle("export", "--format", "html")
    assert "On the bus" in result.stdout and "data:image/jpeg" in result.stdout and "At my desk" in result.stdout
    assert "SECRET" not in result.stdout and "mood" not in result.stdout
    assert "Left out 1 private entry" in result.stderr


def test_a_review_is_offered_for_them_and_quotes_them(oracle, vault):
    shown = oracle(typed="Look over last week\n1\n" + ENTER_ALONE).stdout
    assert "On the bus" in shown and "SECRET" not in shown


def test_a_look_back_finds_one_without_listing_the_folder(oracle, vault, monkeypatch):
    seed = next(seed for seed in range(50) if not Chance(f"{seed}/2026-12-25/look-back").below(7))
    listed, scandir = [], os.scandir
    monkeypatch.setattr("oracle.app.home.screen.refresh_bookmarks", lambda session: listed.append("after the sitting"))
    monkeypatch.setattr("oracle.app.stories.sitting.refresh_bookmarks", lambda session: None)
    monkeypatch.setattr(os, "scandir", lambda folder: listed.append(str(folder)) or scandir(folder))
    assert "stood on the ice" in oracle("--seed", seed, typed="\nyes\n").stdout
    assert str(vault) not in listed and "after the sitting" in listed


def test_the_browser_shows_them(oracle, vault):
    Terminal("browse").sees("Nothing much today").send("s").sees("That is in your own note").send("q").child.wait()


def test_nothing_changes_them(oracle, vault):
    entry = oracle.json("read", "2026-12-16")[0]["id"]
    for command in (["star", entry], ["delete", entry, "--yes"], ["edit", entry], ["edit", "notes/2026-12-16"]):
        assert "never changes" in oracle(*command, typed="New.", fails=True).stderr
    refusal = oracle("export", "--names", "obsidian", "--force", "-o", f"{vault}/", fails=True).stderr
    assert "one of your notes" in refusal


def test_one_that_was_imported_is_not_shown_twice_or_after_it_is_deleted(oracle, tmp_path):
    (tmp_path / "Daily").mkdir()
    (tmp_path / "Daily" / "2026-12-14.md").write_text("Once only.")
    oracle("import", tmp_path / "Daily")
    oracle("config", "notes", tmp_path / "Daily")
    assert oracle.passages() == ["Once only."]
    oracle("delete", "last", "--yes")
    assert oracle.json("read") == []


def test_a_folder_that_is_not_there_is_refused_or_named(oracle, tmp_path):
    assert "no folder" in oracle("config", "notes", "nowhere", fails=True).stderr
    oracle.own_file("config.toml", 'notes = "gone"')
    assert "is not there" in oracle("read").stderr
