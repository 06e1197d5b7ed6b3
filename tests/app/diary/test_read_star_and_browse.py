import json

import pytest
from driving import Terminal, eventually

SECRET = "I told the consultant that I was frightened of the results."


@pytest.fixture
def diary(oracle):
    oracle("write", "Walked to the weir. #places/weir", now="2026-03-17T09:00+01:00")
    oracle("write", "Budget meeting again. #work", now="2026-03-18T10:15+01:00")
    oracle("write", f"{SECRET}\n\nThen I went home.", now="2026-03-18T20:00+01:00")
    oracle("write", "Slept well. #Places", now="2026-03-18T23:00+01:00")
    return oracle


def page(oracle, day="2026-03-18"):
    return oracle.library / day[:4] / f"{day}-daily.md"


def id_of(oracle, words):
    (entry,) = (entry for entry in oracle.json("read") if words in entry["text"])
    return entry["id"]


def texts(oracle, *words):
    return [entry["text"].split()[0] for entry in oracle.json("read", *words)]


def everything_hidden(oracle):
    return "".join(path.read_text("utf-8") for path in (oracle.library / ".oracle").rglob("*") if path.is_file())


def test_read_gives_each_entry_with_its_time_and_tags(diary):
    entry = diary.json("read")[1]
    assert entry | {"id": entry["id"][:10]} == {
        "id": "2026-03-18",
        "journal": "2026-03-18-daily",
        "time": "2026-03-18T10:15:00+01:00",
        "date": "2026-03-18",
        "prompt": "",
        "text": "Budget meeting again. #work",
        "tags": ["work"],
        "starred": False,
    }
    assert entry["id"] in diary("read").stdout


def test_filters_choose_entries_and_not_whole_pages(diary):
    assert texts(diary, "--tag", "work") == ["Budget"]
    assert texts(diary, "--tag", "places") == ["Walked", "Slept"]
    assert texts(diary, "--not-tag", "places", "--not-tag", "#WORK") == ["I"]
    assert texts(diary, "--until", "2026-03-17") == ["Walked"]
    assert texts(diary, "--tag", "place") == []


def test_an_entry_in_a_story_is_dated_by_its_sitting(oracle):
    oracle("play", "free", typed="The first evening.\n\n", now="2026-03-01T20:00+01:00")
    oracle("resume", typed="The second evening.\n\n", now="2026-04-02T21:30+02:00")
    (entry,) = oracle.json("read", "--since", "2026-04-01")
    assert (entry["time"], entry["text"]) == ("2026-04-02T21:30:00+02:00", "The second evening.")
    assert "2026-04-02" in oracle("search", "second", "--json").stdout


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_star_and_delete_change_that_entry_and_no_other_byte(diary, line_end):
    before = b"\xef\xbb\xbf" + page(diary).read_bytes().replace(b"Slept", b"Sl\xe9pt  \t").replace(b"\n", line_end)
    page(diary).write_bytes(before)
    name = id_of(diary, "consultant")
    diary("star", name)
    assert page(diary).read_bytes() == before.replace(b"**20:00**", "**20:00** ★".encode())
    assert texts(diary, "--starred") == ["I"]
    diary("star", name[-6:], "--remove")
    assert page(diary).read_bytes() == before
    diary("delete", name, "--yes")
    gone = f"\n> **20:00**\n\n{SECRET}\n\nThen I went home.\n".encode().replace(b"\n", line_end)
    assert page(diary).read_bytes() == before.replace(gone, b"") != before


def test_an_id_outlasts_the_deletion_of_its_neighbour(diary):
    names = [entry["id"] for entry in diary.json("read")]
    diary("delete", names.pop(1), "--yes")
    assert [entry["id"] for entry in diary.json("read")] == names


def test_twins_are_deleted_one_at_a_time(oracle):
    for _ in range(2):
        oracle("write", "Again.")
    oracle("delete", oracle.json("read")[1]["id"], "--yes")
    assert oracle.passages() == ["Again."]


def test_delete_shows_the_entry_and_keeps_it_without_a_yes(diary):
    before, name = page(diary).read_bytes(), id_of(diary, "consultant")
    assert SECRET in diary("delete", name, typed="\n").stdout
    assert "--yes" in diary("delete", name, fails=True).stderr
    assert "No entry has the id" in diary("delete", "../2026", "--yes", fails=True).stderr
    assert page(diary).read_bytes() == before
    diary("delete", name, typed="Y\n")
    assert "consultant" not in page(diary).read_text()


