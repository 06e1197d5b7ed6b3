"""Every word of a passage is in the HTML, and on the page in the PDF."""

import random
import re
from itertools import count

import pytest
from book_text import book, html_text, pdf_pages
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from pypdf import PdfReader

from oracle.journal import obsidian
from oracle.journal.export.public import plain_page
from oracle.journal.export.tokens import plain_paragraphs
from oracle.journal.format import markdown

# Each @ becomes a word of its own. Addresses and %%comments%% are not words that a book shows.
SHAPES = [
    *("@ @", "@ ^@", "# @", "@\n===", "- @\n- @", "1984. @\n1990. @", "- [ ] @", "- [-] @", "> @", "> [!tip] @\n> @"),
    *(
        "| @ | @ |\n|-|-|\n| @ | @ | @ | @ |",
        "| @ |",
        "> | @ |\n> |-|\n> | @ | @ |",
        "|" + " @ |" * 14 + "\n|" + "-|" * 14,
    ),
    *("@[^1]", "[^@]", "[^1]: @", "[^2]: @[^2]", "[^3]: @[^4]\n[^4]: @[^3]", "@^[@ *@*]", "^[same] @ ^[same]"),
    *("```\n@\n```", "```@ @\n@\n```", "```", "    @", "`@`", "~~@~~ ==@== **@** *@", "<b>@</b>", "<@", "\\@", "&@;"),
    *("[@](https://a.b)", '[@](https://a.b "@")', "[@](other.md)", "![@](https://a.b/c.png)", "![@](gone.png)"),
    *("[[@]]", "[[Note|@]]", "![[gone.png|@]]", "[@]: @", "---", "@ \"@\" '@'", "#@ @", "$@$ // @ /* @", "שלום @"),
    *("> " * 150 + "@", "- " * 60 + "@", "*@ " * 40 + "@* " * 40, "[" * 120 + "@" + "]" * 120),
    *("https://example.com/" + "abcdefghij" * 12 + "@", "```\n" + "0123456789" * 14 + "@\n```"),
]
LINES = ["\n", " ", "Words", "1", "> **21:04**", " Why?", " *(veiled)*", "> *Told*", "# ", "```", "\\", "★"]


def passages(seed):
    luck, numbers = random.Random(seed), count(1000)
    shapes = luck.sample(SHAPES * 2, len(SHAPES) * 2)
    while shapes:
        lines = [shapes.pop() + luck.choice(["\n", "\n\n", "\n\n"]) for _ in range(min(len(shapes), 6))]
        yield re.sub("@", lambda _: f"w{next(numbers)}x", "Then\n\n" + "".join(lines))


def pieces_of_text(path):
    """Each with its distance from the left of its page."""
    found = []
    for page in PdfReader(path).pages:
        page.extract_text(visitor_text=lambda text, at, within, *_: found.append((text.strip(), at[4] + within[4])))
    return [piece for piece in found if piece[0]]


@pytest.mark.parametrize(("seed", "style"), [(1, "full"), (2, "story")])
def test_every_word_of_any_passage_is_in_the_html_and_the_pdf(oracle, seed, style):
    written = list(passages(seed))
    for passage in written:
        oracle("write", typed=passage)
    words = re.findall(r"w\d{4}x", "".join(written))
    assert len(words) > 300
    for text in (html_text(book(oracle, "html", "--style", style)), book(oracle, "pdf", "--style", style)):
        joined = "".join(text.split())
        assert [word for word in words if word not in joined] == []


@pytest.mark.parametrize("style", ["full", "story"])
@pytest.mark.parametrize(
    "table",
    [
        "| Day | Sleep |\n|---|---|\n| Mon | bad | owls | again |",
        "Day | Sleep\n:-: | --\nMon | bad | owls | again",
        "> | Day | Sleep \\|\n> |-|-|\n> | Mon | bad | owls |\n> | Tue | | | again |",
        "- A list\n\n  | Day |\n  |:-|\n  | Mon | owls | again |",
    ],
)
def test_a_markdown_reader_shows_the_cells_that_had_no_heading(oracle, style, table):
    oracle("write", typed=f"Nights\n\n{table}")
    shown = MarkdownIt("js-default").render(book(oracle, "md", "--style", style))
    assert "<td>owls</td>" in shown and "<td>again</td>" in shown
    assert oracle.passages() == [f"Nights\n\n{table}"]


