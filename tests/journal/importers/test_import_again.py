import shutil
from datetime import date, time

import pytest
from driving import photo_bytes
from sources import LIDO, archive, jrnl, notes, texts

from oracle.journal.importers.memory import remember
from oracle.journal.library import Library


def delete(oracle, words):
    oracle("delete", next(entry["id"] for entry in oracle.json("read") if words in entry["text"]), "--yes")


def by_hand(oracle, old, new):
    (page,) = [page for page in oracle.journals() if old in page.read_text()]
    page.write_text(page.read_text().replace(old, new))


def released_page(oracle, day, created, body):
    """A page as the release that kept no record of its imports wrote it."""
    path = oracle.library / day[:4] / f"{day}-daily.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    front = f"title: A day\ngame: daily\ncreated: {day}T{created}+00:00\ndate: {day}\ntags: [oracle, daily]"
    path.write_text(f"---\n{front}\noracle_format: 1\n---\n\n# A day\n\n{body}\n")
    return path


@pytest.mark.parametrize("is_encrypted", [False, True])
def test_a_deleted_entry_stays_deleted_and_an_edited_one_is_not_doubled(oracle, tmp_path, monkeypatch, is_encrypted):
    if is_encrypted:
        oracle.lock(monkeypatch)
    source = notes(tmp_path, **{"2024-05-01.md": "I regret this.", "2024-05-02.md": "Teh typo."})
    oracle("import", source)
    delete(oracle, "regret")
    by_hand(oracle, "Teh typo.", "Other words altogether.")
    assert "2 imported before" in oracle("import", source).stdout
    assert texts(oracle) == ["Other words altogether."]


def test_an_entry_that_was_marked_private_does_not_come_back_in_public(oracle, tmp_path):
    source = jrnl(tmp_path, "2020-01-01 10:00 About Sam.", "2020-01-02 10:00 Rain.")
    oracle("import", source)
    by_hand(oracle, "About Sam.", "About Sam. #private")
    oracle("import", source)
    assert oracle.passages("--not-tag", "private") == ["Rain."]


def test_the_photo_of_a_deleted_entry_stays_out(oracle, tmp_path):
    oracle("import", archive(tmp_path))
    delete(oracle, "Swam")
    (oracle.library / "photos" / "day-one-0a1b.jpeg").unlink(missing_ok=True)
    oracle("import", archive(tmp_path))
    assert not list(oracle.library.glob("photos/*"))


def test_two_photos_of_one_minute_are_two_entries(oracle, tmp_path):
    for md5 in ("aa", "bb"):
        entry = {"creationDate": "2021-01-01T10:00:00Z", "photos": [{"identifier": md5, "md5": md5}]}
        oracle("import", archive(tmp_path, [entry], **{f"photos/{md5}.jpeg": md5}))
    assert texts(oracle) == ["![](../photos/day-one-aa.jpeg)", "![](../photos/day-one-bb.jpeg)"]


def test_like_entries_from_two_sources_both_come_in(oracle, tmp_path):
    for vault in ("work", "home"):
        oracle("import", notes(tmp_path / vault, **{"2024-05-01.md": f"A long day, and then the bus to {vault}."}))
    for words in ("Ran 5k.", "Ran 6k."):
        oracle("import", jrnl(tmp_path, f"2024-05-02 09:00 {words}"))
    assert len(texts(oracle)) == 4


def test_a_deleted_entry_does_not_keep_out_another_of_the_same_minute(oracle, tmp_path):
    oracle("import", notes(tmp_path / "one", **{"2024-05-01.md": "I regret this."}))
    delete(oracle, "regret")
    oracle("import", notes(tmp_path / "two", **{"2024-05-01.md": "Herons."}))
    assert texts(oracle) == ["Herons."]


def test_one_of_two_twins_stays_deleted(oracle, tmp_path):
    source = jrnl(tmp_path, *["2020-01-01 10:00 Rain."] * 2)
    oracle("import", source)
    delete(oracle, "Rain")
    oracle("import", source)
    assert texts(oracle) == ["Rain."]


def test_an_entry_that_changed_in_day_one_is_named_and_not_revived(oracle, tmp_path):
    oracle("import", archive(tmp_path, [LIDO | {"uuid": "A"}]))
    delete(oracle, "Swam")
    changed = LIDO | {"uuid": "A", "text": "Swam twice", "creationDate": "2021-07-01T10:00:00Z"}
    assert "has changed since it was imported" in oracle("import", archive(tmp_path, [changed])).stderr
    assert texts(oracle) == []


def test_a_folder_is_known_after_it_has_been_moved_and_a_note_in_it_changed(oracle, tmp_path):
    oracle("import", notes(tmp_path / "old", **{"2024-05-01.md": "About Sam.", "2024-05-02.md": "Rain."}))
    delete(oracle, "Sam")
    moved = notes(tmp_path / "new", **{"2024-05-01.md": "About Sam, again.", "2024-05-02.md": "Rain."})
    assert "2024-05-01.md: it has changed" in oracle("import", moved).stderr
    assert texts(oracle) == ["Rain."]


def test_a_note_that_has_become_private_is_marked_where_it_stands(oracle, tmp_path):
    oracle("import", notes(tmp_path, **{"2024-05-01.md": "About Sam."}))
    before = oracle.text()
    source = notes(tmp_path, **{"2024-05-01.md": "---\ntags: [private]\n---\nAbout Sam."})
    assert "1 now marked #private" in oracle("import", source).stdout
    assert oracle.text() == before.replace("**12:00**", "**12:00** #private")
    by_hand(oracle, " #private", "")
    oracle("import", source)
    assert oracle.text() == before


