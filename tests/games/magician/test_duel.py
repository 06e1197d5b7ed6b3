import itertools
import re
import tomllib

import msgspec
import pytest
from driving import FIXTURES
from scripted import Story, enter_alone, typing

from oracle.games.magician import rules, stakes
from oracle.games.magician.duel import Magician
from oracle.games.magician.words import tables
from oracle.journal.format.blocks import Narration
from oracle.play.save import Save

HARM = {"1": (1, 0), "3": (0, 1), "5": (1, 1), "13": (1, 1), "15": (2, 1), "35": (1, 2), "135": (2, 2)}
COUNTERED = {"1": "+1", "3": 0, "5": "+1", "13": 1, "15": "+1", "35": 1, "135": 1}
TWO_FRIENDS = ["friends", "one", "", "", "", "", "Ann", "", "", "", "Bo", "", "", "", *[""] * 9]


def bands_of(faces):
    return "".join(sorted({str(face - (face + 1) % 2) for face in faces}))


def test_every_roll_and_every_counter():
    for faces in (faces for dice in range(1, 5) for faces in itertools.product(range(1, 7), repeat=dice)):
        assert rules.harm(rules.bands(faces)) == HARM[bands_of(faces)]
        for threatened in (1, 2):
            expected = COUNTERED[bands_of(faces)]
            assert rules.after_counter(threatened, rules.bands(faces)) == (
                threatened + 1 if expected == "+1" else expected
            )


@pytest.mark.parametrize("counter", [None, *COUNTERED])
@pytest.mark.parametrize("cast", HARM)
def test_a_cast_at_the_table_does_that_harm(cast, counter):
    setup, faces = typing(*TWO_FRIENDS), iter([cast, counter])

    def answer(question):
        if len(story.player.asked) <= len(TWO_FRIENDS) or len(story.states) > 1:
            return setup(question)
        if question.kind == "dice":
            return (next(faces) * 4)[:4]
        return ("2" if counter else "1") if "Counter?" in question.prompt else ""

    story = Story("magician", answer, physical=True)
    to_caster, to_target = HARM[cast]
    if counter and to_target:
        to_target = to_target + 1 if COUNTERED[counter] == "+1" else COUNTERED[counter]
    assert [10 - mage.strength for mage in story.sit().states[1][0].mages] == [to_caster, to_target]


@pytest.mark.parametrize(("face", "counter", "teller"), [("1", [], "Bo"), ("3", ["no,"], "Ann")])
def test_who_tells_it(face, counter, teller):
    story = Story("magician", typing(*TWO_FRIENDS, "", "A hex.", face * 4, *counter), physical=True).sit()
    assert story.player.asked[-1].prompt.startswith(f"{teller} tells this.")


@pytest.mark.parametrize(
    ("ratings", "threatened", "counters"),
    [((4, 3, 2, 1), 1, False), ((2, 1, 0, 0), 2, True), ((1, 1, 1, 0), 2, False), ((1, 0, 0, 0), 1, True)],
)
def test_when_a_program_rival_counters(ratings, threatened, counters):
    mage = rules.Mage("R", dict(zip(rules.MAGICS, ratings, strict=True)))
    assert rules.program_counters(mage, threatened) == counters


def test_friends_begin_with_boundaries():
    assert (
        "Left out: spiders. Stop signal: stop."
        in Story("magician", typing("friends", "one", "", "spiders", "")).sit().journal
    )


def test_a_counters_odds_are_shown_net():
    assert [float(chance) * 9 for chance in (*rules.counter_odds(2, 1), *rules.counter_odds(2, 2))] == [1, 4, 5, 4]


def mage(name, *ratings, **more):
    named = {magic: f"the {magic[:-1]} of {name.lower()}" for magic in rules.MAGICS}
    return rules.Mage(name, dict(zip(rules.MAGICS, ratings, strict=True)), **{"stakes": named, **more})


def rival(*ratings, temperament="proud", name="Rex"):
    return mage(name, *ratings, is_person=False, temperament=temperament, favourite="cups")


def played(mages, *answers, **state):
    """Takes up a duel in the middle, with physical dice, and stops when the answers run out."""
    story = Story("magician", typing(*answers), physical=True)
    story.save.scenes[0].state = msgspec.to_builtins(rules.Duel(mages, **state))
    return story.sit()


def told(story):
    return " ".join(block.text for block in story.player.shown if isinstance(block, Narration))


def ending_of(story):
    return re.findall(r"^### \*(.*)\*", story.journal, re.M)[-1]


def test_a_cruel_rival_targets_the_weakest():
    mages = [mage("Ann", 4, 3, 2, 1), rival(1, 0, 0, 0, temperament="cruel"), rival(1, 1, 0, 0), rival(4, 3, 0, 0)]
    assert rules.program_targets(rules.Duel(mages, turn=1)) == [2]


