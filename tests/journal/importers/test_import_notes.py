import re
import time
import unicodedata

import pytest
from driving import photo_bytes
from pypdf import PdfReader
from sources import notes, texts

from oracle import files
from oracle.journal import photos
from oracle.journal.importers.notes import dated_notes, read_note
from oracle.journal.importers.vault import NoteFolder
from oracle.journal.prose import prose_of

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><image href="x.png"/><rect width="9"/></svg>'


@pytest.fixture
def new_york(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "America/New_York")
        time.tzset()
        yield
    time.tzset()


def read(folder, **texts):
    vault = NoteFolder(notes(folder, **texts))
    return [entry for note in dated_notes(vault) for entry in read_note(vault, note, note.path.read_text())]


def book(oracle):
    return oracle("export", "--format", "html").stdout.partition("</style>")[2]


@pytest.mark.parametrize(
    "days",
    [
        {"04-06-2024": "2024-06-04", "13-06-2024": "2024-06-13"},
        {"04-06-2024": "2024-04-06", "06-13-2024": "2024-06-13"},
        {"04-06-2024": None, "13-06-2024": "2024-06-13", "06-14-2024": "2024-06-14"},
        {"uk/04-06-2024": "2024-06-04", "uk/13-06-2024": "2024-06-13", "us/06-14-2024": "2024-06-14"},
        {"04-06-2024": None, "Ideas": None, "2024-W23": None, "2024-02-30": None, "15 market 2024": None},
        {"2024/06/04-06-2024": "2024-06-04"},
        {"04-06-2024 Tuesday": "2024-06-04"},
        {"01.06.24": "2024-06-01", "02.06.24": "2024-06-02", "13.06.24": "2024-06-13"},
        {"2024-04-06": "2024-04-06", "2024-13-06": None},
        {"2024-04-06": "2024-06-04", "2024-13-06": "2024-06-13", "2024-14-06": "2024-06-14"},
        {"2022/03/10/08": "2022-03-08", "2022/03/10/09": "2022-03-09", "2022/03/11/15": "2022-03-15"},
        {"2022/03/10/01": "2022-03-10", "2022/03/20/Lido": "2022-03-20", "2022-03-21/index": "2022-03-21"},
        {"2022/10/08": None, "2022/13/29": None},
        {"2024/06 Jun/05 Wed": "2024-06-05", "2024/Daily/06-Jun/04-Tue": "2024-06-04", "2023/April/05": "2023-04-05"},
        {"2023年7月12日": "2023-07-12", "Jun 15th, 2024": "2024-06-15", "2024_04_01": "2024-04-01"},
        {"2024/06/10 things I learnt": None, "2024/06/15 Lido": "2024-06-15", "Backup 2025-01-01/Ideas": None},
    ],
    ids=lambda days: next(iter(days)),
)
def test_a_folders_own_names_date_its_notes_with_no_file_opened(tmp_path, monkeypatch, days):
    vault = NoteFolder(notes(tmp_path, **{f"{name}.md": "Words." for name in days}))
    monkeypatch.delattr(files, "read_bytes")
    assert {str(note.name)[:-3]: note.day and str(note.day) for note in dated_notes(vault)} == days


def test_a_folder_may_itself_be_the_year(oracle, tmp_path):
    oracle("import", notes(tmp_path, **{"2023/04/05.md": "Lambs."}) / "2023")
    assert oracle.json("read")[0]["date"] == "2023-04-05"


def test_a_date_that_could_be_either_is_named_unless_created_settles_it(oracle, tmp_path):
    source = notes(tmp_path, **{"04-06-2024.md": "Lost.", "05-06-2024.md": "---\ncreated: 2024-06-05\n---\nFound."})
    assert "04-06-2024.md: its date could be 4 June 2024 or 6 April 2024" in oracle("import", source).stderr
    assert [(entry["date"], entry["text"]) for entry in oracle.json("read")] == [("2024-06-05", "Found.")]


