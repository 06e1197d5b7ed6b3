"""What can go wrong around a journal, tried against the real command and both stores."""

import ctypes
import os
import re
import resource
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import pexpect
import pytest
from driving import COMMAND, ENTER_ALONE
from kill_points import kills

from oracle import clock
from oracle.terminal.plain import PlainPlayer
from oracle.text import PASSAGE_LIMIT


@pytest.fixture(params=["plain", "encrypted"])
def oracle(request, oracle, monkeypatch):
    return oracle.lock(monkeypatch) if request.param == "encrypted" else oracle


def sitting(*words):
    child = pexpect.spawn(COMMAND[0], [*COMMAND[1:], "--plain", *words], encoding="utf-8", timeout=60)
    child.expect("write> ")
    return child


def answer(child, words):
    child.send(f"{words}\n\n")
    child.expect("write> ")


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


@pytest.mark.parametrize(
    ("editor", "message", "passage"),
    [
        ('sh -c \'echo " More." >>"$0"\'', "Your draft so far", "Begun. More."),
        ('sh -c \'echo " More." >>"$0"; exit 3\'', "stopped with an error", "Begun. More."),
        ("no-such-editor", "would not start", "Begun."),
        ("true", "--wait", "Begun."),
    ],
)
def test_an_editor_loses_nothing_however_it_ends(oracle, editor, message, passage):
    assert message in oracle.process("daily", typed="Begun.\n/edit\n\n", env={"EDITOR": editor}).stdout
    assert oracle.passages() == [passage]


def test_what_was_saved_in_the_editor_survives_a_kill(oracle):
    editor = "sh -c 'echo Edited. >\"$0\"; kill -9 $PPID'"
    assert oracle.process("play", "free", typed="/edit\n", env={"EDITOR": editor}).returncode == -9
    oracle("resume", typed="\n")
    assert oracle.passages() == ["Edited."]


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


def test_any_script_in_an_ascii_locale(oracle):
    env, words = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, "月 שלום 👩‍👧 é"
    oracle.process("write", words, env=env)
    oracle.process("daily", typed=words, env=env)
    assert oracle.process("show", env=env).stdout.count(words) == 2
    assert oracle.process("search", "月", env=env).stdout.count(words) == 2


@pytest.mark.parametrize("words", [["export"], ["roll", "d6", "--times", "9999"], ["play", "magician"]])
def test_a_closed_pipe_is_no_error(oracle, words):
    oracle("write", "word " * 50_000)
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*COMMAND, *words], input=ENTER_ALONE.encode(), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (0, b"")


def test_escape_codes_reach_neither_the_journal_nor_the_terminal(oracle):
    oracle("write", "a\x1b[2Jb\x1b]0;title\x07c\x9b1md")
    assert oracle.passages() == ["abcd"]
    oracle.journals()[0].write_text(oracle.text().replace("Friday", "\x1b[2JFriday") + "e\x1b[31mf\n")
    for words in (["show"], ["list"], ["export"], ["search", "Friday"]):
        said = oracle.process(*words).stdout
        assert "Friday" in said
        assert "\x1b" not in said


@pytest.mark.parametrize("name", ['What: "now"? <a|b>*', "CON", "../../up", "trailing. "])
def test_file_names_are_legal_everywhere(oracle, name):
    oracle("ruleset", "new", name)
    (ruleset,) = (oracle.settings / "rulesets").iterdir()
    oracle("play", ruleset, typed=ENTER_ALONE)
    for path in (ruleset, *oracle.journals()):
        assert re.fullmatch(r"(?!con\.)[a-z0-9-]+\.(toml|md)(\.age)?", path.name)
    assert oracle.json("list")[0]["title"].lower() == name.strip().lower()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_piped_to_write_keeps_its_letters(oracle, encoding):
    oracle("write", typed="Zoë’s café\r\nis shut.\r\n".encode(encoding))
    assert oracle.passages() == ["Zoë’s café\nis shut."]


def test_limits(oracle):
    assert "over the limit" in oracle("write", typed="x" * (PASSAGE_LIMIT + 1), fails=True).stderr
    for name, size, command in (("big.toml", 1, ["ruleset", "check"]), ("big.json", 500, ["import"])):
        with open(name, "wb") as file:
            file.truncate(size * 1_000_000 + 1)
        assert f"limit of {size} MB" in oracle(*command, name, fails=True).stderr
    assert not oracle.journals()


def test_what_an_editor_saves_too_late_is_pointed_out_and_never_overwritten(oracle):
    said = oracle.process("daily", typed="/edit\n", env={"EDITOR": "true"}).stdout
    late = Path(re.search(r"The passage is in (.*)", said)[1])
    late.parent.mkdir(exist_ok=True)
    late.write_text("Late words.")
    said = oracle.process("daily", typed="/edit\n", env={"EDITOR": "true"}).stderr
    (late,) = map(oracle.file, oracle.library.glob(".oracle/editing/*"))
    assert str(late) in said
    assert str(late) in oracle().stderr
    assert late.read_text() == "Late words."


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
