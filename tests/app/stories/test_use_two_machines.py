"""A library that a sync tool carries between machines, and journals that have been deleted."""

import re
import shutil
from datetime import date, timedelta

import pytest
from driving import ENTER_ALONE, Terminal

from oracle.journal.library import Library
from oracle.stories.saves import Stories


@pytest.fixture
def other(oracle):
    """Copies the library to a second machine, and gives a function that resumes there."""

    def resume(typed):
        if not resume.library.exists():
            shutil.copytree(oracle.library, resume.library)
        oracle("resume", "--journals", resume.library, typed=typed)
        (resume.save,) = resume.library.glob(".oracle/saves/*.toml")

    resume.library = oracle.library.with_name("other")
    return resume


def five_questions(oracle):
    steps = ", ".join(f'{{id = "q{number}", write = "Question {number}?"}}' for number in range(5))
    return oracle.own_file("five.toml", f'title = "Five"\nsteps = [{steps}]')


def save_of(oracle):
    (save,) = oracle.library.glob(".oracle/saves/*.toml")
    return save


def hidden_text(oracle):
    return "".join(path.read_text() for path in (oracle.library / ".oracle").rglob("*") if path.is_file())


def as_the_first_release_saved(*saves):
    for save in saves:
        save.write_text(re.sub(r"\[seen\]\n(.+\n)*", "", save.read_text()))


def conflict(oracle, other):
    oracle("play", "free", typed="Shared.\n\n/quit\n")
    other("Written at the office.\n\nAn office draft\n/quit\n")
    oracle("resume", typed="On the train home.\n\nA train draft\n/quit\n")
    return save_of(oracle).with_suffix(".sync-conflict-1.toml")


def test_a_conflicted_save_is_named_and_its_words_are_shown_but_it_is_no_story(oracle, other):
    copy = conflict(oracle, other)
    shutil.copy(other.save, copy)
    home = oracle()
    assert copy.name in home.stderr
    assert [save.drafts for save in Stories(Library(oracle.library, print)).unfinished()] == [
        {"passage": "A train draft"}
    ]
    resumed = oracle("resume", typed="\nNext.\n")
    assert copy.name in resumed.stderr
    assert "Written at the office.\nAn office draft\n" in resumed.stdout
    assert oracle.passages() == ["Shared.", "On the train home.", "A train draft", "Next."]
    oracle("tidy", "--yes")
    assert copy.exists()


@pytest.mark.parametrize("is_old", [False, True])
def test_the_save_that_matches_the_journal_wins_whatever_its_name(oracle, other, is_old):
    copy = conflict(oracle, other)
    save = save_of(oracle)
    save.rename(copy)
    shutil.copy(other.save, save)
    if is_old:
        as_the_first_release_saved(save, copy)
    resumed = oracle("resume", typed="/undo\n/quit\n")
    assert copy.name in resumed.stderr
    assert "Your draft so far:\nA train draft" in resumed.stdout
    assert "Taken back" not in resumed.stdout
    assert "An office draft" in hidden_text(oracle)
    assert oracle.passages() == ["Shared.", "On the train home."]


@pytest.mark.parametrize(("choice", "added"), [("1", ["Written at the office.", "An office draft"]), ("3", [])])
def test_a_person_is_offered_the_stranded_words(oracle, other, choice, added):
    copy = conflict(oracle, other)
    shutil.copy(other.save, copy)
    terminal = Terminal("resume").sees("Add these words").sees("Number, then Enter").send(f"{choice}\r")
    terminal.sees("│ A train draft").send("\x03").ends()
    assert oracle.passages() == ["Shared.", "On the train home.", *added]
    assert not copy.exists()
    assert not oracle("resume", typed="/quit\n").stderr


def test_a_save_that_arrives_before_its_journal_claims_nothing_and_loses_nothing(oracle, other):
    conflict(oracle, other)
    shutil.copy(other.save, save_of(oracle))
    resumed = oracle("resume", typed="/undo\n/quit\n")
    assert "not in the journal" in resumed.stderr
    assert "Taken back" not in resumed.stdout
    assert "Written at the office." in hidden_text(oracle)


def test_a_typo_mended_by_hand_is_no_conflict(oracle):
    oracle("play", "free", typed="The herron was back at the weir.\n\n/quit\n")
    oracle.journals()[0].write_text(oracle.text().replace("herron", "heron"))
    assert not oracle("resume", typed="/quit\n").stderr


@pytest.mark.parametrize("name", [[], ["five"]])
def test_an_old_save_of_a_finished_story_replays_nothing(oracle, other, name):
    oracle("play", five_questions(oracle), typed="A question.\n\n/quit\n")
    other("Office words.\n\n/quit\n")
    oracle("resume", typed=ENTER_ALONE)
    finished = oracle.text()
    shutil.copy(other.save, oracle.library / ".oracle" / "saves")
    assert oracle.json("list")[0]["status"] == "finished"
    resumed = oracle("resume", *name, typed=ENTER_ALONE)
    assert "already finished" in resumed.stderr
    assert "Office words." in resumed.stdout
    assert oracle.text() == finished