@pytest.mark.parametrize(
    ("rest", "at", "title"),
    [
        (" 2022 plans", "12:00", "2022 plans"),
        (" 1500 words", "12:00", "1500 words"),
        (" 10.50 for lunch", "12:00", "10.50 for lunch"),
        (" 20-20 Vision", "12:00", "20-20 Vision"),
        (" 08.30 PM", "20:30", ""),
        (" 12.05 am Owls", "00:05", "Owls"),
        (" 0745 Lido (cold)", "07:45", "Lido (cold)"),
        (" 1430", "14:30", ""),
        ("T20-15-00Z", "16:15", ""),
    ],
)
def test_a_title_is_not_a_time(tmp_path, new_york, rest, at, title):
    (entry,) = read(tmp_path, **{f"2022-05-02{rest}.md": "Words."})
    assert (f"{entry.moment:%F %H:%M}", entry.text) == (
        f"2022-05-02 {at}",
        f"## {title}\n\nWords." if title else "Words.",
    )


@pytest.mark.parametrize(
    ("name", "created", "moment"),
    [
        ("2024-02-05", "2024-02-05 20:15:00Z", "2024-02-05 15:15"),
        ("2024-02-06", "2024-02-07 02:15:00Z", "2024-02-06 21:15"),
        ("Round the pond", "2024-02-08 15:00:00Z", "2024-02-08 10:00"),
        ("Abroad", "2024-02-08T23:30:00+09:00", "2024-02-08 23:30"),
        ("In words", "Monday, February 5th 2024, 3:15:22 pm", "2024-02-05 15:15"),
        ("Counted", "1707164100000", "2024-02-05 15:15"),
        ("2024-02-05", "2024-03-01T09:00", "2024-02-05 12:00"),
    ],
)
def test_created_dates_a_note_in_local_time(tmp_path, new_york, name, created, moment):
    (entry,) = read(tmp_path, **{f"{name}.md": f"---\ncreated: {created}\n---\nWords."})
    assert f"{entry.moment:%F %H:%M}" == moment


@pytest.mark.parametrize(
    "note",
    [
        "Words #private—hush",
        "==Words #private==",
        "Words #private，不要印",
        "- Words #[[private]]",
        "tags:: walks, Private\n\n- Words",
        "---\ntags:\n  - private\nweather:\n  high: 12\n---\nWords",
        "---\ntags: [private]\ncreated: {{date}}\nup: [[Journal]]\n---\nWords",
        "---\ntitle: a: b: [\nTags: #walk #private\n---\nWords",
        "---\ntags: [\n  walk,\n  'private'\n]\n---\nWords",
        "---\ntags:\n\xa0\xa0-\xa0private\n...\nWords",
        "---\n<%* let x = 1 %>\nprivate: yes\n---\nWords",
        '---\n{"tags": ["private"]}\n---\nWords',
        '+++\ntags = ["walk", "private"]\n+++\nWords',
    ],
)
def test_a_private_note_comes_in_private(oracle, tmp_path, note):
    oracle("import", notes(tmp_path, **{"2024-03-01.md": note, "2024-03-02.md": "A private eye."}))
    assert oracle.passages("--not-tag", "private") == ["A private eye."]


@pytest.mark.parametrize(
    "where",
    [
        "latitude: 50.2113\nlongitude: -5.4813",
        "location: [50.2113, -5.4813]",
        "place:\n  lat: 50.2113\n  lng: -5.4813",
        "map: https://maps.example/?q=50.2113,-5.4813",
    ],
)
def test_properties_are_kept_without_coordinates(oracle, tmp_path, where):
    oracle("import", notes(tmp_path, **{"2024-03-01.md": f"---\nmood: calm\n{where}\n---\nTea.\n\nlat:: 50.2113"}))
    assert "mood: calm" in oracle.text()
    assert not re.search("2113|4813", oracle.text())
    assert "calm" not in book(oracle)


@pytest.mark.parametrize("words", ["100%% sure.", "```\nleft open", "---\nDear diary\n---\nRain."])
def test_odd_words_are_not_hidden_with_the_properties(tmp_path, words):
    (alone,) = read(tmp_path / "alone", **{"2024-03-01.md": words})
    (entry,) = read(tmp_path, **{"2024-03-01.md": f"---\nmood: calm\n---\n{words}"})
    assert alone.text == words
    assert prose_of(entry.text).replace("\\", "").removesuffix("\n```") == words


