import os
import re
import shutil
import subprocess
from pathlib import Path

import pexpect
import pytest
from driving import COMMAND, ENTER_ALONE, KEY, PASSPHRASE, photo_bytes
from kill_points import contents, kills

from oracle.storage.encryption import cache as read_cache
from oracle.storage.encryption import keys
from oracle.storage.folder import FolderStore


def plain_words(folder, word=b"heron"):
    return [name for name, data in contents(folder).items() if word in data.lower()]


@pytest.fixture
def filled(oracle, tmp_path, monkeypatch):
    """Plain, with a page, a photo, a story under way, a draft and a note that is not ours."""
    Path("weir.jpg").write_bytes(photo_bytes())
    oracle("write", "--photo", "weir.jpg", "A heron.")
    oracle("play", "free", typed="Heron one.\n\nA heron draft\n/quit\n")
    (oracle.library / "Shopping.md").write_text("Eggs.")
    monkeypatch.setenv("ORACLE_PASSPHRASE_COMMAND", f"echo {PASSPHRASE}")
    return oracle


@pytest.fixture
def locked(oracle, monkeypatch):
    oracle.lock(monkeypatch)("write", "A heron.")
    return oracle


def at_a_terminal(*words):
    return pexpect.spawn(COMMAND[0], [*COMMAND[1:], "--plain", *words], encoding="utf-8", timeout=60)


def tell(child, *exchanges):
    for question, answer in exchanges:
        child.expect_exact(question)
        child.sendline(answer)
    said = child.read()
    child.close()
    return child.exitstatus, said


def test_there_and_back_byte_for_byte(scrypt, filled, tmp_path):
    page = filled.library / "2026" / "2026-12-25-daily.md"
    page.write_bytes(b"\xef\xbb\xbf" + page.read_bytes().replace(b"\n", b"\r\n"))
    os.utime(page, (1, 1))
    before = contents(filled.library)
    said = filled("encrypt").stdout
    assert len(re.findall("AGE-SECRET-KEY-1", said)) == 1
    assert "Left 1 other file alone, and not encrypted: Shopping.md" in said
    assert set(contents(filled.library)) == {f"{name}.age" for name in before if name != "Shopping.md"} | {
        "Shopping.md",
        "oracle-key.age",
        "oracle-key-check.age",
    }
    assert not plain_words(tmp_path)
    assert "AGE-SECRET" not in filled("encrypt").stdout
    before["oracle-old-key.age"] = (filled.library / "oracle-key.age").read_bytes()
    filled("decrypt")
    assert contents(filled.library) == before
    assert page.stat().st_mtime == 1


@pytest.mark.skipif(not shutil.which("age") and "CI" not in os.environ, reason="needs the age program")
def test_the_age_program_opens_a_journal_with_the_recovery_key(filled):
    (page, _) = before = filled.journals()
    text = page.read_bytes()
    Path("key.txt").write_text(re.search(r"AGE-SECRET-KEY-\w+", filled("encrypt").stdout)[0])
    assert not any(path.exists() for path in before)
    assert subprocess.run(["age", "-d", "-i", "key.txt", f"{page}.age"], capture_output=True).stdout == text


def test_every_command_works_and_no_plain_word_reaches_the_disk(locked, tmp_path, monkeypatch):
    monkeypatch.setenv("EDITOR", 'sh -c \'echo "Edited her""on." >>"$0"; cp "$0" "$0~"\'')
    Path("jrnl.json").write_text('{"entries": [{"date": "2024-10-27", "time": "07:40", "title": "Old heron."}]}')
    Path("weir.jpg").write_bytes(photo_bytes())
    locked("import", "jrnl.json")
    locked("write", "--photo", "weir.jpg")
    locked("daily", typed="The heron again.\n\n")
    locked("play", "free", typed="Heron one.\n\nRegretted.\n\n/undo\n/edit\n\nA heron draft\n/quit\n")
    assert plain_words(tmp_path) == ["jrnl.json"]
    assert "Continue Free play" in locked().stdout
    locked("resume", typed="\n/done\n")
    locked("edit", locked.json("list")[0]["path"])
    locked("play", "hermit", typed=ENTER_ALONE)
    locked("star", locked.json("read")[0]["id"])
    locked("delete", next(entry["id"] for entry in locked.json("read") if "again" in entry["text"]), "--yes")
    assert sorted(text for text in locked.passages() if "photos/" not in text) == [
        "A heron draft",
        "A heron.",
        "Edited heron.",
        "Heron one.",
        "Old heron.\nEdited heron.",
    ]
    assert len(locked.json("search", "heron")) == 3
    assert len(locked.json("read", "--starred")) == 1
    assert "data:image/jpeg" in locked("export", "--format", "html").stdout
    assert "nothing to tidy" in locked("tidy").stdout
    assert all(name.endswith(".age") for name in contents(locked.library))
    assert all(Path(journal["path"]).exists() for journal in locked.json("list"))
    assert plain_words(tmp_path) == ["jrnl.json"]


