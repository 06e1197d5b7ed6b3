import json
import zipfile

import pytest
from driving import Terminal
from pypdf import PdfReader
from sources import LIDO, archive, texts

from oracle.journal.library import Library
from oracle.journal.photos import Album
from oracle.journal.prose import prose_of

MEDIA = {"audios/aa.m4a": b"a wren", "videos/bb.mov": b"a weir", "pdfs/cc.pdf": b"a lease"}


def entry(text="", day=1, **fields):
    return {"creationDate": f"2024-06-{day:02}T10:00:00Z", "timeZone": "UTC", "text": text} | fields


WITH_MEDIA = entry(
    "Listen\\.\n\n![](dayone-moment:/audio/A)",
    audios=[{"identifier": "A", "md5": "aa", "title": "Dawn", "transcription": "That is a wren."}],
    videos=[{"identifier": "V", "md5": "bb", "type": "mov"}],
    pdfAttachments=[{"identifier": "P", "md5": "cc", "pdfName": "Lease"}],
)


def two_journals(folder, *dreams):
    return archive(folder, [entry("Rain.")], **{"Bad dreams.json": [entry("Falling.", 2), *dreams]})


def test_a_journal_is_a_tag_and_stays_private_once_it_has_been_named(oracle, tmp_path):
    oracle("import", two_journals(tmp_path), "--private", "bad dreams")
    oracle("import", two_journals(tmp_path, entry("Flying.", 3)))
    assert [each["tags"] for each in oracle.json("read")] == [["Journal"], *[["Bad-dreams", "private"]] * 2]


def test_a_mistyped_private_journal_imports_nothing(oracle, tmp_path):
    said = oracle("import", two_journals(tmp_path), "--private", "Bad drems", fails=True).stderr
    assert "Journal and Bad dreams" in said
    assert not oracle.journals()


def test_a_terminal_is_asked_which_journals_are_private(oracle, tmp_path):
    terminal = Terminal("import", str(two_journals(tmp_path)))
    terminal.sees("“Journal” (1 entry) private?").send("\r").sees("“Bad dreams”").send("y\r").sees("Imported 2")
    assert texts(oracle, "--tag", "private") == ["Falling."]


def test_an_unpacked_export_comes_in_whole(oracle, tmp_path):
    zipfile.ZipFile(archive(tmp_path, **{"Work.json": [WITH_MEDIA]}, **MEDIA)).extractall(tmp_path / "export")
    assert "2 entries, 1 photo and 3 attachments" in oracle("import", "export").stdout


def test_the_place_and_weather_are_kept_and_no_book_has_coordinates(oracle, tmp_path):
    place = {"placeName": "50.2113, -5.4813", "localityName": "St Ives", "country": "UK", "latitude": 50.2113}
    weather = {"conditionsDescription": "Drizzle", "temperatureCelsius": 11.6}
    oracle("import", archive(tmp_path, [entry("Gulls.", location=place, weather=weather)]))
    assert texts(oracle) == ["Gulls.\n\n%%Place: St Ives, UK · Weather: Drizzle, 12 °C%%"]
    for kind in ("md", "html", "json"):
        assert "2113" not in oracle("export", "--format", kind).stdout


def test_recordings_videos_and_pdfs_are_copied_and_linked_but_never_quoted(oracle, tmp_path):
    oracle("import", archive(tmp_path, [WITH_MEDIA, LIDO], **MEDIA))
    with_photo, text = texts(oracle)
    assert prose_of(text).split() == ["Listen.", "That", "is", "a", "wren."]
    album, page = Album(Library(oracle.library, print)), oracle.journals()[0]
    assert [path.read_bytes() for path in album.files_linked(text, page)] == list(MEDIA.values())
    assert [path.name for path in album.files_linked(with_photo, page)] == ["day-one-0a1b.jpeg"]


def test_a_book_names_an_attachment_and_has_no_dead_link(oracle, tmp_path):
    oracle("import", archive(tmp_path, [WITH_MEDIA], **MEDIA))
    oracle("write", "See [the lease](../attachments/day-one-cc.pdf).")
    book = oracle("export", "--format", "html").stdout
    assert "[Recording: Dawn]" in book and "See the lease." in book and "attachments/" not in book
    oracle("export", "-o", "book.pdf")
    assert "[PDF: Lease]" in "".join(page.extract_text() for page in PdfReader(tmp_path / "book.pdf").pages)