def test_a_review_offers_the_writers_words_and_nothing_of_the_template(oracle, tmp_path):
    note = (
        "---\nalias: day\n---\n<< [[earlier]] | [[later]] >>\n\n## How was today?\n\nPlanted row {} of the beans.\n\n"
    )
    note += '```dataview\nLIST FROM "Garden"\n```\n\n---\nMade with my template'
    oracle("import", notes(tmp_path, **{f"2024-04-0{row}.md": note.format(row) for row in "123"}))
    offered = re.findall(r"\d\) .* Apr: (.*)", oracle("review", "month", "--date", "2024-04-30").stdout)
    assert offered == [f"Planted row {row} of the beans." for row in "123"]
    for kept in ("alias", "earlier", "How was today", "Garden", "my template"):
        assert kept in texts(oracle)[0] and kept not in book(oracle)


def test_words_that_a_writer_repeats_each_day_are_still_theirs(tmp_path):
    entries = read(tmp_path, **{f"2024-04-0{day}.md": "Took my pills.\n\n- [x] Walk" for day in "123456"})
    assert {prose_of(entry.text) for entry in entries} == {"Took my pills.\n\n- [x] Walk"}


def test_obsidians_own_template_is_set_aside(oracle, tmp_path):
    vault = {
        "../.obsidian/daily-notes.json": '{"template": "Forms/Day"}',
        "../Forms/Day.md": "# {{date:dddd D MMMM}}\nOne line a day is enough.\n- Grateful for\n- [ ] Walk\n",
        "2024-04-01.md": "# Monday 1 April\nOne line a day is enough.\n- Grateful for\n\t- Beans\n- [x] Walk\n",
        "2024-04-02.md": "# Tuesday 2 April\nOne line a day is enough.\n- Grateful for\n- [ ] Walk\n",
    }
    assert "2024-04-02.md: it has nothing but its template" in oracle("import", notes(tmp_path, **vault)).stderr
    assert re.findall(r"\w+", prose_of(*texts(oracle))) == ["Beans", "x", "Walk"]
    assert "<li>Beans</li>" in book(oracle)


def test_code_and_the_writers_own_comments_are_left_alone(tmp_path):
    note = "````\nmood:: calm\n```dataview\nLIST\n```\n````\n\n%%\nsecret:: one\n%%\n\nUse `<% x %>` here."
    assert read(tmp_path, **{"2024-04-01.md": note})[0].text == note


def test_a_query_in_a_callout_hides_none_of_the_words_after_it(tmp_path):
    note = "---\nmood: calm\n---\n> [!todo]\n> ```tasks\n> not done\n> ```\n> Ring Sam.\n\nRain.\n\nsleep:: 7"
    (entry,) = read(tmp_path, **{"2024-04-01.md": note})
    assert re.findall(r"[\w%`]+", prose_of(entry.text)) == ["todo", "Ring", "Sam", "Rain"]


def test_logseq_keeps_its_picture_and_tag_and_prints_no_bookkeeping(oracle, tmp_path):
    page = "- Trip #[[Coast Walk]]\n  collapsed:: true\n\t- Book the hut\n\t  :LOGBOOK:\n\t  CLOCK: [2024]\n\t  :END:\n"
    page += "\t- ![pond.jpg](../assets/pond.jpg){:height 10, :width 20}\n- {{query (todo now)}}\n-\n"
    graph = {
        "2024_04_01.md": page,
        "2024_04_02.md": "-",
        "../assets/pond.jpg": photo_bytes(),
        "../logseq/config.edn": "{}",
    }
    assert "2024_04_02.md: it is empty" in oracle("import", notes(tmp_path, **graph)).stderr
    assert oracle.json("tags") == [{"tag": "Coast-Walk", "count": 1}]
    assert "Book the hut" in book(oracle) and "<img" in book(oracle)
    for kept in ("collapsed::", "LOGBOOK", ":height", "{{query"):
        assert kept in oracle.text() and kept not in book(oracle)