@pytest.mark.parametrize(
    ("typed", "phrase"),
    [
        ("my daughter", "Ann's daughter"),
        ("My left hand", "Ann's left hand"),
        ("her left hand", "Ann's left hand"),
        ("The house my father built", "the house Ann's father built"),
        ("a good knee", "the good knee"),
        ("Ann's boat", "Ann's boat"),
        ("the house I grew up in", "“the house I grew up in”"),
        ("my dog and my cat", "“my dog and my cat”"),
        ("looking after my mum", "“looking after my mum”"),
        ("sleep", "“sleep”"),
        ("", ""),
    ],
)
def test_a_stake_fits_a_third_person_sentence(typed, phrase):
    assert stakes.phrase(rules.Duel(), mage("Ann", 4, 3, 2, 1, stakes={"swords": typed}), "swords") == phrase


def test_a_cast_may_aim_at_reputation():
    story = played([mage("Ann", 4, 3, 2, 1), rival(4, 3, 2, 1)], "reputation", "cups", "A rumour.", "3")
    assert "Cups (soul), against Rex's reputation" in story.journal


@pytest.mark.parametrize(("counter", "dice", "left"), [("cups", ["31", "4"], 8), ("wands", ["31", ""], 7)])
def test_only_the_opposite_magic_rerolls_and_the_player_describes_it(counter, dice, left):
    story = played([mage("Ann", 4, 0, 2, 2), mage("Bo", 4, 0, 0, 0)], "", "", "3333", counter, "I duck.", *dice, turn=1)
    assert story.states[0][0].mages[0].strength == left
    assert ("Reroll 1d6=4" in story.journal) == (counter == "cups")
    assert (
        story.journal.index(f"the {counter[:-1]} of ann")
        < story.journal.index("I duck.")
        < story.journal.index("d: Counter")
    )


def test_the_odds_shown_allow_for_the_reroll():
    # Of 27 outcomes on two dice, 3 are clean at once and 4 more after the reroll; 8 never show a 3 or 4.
    assert [chance * 27 for chance in rules.counter_odds(2, 1, reroll=True)] == [7, 8]
    question = played([mage("Ann", 0, 0, 2, 2), rival(2, 0, 0, 0)], "35", turn=1).player.asked[-1]
    assert [re.findall(r"\d+%", option) for option in question.options] == [
        [],
        ["56%", "11%", "44%"],
        ["70%", "26%", "30%"],
    ]


@pytest.mark.parametrize(
    ("ratings", "faces", "taken"),
    [
        ((3, 2, 0, 0), "35", "Swords"),
        ((3, 2, 0, 0), "33", "No"),
        ((2, 0, 0, 2), "35", "Cups"),
        ((1, 0, 0, 0), "33", "Swords"),
    ],
)
def test_enter_counters_when_that_is_wise(ratings, faces, taken):
    question = played([mage("Ann", *ratings), rival(2, 0, 0, 0)], faces, turn=1).player.asked[-1]
    assert question.options[int(question.default) - 1].startswith(taken)


def test_enter_does_not_spend_a_stake_that_it_can_spare():
    story = played([mage("Ann", 4, 3, 2, 1), rival(4, 3, 2, 1)], "cups", "A hex.", "1", "")
    assert list(story.states[0][0].mages[0].magics.values()) == [3, 3, 2, 1]


@pytest.mark.parametrize(
    ("yours", "theirs", "is_time"), [(5, [5], False), (4, [5], True), (5, [4], True), (5, [3, 2], False)]
)
def test_the_parley_comes_at_4_in_all(yours, theirs, is_time):
    mages = [mage("Ann", yours, 0, 0, 0), *(rival(left, 0, 0, 0) for left in theirs)]
    assert rules.is_time_to_parley(rules.Duel(mages)) == is_time


def test_a_veiled_grievance_is_not_quoted():
    def answer(question):
        return "/veil" if question.kind == "write" and not story.states else ""

    story = Story("magician", answer)
    assert "This was the quarrel" not in story.finish().journal


def test_the_toolbar_abbreviates_only_when_it_must():
    mages = [mage(name, 4, 3, 2, 1) for name in ("Ann", "the Left Twin", "Doctor Sallow", "Mrs Ollerby")]
    assert Magician().toolbar(rules.Duel(mages)).count("Swords 4") == 4
    mages[0].name = "Ann " * 15
    assert Magician().toolbar(rules.Duel(mages)).count("Sw4") == 4


def test_a_duel_from_the_first_release_goes_on_and_quotes_its_grievance():
    story = Story("magician", enter_alone, physical=True)
    (saved,) = (FIXTURES / "library-1" / "saves").glob("*magician*")
    story.save = msgspec.convert(tomllib.loads(saved.read_text("utf-8")), Save)
    assert "starts again" not in story.finish().journal
    assert "This was the quarrel: “Agnes and Doctor Sallow were once engaged." in story.journal


