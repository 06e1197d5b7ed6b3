"""Text on its way through pipes, locales and file names."""

import os
import re
import subprocess

import pytest
from driving import COMMAND, ENTER_ALONE

from oracle.text import PASSAGE_LIMIT

pytestmark = pytest.mark.usefixtures("on_both_stores")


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
