"""The Fool's journey: the sealed question, the path, keepsakes, resting places and the book."""

import json
import re
from datetime import datetime, timedelta

import pytest
from driving import ENTER_ALONE, Terminal
from scripted import Story, at_random, enter_alone

from oracle.app.stories.journey_progress import Journey
from oracle.games import catalogue
from oracle.games.catalogue import CARDS
from oracle.play.player import Reply, Trail
from oracle.terminal.plain import PlainPlayer

QUESTION = "Will I ever forgive Sam?"
KEEPER = """title = "K"
steps = [{id="old", keepsake="k"}, {say="Had: {old}."}, {id="a", write="A?"}, {id="k", keep="{a}", label="a word"}]"""


def kept(oracle):
    return {card["id"]: card["keepsake"] for card in oracle.json("journey")["cards"]}


def trail(oracle, monkeypatch, now=None):
    shown = []
    with monkeypatch.context() as patch:
        patch.setattr(PlainPlayer, "show", lambda player, item: shown.append(item))
        oracle("journey", now=now)
    return next(item.cards for item in shown if isinstance(item, Trail))


def set_out(oracle, now=None):
    """Seals the question and tosses a real coin, which never turns up by itself."""
    oracle("journey", typed=f"\n{QUESTION}\n2\n1\n\n\n", now=now)


def chapters_of(oracle, *words, now="2028-01-01T20:00"):
    book = json.loads(oracle("export", "--journey", "--format", "json", *words, now=now).stdout)
    return [journal["game"] for journal in book["journals"]]


def test_the_cards_are_in_order():
    assert [catalogue.built_in(card).about.card for card in CARDS] == list(range(22))


def test_most_cards_leave_the_players_own_words_and_many_take_up_an_earlier_cards():
    leaving, taking, answer = 0, 0, at_random(0)
    for number, card in enumerate(CARDS[1:], 1):
        journal = (
            Story(card, lambda q, answer=answer: q.default if "keepsake" in q.prompt else answer(q)).finish().journal
        )
        leaving += bool(re.search(r"> \*\*Keepsake.*word\d+", journal, re.I))
        story = Story(card, enter_alone, kept=dict.fromkeys(CARDS[:number], "Earlier words")).finish()
        taking += "arlier words" in story.journal
    assert leaving >= 18
    assert taking >= 10


@pytest.mark.parametrize(("typed", "line"), [("\n", "Rain."), ("Sun\n", "Sun"), ("/skip\n", None)])
def test_a_keepsake_is_kept_reworded_or_declined_and_read_from_the_journal(oracle, typed, line):
    game = oracle.own_file("rulesets/k.toml", KEEPER)
    oracle("play", game, typed=f"Rain.\n\n{typed}")
    assert re.findall(r"\*\*Keepsake, a word:\*\* \*(.*)\*", oracle.text()) == ([line] if line else [])
    oracle.journals()[0].write_text(oracle.text().replace("*Sun*", "*Snow*"))
    said = oracle("play", game, typed="Fog\n\n\n", now="2027-01-01T20:00").stdout
    assert f"Had: {(line or '').replace('Sun', 'Snow')}." in said
    assert ("Last time, on 25 December 2026" in said) == bool(line)


def test_a_private_passage_is_not_offered_as_a_keepsake(oracle):
    oracle("play", oracle.own_file("rulesets/k.toml", KEEPER), typed="Rain.\n/private\n\n")
    assert "Keepsake" not in oracle.text()


def test_a_whole_journey(oracle, monkeypatch):
    def answer(player, question):
        if question.prompt.startswith("What is one question"):
            return Reply(QUESTION)
        is_mine = question.kind == "write" or (question.kind == "text" and not question.default)
        if not is_mine:
            return Reply("")
        return Reply("Stay" if question.word_limit == 1 else "1 thing")

    monkeypatch.setattr(PlainPlayer, "ask", answer)
    now = datetime(2027, 1, 1, 20)
    for _ in range(60):
        now += timedelta(1)
        cards = oracle.json("journey", now=now.isoformat())["cards"]
        if all(card["finished"] for card in cards[1:-1]):
            break
        assert "Sam" not in oracle("journey", now=now.isoformat()).stdout
    assert "Sam" not in "".join(
        oracle(*words).stdout for words in (["list"], ["export"], ["search", "Sam"], ["resume", "journey"])
    )
    if not cards[0]["finished"]:
        oracle("coin", "find", now=now.isoformat())
    assert QUESTION in oracle("journey", now=now.isoformat()).stdout
    assert all(card["finished"] for card in oracle.json("journey")["cards"])
    assert sum(map(bool, kept(oracle).values())) >= 18
    assert not any("Sam" in path.read_text() for path in (oracle.library / ".oracle").rglob("*.toml"))

    book = oracle("export", "--journey", "--style", "story").stdout
    chapters = re.findall(r"(?m)^## (?:\w+\. )?(.*)", book)
    assert (len(chapters), chapters[:2], chapters[-1]) == (25, ["Contents", "The Fool"], "The World")
    assert chapters[8:10] == ["The Chariot", "The first resting place"]
    assert "# The Fool’s Journey" in book and QUESTION in book.rpartition("The World\n")[2]

    def begin_another(player, question):
        return Reply("another" if "Begin another journey" in question.options else "")

    monkeypatch.setattr(PlainPlayer, "ask", begin_another)
    oracle("journey", now="2028-01-01T20:00")
    assert not any(card["finished"] or card["keepsake"] for card in oracle.json("journey")["cards"])
    assert oracle("export", "--journey", "--style", "story", "--until", "2027", now="2028-01-02T20:00").stdout == book


