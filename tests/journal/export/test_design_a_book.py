"""Covers, cards, paper, and a long PDF that is set in parts."""

import re
from pathlib import Path

import pytest
from book_text import book, pdf_pages
from driving import photo_bytes
from PIL import Image
from pypdf import PdfReader
from sources import jrnl

from oracle.deck.pictures import description
from oracle.journal.export import to_pdf, typst_pages


def pictures_by_page(path="book.pdf"):
    return [len(page.images) for page in PdfReader(path).pages]


@pytest.mark.parametrize("kind", ["md", "html", "pdf"])
def test_a_book_has_its_author_dedication_and_cover(oracle, kind):
    Path("weir.jpg").write_bytes(photo_bytes())
    oracle("write", "A heron.")
    text = book(oracle, kind, "--author", "Ada <b>Quill", "--dedication", "For Mum #radio", "--cover", "weir.jpg")
    assert re.search("Quill.*For Mum #radio.*A heron", text, re.S)
    if kind == "pdf":
        assert pictures_by_page() == [1, 0, 0]
        assert PdfReader("book.pdf").metadata.author == "Ada <b>Quill"
    else:
        assert (
            re.search(r"data:image/jpeg|!\[\]\(book-photos/weir", text) and "Ada <b>" not in text.split("\n---\n")[-1]
        )


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["--cover", "gone.jpg", "-o", "b.pdf"], "no file gone.jpg"),
        (["--cover", "words.jpg", "-o", "b.pdf"], "cannot be read as a picture"),
        (["--paper", "a4", "-o", "b.html"], "for a PDF"),
        (["--leave-out", "2026-12-25-abcdef"], "No entry has the id"),
        (["book.md"], "-o book.md"),
    ],
)
def test_a_mistake_gets_advice_and_no_book(oracle, words, advice):
    Path("words.jpg").write_text("No picture.")
    oracle("write", "A heron.")
    assert advice in oracle("export", *words, fails=True).stderr
    assert not list(Path().glob("b*.*"))


@pytest.mark.parametrize(("paper", "sides"), [("a4", [595, 842]), ("letter", [612, 792]), ("6x9", [432, 648])])
def test_a_pdf_takes_other_paper(oracle, paper, sides):
    oracle("write", "A heron.")
    book(oracle, "pdf", "--paper", paper)
    assert {tuple(map(round, page.mediabox[2:])) for page in PdfReader("book.pdf").pages} == {tuple(sides)}


def test_large_type_takes_more_pages(oracle):
    oracle("write", "A heron on the weir. " * 200)
    counts = []
    for flags in ((), ("--large-type",)):
        book(oracle, "pdf", *flags)
        counts.append(len(pdf_pages("book.pdf")))
    assert counts[0] < counts[1]


def test_a_cards_chapter_and_a_reading_have_their_pictures_each_put_in_once(oracle):
    oracle("play", "sun", typed="Warm.\n\n\n")
    oracle("write", "Drawn.")
    with oracle.journals()[-1].open("a") as page:
        page.write("\n```lonelog\nd: Past=M19r -> The Sun, reversed\nd: Now=Qh -> Queen of Hearts\n```\n")
    html = book(oracle, "html", "--style", "story")
    assert re.findall(r'class="card card-(.*?)"', html) == ["M19", "M19 reversed", "Qh"]
    assert html.count("data:image/svg") == 2 and description("M19")[:20] in html
    assert "The Sun, reversed" in book(oracle, "pdf", "--style", "story")


def test_the_days_card_has_its_picture(oracle):
    oracle("daily", typed="/card\nI know what it means.\n\n")
    for style in ("full", "story"):
        assert book(oracle, "html", "--style", style).count('class="card ') == 1


def test_a_players_own_deck_is_used(oracle, tmp_path):
    folder = tmp_path / "deck" / "h800" / "major_arcana"
    folder.mkdir(parents=True)
    Image.new("RGB", (30, 50), "teal").save(folder / "19.png")
    oracle.own_file("config.toml", f'deck = "{tmp_path / "deck"}"\n')
    oracle("play", "sun", typed="Warm.\n\n\n")
    assert "aspect-ratio: 30 / 50; background-image: url(data:image/jpeg" in book(oracle, "html")
    book(oracle, "pdf")
    assert pictures_by_page()[0] == 1


