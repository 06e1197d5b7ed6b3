"""The Store is the only way to a library's files, and what it writes is durable."""

import ast
import os

import pytest
from driving import ROOT
from scripted import EVENING

from oracle.games import catalogue
from oracle.journal.library import Library
from oracle.play.save import Save
from oracle.play.sitting import new_save
from oracle.storage.folder import FolderStore
from oracle.stories.journal_writer import JournalWriter
from oracle.stories.saves import Stories


@pytest.mark.parametrize("change", ["append", "remove_ending", "replace"])
def test_a_change_is_synced_after_it_is_made(tmp_path, monkeypatch, change):
    store, path, synced = FolderStore(tmp_path), tmp_path / "a.md", []
    path.write_bytes(b"one two")
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, os.fstat(file).st_size)))
    getattr(store, change)(path, b" two")
    assert (path.stat().st_ino, path.stat().st_size) in synced


@pytest.fixture
def story(oracle):
    stories = Stories(Library(oracle.library, print))
    save = new_save(catalogue.built_in("free"), "2026-story", "", "1", EVENING)
    JournalWriter(stories).begin(save)
    return stories, save


@pytest.mark.parametrize("written", [0, 1, 4, 7])
def test_recovery_owes_a_passage_that_the_journal_has_had_before(oracle, story, monkeypatch, written):
    stories, save = story
    writer, append = JournalWriter(stories), FolderStore.append
    writer.commit(save, "\nSame.\n")
    before = oracle.text()

    def power_cut(store, path, data):
        append(store, path, data[:written])
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(FolderStore, "append", power_cut)
        writer.commit(save, "\nSame.\n")
    writer.recover(stories.load(save.id))
    assert oracle.text() == before + "\nSame.\n"


def test_a_change_that_the_first_release_left_pending_is_finished(oracle, story):
    stories, save = story
    before = oracle.text()
    oracle.journals()[0].write_text(before + "\nHalf a")
    with stories.file(save.id).open("a") as file:
        file.write(f'[pending]\ntext = "\\nHalf a passage.\\n"\nsize = {len(before)}\ncopies = 0\n')
    JournalWriter(stories).recover(stories.load(save.id))
    assert oracle.text() == before + "\nHalf a passage.\n"


def sources(*packages):
    paths = [path for package in packages for path in (ROOT / "oracle" / package).rglob("*.py")]
    return [(path.name, node) for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def test_nothing_above_the_store_opens_a_path_itself():
    on_disk = {"open", "read_bytes", "read_text", "write_bytes", "write_text", "unlink", "stat", "glob", "rglob"}
    on_disk |= {"iterdir", "listdir", "scandir", "is_file", "truncate", "seek", "rename", "mkdir"}
    calls = {
        (name, ast.unparse(node.func))
        for name, node in sources("journal", "stories", "daily", "play", "app")
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in on_disk
    }
    outside_libraries = ("external_editor.py", "export.py", "own_files.py", "themes.py", "to_html.py", "to_pdf.py")
    outside_libraries += ("day_one.py", "notes.py", "sources.py", "vault.py")
    assert {call for name, call in calls if name not in outside_libraries} <= {
        "files.read_text",
        "files.read_bytes",
        "Image.open",
        "(Path(__file__).with_name('design') / name).read_text",  # A book's design, which comes with the program.
        "save.open",
        "self._save.open",
    }


def test_only_its_owner_changes_a_save_or_what_is_unwritten():
    owners = dict.fromkeys(Save.__struct_fields__, "save.py") | dict.fromkeys(["unwritten", "unshown"], "scene_log.py")
    for name, node in sources("stories", "play", "app", "cli"):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            target = node.value if isinstance(node, ast.Subscript) else node
            # A game has some fields of the same names as a save's.
            if isinstance(target, ast.Attribute) and ast.unparse(target.value) not in ("self", "game"):
                assert owners.get(target.attr, name) == name, ast.unparse(node)
