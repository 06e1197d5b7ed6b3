"""Every way of hiding words, crossed with every place that shows old words."""

import json
import shutil
from pathlib import Path

import pytest
from driving import ENTER_ALONE

WORDS = "My sister is seeing a QUAGGA on Tuesdays"
SECRET = "QUAGGA"
THEN, LATER = "2026-12-01T08:00", "2026-12-20T21:00"
MORNING_QUESTION = 2
TELLER = """title = "Teller"
steps = [
    {id="told", write="Tell."}, {id="kept", keep="{told}", label="a line"}, {id="wait", ask="Go on?", quiet=true},
    {say="Again: “{told}”"}, {id="more", ask="More?", quiet=true},
]"""
QUOTER = """title = "Quoter"
steps = [
    {id="any", recall=9}, {id="last", recall=9, closing=true}, {id="kept", keepsake="teller"},
    {say="Any: {quoted(any)}"}, {say="Last: {quoted(last)}"}, {say="Kept: “{kept}”"}, {id="own", write="And you?"},
]"""


def edit(oracle, old, new):
    (file,) = (file for file in oracle.journals() if f"\n{WORDS}\n" in file.read_text())
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


# Ways of hiding: what is typed at the question, and what is done afterwards.
AS_IT_IS_TYPED = {
    "tag": f"{WORDS} #private\n\n",
    "tag with punctuation": f"{WORDS} =={'#'}Private…==\n\n",
    "child tag": f"{WORDS} #private/family\n\n",
    "command": f"{WORDS}\n/private\n",
    "command afterwards": f"{WORDS}\n\n/private\n",
    "veil": f"{WORDS}\n/veil\n",
}
AFTERWARDS = {
    "tag by hand": lambda oracle: edit(oracle, f"\n{WORDS}\n", f"\n{WORDS} #private\n"),
    "reworded by hand": lambda oracle: edit(oracle, f"\n{WORDS}\n", "\nI have thought better of it. #private\n"),
    "front matter": lambda oracle: edit(oracle, "tags: [", "tags: [private, "),
    "deleted": lambda oracle: oracle(
        "delete", next(entry["id"] for entry in oracle.json("read") if entry["text"] == WORDS), "--yes"
    ),
}


def on_a_page(oracle, typed):
    oracle("daily", "--routine", "morning", typed="\n" * (MORNING_QUESTION - 1) + typed, now=THEN)


def in_a_story(oracle, typed):
    oracle.own_file("rulesets/teller.toml", TELLER)
    oracle("play", "teller", typed=f"{typed}\n", now=THEN)


# Places that show old words. Each gives all that the player would see.
def book(*options):
    def export(oracle):
        oracle("write", "An open entry.", now=LATER)
        return oracle("export", *options).stdout

    return export


def folder(oracle):
    oracle("write", "An open entry.", now=LATER)
    oracle("export", "-o", "pages/", "--force")
    shown = "".join(file.read_text() for file in Path("pages").iterdir())
    shutil.rmtree("pages")
    return shown


def review(oracle):
    oracle("write", "An open entry.", "--date", "2026-11-30 23:00", now=LATER)
    return oracle("review", "week", "--date", THEN[:10], typed="2\n1\n" + ENTER_ALONE, now=LATER).stdout


def look_back(oracle):
    """This seed gives one on that day."""
    return oracle("daily", "--seed", "29", typed="2\nSo it was.\n\n", now=LATER).stdout


def game(oracle):
    oracle.own_file("rulesets/quoter.toml", QUOTER)
    return oracle("play", "quoter", typed="My own words.\n\n", now=LATER).stdout


def evening_routine(oracle):
    return oracle("daily", "--routine", "evening", typed="Done.\n\n" * 4, now=THEN.replace("T08", "T22")).stdout


def recap(oracle):
    return oracle("resume", "teller", now=LATER).stdout


def who(oracle):
    return oracle("resume", "teller", typed="/who sister\n", now=LATER).stdout.partition("text> ")[2]


def rest_of_the_story(oracle):
    return oracle("resume", "teller", typed="\n", now=LATER).stdout.partition("text> ")[2]


EVERYWHERE = {
    "markdown": book(),
    "story style": book("--style", "story"),
    "html": book("--format", "html"),
    "json": book("--format", "json"),
    "folder": folder,
    "list": lambda oracle: oracle("list").stdout + oracle("list", "--json").stdout,
    "review": review,
    "game": game,
}
PLACES = {
    on_a_page: EVERYWHERE | {"look back": look_back, "routine": evening_routine},
    in_a_story: EVERYWHERE | {"recap": recap, "who": who, "rest of the story": rest_of_the_story},
}
HOSTS = pytest.mark.parametrize("host", PLACES)


def places_that_show(oracle, host, tmp_path):
    """Each place starts from the same library."""
    shown = set()
    shutil.copytree(oracle.library, tmp_path / "before")
    for name, place in PLACES[host].items():
        if SECRET in place(oracle):
            shown.add(name)
        shutil.rmtree(oracle.library)
        shutil.copytree(tmp_path / "before", oracle.library)
    return shown