def test_a_failed_delete_leaves_the_page_whole(diary, monkeypatch):
    before, name = page(diary).read_bytes(), id_of(diary, "consultant")

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert "No space" in diary("delete", name, "--yes", fails=True).stderr
    assert page(diary).read_bytes() == before


@pytest.mark.parametrize("game", ["free", "hermit"])
def test_a_deleted_entry_leaves_the_save_and_the_story_goes_on(oracle, game):
    oracle("play", game, "--seed", "1", typed=("\n\n" if game == "hermit" else "") + f"{SECRET}\n\n")
    assert "consultant" in everything_hidden(oracle)
    oracle("delete", id_of(oracle, "consultant"), "--yes")
    assert "consultant" not in everything_hidden(oracle)
    said = oracle("resume", typed="/undo\n1\nSomething else entirely.\n\n" * 2)
    assert "consultant" not in said.output
    assert "Something else entirely." in oracle.text()


def test_a_starred_story_resumes_without_complaint(oracle):
    oracle("play", "free", typed="The ferry is late.\n\n")
    oracle("star", "last")
    assert not oracle("resume", typed="It comes at last.\n\n").stderr
    assert [entry["starred"] for entry in oracle.json("read")] == [True, False]


def test_a_star_from_jrnl_counts(oracle, tmp_path):
    entries = [{"date": "2020-01-02", "time": "09:00", "title": t, "starred": "!" in t} for t in ("Engaged!", "Rain.")]
    (tmp_path / "jrnl.json").write_text(json.dumps({"entries": entries}))
    oracle("import", "jrnl.json")
    assert texts(oracle, "--starred") == ["Engaged!"]


def test_a_parent_tag_counts_its_children(diary):
    assert diary.json("tags") == [
        {"tag": "places", "count": 2},
        {"tag": "places/weir", "count": 1},
        {"tag": "work", "count": 1},
    ]


def test_list_shows_first_words_but_never_private_ones(oracle):
    oracle("write", "Not for the list. #private")
    oracle("write", "%%nor this%% **Herons** on the weir.")
    assert oracle.json("list")[0]["first_words"] == "Herons on the weir."
    assert "Herons on the weir." in oracle("list").stdout


def test_a_journal_is_found_by_its_date_or_its_title(diary):
    diary("play", "free", typed="Iron.\n\n", now="2026-03-18T21:00+01:00")
    story = next(diary.library.glob("2026/*free.md"))
    story.write_text(story.read_text().replace("# Free play", "# The Iron Debt"))
    assert "Budget" in diary("export", "yesterday", now="2026-03-19T12:00").stdout
    assert texts(diary, "17 March 2026") == ["Walked"]
    assert texts(diary, "iron debt") == ["Iron."]
    assert "No journal is dated" in diary("export", "2026-01-01", fails=True).stderr


@pytest.mark.parametrize(
    ("words", "count"),
    [(["かき"], 0), (["かぎ"], 1), (["cafe"], 1), (["art"], 1), (["art", "--word"], 0), (["party", "--word"], 1)],
)
def test_search_folds_only_what_a_reader_would(oracle, words, count):
    oracle("write", "かぎ をなくした at the Café party.")
    assert len(oracle.json("search", *words)) == count


def test_the_browser_points_to_read_in_plain_mode(diary):
    assert "oracle read" in diary("browse").stdout


def test_the_browser_filters_jumps_stars_and_deletes_at_80_by_24(diary):
    diary("write", "A year before.", now="2025-03-18T09:00+01:00")
    screen = Terminal("browse").sees("┃ Budget meeting").sees("March 2025").sees("q quit")
    screen.send("y").sees("┃ A year before.").send("]").sees("┃ Budget meeting")
    screen.send("/consul").sees("1 of 3 journals").send("\rs")
    eventually(lambda: "**20:00** ★" in page(diary).read_text())
    screen.send("d").sees("I told").send("n").sees("Kept")
    assert SECRET in page(diary).read_text()
    screen.send("dy").sees("Deleted").send("q").child.wait()
    assert texts(diary) == ["A", "Walked", "Budget", "Slept"]
