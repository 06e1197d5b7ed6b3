"""The Fool's journey: the sealed question, keepsakes, resting places and the book."""

import re
from datetime import datetime, timedelta

import pytest
from driving import ENTER_ALONE, Terminal
from scripted import Story, at_random, enter_alone

from oracle.app.stories.journey_progress import Journey
from oracle.games import catalogue
from oracle.games.catalogue import CARDS
from oracle.play.player import Reply
from oracle.terminal.plain import PlainPlayer

QUESTION = "Will I ever forgive Sam?"
KEEPER = """title = "K"
steps = [{id="old", keepsake="k"}, {say="Had: {old}."}, {id="a", write="A?"}, {id="k", keep="{a}", label="a word"}]"""


def kept(oracle):
    return {card["id"]: card["keepsake"] for card in oracle.json("journey")["cards"]}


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
    assert re.findall(r"\*\*Keepsake, a word:\*\* \*(.*)\*", oracle.text()) == [line] * bool(line)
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
        return Reply("1 thing" if is_mine and question.word_limit != 1 else "Stay" * is_mine)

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

    monkeypatch.setattr(PlainPlayer, "ask", lambda player, q: Reply("another" * ("Begin another journey" in q.options)))
    oracle("journey", now="2028-01-01T20:00")
    assert not any(card["finished"] or card["keepsake"] for card in oracle.json("journey")["cards"])
    assert oracle("export", "--journey", "--style", "story", "--until", "2027", now="2028-01-02T20:00").stdout == book


def test_cards_played_before_count_and_home_says_where_the_player_is(oracle):
    assert "Begin the Fool's journey" in oracle(typed="4\n").stdout
    oracle("play", "hermit", typed=ENTER_ALONE)
    oracle("play", "sun", typed="/end\n2\n")
    oracle("journey", typed=f"\n{QUESTION}\n" + "\n" * 8, now="2026-12-26T20:00")
    assert [card["id"] for card in oracle.json("journey")["cards"] if card["finished"]] == ["hermit"]
    assert "The Fool's journey: 1 of 22" in oracle(typed="4\n", now="2026-12-26T21:00").stdout
    assert "◐ ◉ ○" in " ".join(Terminal("journey", env={"NO_COLOR": "1"}).sees("Number, then Enter").screen.split())


def test_a_coin_that_is_still_out_is_offered_before_the_world(oracle, monkeypatch):
    oracle("journey", typed=f"\n{QUESTION}\n" + "\n" * 8)
    assert "pick up the Fool's coin" not in oracle("journey").stdout
    monkeypatch.setattr(Journey, "ahead", lambda journey: ["world"])
    oracle("journey", typed="First pick up\n" + ENTER_ALONE)
    assert [card["id"] for card in oracle.json("journey")["cards"] if card["finished"]] == ["fool"]


def test_the_path_is_drawn_below_the_keepsakes_where_they_cannot_push_it_off_the_screen(oracle):
    oracle("play", "sun", typed="Warm.\n\n\n")
    screen = Terminal("journey").sees("Number, then Enter").screen
    assert screen.index("“Warm.”") < screen.index("XVIII") < screen.index("Number, then Enter")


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
