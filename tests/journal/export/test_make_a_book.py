import base64
import re
import sys
from io import BytesIO

import pytest
from book_text import book
from driving import AWKWARD, ENTER_ALONE, GPS, photo_bytes
from PIL import Image
from pypdf import PdfReader

from oracle.journal.export import to_markdown

GRAVE = "Mum died this morning, a little after six, with the radio on."


@pytest.fixture
def annotated(oracle):
    oracle("write", "Typed %%typedsecret%% words.")
    with oracle.journals()[0].open("a") as page:
        page.write("\nBy hand <!-- htmlsecret --> and\n\n%%\nlongsecret\n\n> **10:00**\n\nstillsecret\n%%\n\nAfter.\n")
    return oracle


@pytest.mark.parametrize("how", [["html"], ["pdf"], ["md", "--style", "story"]])
def test_comments_stay_out_of_books(annotated, how):
    text = book(annotated, *how)
    assert "secret" not in text
    assert all(words in text for words in ("Typed", "By hand", "After."))


def test_comments_stay_comments_in_full_markdown(annotated):
    text = book(annotated, "md")
    assert "%%typedsecret%%" in text
    assert "<!-- htmlsecret -->" in text


def test_a_comment_left_open_swallows_nothing(oracle):
    oracle("write", "I gave 110%% today.")
    oracle("write", "And 5%% tomorrow.")
    assert re.search("today.*And 5", book(oracle, "html"), re.S)


def test_not_tag_leaves_out_an_entry_and_the_look_back_that_quotes_it(oracle):
    oracle("write", f"{GRAVE} #family", now="2026-03-01T09:00")
    oracle("write", "Bought bread.", now="2026-06-01T09:00")
    with oracle.journals()[1].open("a") as page:
        page.write(f"\n> **On 1 March 2026 you wrote:** *“{GRAVE}”*\n\n> **09:05** And now?\n\nI miss the radio.\n")
    assert book(oracle, "md").count("radio") == 3
    text = book(oracle, "md", "--not-tag", "family")
    assert "Bought bread." in text
    assert "radio" not in text
    assert "March" not in text


def test_no_prompts_drops_the_questions(oracle):
    oracle("daily", typed="My answer.\n\n")
    question = oracle.json("read")[0]["prompt"][:20]
    assert question in book(oracle, "md")
    assert question not in book(oracle, "md", "--no-prompts")


def test_a_folder_for_obsidian_has_properties_and_photos(oracle, tmp_path):
    (tmp_path / "heron.jpg").write_bytes(photo_bytes())
    oracle("write", "--photo", "heron.jpg", "A heron. #birds", now="2026-03-18T09:00")
    oracle("export", "--names", "obsidian", "-o", "vault/")
    text = (tmp_path / "vault" / "2026-03-18.md").read_text()
    assert re.search(r"\ndate: 2026-03-18\ntags: \[.*birds.*\]\n", text)
    assert GPS not in Image.open(tmp_path / "vault" / re.search(r"!\[\]\((.*)\)", text)[1]).getexif()


def test_one_sitting_of_a_story(oracle):
    oracle("play", "free", typed="The first evening.\n\n", now="2026-03-01T20:00")
    oracle("resume", typed="The second evening.\n\n", now="2026-03-08T20:00")
    assert oracle.passages("last", "--sitting", "last") == ["The second evening."]
    assert oracle.passages("last", "--sitting", "1") == ["The first evening."]
    assert "has 2 sittings" in oracle("export", "--sitting", "3", fails=True).stderr


def test_a_storys_contents_link_to_its_scenes(oracle):
    oracle("play", "free", typed="/scene The ferry\nOne.\n\n/scene The bank\nTwo.\n\n")
    assert re.search(r"- \[The bank\]\(#s\d-the-bank\)", book(oracle, "md"))
    html = book(oracle, "html")
    anchors = re.findall(r'href="#([^"]+)"', html)
    assert len(anchors) >= 2
    assert all(f'id="{anchor}"' in html for anchor in anchors)


def test_html_draws_dice_and_cards_renders_obsidian_and_loads_nothing(oracle, tmp_path):
    (tmp_path / "heron.jpg").write_bytes(photo_bytes())
    oracle("play", "free", typed="/roll 2d6\n/draw\n/photo heron.jpg\nSeen.\n\n")
    oracle("write", "[[Weir|the weir]] ==bright==[^1] ![](https://example.com/a.png)\n\n> [!tip] Go\n\n[^1]: Early.")
    html = book(oracle, "html")
    for mark in ('class="die', 'class="card', "<mark>bright</mark>", ">the weir ", 'class="callout', "<sup"):
        assert mark in html
    (source,) = re.findall(r'src="([^"]*)"', html)
    assert GPS in Image.open(tmp_path / "heron.jpg").getexif()
    assert GPS not in Image.open(BytesIO(base64.b64decode(source.removeprefix("data:image/jpeg;base64,")))).getexif()


def test_a_pdf_is_a5_and_a_players_text_stays_text(oracle, tmp_path):
    words = '#read("/etc/hostname") $x^2$ @ref <label> // not a comment ] #panic() \\'
    (tmp_path / "heron.jpg").write_bytes(photo_bytes())
    oracle("write", "--photo", "heron.jpg", words)
    oracle("write", typed=AWKWARD)
    text = book(oracle, "pdf", "--title", '#panic("title")')
    assert '#read("/etc/hostname") $x^2$ @ref <label> // not a comment ] #panic()' in re.sub("[“”]", '"', text)
    pages = PdfReader(tmp_path / "book.pdf").pages
    assert [round(side / 72 * 25.4) for side in pages[0].mediabox[2:]] == [148, 210]
    (image,) = (image for page in pages for image in page.images)
    assert b"Exif" not in image.data


def test_a_letter_that_no_font_has_gets_a_warning(oracle):
    oracle("write", "A very rare letter: \U0003134a")
    assert "font" in oracle("export", "-o", "book.pdf").stderr


def test_without_typst_one_line_says_how_to_install_it(oracle, monkeypatch):
    oracle("write", "Words.")
    monkeypatch.setitem(sys.modules, "typst", None)
    (line,) = oracle("export", "-o", "book.pdf", fails=True).stderr.splitlines()
    assert "[pdf]" in line


def test_the_quick_way_through_markdown_gives_the_same_book(oracle, monkeypatch):
    for game in ("magician", "hermit", "kingdoms"):
        oracle("play", game, "--seed", "3", typed=f"1\nA line of my own.\n\n{ENTER_ALONE}")
    oracle("write", "Plain words.")
    as_it_stands, quick = to_markdown._as_it_stands, []
    monkeypatch.setattr(to_markdown, "_as_it_stands", lambda *given: quick.append(as_it_stands(*given)) or quick[-1])
    text = oracle("export").stdout
    assert list(map(bool, quick)) == [True] * 4
    monkeypatch.setattr(to_markdown, "_as_it_stands", lambda *given: "")
    assert oracle("export").stdout == text
