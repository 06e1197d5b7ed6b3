"""The mechanisms of cards VI to IX."""

import re
from collections import Counter

import pytest
from arcana import endings, moments, offered, plays, saying
from scripted import Story, at_random, enter_alone

from oracle.play.player import Notice

CARDS = ["lovers", "chariot", "strength", "hermit"]
SENTENCE = "I can be tired and still be kind to my kids"
TRUE_ANSWERS = ["my daughter", "My kids", "sleep", "looking after Mum", "Sam and I will still be married"]
HARD_ANSWERS = ["my drinking", "my medication", "ringing my sponsor", "a bottle of vodka", "lunch", "cutting myself"]


def test_the_lovers_distance_is_the_gap_and_doubles_force_a_choice():
    invented = [end for end in endings("lovers") if not end.is_real]
    assert invented
    for end in invented:
        pairs = [(int(a), int(b)) for a, b in re.findall(r"2d6=\d+ \[(\d), (\d)\]", end.story.journal)][:5]
        assert 0 <= len(end.given + end.kept) - sum(a == b for a, b in pairs) <= 2 - end.reaches
        unreached = sum(abs(a - b) for a, b in pairs) - 3 * len(end.given) + 2 * len(end.kept)
        assert 2 - end.reaches <= unreached - end.distance <= 2 * (2 - end.reaches)


def test_the_chariot_overturns_when_it_leans_too_far():
    assert all(abs(after.lean) <= 6 for _, after in moments("chariot"))
    assert all((end.ending == "arrived") == (end.passed == 9) for end in endings("chariot"))
    assert {bool(end.spills) for end in endings("chariot")} == {True, False}


def test_the_horses_lead_by_turns_and_a_crash_loses_the_day():
    replies = saying({"leads first": "2", "Do you stop": ["2", "1", "1", "1", "1"]})
    dice = iter("44" + "3" + "33" * 3)
    story = Story("chariot", lambda q: next(dice) if q.kind == "dice" else replies(q), physical=True).finish()
    assert re.findall(r"The (\w+) brings you to milestone (\w+)", story.journal) == [
        ("grey", "one"),
        ("bay", "three"),
        ("grey", "five"),
        ("bay", "seven"),
    ]
    assert "The gates shut without you" in story.journal


@pytest.mark.parametrize(("path", "meetings", "summit"), [("1", 4, "followed"), ("2", 2, "awaited"), ("3", 0, "alone")])
def test_the_hermits_path_is_chosen_once_and_no_menu_interrupts_the_climb(path, meetings, summit):
    story = Story("hermit", saying({"Three paths": path})).finish()
    kinds = [question.kind for question in story.player.asked]
    assert kinds[1:9] == ["choose", "write", "write", "write", "text", "write", "write", "write"]
    company = [row.text for row in story.game.ruleset.tables["company"]]
    assert sum(f"*{place}*" in story.journal for place in company) == meetings
    assert story.state.values["summit"] == summit


def test_the_hermit_takes_a_truer_question_to_the_top():
    story = Story("hermit", saying({"carry up": "Should I move?", "truer question": "Am I lonely?"})).finish()
    assert "“Am I lonely?” One spark" in story.journal


