import re
import stat

import pytest
from driving import AWKWARD, ENTER_ALONE


@pytest.mark.parametrize("game", ["magician", "requiem", "kingdoms", "emperor"])
@pytest.mark.parametrize("dice", ["virtual", "physical"])
def test_a_whole_game_in_plain_mode_with_enter_alone(oracle, game, dice):
    played = oracle("play", game, "--dice", dice, "--seed", 4, typed=ENTER_ALONE)
    assert played.stderr == ""
    assert played.stdout.endswith(f"Journal: {oracle.library}/2026/2026-12-25-2104-{game}.md\n")
    assert ("\ndice> " in played.stdout) == (dice == "physical")
    assert not re.search("[\x1b─│●]", played.stdout)
    assert [(j["game"], j["status"]) for j in oracle.json("list")] == [(game, "finished")]


def test_a_first_run_reaches_a_prompt_in_one_answer(oracle):
    assert re.findall(r"^\w+> ", oracle(typed="\n").stdout, re.M)[:2] == ["choose> ", "write> "]


def test_the_same_seed_gives_the_same_story(oracle):
    for seed in (1, 1, 2):
        oracle("--seed", seed, "play", "magician", typed=ENTER_ALONE)
    second, third, first = (path.read_text().partition("# The")[2] for path in oracle.journals())
    assert first == second != third


def test_the_end_of_input_saves_what_was_typed(oracle):
    oracle("play", "free", typed="One line\nand half another")
    assert oracle.passages() == ["One line\nand half another"]


def test_a_wrong_answer_gets_a_reason_and_the_question_again(oracle):
    said = oracle("play", "magician", typed="\n9\n").stdout
    assert "Type a number from 1 to 4" in said
    assert said.count("Who stands against you?") == 2


def test_an_awkward_passage_survives_saving_showing_and_export(oracle):
    oracle("write", typed=AWKWARD)
    oracle("daily", typed=AWKWARD + "\n\nAfter.\n")
    assert oracle.passages() == [AWKWARD, AWKWARD, "After."]
    assert oracle("show").stdout.count(AWKWARD) == 2


def test_journals_and_saves_are_for_their_owner_only(oracle):
    oracle("play", "fool", typed=ENTER_ALONE)
    oracle("daily", typed="Hello\n")
    assert not [
        path for path in [oracle.library, *oracle.library.rglob("*")] if stat.S_IMODE(path.stat().st_mode) & 0o77
    ]


def test_the_call_is_hidden_until_the_coin_is_found(oracle):
    oracle("play", "fool", typed="1\n2\nUnder the stove.\n\nThe job.\n\n")
    looks = [["show"], ["list"], ["coin"], ["export"], ["export", "--format", "json"], ["search", "tails"], []]
    assert not re.search("heads|tails", oracle.text() + "".join(oracle(*look).stdout for look in looks), re.I)
    assert oracle.json("list")[0]["status"] == "waiting"
    oracle("coin", "find", typed="heads\nOdd.\n\n", now="2027-01-04T20:00+01:00")
    assert "You would have sworn to heads. You called tails, 10 days ago." in oracle.text()
    assert "“The job.”" in oracle.text()
    assert "No coins" in oracle("coin").stdout


def test_a_virtual_coin_has_one_chance_in_six_each_later_day(oracle):
    for seed in range(60):
        oracle("play", "fool", "--seed", seed, typed=ENTER_ALONE[:6])
    oracle("play", "fool", typed="real\n" + ENTER_ALONE)

    def turned_up(day, hour):
        return oracle(typed="3\n", now=f"2026-12-{day}T{hour}:00").stdout.count("A coin you tossed")

    assert turned_up(25, 23) == 0
    assert 4 <= turned_up(26, 10) == turned_up(26, 22) <= 18
    assert turned_up(26, 23) < turned_up(27, 10)
    assert oracle("coin").stdout.count("tossed") == 61


