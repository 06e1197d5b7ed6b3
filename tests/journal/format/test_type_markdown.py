"""A player's Markdown is kept, and never passes for ours, hides its own words or swallows what follows."""

import json
import re
from html import unescape

import pytest
from driving import AWKWARD, FIXTURES
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from scripted import EVENING

from oracle.journal import append
from oracle.journal.export import to_html, to_json, to_markdown
from oracle.journal.export.chapters import compile_book
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Heading, Mechanics, Passage, Prompt
from oracle.journal.format.escapes import MARKER
from oracle.journal.library import Journal
from oracle.text import clean, trim

LINES = [
    *AWKWARD.split("\n"),
    *("", "", "", "plain", "```", "```", "````", "```py", "  ```", "~~~", "\\```", "- item", "> quote", ">", "==="),
    *("`<b>`", "\\<b>", "\\\\<i>", "`` ` ``<p>", "\\# x", "## Mine", "# Mine", "    code", "<pre>", "<?php", "\\"),
    *("<https://a.b>", "```lonelog", " ```lonelog", "> *all italic*", " > *all italic*", "## *Part*", "> **21:04** Q"),
    *("don`t", "| a | b |", "| - | - |", "| `a | <b>` |", "    <div>", "> ```", "  ```html", "\\[a]: b", "[a]", MARKER),
    *("[a]: https://a.b", "> \\[a]: b", "50%% off", "<!-- x", "<img", "src=x>", "---", "\\-"),
]  # fmt: skip
# Each of these lines has a word that every export must show.
WITH_WORDS = [
    "> [Marl]: KEEP",
    "- [todo]: KEEP",
    "[a]: KEEP",
    "1. > [b]: KEEP",
    "[^1]: KEEP",
    "<b KEEP>",
    "<!-- KEEP -->",
]
SCRAPS = st.text("ab \\`<>[]:*#-%!/|~\t", max_size=12)
PASSAGES = st.lists(
    st.sampled_from(LINES) | st.sampled_from(WITH_WORDS) | SCRAPS | st.text(max_size=8), max_size=7
).map(lambda lines: trim(clean("\n".join(lines))) or "x")
RENDERERS = [MarkdownIt(), MarkdownIt().enable("table")]


def around(first, second):
    return [
        Heading("title", "Friday 25 December 2026"),
        Prompt("21:04", "Q?"),
        Passage(first),
        Mechanics(("d: d6=1 -> 1",)),
        Prompt("21:05"),
        Passage(second),
        Heading("scene", "End", 2),
    ]


def raw_html(text):
    tokens = [token for renderer in RENDERERS for token in renderer.parse(text)]
    return [t.content for token in tokens for t in (token, *(token.children or ())) if t.type.startswith("html_")]


def shown(html):
    return unescape(re.sub("<[^>]*>", "", html))


@settings(max_examples=600)
@given(PASSAGES, PASSAGES)
def test_any_passage_survives_writing_reading_and_every_export(first, second):
    blocks = around(first, second)
    text = markdown.render(blocks)
    assert markdown.parse(text) == blocks
    book = compile_book(
        [Journal("id", "id.md", append.page_front(EVENING.date(), EVENING), text, None, 0)], None, False
    )
    exported, page = "".join(to_markdown.whole(book)), "".join(to_html.whole(book))
    for document in (text, exported):
        tokens = RENDERERS[0].parse(document)
        assert "d: d6=1 -> 1\n" in [token.content for token in tokens if token.info == "lonelog"]
        assert tokens[-2].content in ("S2 *End*", "S2 End")
        assert all(document is exported and re.fullmatch(r"\s*<!--[^<>]*-->\s*", html) for html in raw_html(document))
    assert sum(token.tag == "h1" for token in RENDERERS[0].parse(re.sub(r"(?s)\A---.*?---", "", exported))) >= 2
    for html in (page, RENDERERS[0].render(exported.replace("[^", "\\[^"))):
        # A table drops the cells beyond its columns, a link's address is not its text, and a comment is hidden.
        if not re.search(r"\||\]:\s*$|\]:.*\n.*KEEP|(?s:%%.*%%|<!--.*-->)", f"{first}\n\n{second}", re.M):
            assert shown(html).count("KEEP") == (first + second).count("KEEP")
    assert not re.search("<(script|img|iframe|pre>[^<]|!-- )", page)
    (journal,) = json.loads("".join(to_json.whole(book)))["journals"]
    assert [block["text"] for block in journal["blocks"] if block["type"] == "passage"] == [first, second]


def test_obsidians_markdown_renders_as_it_was_typed():
    typed = (FIXTURES / "obsidian.txt").read_text("utf-8").rstrip()
    kept = markdown.render([Passage(typed)])
    assert "\\" not in kept
    assert RENDERERS[1].render(kept) == RENDERERS[1].render(typed)


def test_the_players_own_markdown_is_left_as_it_is():
    own = "# Plans\n\n- *one*\n- `<b>` and <https://a.b>\n\n> a quote\n\n---\n\n```html\n# code\n<p>\n```"
    assert markdown.render([Passage(own)]) == f"\n{own}\n"


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("\\# Morning", "# Morning"),
        ("\\> *A line*\n \\> *Another*", "> *A line*\n > *Another*"),
        ("\\[r]: https://a.b\n\\---", "[r]: https://a.b\n---"),
        ("a\\<br> \\\\\\<i> \\%% `\\<b>`", "a<br> \\<i> %% `\\<b>`"),
        ("don`t\n`\\<b>` \\`", "don`t\n`\\<b>` \\`"),
        ("> \\[Marl]: Run!", "> \\[Marl]: Run!"),
        ("\\```lonelog\n@ Go\n\\```", "```lonelog\n@ Go\n```"),
    ],
)
def test_what_the_first_release_wrote_reads_back_the_same(stored, typed):
    assert markdown.parse(f"# T\n\n> **21:04**\n\n{stored}\n")[-1] == Passage(typed)


def test_words_that_look_like_link_definitions_are_shown(oracle):
    oracle("write", "She said:\n\n> [Marl]: Run!\n\n- [todo]: milk\n\n[Marl] waved.")
    for html in (
        oracle("export", "--format", "html").stdout,
        *map(RENDERERS[0].render, [oracle.text(), oracle("export").stdout]),
    ):
        assert "[Marl]: Run!" in html
        assert "[todo]: milk" in html
        assert "backslashes" not in html


def test_a_stray_backtick_lets_no_html_through(oracle):
    oracle("write", typed := "I don`t know.\nType `<script>alert(1)</script>` there.")
    assert not raw_html(oracle.text()) + raw_html(oracle("export").stdout)
    assert oracle.passages() == [typed]


def test_a_callout_has_its_title_and_a_reference_link_leads_somewhere(oracle):
    oracle("write", typed=(FIXTURES / "obsidian.txt").read_text("utf-8"))
    page = oracle("export", "--format", "html").stdout
    assert "<strong>Thin ice</strong>" in page
    assert '<a href="https://example.org/chart">the chart</a>' in page
    assert '<a href="mailto:lock@example.org">' in page


def test_the_players_headings_go_below_the_books(oracle):
    oracle("write", "# Morning\n\nFog. #walk\n\nNoon\n----\n\n> # Quoted\n\n```\n# code\n```")
    assert re.findall(r"(?m)^.*# .*", oracle("export").stdout)[3:] == [
        "### Morning",
        "#### Noon",
        "> ### Quoted",
        "# code",
    ]
    assert json.loads(oracle("export", "--format", "json").stdout)["journals"][0]["tags"] == ["oracle", "daily", "walk"]