def test_a_table_that_is_whole_or_in_code_stays_as_typed_in_markdown(oracle):
    typed = "Day | Sleep\n--|--\nMon | bad\n\n```\n|a|\n|-|\n|b|c|\n```"
    oracle("write", typed=typed)
    assert typed in book(oracle, "md")


def test_a_year_at_the_start_of_a_line_is_not_renumbered(oracle):
    oracle("write", "1984. Born.\n1990. School.")
    assert '<li value="1990">School' in book(oracle, "html")
    assert "1990" in book(oracle, "pdf")


def test_two_entries_that_use_the_same_footnote_each_keep_their_own(oracle):
    oracle("write", "Morning[^1]\n\n[^1]: frost")
    oracle("write", "Evening[^1]\n\n[^1]: owls")
    oracle("write", "Next day[^1]\n\n[^1]: rain", now="2026-12-26T09:00")
    html, text = book(oracle, "html"), book(oracle, "md")
    for mark, note in (("Morning", "frost"), ("Evening", "owls"), ("Next day", "rain")):
        anchor = re.search(f'{mark}<sup><a href="#(.*?)"', html)[1]
        assert re.findall(rf'id="{anchor}"><sup>\d</sup>\s*<p>(\w+)', html) == [note]
        label = re.search(rf"{mark}(\[.*\])", text)[1]
        assert re.findall(rf"{re.escape(label)}: (\w+)", text) == [note]
    assert re.search(r"1 ?frost.*2 ?owls.*3 ?rain", book(oracle, "pdf"))


def test_a_long_line_wraps_and_a_wide_table_is_set_as_several(oracle, tmp_path):
    heads = ["Day", "Sleep", "Exercise", "Meditation", "Reading", "Vitamins", "Stretching", "Journaling", "Caffeine"]
    oracle("write", f"|{'|'.join(heads)}|\n{'|-' * 9}|\n|Wednesday{'|hamstrings' * 8}|\n\n```\n{'7' * 150}\n```")
    text = book(oracle, "pdf")
    assert text.count("Wednesday") == 2 and text.count("hamstrings") == 8
    assert max(map(len, re.findall("7+", pdf_pages(tmp_path / "book.pdf")[-1]))) <= 65


def test_hebrew_is_set_from_the_right(oracle, tmp_path):
    oracle("write", "Left.\n\nשלום right\n\n- خبز bread")
    assert '<p dir="rtl">' in book(oracle, "html") and '<ul dir="rtl">' in book(oracle, "html")
    book(oracle, "pdf")
    places = pieces_of_text(tmp_path / "book.pdf")
    left, right, bread = (next(x for text, x in places if word in text) for word in ("Left", "right", "bread"))
    assert left < 100 < 250 < min(right, bread)


def test_only_an_id_that_obsidian_made_is_hidden(oracle):
    oracle("write", "A line ^a3f9c1\n\nWhat she said ^twice")
    assert re.findall(r"\^\w+", html_text(book(oracle, "html"))) == ["^twice"]


@settings(max_examples=300)
@given(st.text("ab1 \n\n.)-+>#!:(]%\xa0*", max_size=14))
def test_plain_prose_is_read_as_the_parser_would_read_it(text):
    if paragraphs := plain_paragraphs(text):
        tokens = obsidian.tokens(text)
        assert {token.type for token in tokens} == {"paragraph_open", "inline", "paragraph_close"}
        parsed = [[child.content for child in token.children if child.content] for token in tokens if token.children]
        assert parsed == paragraphs


@settings(max_examples=300)
@given(st.lists(st.sampled_from(["\n\n"] * 6 + LINES), max_size=8))
def test_a_plain_page_is_read_as_any_other_would_be(lines):
    body = "\n\n# A day\n\n" + "".join(lines)
    assert plain_page(body) in ([], markdown.parse(body))