def test_the_spread(oracle):
    games = oracle.json("games")
    cards = [game for game in games if game["number"] is not None]
    assert [card["number"] for card in cards] == list(range(22))
    assert [card["id"] for card in cards if card["origin"] != "original"] == ["fool", "magician"]
    assert [card["number"] for card in cards if card["kind"] == "provocation"] == [2, 17, 19]
    for game in games:
        assert ("not the ruleset of the Major" in oracle("rules", game["id"]).stdout) == (game in cards[2:])


@pytest.mark.parametrize("name", ["hermit", "The Hermit", "ix", "9"])
def test_a_card_by_any_name(oracle, name):
    assert oracle("rules", name).stdout.startswith("# The Hermit")


def test_a_typo_gets_a_suggestion(oracle):
    assert "Did you mean hermit?" in oracle("play", "hermet", fails=True).stderr


def test_a_draw_prefers_unplayed_cards_and_keeps_to_the_lines(oracle):
    oracle("config", "lines", "death, Violence")
    allowed = [g["id"] for g in oracle.json("games")[:22] if not re.search("death|violence", " ".join(g["warnings"]))]
    for _ in allowed:
        oracle("play", typed="\n")
    assert sorted(journal["game"] for journal in oracle.json("list")) == sorted(allowed)


def test_a_game_behind_a_line_asks_first(oracle):
    oracle("config", "lines", "loss")
    said = oracle("play", "tower", typed="read\n\n").stdout
    assert "You have ruled out loss" in said
    assert "# The Tower" in said
    assert not oracle.journals()


def test_the_hanged_man_cannot_be_hurried(oracle):
    oracle("play", "hanged-man", typed=ENTER_ALONE)
    first_day = oracle.text()
    assert "waits until Saturday 26 December" in oracle("resume", typed=ENTER_ALONE).stdout
    assert oracle.text() == first_day
    for day, status in ((26, "waiting"), (27, "finished")):
        oracle("resume", typed=ENTER_ALONE, now=f"2026-12-{day}T08:00+01:00")
        assert oracle.json("list")[0]["status"] == status


def test_the_world_reads_the_past_but_no_unfound_coin_or_veiled_passage(oracle):
    oracle("play", "fool", typed="\n\nI called heads, said the secret.\n\n\n")
    oracle("daily", typed="Another secret that I would rather veil.\n/veil\n")
    oracle("write", "The heron came back to the weir today.")
    world = oracle("play", "world", typed="2\n2\n" * 3 + ENTER_ALONE).stdout  # Reads and keeps every page offered.
    assert "The heron came back" in world
    assert "secret" not in world


def test_free_play_can_be_taken_up_again_after_done(oracle):
    oracle("play", "free", typed="/person Marl\nFirst.\n/done\n")
    assert oracle.json("list")[0]["status"] == "finished"
    assert "Person: Marl" in oracle("resume", "free", typed="/status\nSecond.\n").stdout
    assert oracle.passages() == ["First.", "Second."]


def test_end_closes_a_story_for_good(oracle):
    oracle("play", "kingdoms", typed="/end\nyes\n")
    assert "no unfinished story" in oracle("resume", fails=True).stderr
    assert not any(game["finished"] for game in oracle.json("games"))


def test_a_story_remembers_who_rolls_its_dice(oracle):
    oracle("play", "kingdoms", "--dice", "physical", typed="Pell\n")
    assert "dice> " in oracle("resume").stdout
    assert "dice> " not in oracle("resume", "--dice", "virtual").stdout


def test_a_short_break_is_not_a_new_sitting(oracle):
    oracle("play", "free", typed="One.\n")
    for time in ("21:10", "23:00"):
        oracle("resume", typed="More.\n", now=f"2026-12-25T{time}+01:00")
    assert re.findall("^## .*, (.*)", oracle.text(), re.M) == ["21:04", "23:00"]