def test_thin_months_run_on_and_two_landscape_photos_share_a_page(oracle):
    for day, colour in ((1, "teal"), (2, "red"), (3, "blue")):
        Image.new("RGB", (1200, 800), colour).save("view.jpg")
        oracle("write", "--photo", "view.jpg", "A view.", now=f"2026-01-0{day}T09:00")
    for month in (3, 4, 5):
        oracle("write", "Little to say.", now=f"2026-0{month}-01T09:00")
    book(oracle, "pdf", "--style", "story")
    assert pictures_by_page() == [0, 0, 2, 1, 0]


def test_a_pdf_set_in_parts_has_its_contents_links_and_page_numbers_right(oracle, tmp_path, monkeypatch):
    days = [f"{year}-{month:02}-05" for year in (2024, 2025) for month in range(1, 13)]
    oracle("import", jrnl(tmp_path, *(f"{day} 09:00 {'A heron on the weir. ' * 50}" for day in days)))
    monkeypatch.setattr(typst_pages, "PART_SIZE", 3_500)
    parts, typeset = [], to_pdf._Press.set
    monkeypatch.setattr(to_pdf._Press, "set", lambda *given: parts.append(1) or typeset(*given))
    assert book(oracle, "pdf", "--dedication", "For Ada").count("heron") == 24 * 50
    assert len(parts) > 4
    reader, pages = PdfReader("book.pdf"), pdf_pages("book.pdf")
    front = [page for page in reader.pages if "/Annots" in page]
    lines = re.findall(r"(?m)^(.*\d{4}) ?(\d+)$", "\n".join(page.extract_text() for page in front))
    links = [link.get_object()["/Dest"][0] for page in front for link in page["/Annots"]]
    assert (len(front), len(lines)) == (2, 48)
    for (title, number), link in zip(lines, links, strict=True):
        assert title in pages[int(number) - 1].splitlines()
        assert reader.get_page_number(link.get_object()) == int(number) - 1
    assert [page.split()[-1] for page in pages[4:]] == [str(number) for number in range(5, len(pages) + 1)]
    months = [each for each in reader.outline if not isinstance(each, list)]
    assert len(months) == 24
    assert all(each.title in pages[reader.get_destination_page_number(each)] for each in months)
    margins = []
    for page in reader.pages[4:]:
        starts = []
        page.extract_text(
            visitor_text=lambda text, at, within, *_, to=starts: "heron" in text and to.append(at[4] + within[4])
        )
        margins.append(round(min(starts) / 72 * 25.4))
    assert margins == [20 if number % 2 else 17 for number in range(5, len(pages) + 1)]


def test_too_long_a_pdf_is_refused_before_it_is_typeset(oracle, monkeypatch):
    oracle("write", "A heron. " * 20)
    oracle("write", "An egret.", now="2025-03-01T09:00")
    monkeypatch.setattr(to_pdf, "MOST_LETTERS", 100)
    monkeypatch.delattr(to_pdf, "_Press")
    assert "--since 2026 --until 2026" in oracle("export", "-o", "book.pdf", fails=True).stderr
    assert not Path("book.pdf").exists()


def test_too_many_photos_for_one_pdf_are_refused_before_any_is_read(oracle, monkeypatch):
    oracle("write", "A busy day.\n\n" + "![](../photos/weir.jpg)\n" * 700)
    monkeypatch.delattr(to_pdf, "_Press")
    refusal = oracle("export", "--paper", "a4", "-o", "book.pdf", fails=True).stderr
    assert "500 photos" in refusal and "--since 2026-12 --until 2026-12" in refusal


@pytest.mark.parametrize(("paper", "pixels"), [("a5", 1014), ("a4", 1410)])
def test_a_photo_in_a_pdf_is_no_larger_than_the_paper_can_show(oracle, paper, pixels):
    Image.new("RGB", (3000, 2000), "teal").save("view.jpg")
    oracle("write", "--photo", "view.jpg", "A view.")
    oracle("export", "--paper", paper, "-o", "book.pdf")
    assert [image.image.width for page in PdfReader("book.pdf").pages for image in page.images] == [pixels]