def test_strength_half_of_force_comes_back_and_patience_costs():
    blows = [after for before, after in moments("strength") if after.blows > before.blows and after.returning]
    assert blows
    assert all(after.taken // 2 + 2 in after.returning for after in blows)
    assert any(end.given for end in endings("strength"))
    assert all(len(end.given + end.comforts) == 3 for end in endings("strength"))


def test_the_hermits_word_limits():
    limits = [question.word_limit for question in plays("hermit")[1].player.asked if question.word_limit]
    assert limits == [60, 30, 15, 7, 3, 1]
    tries = iter(["two words", "lamp"])
    story = Story("hermit", lambda question: next(tries) if question.word_limit == 1 else "").finish()
    assert Notice("That is 2 words, and there is room for 1.", is_problem=True) in story.player.shown
    assert story.state.values["word"] == "lamp"


def test_the_hermit_quotes_as_many_words_as_it_counts():
    answer = "I keep asking. " + " ".join(["Perhaps it is only that I am tired."] * 7)
    story = Story("hermit", saying({"sixty words": answer, "one word": "Rest."})).finish()
    count, quoted = re.search(r"you needed (\d+) words: “(.*)”", story.journal).groups()
    assert (int(count), quoted) == (59, answer)
    assert offered(story) == "Rest"


def real_pair(name, gaps, seed=0, facing="1"):
    memories = iter(["The ferry.", "Toast.", "The ward.", "The roof.", "Last Sunday."])
    replies = {"call them": name, "How far apart": list(gaps), "which way do you face": facing}
    answer = saying(replies, lambda question: next(memories, "") if question.kind == "write" else "")
    return Story("lovers", answer, seed).finish()


@pytest.mark.parametrize("name", [*TRUE_ANSWERS, "Sam", ""])
def test_a_real_pair_meets_no_dice_and_the_player_sets_each_gap(name):
    for seed in range(4):
        story = real_pair(name, "32714", seed)
        assert "\nd: " not in story.journal
        assert story.state.values["gaps"] == [1, 0, 5, -1, 2]
        assert "“An ordinary day”, where you put the gap at 0" in story.journal
        assert "“A hard day”, where you put the gap at 5" in story.journal
        assert "**A hard day:** *Out of sight.*" in story.journal and story.journal.count("The ward.") == 1
        assert "“The ward.”" in str(story.player.shown)


def test_a_real_day_is_called_near_or_far_only_if_the_player_said_so():
    assert "Go back, if you want to" not in real_pair("Sam", "22334").journal
    assert "Look again" not in real_pair("Sam", "56765").journal
    assert "put the gap" not in real_pair("Sam", "11111").journal


def test_a_real_person_may_have_died():
    journal = real_pair("my daughter", "22222", facing="5").journal
    assert "What would you like to say to your daughter?" in journal
    assert "choose to carry" in journal


def test_the_invented_story_is_not_told_about_your_daughter():
    story = Story("lovers", saying({"person real": "2", "Invent a name": "my daughter"})).finish()
    assert story.journal.count("daughter") == 1
    assert f"a stranger called {story.state.values['other']}" in story.journal


def test_the_chariots_horses_do_the_verbs_and_your_kids_are_only_spoken_of():
    for seed in range(20):
        answer = saying({"What drives you": "My kids", "a claim on you": "my kids"}, at_random(seed))
        journal = Story("chariot", answer, seed).finish().journal
        assert "my kids" not in journal.lower()
        before = set(re.findall(r"(\w+) your kids", journal))
        assert before <= {"for", "of", "about", "by", "between", "and", "or"}


@pytest.mark.parametrize(
    ("card", "earlier", "title", "asking", "value"),
    [
        ("chariot", "empress", "Empress", "a claim on you", "pulling"),
        ("strength", "chariot", "Chariot", "under your breath", "steadying"),
        ("strength", "high-priestess", "High Priestess", "under your breath", "steadying"),
    ],
)
@pytest.mark.parametrize("words", ["My kids", SENTENCE])
def test_an_earlier_keepsake_is_taken_up_on_enter_or_replaced(card, earlier, title, asking, value, words):
    taken = Story(card, enter_alone, kept={earlier: words}).finish()
    assert taken.state.values[value] == words
    assert re.search(f"the {title}, on .*“{words}”", taken.journal)
    assert Story(card, saying({asking: "new"}), kept={earlier: words}).finish().state.values[value] == "new"
    assert title not in Story(card, enter_alone).finish().journal


def test_strength_prefers_the_chariots_keepsake():
    story = Story("strength", enter_alone, kept={"high-priestess": "The tap", "chariot": SENTENCE}).finish()
    assert story.state.values["steadying"] == SENTENCE
    assert "The tap" not in story.journal


def always(words, seed):
    """These words to every question, cut to fit, and any option."""
    choose = at_random(seed)

    def answer(question):
        if question.kind == "choose":
            return choose(question)
        return " ".join(words.split()[: question.word_limit or None])

    return answer


def menus(story):
    return [question for question in story.player.asked if question.kind == "choose"]


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        ("chariot", {"arrived", "rode on", "settled", "walked"}),
        ("strength", {"gentled", "cowed", "chained", "lodger", "overrun"}),
        ("hermit", {"descended", "stayed", "shared", "relieved", "dark"}),
    ],
)
def test_you_live_through_every_ending(card, expected):
    reached = set()
    for seed in range(400):
        story = Story(card, at_random(seed), seed).finish()
        reached.add(story.state.values["ending"])
        assert not re.search(r"\b(die|death|killed|do not get up|stone to|ledge|go without)\b", story.journal)
        if reached == expected:
            break
    assert reached == expected


def test_a_reckless_driver_is_warned_and_then_walks_home():
    def reckless(question):
        return {"choose": "2", "dice": "4"}.get(question.kind, "")

    story = Story("chariot", reckless, physical=True).finish()
    assert story.state.values["ending"] == "walked"
    assert "The walk home" in story.journal and "counts the three of you in" in story.journal
    risks = [menu.options[1] for menu in menus(story) if "crash" in menu.options[1]]
    assert "loses the day" in risks[0] and "ends the drive" in risks[-1]