def test_cards_played_before_count_and_home_says_where_the_player_is(oracle, monkeypatch):
    assert "Begin the Fool's journey" in oracle(typed="4\n").stdout
    oracle("play", "hermit", typed=ENTER_ALONE)
    oracle("play", "sun", typed="/end\n2\n")
    oracle("journey", typed=f"\n{QUESTION}\n" + "\n" * 8, now="2026-12-26T20:00")
    assert [card["id"] for card in oracle.json("journey")["cards"] if card["finished"]] == ["hermit"]
    assert "The Fool's journey: 1 of 22, and next is The Magician" in oracle(typed="4\n", now="2026-12-26T21:00").stdout
    assert trail(oracle, monkeypatch)[:3] == ["begun", "next", "ahead"]


def test_a_coin_that_is_still_out_is_offered_before_the_world(oracle, monkeypatch):
    oracle("journey", typed=f"\n{QUESTION}\n" + "\n" * 8)
    assert "pick up the Fool's coin" not in oracle("journey").stdout
    monkeypatch.setattr(Journey, "ahead", lambda journey: ["world"])
    oracle("journey", typed="First pick up\n" + ENTER_ALONE)
    assert [card["id"] for card in oracle.json("journey")["cards"] if card["finished"]] == ["fool"]


def test_the_path_offers_a_coin_on_the_day_that_it_turns_up(oracle, monkeypatch):
    oracle("journey", typed=f"\n{QUESTION}\n" + "\n" * 8)
    monkeypatch.setattr("oracle.games.fool.turns_up", lambda coin, luck, today: today.day == 27)
    assert "turned up" not in oracle("journey", now="2026-12-26T20:00").stdout
    assert trail(oracle, monkeypatch, now="2026-12-27T20:00")[:2] == ["next", "ahead"]
    said = oracle("journey", typed=ENTER_ALONE, now="2026-12-27T20:00").stdout
    assert "1) A coin you tossed 2 days ago has turned up. Pick it up\n2) Play The Magician" in said
    assert trail(oracle, monkeypatch, now="2026-12-27T21:00")[:2] == ["done", "next"]


def test_keepsakes_are_shown_when_asked_for(oracle):
    oracle("play", "sun", typed="Warm.\n\n\n")
    assert "Warm" not in oracle("journey").stdout
    assert "XIX The Sun: “Warm.”" in oracle("journey", typed="Read\n").stdout


def test_the_fullest_menu_leaves_eleven_rows_for_the_picture(oracle):
    oracle("play", "sun", typed="Warm.\n\n\n")
    set_out(oracle)
    oracle("journey", typed="Pass\nPass\n")
    landmarks = ("1 of 22", "Next is", "Back")
    rows = Terminal("journey").sees("Number, then Enter").screen.rstrip().splitlines()
    heading, question, back = (next(at for at, row in enumerate(rows) if words in row) for words in landmarks)
    assert back - question == 6  # Two rows of summary, and five options.
    above = rows.index("", heading) + 1 - heading
    assert above + 1 + len(rows) - question <= 13


def test_a_card_is_passed_over_until_the_player_comes_back_to_it(oracle, monkeypatch):
    set_out(oracle)
    assert "Play The Empress" in oracle("journey", typed="Pass\nPass\n").stdout
    assert trail(oracle, monkeypatch)[:5] == ["begun", "passed", "passed", "next", "ahead"]
    assert "next is The Empress" in oracle(typed="4\n").stdout
    assert "Play The Empress" in oracle("journey", typed="Come back\nBack\n").stdout.rpartition("Which one?")[2]
    oracle("journey", typed="Come back\nPriestess\n" + ENTER_ALONE)
    assert trail(oracle, monkeypatch)[:5] == ["begun", "passed", "done", "next", "ahead"]
    assert QUESTION in oracle("play", "world", typed="yes\n" + ENTER_ALONE).stdout