def test_at_a_terminal_it_asks_twice_then_once_and_echoes_nothing(filled, monkeypatch):
    monkeypatch.delenv("ORACLE_PASSPHRASE_COMMAND")
    mistyped = [("New passphrase: ", "one"), ("again: ", "another")]
    assert tell(at_a_terminal("encrypt"), *mistyped, ("New passphrase: ", "sesame"), ("again: ", "sesame"))[0] == 0
    status, said = tell(at_a_terminal("search", "heron"), ("Passphrase: ", "barley"), ("Passphrase: ", "sesame"))
    assert (status, "A heron." in said, "sesame" in said) == (0, True, False)


def test_the_recovery_key_sets_a_new_passphrase_even_without_the_key_file(scrypt, locked, monkeypatch):
    (locked.library / "oracle-key.age").unlink()
    monkeypatch.delenv("ORACLE_PASSPHRASE_COMMAND")
    from_paper = " ".join(re.findall(".{1,8}", KEY.recovery_key.lower()))
    locked("passphrase", typed=f"{from_paper}\ncafe\u0301\ncafe\u0301\n")
    locked("config", "passphrase_command", "echo café")
    assert locked.passages() == ["A heron."]
    monkeypatch.setenv("ORACLE_PASSPHRASE_COMMAND", f"echo {PASSPHRASE}")
    assert "wrong" in locked("list", fails=True).stderr


@pytest.mark.parametrize(
    ("command", "message"),
    [("echo barley", "is wrong"), (f"echo {keys.Key().recovery_key}", "not this library's"), ("false", "failed")],
    ids=["passphrase", "recovery key", "command"],
)
@pytest.mark.parametrize("words", [[], ["write", "More."], ["decrypt"]])
def test_a_wrong_passphrase_changes_nothing_and_shows_nothing(scrypt, locked, monkeypatch, command, message, words):
    (locked.library / "2026" / "2026-01-01-daily.md").write_text("Turned up.")
    before = contents(locked.library)
    monkeypatch.setenv("ORACLE_PASSPHRASE_COMMAND", command)
    result = locked(*words, fails=True)
    assert (result.stdout, message in result.stderr) == ("", True)
    assert contents(locked.library) == before


def test_with_no_terminal_piped_words_are_never_taken_for_the_passphrase(locked, monkeypatch):
    monkeypatch.delenv("ORACLE_PASSPHRASE_COMMAND")
    run = locked.process("write", typed=f"{PASSPHRASE}\n", start_new_session=True)
    assert (run.returncode, "ORACLE_PASSPHRASE_COMMAND" in run.stderr) == (1, True)


@pytest.mark.parametrize(
    "words",
    ["roll d6", "odds d6", "ask Rain", "draw", "config", "rules hermit", "rules daily", "table list", "ruleset new x"],
)
def test_what_needs_no_library_needs_no_passphrase(locked, monkeypatch, words):
    monkeypatch.setenv("ORACLE_PASSPHRASE_COMMAND", "false")
    assert locked(*words.split()).stdout


def test_completion_never_asks(locked):
    env = {"ORACLE_PASSPHRASE_COMMAND": "false", "_ORACLE_COMPLETE": "bash_complete"}
    run = locked.process(env=env | {"COMP_WORDS": "oracle show 20", "COMP_CWORD": "2"})
    assert run.stdout == "plain,2026-12-25-daily\n"


