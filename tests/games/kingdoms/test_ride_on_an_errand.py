"""Run as a script, with tests/ on the path, this file prints the figures in docs/figures.md."""

import re
import tomllib
from collections import Counter
from fractions import Fraction
from functools import cache

import msgspec
import pytest
from driving import ENTER_ALONE, FIXTURES
from scripted import Story, at_random, enter_alone, typing

from oracle.games import catalogue, phrases
from oracle.games.kingdoms import rules
from oracle.games.kingdoms.tables import arcs, tables
from oracle.play.player import Reply
from oracle.play.save import Save
from oracle.text import fill

OPTION = re.compile(r"for (\d) renown \(.*?: ([^,)]+)(?:, or (.+) with)?")
STOP = Reply("", stop="interrupt")


def number(chance):
    in_words = {"certain": 100, "over 99%": 99.5, "under 1%": 0.5, "impossible": 0}
    return in_words[chance] if chance in in_words else int(chance.rstrip("%"))


def stakes(question):
    """Each approach's worth, chance, and chance with prizes, as the player is shown them."""
    found = [OPTION.search(option) for option in question.options]
    return [(int(m[1]), number(m[2]), number(m[3] or m[2])) for m in found if m]


def rider(prefer, spends=""):
    def answer(question):
        if ways := stakes(question):
            return str(ways.index(max(ways, key=prefer)) + 1)
        return spends if question.prompt.startswith("Spend") else ""

    return lambda seed: answer


RIDERS = {
    "enter": lambda seed: enter_alone,
    "safest": rider(lambda way: -way[0]),
    "boldest": rider(lambda way: way[0], spends="2"),
    "shrewd": rider(lambda way: way[0] * way[2]),
    "random": at_random,
}


@cache
def errands(name, count=60):
    def played(seed):
        answer = RIDERS[name](seed)
        return Story("kingdoms", lambda q: "" if "What now" in q.prompt else answer(q), seed).finish()

    return [played(seed) for seed in range(count)]


def ending_told(story):
    (told,) = (name for name, text in story.state.endings.items() if fill(text, story.state.slots) in story.journal)
    return told


def endings(name, count=60):
    return Counter(map(ending_told, errands(name, count)))


def choices(stories):
    return [(q, stakes(q)) for story in stories for q in story.player.asked if stakes(q)]


def has_free_lunch(ways):
    """A certain approach that is worth as much as a risky one."""
    return any(sure[1] == 100 > risky[1] and sure[0] >= risky[0] for sure in ways for risky in ways)


def by_hand(scores=(4, 4, 4, 4, 4, 4), check=1, other=1, says=()):
    """A story in which every die of a check shows one face, and every die of a save, attack or reaction another."""
    left = list(scores)

    def answer(question):
        if question.kind == "dice":
            is_other = re.search("save|attack|reaction", question.prompt, re.I)
            return " ".join([str(left.pop(0) if left else other if is_other else check)] * question.handful[1])
        return next((reply for words, reply in dict(says).items() if words in question.prompt), "")

    return Story("kingdoms", answer, physical=True).finish()


def dice_added(story):
    """For each trial, the dice rolled less those of its difficulty."""
    checks = re.findall(r"^@.*?\((normal|difficult|heroic|legendary).*?^d: \w+ (\d)d6", story.journal, re.M | re.S)
    return [int(rolled) - int(rules.DICE[difficulty][0]) for difficulty, rolled in checks]


