"""Reads a book back, and measures whose words it has."""

import re
from collections import Counter
from html import unescape

from pypdf import PdfReader

from oracle.journal import append
from oracle.journal.format.front_matter import FrontMatter


def pdf_pages(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def pdf_text(path):
    return " ".join(" ".join(pdf_pages(path)).split())


def html_text(html):
    return unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", "", html))


def book(oracle, kind, *words):
    path = oracle.library.parent / f"book.{kind}"
    oracle("export", *words, "-o", path, "--force")
    return pdf_text(path) if kind == "pdf" else path.read_text("utf-8")


def keep(oracle, story):
    """Puts a story that was played in memory into the library."""
    game, name = story.game, f"2026-12-25-2104-{story.game.id}"
    begun = story.save.created
    front = FrontMatter(game.about.title, game.id, begun, begun.date(), ("oracle", *game.tags), name)
    path = oracle.library / "2026" / f"{name}.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(append.head(front) + story.journal, "utf-8")
    return path


def words_in(text):
    return re.findall(r"[^\W_]+(?:['’][^\W_]+)*", text.replace("'", "’").lower())


def share(passages, markdown):
    """The player's share of a Markdown book's words.

    Theirs are the words of their passages that the book has, each counted once however often it is quoted. The whole
    is every word that a reader sees, from the title to the credits, with the contents and dates. Short answers that a
    game only works into its own sentences count against the player.
    """
    seen = re.sub(r"\]\(#[^)]*\)", "", markdown.split("---\n", 2)[2])
    whole = Counter(words_in(seen))
    theirs = Counter(words_in(" ".join(passages))) & whole
    return theirs.total() / whole.total()