def test_a_library_cannot_name_the_command(locked, monkeypatch):
    monkeypatch.delenv("ORACLE_PASSPHRASE_COMMAND")
    for folder in (locked.library, locked.library / ".oracle"):
        (folder / "config.toml").write_text('passphrase_command = "touch ran"')
    assert locked.process("list", start_new_session=True, cwd=locked.library).returncode == 1
    assert not (locked.library / "ran").exists()


def test_a_kill_at_any_step_of_encrypting_loses_nothing(scrypt, oracle, monkeypatch):
    oracle("write", "A heron.")
    before = contents(oracle.library)
    monkeypatch.setenv("ORACLE_PASSPHRASE_COMMAND", "echo sesame")
    for said in kills(oracle, ["encrypt"], calls=("replace", "unlink")):
        (key,) = set(re.findall(r"AGE-SECRET-KEY-\w+", said + oracle("encrypt").stdout))
        assert not plain_words(oracle.library)
        with monkeypatch.context() as patch:
            patch.setenv("ORACLE_PASSPHRASE_COMMAND", f"echo {key}")
            oracle("decrypt")
        (oracle.library / "oracle-old-key.age").unlink()
        assert contents(oracle.library) == before


@pytest.mark.parametrize("next_command", ["decrypt", "list"])
def test_a_kill_at_any_step_of_decrypting_loses_nothing(filled, monkeypatch, next_command):
    before = contents(filled.library)
    filled.lock(monkeypatch)("encrypt")
    before["oracle-old-key.age"] = (filled.library / "oracle-key.age").read_bytes()
    for _ in kills(filled, ["decrypt"], calls=("replace", "unlink")):
        filled(next_command)
        if (filled.library / "oracle-key.age").exists():
            assert not plain_words(filled.library)
        filled("decrypt")
        assert contents(filled.library) == before


def test_a_file_that_does_not_read_back_is_not_removed(filled, monkeypatch):
    before = contents(filled.library)
    monkeypatch.setattr(FolderStore, "replace", lambda store, path, data: path.write_bytes(KEY.encrypt(b"Garbled")))
    assert "did not read back" in filled.lock(monkeypatch)("encrypt", fails=True).stderr
    assert before.items() <= contents(filled.library).items()


def test_it_waits_for_a_sitting_in_another_terminal(filled):
    child = at_a_terminal("resume")
    child.expect("write> ")
    assert "another terminal" in filled("encrypt", fails=True).stderr
    assert not list(filled.library.rglob("*.age"))
    child.close()


@pytest.mark.parametrize(
    ("change", "passages"),
    [
        (lambda text: text, ["A heron."]),
        (lambda text: text.replace("A heron.\n", ""), ["A heron."]),
        (lambda text: text + "\n> **22:00**\n\nHeron two.\n", ["A heron.", "Heron two."]),
        (lambda text: text.replace("A heron.", "Another heron."), ["A heron.", "Another heron."]),
    ],
    ids=["same", "older", "newer", "different"],
)
def test_a_plain_page_that_turns_up_is_reported_and_taken_in(locked, change, passages):
    Path(locked.journals()[0]).with_suffix("").write_text(change(locked.text()))
    assert "2026-12-25-daily.md unencrypted" in locked("list").stderr
    assert not plain_words(locked.library)
    assert sorted(locked.passages()) == passages
    assert not locked("list").stderr


def test_a_damaged_file_is_named_and_never_written_over(locked):
    locked("daily", "--date", "yesterday", typed="Whole.\n\n")
    damaged = {Path(locked.journals()[1]): b"", locked.library / ".oracle" / "daily.toml.age": b""}
    for path in damaged:
        damaged[path] = path.read_bytes()[:-5]
        path.write_bytes(damaged[path])
    result = locked("export")
    assert "Whole." in result.stdout
    assert "2026-12-25-daily.md.age is damaged" in result.stderr
    assert "daily.toml.age is damaged" in locked("daily", "--date", "2026-12-01", typed="More.\n\n").stderr
    rescued = re.search("is damaged.*kept in (.*)", locked("write", "Rescued heron.", fails=True).stderr)[1]
    assert locked("decrypt", rescued).stdout == "Rescued heron.\n"
    assert "2026-12-25-daily.md.age" in locked("decrypt", fails=True).stderr
    assert {path: path.read_bytes() for path in damaged} == damaged
    assert (locked.library / "oracle-old-key.age").exists()
    assert Path(rescued).with_suffix("").read_text() == "Rescued heron.\n"
    assert locked.passages() == ["More.", "Whole."]