def test_two_machines_keep_each_others_records_and_no_words(oracle, tmp_path):
    sources = [notes(tmp_path / day, **{f"2024-05-0{day}.md": f"Heron {day}."}) for day in "12"]
    oracle("import", sources[0])
    oracle("import", sources[1], "--journals", tmp_path / "laptop")
    shutil.copytree(tmp_path / "laptop", oracle.library, dirs_exist_ok=True)
    for page in oracle.journals():
        page.unlink()
    for source in sources:
        assert "Imported 0 entries" in oracle("import", source).stdout
    kept = "".join(path.read_text() for path in oracle.library.glob(".oracle/imported/*"))
    assert "Heron" not in kept and "2024-" not in kept


def test_a_damaged_record_stops_an_import(oracle, tmp_path):
    source = notes(tmp_path, **{"2024-05-01.md": "I regret this."})
    oracle("import", source)
    delete(oracle, "regret")
    for record in oracle.library.glob(".oracle/imported/*"):
        record.write_text("format = [")
    assert "nothing was imported" in oracle("import", source, fails=True).stderr
    assert texts(oracle) == []


def test_a_picture_that_was_missing_comes_in_later_and_only_once(oracle, tmp_path):
    oracle("import", notes(tmp_path, **{"2024-05-01.md": "The pool. ![[pool.jpg]]"}))
    source = notes(tmp_path, **{"pool.jpg": photo_bytes()})
    assert "0 entries and 1 photo" in oracle("import", source).stdout
    delete(oracle, "../photos/pool")
    oracle("import", source)
    assert texts(oracle) == ["The pool. ![[pool.jpg]]"]


NOTE = "---\nmood: good\nlatitude: 1.5\n---\nSwam at the lido before work.\n\n```dataview\nLIST\n```\n"
AS_RELEASED = "Swam at the lido before work.\n\n```dataview\nLIST\n```\n\nmood: good\nlatitude: 1.5"


@pytest.mark.parametrize(
    "body",
    [
        f"> **12:00**\n\n{AS_RELEASED}",
        f"> **12:00** ★\n\n{AS_RELEASED} #private",
        "> **12:00**\n\nSwam at the Lido before work, with Sam.",
        "",
    ],
    ids=["untouched", "private", "edited", "deleted"],
)
def test_what_the_last_release_imported_is_recognised(oracle, tmp_path, body):
    page = released_page(oracle, "2024-05-01", "12:00:00", body)
    before = page.read_text()
    for _ in range(2):
        assert "Imported 0 entries" in oracle("import", notes(tmp_path, **{"2024-05-01.md": NOTE})).stdout
    assert page.read_text() == before


@pytest.mark.parametrize("text", [AS_RELEASED, AS_RELEASED.replace("lido", "sea")], ids=["untouched", "edited"])
def test_an_old_import_that_is_remembered_before_it_goes_stays_gone(oracle, tmp_path, text):
    library = Library(oracle.library, print)
    with library.store.writing():
        remember(library, date(2024, 5, 1), time(12), text)
    oracle("import", notes(tmp_path, **{"2024-05-01.md": NOTE, "2024-05-01 Shops.md": "Bought eggs."}))
    assert texts(oracle) == ["## Shops\n\nBought eggs."]


def test_the_rest_of_an_old_import_shows_what_was_rewritten_or_deleted(oracle, tmp_path):
    released_page(oracle, "2020-01-01", "09:00:00", "> **09:00**\n\nRain.\n\n> **21:00**\n\nAll different now.")
    released_page(oracle, "2020-01-02", "09:00:00", "> **09:00**\n\nSun.")
    lines = ["01 09:00 Rain.", "01 15:00 I regret this.", "01 21:00 About Sam.", "02 09:00 Sun.", "02 18:00 New."]
    said = oracle("import", jrnl(tmp_path, *(f"2020-01-{line}" for line in lines))).stderr
    assert texts(oracle) == ["Rain.", "All different now.", "Sun.", "New."]
    assert "2020-01-01 15:00" in said and "2020-01-01 21:00" in said


def test_an_entry_written_here_is_not_taken_for_a_note_of_the_same_minute(oracle, tmp_path):
    oracle("write", "Rain.", now="2024-05-01T12:00")
    oracle("import", notes(tmp_path, **{"2024-05-01.md": "Rain all day, so we stayed in."}))
    assert len(texts(oracle)) == 2


def test_a_note_that_the_last_release_misdated_is_named_and_not_doubled(oracle, tmp_path):
    released_page(oracle, "2022-05-02", "20:22:00", "> **20:22**\n\n## plans\n\nLearn to sail.")
    said = oracle("import", notes(tmp_path, **{"2022-05-02 2022 plans.md": "Learn to sail."})).stderr
    (entry,) = oracle.json("read")
    assert f"oracle edit {entry['id']} --date '2022-05-02 12:00'" in said


def test_an_old_import_gains_its_recordings_and_can_be_made_private(oracle, tmp_path):
    released_page(oracle, "2021-06-01", "10:00:00", "> **10:00**\n\nListen. (audio)")
    entry = {"creationDate": "2021-06-01T10:00:00Z", "timeZone": "UTC", "text": "Listen\\. ![](dayone-moment:/audio/A)"}
    entry["audios"] = [{"identifier": "A", "md5": "aa", "transcription": "A wren."}]
    source = archive(tmp_path, [entry], **{"audios/aa.m4a": b"song"})
    oracle("import", source)
    assert (oracle.library / "attachments" / "day-one-aa.m4a").read_bytes() == b"song"
    oracle("import", source, "--private", "journal")
    both = ["Listen. (audio)", "![Recording](../attachments/day-one-aa.m4a)\n\nA wren."]
    assert texts(oracle) == texts(oracle, "--tag", "private") == both
