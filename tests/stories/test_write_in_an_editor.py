"""/edit, with an editor that fails, returns at once or is killed."""

import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("on_both_stores")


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