@pytest.mark.parametrize("is_old", [False, True])
def test_a_save_that_is_behind_its_journal_waits_unless_told_to_go_on(oracle, other, is_old):
    oracle("play", five_questions(oracle), typed="A question.\n\n/quit\n")
    other("Further.\n\nAnd further.\n\n/quit\n")
    shutil.copy(next(other.library.glob("2*/*.md")), oracle.journals()[0])
    if is_old:
        as_the_first_release_saved(save_of(oracle))
    before = oracle.text()
    assert "knows nothing of" in oracle("resume", typed=ENTER_ALONE).stderr
    assert oracle.text() == before
    oracle("resume", typed="2\nAnyway.\n\n/quit\n")
    assert oracle.passages()[-1] == "Anyway."
    assert not oracle("resume", typed="/quit\n").stderr


@pytest.mark.parametrize("suffix", [" (conflicted copy)", ".sync-conflict-20261225", " 2", "-LAPTOP"])
def test_a_renamed_story_is_not_taken_for_its_copy(oracle, suffix):
    oracle("play", "free", typed="One.\n\n/quit\n")
    (path,) = oracle.journals()
    shutil.copy(path.rename(path.with_stem("Ferry")), copy := path.with_stem(path.stem + suffix))
    assert copy.name in oracle("resume", typed="Two.\n\n/quit\n").stderr
    assert oracle.passages("Ferry") == ["One.", "Two."]


def test_a_save_with_no_journal_is_mentioned_once_and_then_costs_no_search(oracle, monkeypatch):
    for _ in range(3):
        oracle("play", "free", typed="Gone.\n\n/quit\n")
    kept = oracle.journals()[0].read_bytes()
    for path in oracle.journals():
        path.unlink()
    searches, search = [], Library.journals
    monkeypatch.setattr(Library, "journals", lambda *given: searches.append(1) or search(*given))
    assert oracle().stderr.count("oracle tidy") == 1
    assert (oracle().stderr, searches) == ("", [1])
    (oracle.library / "Found again.md").write_bytes(kept)
    assert oracle.json("list")[0]["status"] == "open"


def test_tidy_shows_asks_and_leaves_no_word_of_a_deleted_journal(oracle):
    oracle("play", "free", typed="Secret one.\n\nSecret draft\n/quit\n")
    oracle("play", "free", typed="Secret two.\n\n/person Secret Marl\n/done\n")
    oracle("daily", typed="Secret three.\n\nSecret page draft\n/quit\n")
    for path in oracle.journals():
        path.unlink()
    oracle("play", five_questions(oracle), typed="Kept.\n\n/quit\n")
    oracle("daily", "--date", "yesterday", typed="A draft for a page not yet begun\n/quit\n")
    oracle.journals()[0].rename(oracle.library / "Renamed.md")
    assert "Secret draft" in oracle("tidy", typed="\n").stdout
    assert "Secret" in hidden_text(oracle)
    assert "Removed 3 files" in oracle("tidy", "--yes").stdout
    assert "Secret" not in hidden_text(oracle)
    assert "not yet begun" in hidden_text(oracle)
    assert "Kept." in oracle("resume", "Renamed").stdout
    assert "nothing to tidy" in oracle("tidy").stdout


def test_a_closed_story_keeps_no_passage_in_its_save(oracle):
    oracle("play", "free", typed="Secret.\n\n/done\n")
    assert "Secret" not in hidden_text(oracle)
    oracle("resume", "free", typed="More.\n")
    assert oracle.passages() == ["Secret.", "More."]


def test_the_ledger_keeps_no_prose_and_a_look_back_goes_with_its_page(oracle):
    oracle("write", "The first frost took all the basil.", now="2025-01-01T20:00")
    days = (f"{date(2026, 1, 1) + timedelta(n)}T21:00" for n in range(200))
    day = next(day for day in days if "A look back" in oracle("daily", now=day).stdout)
    assert "basil" not in hidden_text(oracle)
    assert "basil" in oracle("daily", typed="yes\n", now=day).stdout
    ledger = oracle.library / ".oracle" / "daily.toml"
    ledger.write_text(re.sub("page = .*", 'lead = "“The first frost took all the basil.”"', ledger.read_text()))
    assert "basil" in oracle("daily", typed="yes\n", now=day).stdout
    assert "basil" not in hidden_text(oracle)
    oracle.journals()[0].unlink()
    assert "basil" not in oracle("daily", typed="yes\n", now=day).stdout
