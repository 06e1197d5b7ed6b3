import pytest
from driving import photo_bytes
from sources import LIDO, archive, notes

from oracle.journal.importers import day_one


def test_day_one_keeps_the_local_time_the_star_the_tags_and_the_photo(oracle, tmp_path):
    source = archive(tmp_path)
    before = source.read_bytes()
    assert "Imported 1 entry and 1 photo" in oracle("import", source).stdout
    (entry,) = oracle.json("read")
    assert (entry["time"][:16], entry["starred"]) == ("2021-06-02T07:30", True)
    assert entry["tags"] == ["open-water", "Journal"]
    assert entry["text"] == "Swam at last. Cold!\n\n![](../photos/day-one-0a1b.jpeg)"
    assert (oracle.library / "photos" / "day-one-0a1b.jpeg").read_bytes() == photo_bytes()
    assert source.read_bytes() == before


def test_a_dry_run_changes_nothing(oracle, tmp_path):
    assert "Would import 1 entry and 1 photo" in oracle("import", archive(tmp_path), "--dry-run").stdout
    assert not oracle.library.exists()


def test_an_interrupted_import_is_finished_by_running_it_again(oracle, tmp_path, monkeypatch):
    from oracle.journal.importers import page_changes

    source = archive(tmp_path, [{"creationDate": f"2021-06-0{day}T12:00:00Z", "text": f"Day {day}"} for day in "123"])
    add_day = page_changes.add_day

    def interrupted(library, day, *rest):
        if day.day == 2:
            raise KeyboardInterrupt
        return add_day(library, day, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(page_changes, "add_day", interrupted)
        assert "again" in oracle("import", source, fails=True).stderr
    assert "1 already there" in oracle("import", source).stdout
    assert oracle.passages() == ["Day 1", "Day 2", "Day 3"]


def test_what_is_skipped_is_named_with_the_reason(oracle, tmp_path):
    entries = [LIDO | {"photos": [{"identifier": "ABC", "md5": "ffff"}]}, {"creationDate": "soon", "text": "x"}]
    said = oracle("import", archive(tmp_path, [*entries, {"creationDate": "2021-01-01T10:00:00Z"}])).stderr
    assert "photos/ffff is not in the export" in said
    assert "entry 2 of Journal.json: it has no date" in said
    assert "it has no words and no photo" in said
    assert len(oracle.passages()) == 1


def test_no_name_in_a_zip_leads_outside_the_library(oracle, tmp_path):
    entry = LIDO | {"photos": [{"identifier": "ABC", "md5": "../../escaped", "type": "/../x"}]}
    source = archive(tmp_path, [entry], **{"../escaped.jpeg": b"x", "photos/../../photos/ABC.jpeg": b"y"})
    before = set(tmp_path.rglob("*"))
    oracle("import", source)
    assert all(path.is_relative_to(oracle.library) for path in set(tmp_path.rglob("*")) - before)
    assert [path.name for path in (oracle.library / "photos").iterdir()] == ["day-one-escaped.jpeg"]


def test_a_zip_that_swells_past_the_limit_is_refused_whole(oracle, tmp_path, monkeypatch):
    monkeypatch.setattr(day_one, "JSON_LIMIT", 10_000)
    source = archive(tmp_path, **{"photos/zeros.jpeg": bytes(5_000_000)})
    assert "would unpack to" in oracle("import", source, fails=True).stderr
    assert not oracle.library.exists()


@pytest.mark.parametrize(
    "name", ["2023-06-01.md", "2023/06/01.md", "20230601.MD", "1 June 2023.md", "Thursday, June 1st, 2023.md"]
)
def test_a_note_is_dated_by_its_name(oracle, tmp_path, name):
    oracle("import", notes(tmp_path, **{name: "---\n---\nLido.\r\n"}))
    assert [(entry["date"], entry["text"]) for entry in oracle.json("read")] == [("2023-06-01", "Lido.")]


def test_notes_keep_their_time_tags_tasks_and_pictures(oracle, tmp_path):
    note = "---\ncreated: 2023-06-01T07:45\ntags: [swim]\nmood: good\n---\n- [x] Lido\n\n![[pool.jpg]]\n"
    source = notes(tmp_path, **{"2023-06-01.md": note, "files/pool.jpg": photo_bytes(), "Ideas.md": "No date."})
    assert "Skipped Ideas.md: its name has no date" in oracle("import", source).stderr
    (entry,) = oracle.json("read")
    (photo,) = (oracle.library / "photos").iterdir()
    assert (entry["time"][11:16], entry["tags"]) == ("07:45", ["swim"])
    assert entry["text"] == f"- [x] Lido\n\n![](../photos/{photo.name})\n\n%%mood: good%%"
    assert "Imported 0 entries" in oracle("import", source).stdout


def test_a_note_cannot_bring_in_a_picture_from_outside_its_vault(oracle, tmp_path):
    (tmp_path / "elsewhere.jpg").write_bytes(photo_bytes())
    assert "it is not in" in oracle("import", notes(tmp_path, **{"2023-06-01.md": "![](../elsewhere.jpg)"})).stderr
    assert not (oracle.library / "photos").exists()


def test_json_that_is_nested_too_deeply_is_refused_in_a_sentence(oracle, tmp_path):
    for ending in ('"entries": []}', '"entries": [{"creationDate": "2024-01-01"}]}'):
        (tmp_path / "deep.json").write_text('{"x": ' + "[" * 20_000 + "]" * 20_000 + f", {ending}")
        assert "nested too deeply" in oracle("import", "deep.json", fails=True).stderr


def test_an_entry_from_the_small_hours_keeps_its_date_when_days_start_late(oracle, tmp_path):
    oracle("config", "day_starts_at", "04:00")
    source = archive(tmp_path, [{"creationDate": "2021-06-02T01:30:00Z", "timeZone": "UTC", "text": "Owls."}])
    oracle("import", source)
    oracle("config", "day_starts_at", "00:00")
    assert "Imported 0 entries" in oracle("import", source).stdout
    oracle("config", "day_starts_at", "04:00")
    assert [(entry["date"], entry["time"][:16]) for entry in oracle.json("read")] == [
        ("2021-06-01", "2021-06-02T01:30")
    ]


@pytest.mark.parametrize("stamp", ["09:45 p.m.", "09:45:00 p. m.", "9.45PM", "21:45"])
def test_a_jrnl_time_is_read_however_the_afternoon_is_spelt(oracle, tmp_path, stamp):
    (tmp_path / "journal.txt").write_text(f"[2024-05-06 07:10] One.\n[2024-05-08 {stamp}] Two.\xa0*\n", "utf-8")
    oracle("import", "journal.txt")
    (second,) = oracle.json("read", "--starred")
    assert (second["time"][:16], second["text"]) == ("2024-05-08T21:45", "Two.")


def test_a_jrnl_time_that_cannot_be_read_is_never_joined_to_the_entry_before(oracle, tmp_path):
    (tmp_path / "journal.txt").write_text("[2024-05-06 07:10] One.\n[2024-05-08 9 Uhr] Two.\n")
    assert "“9 Uhr” is not a time" in oracle.process("import", "journal.txt").stderr
    assert not oracle.journals()