@HOSTS
def test_every_place_shows_words_that_are_not_hidden(oracle, host, tmp_path):
    host(oracle, f"{WORDS}\n\n")
    assert places_that_show(oracle, host, tmp_path) == set(PLACES[host])


@HOSTS
@pytest.mark.parametrize("way", AS_IT_IS_TYPED)
def test_no_place_shows_words_that_were_hidden_as_they_were_typed(oracle, host, way, tmp_path):
    host(oracle, AS_IT_IS_TYPED[way])
    assert SECRET in oracle("read").stdout and SECRET in oracle("search", SECRET).stdout
    assert SECRET in oracle("export", "--include-private").stdout
    assert places_that_show(oracle, host, tmp_path) == set()


@HOSTS
@pytest.mark.parametrize("way", AFTERWARDS)
def test_no_place_shows_words_that_were_hidden_afterwards(oracle, host, way, tmp_path):
    host(oracle, f"{WORDS}\n\n")
    AFTERWARDS[way](oracle)
    # A story that is private as a whole goes on using its own words.
    expected = {"rest of the story"} if host is in_a_story and way == "front matter" else set()
    assert places_that_show(oracle, host, tmp_path) == expected


@HOSTS
@pytest.mark.parametrize("way", AFTERWARDS)
def test_what_has_already_quoted_them_goes_from_a_book_too(oracle, host, way):
    host(oracle, f"{WORDS}\n\n")
    for name in ("look back", "routine", "rest of the story", "review", "game"):
        if name in PLACES[host]:
            PLACES[host][name](oracle)
    assert oracle("export").stdout.count(SECRET) >= 6
    AFTERWARDS[way](oracle)
    exported = oracle("export").stdout
    assert SECRET not in exported and "My own words." in exported and "<!--" not in exported


def test_a_quotation_with_no_citation_is_known_by_its_words(oracle):
    on_a_page(oracle, f"{WORDS}\n\n")
    review(oracle)
    game(oracle)
    for file in oracle.journals():
        file.write_text("".join(f"{line.partition(' <!--')[0]}\n" for line in file.read_text().splitlines()))
    AFTERWARDS["tag by hand"](oracle)
    assert SECRET not in oracle("export").stdout


def test_an_unfinished_review_forgets_a_line_that_has_become_private(oracle):
    on_a_page(oracle, f"{WORDS}\n\n")
    assert SECRET in oracle("review", "week", "--date", THEN[:10], now=LATER).stdout
    AFTERWARDS["tag by hand"](oracle)
    assert SECRET not in oracle("resume", "review", now=LATER).stdout


def test_a_copy_that_lacks_the_tag_stays_out_as_well(oracle):
    on_a_page(oracle, f"{WORDS}\n\n")
    copy = oracle.text()
    AFTERWARDS["tag by hand"](oracle)
    (oracle.library / "2026" / "conflicted copy.md").write_text(copy)
    assert SECRET not in book()(oracle) + review(oracle)


def test_what_was_written_at_the_toss_is_not_quoted_until_the_coin_is_found(oracle):
    def shown():
        places = [review, game, EVERYWHERE["list"]]
        return [SECRET in place(oracle) for place in places]

    oracle("play", "fool", typed=f"1\n1\n{WORDS}\n\n", now=THEN)
    assert SECRET not in oracle("resume", typed="/who sister\n", now=THEN).stdout
    oracle("resume", typed=f"{WORDS}\n\n", now=THEN)
    assert shown() == [False, False, False]
    oracle("coin", "find", typed=ENTER_ALONE, now=THEN)
    assert shown() == [True, True, True]


def test_a_private_short_answer_makes_its_whole_story_private(oracle):
    oracle.own_file("rulesets/teller.toml", TELLER)
    played = oracle("play", "teller", typed=f"{WORDS}\n\n\nyes #private\n\n", now=THEN).stdout
    assert "Private: this whole story" in played
    assert SECRET not in book()(oracle) + review(oracle) + game(oracle) + oracle("list").stdout


@pytest.mark.parametrize("is_private", [False, True])
def test_a_private_story_that_has_only_the_games_own_lines_stays_out_of_a_book(oracle, is_private):
    oracle.own_file(
        "rulesets/namer.toml", 'title = "Namer"\nsteps = [{id="name", ask="Who?", quiet=true}, {say="Hail, {name}."}]'
    )
    oracle("play", "namer", typed=f"{SECRET}\n", now=THEN)
    if is_private:
        oracle.journals()[0].write_text(oracle.text().replace("tags: [", "tags: [private, "))
    assert (SECRET in book()(oracle)) != is_private


def month_review(oracle):
    return oracle("review", "month", "--date", "2026-12-19", now=LATER).stdout


@pytest.mark.parametrize("way", ["tag by hand", "front matter"])
def test_a_months_review_drops_a_weeks_answer_that_has_become_private(oracle, way):
    oracle("write", "An open entry.", now="2026-12-08T20:00")
    oracle("review", "week", typed=f"1\n{WORDS}\n\n\n", now="2026-12-13T20:00")
    shutil.copytree(oracle.library, "before")
    assert SECRET in oracle("--journals", "before", "review", "month", now=LATER).stdout
    AFTERWARDS[way](oracle)
    shown = month_review(oracle)
    assert SECRET not in shown and "An open entry." in shown


