import itertools
import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from driving import AWKWARD, ENTER_ALONE
from markdown_it import MarkdownIt

CODE = "```sh\n# a comment\n```"


@pytest.fixture
def library(oracle):
    oracle("write", "Zoë saw the first\nfrost on the Straße. #Garden", now="2025-12-25T08:00+01:00")
    oracle("write", f"## Plans\n\n#### Beans\n\n{CODE}\n\n![x](http://localhost/x.png)", now="2026-03-03T08:00+01:00")
    oracle("write", typed=AWKWARD)
    for _ in range(2):
        oracle("play", "kingdoms", "--seed", 1, typed="Pell\nNo frost at first.\n" + ENTER_ALONE)
    return oracle


def ids(listing):
    return [journal["id"][:10] for journal in listing]


@pytest.mark.parametrize(
    ("words", "days"),
    [
        (["ZOE"], ["2025-12-25"]),
        (["strasse"], ["2025-12-25"]),
        (["first frost"], ["2025-12-25"]),
        (["first", "frost", "--game", "daily"], ["2025-12-25"]),
        (["first", "frost", "--since", "yesterday"], ["2026-12-25"] * 2),
        (["<b>not bold"], ["2026-12-25"]),
        (["oracle_format"], []),
    ],
)
def test_search(library, words, days):
    assert ids(library.json("search", *words)) == days


def test_search_marks_the_words_as_they_were_written(library):
    (hit,) = library.json("search", "zoe", "strasse")[0]["matches"]
    assert [hit["text"][start:end] for start, end in hit["spans"]] == ["Zoë", "Straße"]


def test_filters(library):
    assert ids(library.json("list", "--tag", "#garden")) == ["2025-12-25"]
    assert ids(library.json("list", "--on-this-day", "--game", "daily")) == ["2025-12-25", "2026-12-25"]
    assert ids(library.json("list", "--since", "2026", "--until", "3 March")) == ["2026-03-03"]
    assert "ambiguous" in library("export", "--since", "03/04/2026", fails=True).stderr
    assert "matches 2 journals" in library("show", "kingdoms", fails=True).stderr


def test_the_markdown_is_read_as_it_is_now(library):
    moved = library.library / "kept" / "winter.md"
    moved.parent.mkdir()
    edited = "A line on top.\n" + library.journals()[0].read_text().replace("Zoë", "Ines")
    library.journals()[0].unlink()
    moved.write_text(edited, "utf-8-sig", newline="\r\n")
    (library.library / "shopping.md").write_text("# Ines wants eggs")
    (library.library / "broken.md").write_text("---\ntitle: [Ines\noracle_format: 1\n---\n")
    found = library("search", "ines saw", "--json")
    assert [journal["id"] for journal in json.loads(found.stdout)] == ["winter"]
    assert "broken.md: its front matter is not valid YAML" in found.stderr
    assert library.passages("winter")[0] == "A line on top."


@pytest.mark.parametrize("style", ["full", "story"])
def test_the_markdown_book_is_well_formed(library, style):
    book = library("export", "--style", style).stdout
    tokens = MarkdownIt().parse(book.split("---\n", 2)[2])
    headings = [(int(t.tag[1]), text.content) for t, text in itertools.pairwise(tokens) if t.type == "heading_open"]
    levels = [level for level, _ in headings]
    assert levels.count(1) == 1
    assert all(after <= before + 1 for before, after in itertools.pairwise(levels))
    assert {(3, "Plans"), (4, "Beans")} <= set(headings)
    anchors = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for level, text in headings if level == 2]
    assert re.findall(r"^- \[.*\]\(#(.*)\)$", book, re.M) == anchors[1:] == list(dict.fromkeys(anchors[1:]))
    assert len(anchors) == 6
    assert CODE in book
    assert any(token.info == "lonelog" for token in tokens) == ("> **21:04**" in book) == (style == "full")
    assert "Pell decides" in book


