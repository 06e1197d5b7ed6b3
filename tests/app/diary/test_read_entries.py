"""Reading, filtering and finding entries."""

import pytest
from diaries import texts

from oracle.text import count_words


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


@pytest.mark.parametrize(
    ("text", "words"),
    [("今日は雨が降っていた。", 7), ("我们今天去公园", 4), ("コーヒー and toast", 3), ("오늘은 비가 왔다", 3)],
)
def test_words_are_counted_without_spaces(text, words):
    assert count_words(text) == words


@pytest.mark.parametrize("term", ["3*4", '"Paid"', '"no dogs"', "very good", "*very* good"])
def test_search_finds_asterisks_and_quotes_and_shows_them_as_typed(oracle, term):
    oracle("write", typed := 'Paid 3*4 pounds. The *very* good sign said "no dogs".')
    assert [match["text"] for match in oracle.json("search", term)[0]["matches"]] == [typed]
    assert oracle.json("search", "34") == []