def test_a_months_review_drops_a_kept_line_whose_entry_is_gone(oracle):
    oracle("write", WORDS, now="2026-12-08T20:00")
    oracle("review", "week", typed="1\nA slow week.\n\n\n", now="2026-12-13T20:00")
    page, week = oracle.journals()
    assert SECRET in week.read_text()
    page.unlink()
    shown = month_review(oracle)
    assert SECRET not in shown and "A slow week." in shown


@pytest.mark.parametrize("name", ["a-loss", "free", "kingdoms"])
def test_a_review_leaves_out_fiction_and_the_series(oracle, name):
    oracle("play", name, typed=f"{WORDS}\n\n" * 4, now=THEN)
    assert WORDS in oracle.passages()
    assert SECRET not in review(oracle)


def test_a_book_says_how_many_entries_it_left_out(oracle):
    oracle("write", "Open.")
    assert not oracle("export").stderr
    oracle("write", "--private", "Shut.")
    oracle("write", "Shut too. #private")
    result = oracle("export")
    assert result.stderr.startswith("Left out 2 private entries.") and "Shut" not in result.stdout
    assert oracle.passages("--include-private") == ["Open.", "Shut.\n\n#private", "Shut too. #private"]
    assert "Nothing is left to export" in oracle("export", "--tag", "private", fails=True).stderr


def test_a_pdf_leaves_them_out(oracle):
    from pypdf import PdfReader

    oracle("write", "Open.")
    oracle("write", "--private", WORDS)
    oracle("export", "-o", "book.pdf")
    text = "".join(page.extract_text() for page in PdfReader("book.pdf").pages)
    assert "Open." in text and SECRET not in text


def test_the_command_covers_every_paragraph_at_that_question_and_says_so(oracle):
    oracle("write", "Before.")
    paragraphs = "".join(f"Secret {number}.\n\n" for number in range(10))
    said = oracle("daily", "--no-prompt", typed=f"{paragraphs}The last.\n/private\nOne more.\n\n/another\nOpen.\n\n")
    assert said.stdout.count("Private: 11 paragraphs, beginning “Secret 0”.") == said.stdout.count("Private:") == 1
    assert oracle.passages() == ["Before.", "Open."]
    assert len(oracle.passages("--include-private")) == 14


def test_in_a_campaign_a_roll_ends_what_it_covers(oracle):
    oracle("play", "free", typed="Open.\n\n/roll d6\nOne.\n\nTwo.\n/private\n/roll d6\nOpen too.\n\n")
    assert oracle.passages() == ["Open.", "Open too."]


def test_a_question_to_the_oracle_goes_with_the_private_entry_above_it(oracle):
    oracle("daily", "--no-prompt", typed=f"Jo. #private\n\n/ask Is it a {SECRET}?\nOpen.\n\n")
    oracle("ask", f"Another {SECRET}? #private", "--log")
    assert SECRET not in oracle("export").stdout


@pytest.mark.parametrize(
    "text",
    [
        "#private—so", "==a #private==", "#private，不要", "秘密#private", "~~#private~~", "|a|#private|", "_#private_",
        "#[[private]]", "[[Private]]", "tags:: work, private", "private:: true", "@private", "#private🔒", "#a#private",
        "---\ntags:\n  - private\nup: [[x]]\n---", "    indented #private", "```\n#private",
    ],
)  # fmt: skip
def test_every_spelling_of_the_tag_counts(oracle, text):
    oracle("write", "--", f"{SECRET}\n\n{text}")
    assert SECRET not in book()(oracle)


@pytest.mark.parametrize("text", ["a private word", "#privately", "#private-eye", "a.org/#private", "me@private.org"])
def test_other_words_are_not_the_tag(oracle, text):
    oracle("write", text)
    assert json.loads(oracle("export", "--format", "json").stdout)["journals"]


def test_private_before_a_short_answer_covers_that_answer(oracle):
    oracle("write", "An ordinary day.")
    said = oracle("reading", "1", typed="/private\nAm I pregnant?\n" + ENTER_ALONE).stdout
    assert "this whole story" in said
    assert "pregnant" not in oracle("export").stdout + oracle("export", "--style", "story").stdout


def test_the_private_tag_is_not_counted_against_a_word_limit(oracle):
    ruleset = oracle.own_file("t.toml", 'title = "T"\nsteps = [{id="a", write="One word?", words=1}]')
    oracle("play", ruleset, typed="Kettle\n/private\n")
    assert oracle.passages("--include-private") == ["Kettle\n\n#private"]


@pytest.mark.parametrize("tag", ["#private", "@Private", "＃private", "[[private]]"])
def test_the_tag_counts_on_a_quoted_line_and_the_bare_word_does_not(oracle, tag):
    oracle("write", f"> The scan. {tag}")
    oracle("write", "> A private view of the pictures.", now="2026-12-26T20:00")
    assert oracle.passages() == ["> A private view of the pictures."]