def test_attachments_are_encrypted_and_decrypted_with_the_rest(oracle, tmp_path, monkeypatch):
    oracle("import", archive(tmp_path, [WITH_MEDIA], **MEDIA))
    oracle.lock(monkeypatch)("read")
    assert [path.suffix for path in oracle.library.glob("attachments/*")] == [".age"] * 3
    oracle("decrypt", typed="y\n")
    assert [path.read_bytes() for path in sorted(oracle.library.glob("attachments/*"))] == list(MEDIA.values())


def test_every_file_that_is_missing_or_unused_is_named(oracle, tmp_path):
    said = oracle("import", archive(tmp_path, [WITH_MEDIA])).stderr
    for name in ("audios/aa", "videos/bb", "pdfs/cc", "photos/0a1b.jpeg"):
        assert name in said


def test_a_photo_may_be_listed_by_another_entry_or_have_no_md5(oracle, tmp_path):
    others = [entry("![](dayone-moment://ABC)"), entry("Kept.", 2, photos=[{"identifier": "X", "md5": None}])]
    oracle("import", archive(tmp_path, [LIDO, *others]))
    assert texts(oracle)[1:] == ["![](../photos/day-one-0a1b.jpeg)", "Kept.\n\n![](../photos/day-one-x.jpeg)"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"Seat \[12\]\(aisle\)\.", "<p>Seat [12](aisle).</p>"),
        ("We slept\\.\n\\-\\-\\-\nRain\\.", "<p>We slept.</p>\n<p>---<br>\nRain.</p>"),
        (r"\# of laps: 5 \* 3, \~\~ish\~\~, \=\=so\=\=", "<p># of laps: 5 * 3, ~~ish~~, ==so==</p>"),
        (r"1\. Not a list, nor \[\[a link\]\], in C:\\temp", r"<p>1. Not a list, nor [[a link]], in C:\temp</p>"),
        (r"50\%\% and 60\%\%", "<p>50%% and 60%%</p>"),
        (r"Ran `backup\.sh \-v`", "<code>backup.sh -v</code>"),
        ("```\nprint\\(x\\)\n```\n```\n\n```\n\n```\nz\\[0\\]\n```", "<pre><code>print(x)\n\nz[0]\n</code></pre>"),
    ],
)
def test_a_book_shows_the_words_as_day_one_did(oracle, tmp_path, text, shown):
    oracle("import", archive(tmp_path, [entry(text)]))
    assert shown in oracle("export", "--format", "html").stdout


def test_an_entry_with_only_rich_text_keeps_its_words_and_its_photo(oracle, tmp_path):
    contents = [
        {"text": "Lido\n", "attributes": {"line": {"header": 2}}},
        {"text": "It was "},
        {"text": "cold", "attributes": {"bold": True}},
        {"embeddedObjects": [{"type": "photo", "identifier": "ABC"}]},
        {"text": "Towel", "attributes": {"line": {"listStyle": "checkbox", "checked": True}}},
    ]
    oracle(
        "import", archive(tmp_path, [entry(None, richText=json.dumps({"contents": contents}), photos=LIDO["photos"])])
    )
    assert texts(oracle) == ["## Lido\nIt was **cold**\n\n![](../photos/day-one-0a1b.jpeg)\n\n- [x] Towel"]


def test_tags_stay_whole_and_apart(oracle, tmp_path):
    oracle("import", archive(tmp_path, [entry("Tags", tags=["St. Ives", "Mr. T", "Mr. Bean", "Sam's illness", "C#"])]))
    assert "> **10:00** #St-Ives #Mr-T #Mr-Bean #Sams-illness #C# #Journal\n" in oracle.text()


@pytest.mark.parametrize(
    ("zone", "at"), [("Asia\\/Tokyo", "19:00"), ("GMT+2", "12:00"), ("GMT+0530", "15:30"), ("PST", "03:00")]
)
def test_an_entry_has_the_time_of_its_own_zone(oracle, tmp_path, zone, at):
    oracle("import", archive(tmp_path, [entry("Here.", timeZone=zone)]))
    assert oracle.json("read")[0]["time"][11:16] == at


def test_a_link_to_another_entry_leads_to_its_day(oracle, tmp_path):
    links = "[Before](dayone://view?entryId=A) and [lost](dayone://view?entryId=Z)"
    oracle("import", archive(tmp_path, [entry("First.", uuid="A"), entry(links, 2)]))
    assert '<a href="#saturday-1-june-2024">Before</a> and lost</p>' in oracle("export", "--format", "html").stdout