def test_a_card_that_was_passed_over_halfway_is_next_again_once_it_is_resumed(oracle, monkeypatch):
    set_out(oracle)
    oracle("journey", typed="Pass\nPlay\n")
    oracle("journey", typed="Pass\n", now="2026-12-26T20:00")
    assert trail(oracle, monkeypatch)[2:4] == ["passed", "next"]
    oracle("resume", "priestess", typed="Rain.\n\n", now="2026-12-27T20:00")
    assert trail(oracle, monkeypatch)[2:4] == ["next", "ahead"]


def test_the_world_cannot_be_passed_and_does_not_ask_about_cards_that_were(oracle, monkeypatch):
    set_out(oracle)
    said = oracle("journey", typed="Pass\n" * 22 + ENTER_ALONE).stdout
    assert "Pass over The World" not in said and "still to play" not in said and QUESTION in said
    assert "next is" not in oracle(typed="4\n").stdout
    oracle("journey", typed="Come back\nThe Sun\n" + ENTER_ALONE)
    assert trail(oracle, monkeypatch)[18:] == ["passed", "done", "passed", "done"]
    oracle("journey", typed="Begin another\n\n2\n1\n\n\n", now="2027-01-01T20:00")
    assert "passed" not in trail(oracle, monkeypatch, now="2027-01-01T21:00")


def test_a_card_that_touches_a_line_is_never_named(oracle, monkeypatch):
    oracle("config", "lines", "violence")
    set_out(oracle)
    said = oracle("journey").stdout + oracle(typed="4\n").stdout
    assert "Magician" not in said and "Come back" not in said and "next is The High Priestess" in said
    assert trail(oracle, monkeypatch)[1] == "passed"


def test_a_reading_goes_in_the_book_only_if_it_was_made_on_the_way(oracle):
    def read(day):
        oracle("reading", "1", typed=ENTER_ALONE, now=f"2027-01-0{day}T22:00")

    read(1)
    set_out(oracle, now="2027-01-02T20:00")
    oracle("play", "sun", typed=ENTER_ALONE, now="2027-01-03T20:00")
    read(3)
    oracle("play", "hermit", typed=ENTER_ALONE, now="2027-01-04T20:00")
    assert chapters_of(oracle) == ["journey", "fool", "hermit", "sun", "reading"]
    oracle("play", "world", typed="yes\n" + ENTER_ALONE, now="2027-01-05T20:00")
    read(5)
    assert chapters_of(oracle) == ["journey", "fool", "hermit", "sun", "reading", "world"]
    assert "reading" not in chapters_of(oracle, "--not-tag", "tarot")


def test_a_card_that_was_come_back_to_stands_in_the_book_where_it_was_played(oracle):
    set_out(oracle)
    oracle("journey", typed="Pass\nPass\n" + ENTER_ALONE, now="2026-12-26T20:00")
    oracle("journey", typed="Come back\nPriestess\n" + ENTER_ALONE, now="2026-12-27T20:00")
    oracle("journey", typed=ENTER_ALONE, now="2026-12-28T20:00")
    assert chapters_of(oracle) == ["journey", "fool", "empress", "high-priestess", "emperor"]


@pytest.mark.parametrize(
    ("day", "since"), [("2026-12-26", "yesterday"), ("2026-12-31", "Friday"), ("2027-01-01", "25 December 2026")]
)
def test_a_card_on_the_path_asks_what_has_happened_since_and_leaves_room_at_the_end(oracle, day, since):
    set_out(oracle)
    oracle("journey", typed="Pass\n\nDad fell.\n\n\n\n\n\nHe is asleep.\n\n", now=f"{day}T20:00")
    journal = oracle.journals()[-1].read_text()
    assert f"in your life since {since}?\n\nDad fell." in journal
    assert journal.endswith("about anything at all?\n\nHe is asleep.\n")
    assert "in your life since" not in oracle("journey", typed="\n", now=f"{day}T21:00").stdout


def test_a_card_played_alone_has_no_bookends(oracle):
    set_out(oracle)
    assert "Enter alone goes on" not in oracle("play", "sun", typed=ENTER_ALONE, now="2026-12-27T20:00").stdout


def test_a_random_draw_never_ends_a_journey(oracle, monkeypatch):
    monkeypatch.setattr("oracle.chance.source.Chance.pick", lambda luck, items: items[-1])
    assert "The World" in oracle("play").stdout
    oracle("journey", typed=f"1\n{QUESTION}\n")
    assert "The World" not in oracle("play").stdout


def test_ending_a_journey_early_asks_first(oracle):
    oracle("journey", typed=f"1\n{QUESTION}\n")
    asked = oracle("play", "world", typed=ENTER_ALONE).stdout
    assert "21 cards still to play" in asked and QUESTION not in asked
    assert QUESTION in oracle("play", "world", typed="yes\n" + ENTER_ALONE).stdout
