"""read, search, tags, list and export pick the same entries."""

import pytest

PAGES = [
    ("2025-12-29T17:00", "Word A, at the allotment. #Dad #all"),
    ("2025-12-29T23:00", "Word B, about us. #all"),
    ("2026-02-21T09:00", "Word E. #work/late #all"),
]


@pytest.fixture
def diary(oracle):
    for now, text in PAGES:
        oracle("write", text, now=now)
    oracle("play", "free", typed="/title The Debt\nWord C. #work #all\n\n/roll d4\n", now="2025-12-30T21:00")
    oracle("resume", typed="Word D. #Dad #all\n\n/roll d6\n", now="2026-02-20T21:00")
    oracle("star", next(entry["id"] for entry in oracle.json("read") if "Word D" in entry["text"]))
    return oracle


@pytest.mark.parametrize(
    ("filters", "letters"),
    [
        ("--tag Dad", "AD"),
        ("--since 2026", "DE"),
        ("--until 2025", "ABC"),
        ("--starred", "D"),
        ("--not-tag work", "ABD"),
        ("--tag all --not-tag dad --since 2025-12-30", "CE"),
        ("--game free --until 2025-12-30", "C"),
    ],
)
def test_every_command_picks_the_same_entries(diary, filters, letters):
    filters = filters.split()
    read = diary.json("read", *filters)
    assert "".join(entry["text"][5] for entry in read) == letters
    assert sorted(text[5] for text in diary.passages(*filters)) == list(letters)
    hits = [hit for journal in diary.json("search", "Word", *filters) for hit in journal["matches"]]
    assert sorted(hit["text"][5] for hit in hits) == list(letters)
    assert {"tag": "all", "count": len(letters)} in diary.json("tags", *filters)
    assert {journal["id"] for journal in diary.json("list", *filters)} == {entry["journal"] for entry in read}


def test_part_of_a_story_keeps_its_title_and_its_own_rolls_and_is_filed_under_its_own_day(diary):
    book = diary("export", "--since", "2026").stdout
    assert "## The Debt, Friday 20 February 2026" in book
    assert "d: d6" in book and "d: d4" not in book


def test_a_tag_to_leave_out_that_is_nearly_one_is_refused(diary):
    for command in ("export", "read", "list", "tags"):
        assert "Did you mean work?" in diary(command, "--not-tag", "wrok", fails=True).stderr
    assert "Did you mean private?" in diary("export", "--not-tag", "privat", fails=True).stderr
    assert len(diary.passages("--not-tag", "holidays")) == 5


@pytest.mark.parametrize("named", ["Sam's illness", "Sam’s-illness", "#sams_illness"])
def test_a_tag_can_be_named_as_another_app_spelt_it(oracle, named):
    oracle("write", "Open.")
    with oracle.journals()[0].open("a") as page:
        page.write("\n> **22:00** #Sam's-illness\n\nShut.\n")
    assert oracle.passages("--not-tag", named) == ["Open."]


def test_a_tag_ends_at_punctuation(oracle):
    oracle("write", "@c# and @c. #Dad's shed—#weir… #हिन्दी, `#code`")
    assert oracle.json("read")[0]["tags"] == ["c#", "c", "Dad", "weir", "हिन्दी"]