def test_without_its_key_a_library_gets_no_plain_words(locked, monkeypatch):
    for path in locked.library.glob("oracle-key*"):
        path.unlink()
    assert "oracle-key.age is missing" in locked("write", "Heron two.").stderr
    assert not plain_words(locked.library)
    monkeypatch.setenv("ORACLE_PASSPHRASE_COMMAND", f"echo {PASSPHRASE}")
    assert "oracle-key.age is missing" in locked("list", fails=True).stderr


def test_the_editors_file_is_private_and_outside_the_library(locked):
    editor = 'sh -c \'echo "$0"; ls -ld "$0" "${0%/*}" | cut -c1-10\''
    file, *modes = locked.process("edit", env={"EDITOR": editor}).stdout.splitlines()[:3]
    assert sorted(modes) == ["-rw-------", "drwx------"]
    assert not Path(file).is_relative_to(locked.library)
    assert not Path(file).parent.exists()


def test_what_is_written_while_the_editor_is_open_is_kept_too(locked):
    editor = f"sh -c 'sed -i s/heron/egret/ \"$0\"; {' '.join(COMMAND)} write Meanwhile.'"
    locked.process("edit", env={"EDITOR": editor})
    assert locked.passages() == ["A egret.", "Meanwhile."]


def test_a_journal_left_with_the_editor_by_a_kill_is_taken_in(locked, tmp_path):
    locked.process("edit", env={"EDITOR": "sh -c 'echo Edited. >>\"$0\"; kill -9 $PPID'"})
    assert locked.passages() == ["A heron.\nEdited."]
    assert not plain_words(tmp_path)


def test_the_cache_is_encrypted_and_keeps_nothing_that_is_gone(locked, tmp_path, monkeypatch):
    monkeypatch.setattr(read_cache, "FEWEST_FILES", 1)
    for day in (1, 2, 3):
        locked("write", f"Heron {day}.", "--date", f"2026-12-0{day}")
    book = locked("export").stdout
    (cache,) = map(locked.file, tmp_path.glob("home/**/*.age"))
    assert b"Heron 1." in cache.read_bytes()
    opened, decrypt = [], keys.Key.decrypt
    monkeypatch.setattr(keys.Key, "decrypt", lambda *given: opened.append(str(given[2])) or decrypt(*given))
    assert locked("export").stdout == book
    assert not [file for file in opened if file.endswith(".md.age")]
    locked.journals()[0].unlink()
    Path(locked.journals()[0]).write_bytes(b"damaged")
    locked("delete", locked.json("read", "2026-12-03")[0]["id"], "--yes")
    assert not Path(cache).exists()
    Path(cache).write_bytes(b"damaged")
    assert locked.passages() == ["A heron."]


def test_the_passphrase_command_cannot_eat_piped_words(locked):
    env = {"ORACLE_PASSPHRASE_COMMAND": f"cat >/dev/null; echo {KEY.recovery_key}"}
    locked.process("play", "free", typed="Piped.\n\n", env=env)
    assert "Piped." in locked.passages()


def test_words_edited_out_are_gone_from_the_cache_at_once(locked, tmp_path, monkeypatch):
    monkeypatch.setattr(read_cache, "FEWEST_FILES", 1)
    locked("write", "An egret.")
    locked("export")
    assert [cache for cache in tmp_path.glob("home/**/*.age") if b"heron" in locked.file(cache).read_bytes()]
    monkeypatch.setenv("EDITOR", "sed -i /heron/d")
    locked("edit", "2026-12-25-daily")
    assert not [cache for cache in tmp_path.glob("home/**/*.age") if b"heron" in locked.file(cache).read_bytes()]
