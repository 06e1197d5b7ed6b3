"""./scripts/play and an installed oracle share one library, and a checkout holds only the examples."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from driving import FIXTURES, KEY, ROOT, photo_bytes
from kill_points import contents, killed_at_each_step

from oracle import settings
from oracle.storage.folder import EXAMPLES, FolderStore

SHIPPED = ["README.md", *EXAMPLES]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """As `git clone` leaves it, with this code in place of a set-up."""
    folder = tmp_path / "checkout"
    for name in [".gitignore", "scripts/play", *(f"journals/{name}" for name in SHIPPED)]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    for name, text in {"scripts/setup": "", ".venv/bin/oracle": f'exec "{sys.executable}" -m oracle "$@"'}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"#!/bin/sh\n{text}\n")
        (folder / name).chmod(0o700)
    monkeypatch.delenv("ORACLE_JOURNALS")
    return folder


@pytest.fixture
def home(checkout):
    return settings.usual_library()


@pytest.fixture
def play(oracle, checkout, monkeypatch):
    """What ./scripts/play runs, in this process."""

    def play(*words, **how):
        with monkeypatch.context() as patch:
            patch.setenv("ORACLE_CHECKOUT", str(checkout))
            return oracle(*words, **how)

    return play


@pytest.fixture(params=["one disk", "two disks"])
def disks(request, checkout, monkeypatch):
    replace = os.replace

    def within_a_disk(old, new):
        if Path(old).is_relative_to(checkout) != Path(new).is_relative_to(checkout):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        replace(old, new)

    if request.param == "two disks":
        monkeypatch.setattr(os, "replace", within_a_disk)


def run(*words):
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, check=True).stdout


def texts(oracle, *words):
    return sorted(entry["text"] for entry in oracle.json("read", *words))


def leave_in(checkout, library):
    """As an earlier release did. Gives what was left."""
    shutil.copytree(library, checkout / "journals", dirs_exist_ok=True, symlinks=True)
    return contents(Path(library))


def old_library(oracle, checkout):
    Path("weir.jpg").write_bytes(photo_bytes())
    oracle("--journals", "old", "write", "--photo", "weir.jpg", "A heron.")
    oracle("--journals", "old", "play", "free", typed="One.\n\nA draft\n/quit\n")
    next(Path("old/2026").glob("*-free.md")).rename("old/magician.md")
    return leave_in(checkout, "old")


def encrypted_library(place):
    shutil.copytree(FIXTURES / "library-2" / "encrypted", place)
    (place / "hidden").rename(place / ".oracle")
    return place


def names_in(checkout):
    return sorted(path.name for path in (checkout / "journals").iterdir())


def test_cleaning_the_checkout_loses_nothing_and_git_sees_no_book(oracle, checkout, monkeypatch):
    monkeypatch.chdir(checkout)
    run("git", "init", "-q")
    run("git", "add", ".")
    tracked = run("git", "status", "--short")
    run("scripts/play", "write", "A heron.")
    assert (checkout / "journals" / "my-library" / "2026" / "2026-12-25-daily.md").exists()
    for book in ("book.html", "diary.md", "all.json", "pages/", "docs/book.html", "journals/book.md"):
        oracle("export", "-o", book)
    oracle("--journals", "journals", "export", "-o", "examples.md")
    assert run("git", "status", "--short") == tracked
    run("git", "clean", "-xfdq")
    assert names_in(checkout) == SHIPPED
    assert texts(oracle) == ["A heron."]


def test_the_examples_are_those_that_git_keeps_and_each_says_that_a_model_wrote_it():
    kept = [line[len("!/journals/") :] for line in (ROOT / ".gitignore").read_text().split() if "!/journals/" in line]
    assert list(filter(None, kept)) == SHIPPED
    assert all("model-written" in (ROOT / "journals" / name).read_text() for name in SHIPPED)


def test_the_examples_are_read_and_exported_without_the_players_entries(play, oracle, checkout, home):
    play("write", "A heron of my own.")
    before, examples = contents(home), ("--journals", checkout / "journals")
    assert sorted(journal["id"] for journal in oracle.json("list", *examples)) == [
        name.removesuffix(".md") for name in EXAMPLES
    ]
    for command in ("export", "browse", "read"):
        result = play(command, *examples)
        assert "heron of my own" not in result.stdout
        assert (bool(result.stdout), result.stderr) == (True, "")
    for book in ("book.md", "book.html", "pages/"):
        play("export", *examples, "-o", f"{checkout}/journals/{book}")
    assert not play("list").stderr
    assert contents(home) == before


def test_an_earlier_library_moves_out_whole_and_the_examples_stay(play, oracle, checkout, home, disks):
    before = old_library(oracle, checkout)
    os.utime(checkout / "journals" / "magician.md", (1, 1))
    assert f"to {home}" in play("config").stderr
    assert contents(home) == before
    assert (home / "magician.md").stat().st_mtime == 1
    assert names_in(checkout) == [*SHIPPED, "my-library"]
    assert not play("config").stderr
    oracle("resume", typed="\n/done\n")
    assert "A draft" in texts(oracle)


def test_an_encrypted_library_moves_without_its_passphrase_and_then_opens(play, oracle, checkout, home, monkeypatch):
    before = leave_in(checkout, encrypted_library(Path("old")))
    play("config")
    assert contents(home) == before
    monkeypatch.setenv("ORACLE_PASSPHRASE_COMMAND", "echo open sesame")
    assert "Locked away." in texts(oracle)


@pytest.mark.parametrize("there", ["nothing", "a hidden file", "a library"])
def test_a_kill_at_any_step_of_the_move_loses_and_doubles_nothing(play, oracle, checkout, home, disks, there):
    if there == "a library":
        oracle("write", "Installed.")
        oracle("--journals", "old", "write", "Checkout.")
        expected = contents(home) | {
            "2026/2026-12-25-daily (from checkout).md": leave_in(checkout, "old")["2026/2026-12-25-daily.md"]
        }
    else:
        if there == "a hidden file":
            home.mkdir(parents=True)
            (home / ".DS_Store").write_text("Finder's")
        expected = contents(home) | leave_in(checkout, encrypted_library(Path("old")))
    for _ in killed_at_each_step(lambda: play("config"), [checkout, home.parent]):
        play("config")
        assert {name: data for name, data in contents(home).items() if not name.endswith(".tmp")} == expected
        assert names_in(checkout) == [*SHIPPED, "my-library"]
        assert [path for path in home.parent.iterdir() if path.is_dir()] == [home]


def test_a_full_disk_stops_the_move_and_the_next_run_finishes_it(play, oracle, checkout, home, disks, monkeypatch):
    before, replace = old_library(oracle, checkout), os.replace

    def full(old, new):
        if Path(new) == home:
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(old, new)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full)
        assert "Nothing is lost" in play("write", "Not yet.", fails=True).stderr
    play("config")
    assert contents(home) == before


def test_two_plain_libraries_become_one_with_nothing_written_over(play, oracle, checkout, home, disks):
    oracle("write", "Installed.")
    (home / ".git").mkdir()
    (home / ".git" / "HEAD").write_text("one")
    (checkout / "journals" / ".git").mkdir()
    (checkout / "journals" / ".git" / "index").write_text("another")
    before = contents(home)
    old_library(oracle, checkout)
    assert "joined" in play("config").stderr
    assert before.items() <= contents(home).items()
    assert os.listdir(home / ".git") == ["HEAD"]
    assert texts(oracle) == sorted(["Installed.", *texts(oracle, "--journals", "old")])


@pytest.mark.parametrize("encrypted", ["the checkout's", "the installed"])
def test_an_encrypted_library_and_a_plain_one_are_kept_apart_and_both_named(play, oracle, checkout, home, encrypted):
    if encrypted == "the installed":
        encrypted_library(home)
        moved = old_library(oracle, checkout)
    else:
        oracle("write", "Installed.")
        moved = leave_in(checkout, encrypted_library(Path("old")))
    before, second = contents(home), home.with_name("journals-from-checkout")
    for _ in range(2):
        assert f'oracle --journals "{second}"' in play("config").stderr
    assert (contents(home), contents(second)) == (before, moved)


def test_a_library_that_the_settings_name_elsewhere_is_left_alone(play, oracle, checkout, home, tmp_path):
    oracle("config", "journals", "vault")
    before = old_library(oracle, checkout)
    assert f'oracle --journals "{home}"' in play("write", "In the vault.").stderr
    assert (contents(home), texts(oracle)) == (before, ["In the vault."])
    assert (checkout / "journals" / "my-library").readlink() == tmp_path / "vault"


def test_an_installed_oracle_that_shared_the_checkouts_library_follows_it_out(oracle, checkout, home):
    oracle("config", "journals", checkout / "journals")
    before = old_library(oracle, checkout)
    assert texts(oracle) == texts(oracle, "--journals", "old")
    assert (contents(home), oracle("config", "journals").stdout) == (before, f"{home}\n")


def test_a_library_that_the_environment_names_is_not_moved_or_given_the_examples(play, oracle, checkout, monkeypatch):
    oracle.library = checkout / "journals"
    monkeypatch.setenv("ORACLE_JOURNALS", str(oracle.library))
    oracle.lock(monkeypatch)
    assert "Unset ORACLE_JOURNALS" in play("write", "A heron.").stderr
    assert KEY.opens(oracle.library / "2026" / "2026-12-25-daily.md.age")
    assert set(SHIPPED) <= set(names_in(checkout))


def test_links_still_lead_where_they_did(play, oracle, checkout, home, disks):
    oracle("--journals", "elsewhere", "write", "Linked.")
    (checkout / "journals" / "2026").symlink_to("../../elsewhere/2026")
    play("config")
    assert texts(oracle) == ["Linked."]
    assert Path("elsewhere/2026/2026-12-25-daily.md").exists()


def test_the_move_waits_for_a_story_that_is_open(play, oracle, checkout):
    old_library(oracle, checkout)
    before = contents(checkout)
    with FolderStore(checkout / "journals").claim("a-story"):
        assert "another terminal" in play("list", fails=True).stderr
    assert contents(checkout) == before


def test_what_an_editor_was_left_with_follows_the_library(play, oracle, checkout, tmp_path, monkeypatch):
    oracle.library = checkout / "journals"
    oracle.lock(monkeypatch)("--journals", oracle.library, "write", "A heron.")
    editor = {"EDITOR": "sh -c 'echo Edited heron. >>\"$0\"; kill -9 $PPID'"}
    oracle.process("--journals", oracle.library, "edit", "2026-12-25-daily", env=editor)
    play("list")
    assert texts(oracle) == ["A heron.\nEdited heron."]
    assert not [name for name, data in contents(tmp_path / "home").items() if b"heron" in data]