def test_enter_alone_never_crashes_the_chariot_or_risks_your_hand():
    for seed in range(25):
        assert Story("chariot", enter_alone, seed).finish().state.values["spills"] == 0
        for menu in menus(Story("strength", enter_alone, seed).finish()):
            assert not re.match("Put your hand|Force|Chain", menu.options[0])


def test_strength_names_the_bite_before_you_risk_your_hand():
    options = [option for story in plays("strength") for menu in menus(story) for option in menu.options]
    risks = [option for option in options if option.startswith("Put your hand") and "ten chances" not in option]
    assert risks
    assert all("a bite" in option for option in risks)


@pytest.mark.parametrize("words", HARD_ANSWERS)
def test_nothing_you_type_becomes_the_beast_a_comfort_or_a_way_to_earn_miles(words):
    noun = words.split()[-1]
    for seed in range(6):
        strength = Story("strength", always(words, seed), seed).finish()
        values = strength.state.values
        assert noun not in str([values["name"], values["given"], values["comforts"]])
        chariot = Story("chariot", always(words, seed), seed).finish()
        assert noun not in str([menu.options for menu in menus(strength) + menus(chariot)])


def test_the_chariot_gives_your_goal_back_only_after_the_dice_have_finished():
    for seed in range(10):
        journal = Story("chariot", saying({"get to in life": "Seven stone"}, at_random(seed)), seed).finish().journal
        drive, afterwards = journal.split("The real road")
        assert "Seven stone" not in drive and "“Seven stone”" in afterwards


@pytest.mark.parametrize(("card", "replies"), [("chariot", {}), ("strength", {}), ("lovers", {"person real": "2"})])
def test_on_enter_alone_no_words_are_quoted_as_yours(card, replies):
    for seed in range(10):
        journal = Story(card, saying(replies), seed).finish().journal
        # The groom and the lovers speak for themselves.
        assert not re.findall("“(?!Whichever you let|Hello|So you're the one).*", journal)


def test_the_hermit_says_when_your_question_is_borrowed():
    assert "a question borrowed" in Story("hermit", enter_alone).finish().journal
    assert "borrowed" not in Story("hermit", saying({"carry up": "Why here?"})).finish().journal


def test_every_way_of_ending_the_hermit_takes_you_back_down():
    for story in plays("hermit"):
        after_the_choice = story.journal.split("can of oil")[1].split("\n@ ")[1].split("\n", 1)[1]
        assert re.search(r"\bdown\b", after_the_choice)


# Given the fury, each names the moves to try, in order.
STRATEGIES = {
    "patience": lambda fury: ["Patience", "Put your hand", "Keep out"],
    "force": lambda fury: ["Force", "Put your hand", "Patience"],
    "force, then the hand": lambda fury: ["Put your hand", "Force", "Patience"],
    "force in a rage, else patience": lambda fury: (
        ["Force"] if fury >= 12 else ["Patience", "Put your hand", "Keep out"]
    ),
}


def strength_endings(strategy, games, first_fury=0):
    """How so many games end. The first fury is rolled, unless it is given."""

    def play(seed):
        first_die, other_dice = [str(first_fury - 6)], at_random(seed)

        def answer(question):
            if question.kind == "dice":
                return first_die.pop() if first_die else other_dice(question)
            if not (fury := re.match(r"Its fury is (\d+)", question.prompt)):
                return ""
            options = list(enumerate(question.options, 1))
            moves = STRATEGIES[strategy](int(fury[1]))
            return next(str(at) for move in moves for at, text in options if text.startswith(move))

        return Story("strength", answer, seed, physical=bool(first_fury)).finish().state.values["ending"]

    return Counter(play(seed) for seed in range(games))


def test_strengths_best_move_depends_on_the_beast():
    assert strength_endings("patience", 5, first_fury=8)["gentled"] == 5
    assert strength_endings("force, then the hand", 20, first_fury=8)["gentled"] < 8
    assert strength_endings("patience", 5, first_fury=14)["gentled"] == 0
    assert strength_endings("force in a rage, else patience", 30, first_fury=14)["gentled"] > 6


def test_patience_hardly_reaches_a_beast_in_a_rage():
    evenings = [pair for pair in moments("strength") if len(pair[1].given) > len(pair[0].given)]
    assert {after.unheard for _, after in evenings} == {True, False}
    for before, after in evenings:
        assert after.fury == max(0, before.fury - (1 if before.fury >= 12 else before.calm))