def test_the_html_loads_nothing_and_shows_the_players_html_as_text(library):
    tags, text = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = text.append
    parser.feed(library("export", "--format", "html", "--title", "<Mine>").stdout)
    assert not {"script", "img", "link", "iframe"} & {tag for tag, _ in tags}
    assert [tag for tag, _ in tags].count("style") == 1
    assert {a["href"][1:] for _, a in tags if a.get("href", "").startswith("#")} == {
        a["id"] for _, a in tags if "id" in a
    }
    for words in ("<Mine>", "<b>not bold</b>", "<!-- left open", "nor the title", "[aside]: this would vanish"):
        assert words in "".join(text)
    assert not re.search(r"url\(|@import", "".join(text))


def test_export_overwrites_only_an_export_and_only_by_force(library):
    before = {path: path.read_bytes() for path in library.journals()}
    book = library.library / "book.md"
    library("export", "-o", book)
    assert "--force" in library("export", "-o", book, fails=True).stderr
    library("export", "-o", book, "--force")
    library("export", "-o", f"{library.library}/pages/")
    Path("link.md").symlink_to(library.journals()[0])
    for target in (library.journals()[0], "link.md", library.library / "2026", library.library / ".oracle" / "x"):
        assert "never replaces" in library("export", "-o", target, "--force", fails=True).stderr
    assert {path: path.read_bytes() for path in library.journals()} == before
    assert len(list((library.library / "pages").iterdir())) == 5
    listing = library("list")
    assert (len(listing.stdout.splitlines()), listing.stderr) == (5, "")


def test_the_calendar_counts_days_written(library):
    drawn = library("calendar").stdout
    assert "Mar  ··░····" in drawn
    assert "2 days written in 2026" in drawn


def entry(**fields):
    return {"title": "Rain.", "body": "", "date": "2024-05-01", "time": "07:40", "tags": [], "starred": False} | fields


def test_importing_twice_adds_nothing(oracle):
    entries = [entry(body=AWKWARD, tags=["@pond"], starred=True), entry(), entry(), entry(date="2024-05-02")]
    Path("part.json").write_text(json.dumps({"entries": entries[:2]}))
    Path("all.json").write_text(json.dumps({"entries": entries}), "utf-16")
    said = [oracle("import", name).stdout.split(" into")[0] for name in ("part.json", "all.json", "all.json")]
    assert said == ["Imported 2 entries", "Imported 2 entries", "Imported 0 entries"]
    assert oracle.passages() == [f"Rain.\n{AWKWARD}", "Rain.", "Rain.", "Rain."]
    assert "> **07:40** ★ #pond" in oracle.journals()[0].read_text()
    assert ids(oracle.json("list", "--tag", "pond")) == ["2024-05-01"]


def test_a_bad_import_writes_nothing(oracle):
    Path("bad.json").write_text(json.dumps({"entries": [entry(), entry(date="01/05/2024")]}))
    assert "entry 2" in oracle("import", "bad.json", fails=True).stderr
    assert not oracle.journals()


@pytest.mark.parametrize(
    ("line", "word"),
    [("cal", "calendar"), ("play her", "hermit"), ("table roll obj", "objects"), ("show 2025", "2025-12-25-daily")],
)
def test_shell_completion(library, line, word):
    env = {"_ORACLE_COMPLETE": "bash_complete", "COMP_WORDS": f"oracle {line}", "COMP_CWORD": str(len(line.split()))}
    assert library.process(env=env).stdout == f"plain,{word}\n"


@pytest.mark.parametrize("kind", ["md", "html", "json"])
def test_a_title_changed_by_hand_is_exported(oracle, kind):
    oracle("write", "One.")
    oracle.journals()[0].write_text(re.sub("^# .*", "# Paris at last", oracle.text(), flags=re.M))
    assert "Paris at last" in oracle("export", "--format", kind).stdout


def test_phrases_cross_emphasis_and_tags_may_be_in_any_script(oracle):
    oracle("write", "It was *very* cold. #हिन्दी, #c++")
    assert len(oracle.json("search", "very cold", "--tag", "हिन्दी", "--tag", "c++")) == 1


def test_importing_again_after_renaming_a_page_adds_nothing(oracle):
    Path("one.json").write_text(json.dumps({"entries": [entry()]}))
    oracle("import", "one.json")
    oracle.journals()[0].rename(oracle.library / "rain.md")
    assert "Imported 0 entries" in oracle("import", "one.json").stdout