def test_every_rival_has_four_stakes():
    assert all(tuple(rival.stakes) == rules.MAGICS for rival in tables().rivals)


def test_there_is_something_to_draw_with_every_theme_ruled_out():
    assert min(len(tables().rivals), len(tables().grievances)) >= 12
    for magic in tables().magics.values():
        assert {attack.aim for attack in magic.attacks if not attack.themes} == {"person", "reputation"}
        assert any(isinstance(line, str) for line in magic.backfires)
        assert any(isinstance(line, str) for line in magic.excesses)


def test_a_spell_goes_for_an_invented_stake_and_never_for_a_friends():
    for other, is_aimed_at in ((rival(4, 3, 2, 1), True), (mage("Rex", 4, 3, 2, 1), False)):
        question = played([mage("Ann", 4, 3, 2, 1), other], "wands").player.asked[-1]
        assert question.kind == "write"
        assert ("the wand of rex" in question.prompt) == is_aimed_at


def test_the_player_writes_a_loss_at_0_and_not_before():
    for cups, is_lost in ((1, True), (2, False)):
        story = played([mage("Ann", 4, 3, 0, cups), rival(4, 3, 2, 1)], "cups", "A hex.", "1" * cups, "cups")
        assert ("the cup of ann" in story.player.asked[-1].prompt) == is_lost


@pytest.mark.parametrize(("choice", "parley", "left"), [("", "peace", 3), ("2", "peace", 1), ("3", "refused", 3)])
def test_friends_settle_a_parley_without_dice(choice, parley, left):
    story = played([mage("Ann", 4, 0, 0, 0), mage("Bo", 2, 1, 0, 0)], choice, "", parley="due")
    duel = story.states[0][0]
    assert (duel.parley, duel.mages[1].strength) == (parley, left)


@pytest.mark.parametrize(
    ("answers", "outcome"),
    [
        (["refuse"], "refused"),
        (["make peace", "I hand it over."], "peace"),
        (["", "Please.", "4"], "peace"),
        (["", "Please.", "3"], "refused"),
    ],
)
def test_a_rival_who_is_ahead_must_be_paid_or_talked_round(answers, outcome):
    story = played([mage("Ann", 2, 0, 0, 0), rival(4, 0, 0, 0)], *answers, parley="due")
    assert story.states[0][0].parley == outcome
    assert (ending_of(story) == "Terms") == (outcome == "peace")


@pytest.mark.parametrize("temperament", rules.LISTENS_ON)
@pytest.mark.parametrize("answers", [["", "Go home."], ["2"]])
def test_a_rival_who_sues_for_peace_accepts_it(temperament, answers):
    story = played([mage("Ann", 4, 1, 0, 0), rival(2, 1, 0, 0, temperament=temperament)], *answers, parley="due")
    assert ending_of(story) == "Terms"
    assert "dice" not in [question.kind for question in story.player.asked]


def test_an_ending_names_all_that_was_spared_and_nothing_that_was_not():
    story = played([mage("Ann", 2, 1, 0, 1), rival(4, 0, 1, 0)], "make peace", "", parley="due")
    assert re.findall(r"the (\w+ of (?:ann|rex))", told(story).lower()) == [
        *("pentacle of ann", "cup of ann", "sword of rex", "wand of rex")
    ]


def test_a_magic_with_no_stake_is_spared_by_name():
    ann = mage("Ann", 2, 1, 0, 1, stakes={"swords": "a bell", "cups": ""})
    assert "rests on the bell. Ann keeps Pentacles and Cups." in told(played([ann, rival(0, 0, 0, 0)]))


def test_a_long_quarrel_is_quoted_by_its_last_whole_sentences():
    def answer(question):
        if question.kind == "write" and not story.states:
            return "So it went on " * 40 + "for years. He never\nwrote, and he knew the address."
        return ""

    story = Story("magician", answer)
    assert "This was the quarrel: “… He never wrote, and he knew the address.”" in story.finish().journal


@pytest.mark.parametrize("kind", ["invented", "quarrel", "voice"])
@pytest.mark.parametrize(
    ("yours", "theirs", "outcome"), [(1, 1, "peace"), (1, 0, "victory"), (0, 1, "defeat"), (0, 0, "ruin")]
)
def test_every_ending_leaves_a_keepsake(kind, yours, theirs, outcome):
    mages = [mage("Ann", yours, 0, 0, 0), rival(theirs, 0, 0, 0)]
    story = played(mages, "I said it.", "", kind=kind, parley="peace" if outcome == "peace" else "refused")
    assert rules.outcome(story.state) == outcome
    assert re.search(r"Keepsake, .*I said it\.", story.journal)
    assert ("the sword of ann" in story.journal.lower()) == bool(yours)
    assert ("nothing that you named" in story.journal) == (kind != "invented")