def test_jrnls_own_files_are_split_into_their_entries(oracle, tmp_path):
    text = "[2024-05-06 07:10:00 AM] Early swim. *\nCold.\n\n[2024-05-06 09:45:00 PM] Late call.\n"
    source = notes(tmp_path, **{"2024/05/06.txt": text, "other.txt": "[06/05/2024 07:10] Which month?"})
    assert "jrnl --format json" in oracle("import", source).stderr
    assert "Imported 0 entries" in oracle("import", source / "2024/05/06.txt").stdout
    assert [(entry["time"][11:16], entry["starred"], entry["text"]) for entry in oracle.json("read")] == [
        ("07:10", True, "Early swim.\nCold."),
        ("21:45", False, "Late call."),
    ]


def test_pictures_come_in_however_they_are_linked(oracle, tmp_path):
    note = '<img src="../files/a.jpg" width="9">\n\n|P|\n|-|\n|![[b.jpg\\|80]]|\n\n![The pond|200](../files/c.jpg)\n\n'
    pictures = {f"../files/{name}.jpg": photo_bytes() for name in ("a", "b", "c", unicodedata.normalize("NFD", "café"))}
    vault = {"2024-07-01.md": f"{note}![[café.jpg]] ![[d.svg]]", "../files/d.svg": SVG, "../.obsidian/app.json": "{}"}
    assert "1 entry and 5 photos" in oracle("import", notes(tmp_path, **vault, **pictures)).stdout
    assert re.findall(r'<img alt="(.*?)"', book(oracle)) == ["", "", "The pond", "", ""]
    assert "cannot be read" not in oracle("export", "-o", "book.pdf").stderr


def test_every_other_file_is_brought_in_or_named(oracle, tmp_path):
    folder = {"memo.m4a": b"a wren", "lease.pdf": b"terms", "stray.png": b"", "2024_07_02.org": "* Org"}
    folder |= {"2024-07-01.md": "![[memo.m4a]] Signed [the lease](lease.pdf) in [[St. Ives]]. ![[gone.mov]]"}
    result = oracle("import", notes(tmp_path, **folder, **{".2024-07-03.md.icloud": b""}))
    assert sorted(path.read_bytes() for path in oracle.library.glob("attachments/*")) == [b"a wren", b"terms"]
    assert prose_of(*texts(oracle)).split() == ["Signed", "the", "lease", "in", "[[St.", "Ives]]."]
    assert re.findall(r"Skipped (?:the file )?([^ :]+)", result.stderr) == [
        "2024-07-03.md",
        "gone.mov",
        "2024_07_02.org",
        "stray.png",
    ]


def test_a_note_that_is_read_where_it_lies_links_to_its_own_picture(tmp_path):
    (entry,) = read(tmp_path, **{"2024/2024-07-01.md": "![[my pool.jpg]]", "files/my pool.jpg": photo_bytes()})
    assert [link.target for link in photos.links_in(entry.text) if link.is_embedded] == ["../files/my pool.jpg"]
    assert not (tmp_path / "journals").exists()


def test_inline_footnotes_and_other_tasks_show_as_in_obsidian(oracle, tmp_path):
    oracle("write", "Cold.^[Nine *degrees*.]\n\n- [-] Swim\n- [/] Read")
    html = book(oracle)
    assert re.search(r'Cold\.<sup><a href="#(.+?)">1</a>.*id="\1".*Nine <em>degrees</em>', html, re.S)
    assert "☒ Swim" in html and "☑ Read" in html
    assert "No font" not in oracle("export", "-o", "book.pdf").stderr
    printed = "".join(page.extract_text() for page in PdfReader(tmp_path / "book.pdf").pages)
    assert "degrees" in printed and "^[" not in printed


def test_a_note_whose_name_and_date_disagree_is_named_once(oracle, tmp_path):
    folder = notes(
        tmp_path / "vault",
        **{
            "2023-06-01.md": "---\ndate: 2022-11-30\n---\nThe lido.",
            "2023-06-02.md": "---\ndate: 02/06/2023\ncreated: 2023-06-09\n---\nWritten up a week later.",
            "Market.md": "---\ndate: 2023-06-03\n---\nPlums.",
        },
    )
    assert oracle("import", str(folder)).stderr == (
        "Warning: 2023-06-01.md is dated 1 June 2023 by its name, though the date inside it is 2022-11-30.\n"
    )
    assert "The lido." in oracle("show", "2023-06-01").stdout
    assert oracle("import", str(folder)).stderr == ""
