"""The home screen: its nine lines, what they lead to, and coming back."""

import re
import signal

import pytest
from driving import ENTER_ALONE, Terminal

from oracle.chance.cards import card_of
from oracle.daily import packs

HOME = "What would you like?"


def lines_of_home(oracle, **how):
    return re.findall(r"(?m)^\d+\) (.*)", oracle(**how).stdout)


@pytest.fixture
def crowded(oracle):
    for day in range(14, 21):
        oracle("write", "A day like any other.", now=f"2026-12-{day}T20:00")
    for game in ("hermit", "moon", "requiem", "free"):
        oracle("play", game, typed="\n")
    return oracle


def test_the_nine_lines_keep_their_places_whatever_is_under_way(oracle, request):
    before = lines_of_home(oracle)
    request.getfixturevalue("crowded")
    after = lines_of_home(oracle)
    names = ["today's page", "hard day", "Fool's coin", "22 cards", "Requiem", "Tarot", "under way", "Read", "book"]
    for lines in (before, after):
        assert all(name in line for name, line in zip(names, lines, strict=True))
    assert after[6] == "4 stories under way, and a review"
    assert "Look over last week" in oracle(typed="7\n").stdout


@pytest.mark.parametrize("size", [(60, 20), (80, 24)])
def test_it_is_whole_on_a_small_screen_with_the_longest_question(crowded, size):
    longest = max((prompt.text for prompt in packs.built_in()), key=len)
    crowded.own_file("prompts/mine.txt", longest)
    crowded("daily", "--theme", "mine")
    screen = Terminal(columns=size[0], rows=size[1]).sees("Number, then Enter").screen
    assert all(words in screen for words in ("oracle · Friday", longest.split()[-1], "day's card", "9) Make a book"))


def test_a_game_comes_back_to_it_whether_it_ends_or_is_left(oracle):
    assert oracle(typed="hermit\n/quit\n").stdout.count(HOME) == 2
    assert "Continue The Hermit" in oracle().stdout
    assert HOME in oracle(typed="7\n" + ENTER_ALONE[:40]).stdout.partition("This story is finished")[2]


@pytest.mark.parametrize("way", ["2", "4", "4\n2", "6", "6\n2", "6\n2\n2", "6\n4", "6\n5", "6\n7"])
def test_every_menu_below_it_goes_back_by_one(oracle, way):
    steps = way.count("\n") + 1
    assert oracle(typed=f"{way}\n" + "Back\n" * (steps - 1)).stdout.count(HOME) == 2  # The end of input leaves.
    said = oracle(typed=f"{way}\n" + "Back\n" * steps + "\nOn the page.\n").stdout
    assert "Type a number" not in said
    assert oracle.passages() == ["On the page."]


def test_every_kind_of_evening_leads_to_a_prompt_of_its_theme(oracle):
    by_text = {prompt.text: prompt.pack for prompt in packs.built_in()}
    for number in range(1, 9):
        oracle(typed=f"Another kind\n{number}\n\nWords.\n")
    themes = [by_text[entry["prompt"]] for entry in oracle.json("read")]
    assert themes == ["hard-day", "deciding", "sleepless", "good-news", "feelings", "ahead", "today", "play"]


def test_a_coin_turns_up_on_its_own_line_but_not_in_the_quiet_weeks(oracle):
    oracle("play", "fool", "--seed", "1", typed=ENTER_ALONE, now="2026-11-01T20:00")
    days = (f"2026-11-{day:02}T20:00" for day in range(3, 29))
    day = next(day for day in days if "has turned up" in lines_of_home(oracle, now=day)[2])
    oracle(typed="2\n", now="2026-11-02T20:00")
    quiet = oracle(now=day).stdout
    assert not any(words in quiet for words in ("turned up", "Today:", "day's card"))
    oracle(typed="3\n" + ENTER_ALONE[:5], now=day)
    assert "Coin=" in oracle.text()


def test_a_card_of_loss_lies_face_down_until_it_is_asked_for(oracle, monkeypatch):
    monkeypatch.setattr("oracle.daily.schedule.PromptSchedule.card_of_the_day", lambda *_: card_of("M16")[0])
    assert "The day's card: Face down" in oracle().stdout
    oracle("daily", "--card")
    assert "The day's card: The Tower" in oracle().stdout


@pytest.mark.parametrize("typed", ["9", "IX", "hermit", "the hermit"])
def test_the_gallery_takes_a_cards_number_numeral_or_name(oracle, typed):
    oracle(typed=f"4\n2\n{typed}\n")
    assert [journal["game"] for journal in oracle.json("list")] == ["hermit"]


def test_the_gallery_shows_the_card_that_the_arrows_are_on(oracle):
    oracle("play", "empress", typed=ENTER_ALONE)
    terminal = Terminal().sees(HOME).send("4\r").sees("Draw a card").send("2\r").sees("I · The Magician")
    screen = terminal.send("\x1b[B\x1b[B").sees("› 3) The Empress ✓").screen
    assert all(words in screen for words in ("III · The Empress", "minutes", "You have played it", "23) Back"))
    assert "Content warnings" in terminal.send("\x15Tower").sees("XVI · The Tower").screen


def test_a_shutdown_in_the_middle_of_a_game_does_not_go_back_to_it(oracle):
    terminal = Terminal().sees(HOME).send("\r").sees("0 words").send("Half a").sees("2 words")
    terminal.child.kill(signal.SIGTERM)
    assert terminal.ends() == 0
    assert oracle.passages() == ["Half a"]


def test_a_review_of_nothing_says_so_and_comes_back(oracle):
    assert oracle(typed="6\n5\n3\n").stdout.count(HOME) == 2


def test_a_book_made_from_it_stays_on_the_screen_until_the_player_goes_back(oracle):
    oracle("write", "The heron.")
    oracle("write", "--private", "A secret.")
    terminal = Terminal().sees(HOME).send("9\r").sees("What goes in").send("1\r").sees("Go on").send("1\r")
    screen = (
        terminal.sees("book called").send("Mine\r").sees("kind of file").send("1\r").sees("Back to the home").screen
    )
    assert "Left out as private: 1 entry" in screen and "Your book is at" in screen
    terminal.enter().sees("9) Make a book")


def test_a_sentence_typed_at_it_goes_on_the_days_page(oracle):
    oracle(typed="My neighbour took the bins in.\nTwice.\n\n")
    assert oracle.passages() == ["My neighbour took the bins in.\nTwice."]


def test_a_coin_that_has_turned_up_waits_to_be_picked_up(oracle):
    oracle("play", "fool", "--seed", "1", typed=ENTER_ALONE, now="2026-11-01T20:00")
    turned_up = ["has turned up" in lines_of_home(oracle, now=f"2026-11-{day:02}T20:00")[2] for day in range(2, 29)]
    assert turned_up == sorted(turned_up) and turned_up[-1]


def test_an_entry_left_out_of_one_book_starts_out_of_the_next(oracle, tmp_path):
    oracle("write", "The heron.")
    oracle("write", "The scan.", now="2026-12-25T22:00")
    oracle(typed="9\n\n3\n\nOne\n\n" + "9\n\n\nTwo\n\n")
    assert [(tmp_path / name).read_text().count("The scan") for name in ("one.md", "two.md")] == [0, 0]