def test_modifiers_and_odds():
    assert [rules.modifier(score) for score in range(3, 19)] == [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    assert [rules.chance(10, level) for level in rules.DICE] == [*map(Fraction, ["11/12", "1/2", "103/648", "7/216"])]


def test_a_check_drops_two_dice_at_most_and_keeps_one():
    assert [rules.dice("legendary", shift) for shift in (1, -1, -2, -3)] == ["6d6", "4d6", "3d6", "3d6"]
    assert rules.dice("normal", -2) == "1d6"


def test_the_trials_cover_every_task():
    assert len(tables().trials) >= 24
    assert {way.task for trial in tables().trials for way in trial.approaches} == set(rules.CHARACTERISTIC_FOR)


def test_every_trial_has_a_safe_road_and_no_two_approaches_worth_the_same():
    for trial in (*tables().trials, *arcs().showdowns):
        worths = [rules.WORTH[way.difficulty] for way in trial.approaches]
        assert min(worths) == 1 and len(set(worths)) == len(worths) > 1, trial.id


def test_the_safest_road_never_triumphs_and_risk_pays():
    assert endings("safest")["triumph"] == 0
    assert endings("safest")["bargain"] > 30
    assert endings("enter")["bargain"] > 30 and endings("enter")["failure"] < 15
    assert endings("boldest")["triumph"] > 8 and endings("boldest")["failure"] > endings("enter")["failure"]
    assert endings("shrewd")["triumph"] > endings("random")["triumph"] > 0
    assert len(endings("random")) == 3


def test_the_ending_follows_from_the_difficulty_of_the_checks_won():
    for story in errands("random"):
        won = re.findall(r"^@.*\((normal|difficult|heroic|legendary).*\nd: .*A success", story.journal, re.M)
        renown = sum(["normal", "difficult", "heroic", "legendary"].index(level) + 1 for level in won)
        assert ending_told(story) == ("triumph" if renown >= 8 else "bargain" if renown >= 4 else "failure")


def test_a_certain_approach_is_seldom_worth_as_much_as_a_risky_one():
    offered = choices(errands("random"))
    assert len(offered) == 300
    assert sum(has_free_lunch(ways) for _, ways in offered) < 15


def test_enter_never_takes_a_long_shot_over_a_likelier_check():
    for question, ways in choices([*errands("enter"), *errands("random")]):
        assert ways[int(question.default) - 1][1] >= 0.89 * max(way[1] for way in ways), question.options
    assert rules.sensible([(Fraction(1), 1), (Fraction(95, 100), 2)]) == 1


def test_enter_spends_a_prize_only_where_it_matters():
    asked = [q for story in errands("enter") for q in story.player.asked if q.prompt.startswith("Spend")]
    defaults = {(number(re.search("stands at (.*?),", q.prompt)[1]), q.default) for q in asked}
    assert {default for chance, default in defaults if chance > 80} == {"1"}
    assert {default for chance, default in defaults if 30 < chance < 55} == {"2"}


def test_a_prize_is_spent_by_writing_how_and_drops_a_die():
    story = by_hand([3] * 6, other=4, says={"Spend": "2", "How does it help": "It goes under the hoof."})
    first = re.search(r"Won: (.*?)\. Renown", story.journal)[1]
    assert dice_added(story)[:2] == [0, -1]
    assert f"Spent: {first}." in story.journal and "It goes under the hoof." in story.journal
    assert first not in story.state.prizes


def test_a_loss_adds_a_die_to_the_next_trial_unless_the_save_is_made():
    assert dice_added(by_hand([3] * 6, check=6, other=4))[:4] == [0, 1, 1, 1]
    assert dice_added(by_hand([3] * 6, check=6, other=5))[:4] == [0, 0, 0, 0]


def test_a_loss_weighs_on_one_trial_only():
    for story in errands("boldest"):
        assert story.journal.count("Still feeling") == story.journal.count("one die more in the next trial")


def test_each_modifier_goes_on_the_roll_that_the_designer_gives_it():
    seen = set()
    for story in errands("boldest"):
        for label, name, added in re.findall(r"^d: (.*) \((\w+)\) 2d6([+-]\d)?", story.journal, re.M):
            assert int(added or 0) == rules.modifier(story.state.scores[name.lower()])
            seen |= {f"{label}: {name}"} if added else set()
    assert seen == {
        "Melee attack: Strength",
        "Siege attack: Intelligence",
        "Save against enchantment: Wisdom",
        "Reaction save: Dexterity",
        "Health save: Constitution",
        "Reaction: Charisma",
    }


@pytest.mark.parametrize(("charisma", "added"), [(1, 1), (4, 0), (6, -1)])
def test_charisma_sways_the_adversary(charisma, added):
    says = {"Spend": "1", "keep the vow": "Break"}
    assert dice_added(by_hand([4] * 5 + [charisma], other=3, says=says))[4] == added


def test_a_hit_on_the_barrier_wins_a_prize():
    assert [len(by_hand(other=face, says={"Spend": "1"}).state.prizes) for face in (4, 5)] == [5, 6]


def test_the_vow_helps_now_if_broken_and_at_the_last_if_kept():
    kept, broken = (by_hand([6] * 5 + [4], other=3, says={"keep the vow": word}) for word in ("", "Break"))
    assert dice_added(kept)[2:] == [0, 0, -1]
    assert dice_added(broken)[2:] == [-2, 0, 0]
    assert "broken on the road" in broken.journal and "broken" not in kept.journal.split("The road home")[1]


def test_every_trial_bears_on_the_errand():
    assert set(arcs().errands) == {errand.id for errand in tables().errands}
    for story in errands("random"):
        route, scenes = arcs().errands[story.state.errand_id], story.journal.split("\n### ")[1:]
        for leg, scene in zip(route.legs, scenes[:4], strict=True):
            assert leg.text in scene and (leg.won if "A success" in scene else leg.lost) in scene
        assert route.threshold in scenes[4]


@pytest.mark.parametrize("seed", range(8))
def test_true_answers_come_back_and_the_narrator_never_says_i(seed):
    says = {"knight called": "Dame Ann Marsh", "What are its words": "I will never lie to her.", "to fail": "My sister"}
    story = Story("kingdoms", lambda q: next((says[key] for key in says if key in q.prompt), ""), seed).finish()
    scenes = story.journal.split("\n### ")
    assert ["“I will never lie to her.”" in scene for scene in scenes] == [1, 0, 0, 1, 0, 1, 1]
    assert ["Dame Ann's sister" in scene for scene in scenes] == [1, 0, 1, 0, 1, 1, 0]
    assert not re.search(r"\b(I|[Mm]y)\b", re.sub("“.*?”", "", story.journal))
    assert all(sentence.count("Dame Ann") < 2 for sentence in re.split(r"[.?\n]", story.journal))
    assert "Marsh" not in scenes[-1]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("The Bishop.", "the Bishop"),
        ("my kids", "Pell's kids"),
        ("the man who took my horse", "the man who took Pell's horse"),
        ("the woman I left", "“the woman I left”"),
        ("My Lord Ash", "“My Lord Ash”"),
        ("myself", "“myself”"),
        ("Henry I", "Henry I"),
    ],
)
def test_an_adversary_fits_a_third_person_sentence(typed, told):
    assert phrases.retold(typed, "Pell", definite=False) == told


def test_a_vow_fits_between_quotation_marks():
    assert phrases.as_sentence('"Never again."') == "Never again."
    assert phrases.as_sentence('I will not say "later"') == "I will not say ‘later’."


def test_every_passage_follows_narration_that_sets_it_up():
    assert all(entry.lead for entry in (*tables().errands, *tables().trials, *arcs().showdowns))
    for story in errands("random"):
        blocks = story.journal.split("\n\n")
        before = [blocks[at - 1] for at, block in enumerate(blocks) if block.startswith("> **21:04**")]
        assert len(before) >= 9 and all(re.fullmatch(r"> \*[^*].*\*", block, re.S) for block in before)
        scenes = story.journal.split("\n### ")
        for trial in tables().trials:
            if any(fill(trial.text, story.state.slots) in scenes[at] for at in (1, 2, 4)):
                assert fill(trial.lead, story.state.slots) in story.journal


def test_enter_at_the_end_leaves_the_knight_free_to_ride_again(oracle):
    assert "opens it again" in oracle("play", "kingdoms", typed=ENTER_ALONE).stdout
    oracle("resume", "kingdoms", typed="Out again.\n\n/check wisdom\n/done\n")
    assert re.search(r"Afterwards.*Out again\..*Wisdom \(normal,", oracle.text(), re.S)


def test_the_story_can_still_be_ended_for_good():
    save = by_hand(says={"What now": "End"}).save
    assert (save.status, save.reopens) == ("finished", False)


def test_free_play_goes_on_with_the_same_knight():
    checks = ["/check climbing heroic", "3 3 3 3", "/check WIS", "6 6", "/check legendary charm", "3 3 3 3 1", "/done"]
    story = by_hand(check=6)
    story.player.answer = typing(*checks)
    afterwards = story.sit().journal.split("Afterwards")[1]
    assert "Climbing (heroic, Dexterity 12: 34%)" in afterwards
    assert "4d6=12 [3, 3, 3, 3] -> A success, against 12" in afterwards
    assert "Wisdom (normal, Wisdom 12: certain)" in afterwards
    assert "-> A failure, against 12" in afterwards
    assert story.save.status == "finished"


def test_free_play_can_begin_at_once():
    story = Story("kingdoms", lambda q: "Ride on" if "What now" in q.prompt else STOP if q.open_ended else "").sit()
    assert story.save.status == "open" and story.player.asked[-1].open_ended


@pytest.mark.parametrize(("face", "ending"), [("1", "triumph"), ("6", "failure")])
def test_a_knight_of_the_first_release_rides_on_and_counts_trials(face, ending):
    saved = (FIXTURES / "library-1" / "saves" / "2026-12-25-2104-kingdoms.toml").read_text("utf-8")
    story = Story("kingdoms", lambda q: " ".join(face * q.handful[1]) if q.kind == "dice" else "", physical=True)
    story.save = msgspec.convert(tomllib.loads(saved), Save)
    assert ending_told(story.finish()) == ending
    assert not re.search("starts again|vow|enown", story.journal + str(story.player.asked))
    assert len(dice_added(story)) == 3


def test_the_rules_page_keeps_ours_apart_from_the_designers():
    designers, ours = catalogue.built_in("kingdoms").rules_page.split("## Our rulings")
    for word in ("Renown", "vow", "adversary", "prize", f"needs {rules.TARGET}", f"triumph {rules.TRIUMPH}"):
        assert word in ours and word not in designers


if __name__ == "__main__":
    for name in RIDERS:
        offered = choices(errands(name, 1000))
        asked = [len(story.player.asked) for story in errands(name, 1000)]
        print(name, dict(endings(name, 1000)), f"questions: {sum(asked) / 1000:.0f} on average, {max(asked)} at most;")
        print(f"  certain and worth as much: {sum(has_free_lunch(ways) for _, ways in offered)} of {len(offered)}")
