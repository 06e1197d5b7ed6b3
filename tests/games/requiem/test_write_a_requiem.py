"""Alone: the player supplies the nouns, the game gives them back, and the choices count."""

import re
from itertools import pairwise
from statistics import mean

import pytest
from driving import ENTER_ALONE
from requiem_measures import first_question, logged, measure, scenes_of, told
from requiem_players import hints, narration, playing, prompts, scenes

from oracle.games import phrases
from oracle.games.requiem import solo_rules, words
from oracle.games.requiem.story import Story as State
from oracle.games.requiem.story import Wonder
from oracle.journal.format import markdown
from oracle.text import fill

OPENING = r"(?:Stop|Leave the outcome)[^.]*\.$"
LONG = "Wick came in at the window. " + "The rain went on and on. " * 40 + "Then it was morning."


def own_cast():
    return {
        "Magic is going": "A place of my own",
        "What is the place": "My father's yard",
        "In which season": "Winter",
        "Will these": ["Write three"],
        "your own Mortal": "Odile Marchand, A piano tuner",
        "second Mortal": "Bram, the yard dog",
        "third Mortal": "Isla",
        "spend the days": "nine",
        "What is Odile\\?": "An adult (she)",
        "What is Bram\\?": "An animal (he)",
        "What is Isla\\?": "A child (they)",
    }


def test_the_story_is_mostly_writing_and_its_figures_are_within_their_targets():
    rows = [measure(seed) for seed in range(10)]
    figure = {name: mean(row[name] for row in rows) for name in rows[0]}
    assert max(row["questions"] for row in rows) <= 110
    assert figure["questions with one's own place and cast"] <= 130
    assert min(row["share that are passages"] for row in rows) >= 0.45
    assert {row["lasting changes"] for row in rows} == {3}
    assert figure["advantages that added a die"] > 0.75 * figure["advantages gained"]
    assert figure["scenes that bring back a named thing"] >= 0.65
    assert figure["powers in session 1"] > figure["powers in session 3"]
    assert 0.45 <= figure["goals won, of the six chances"] <= 0.7


def test_a_written_mortal_takes_two_steps_and_the_rest_is_asked_when_it_matters():
    answers = own_cast() | {"Odile means to…": "To find my sister", "Bram means to…": "Bury my bone by myself"}
    story = playing(answers | {"What is Odile good at": "Tuning, and keeping my temper"})
    setup = [question.prompt for question in story.states[0][1]]
    assert sum("Bram" in prompt for prompt in setup if not prompt.startswith("Begin")) == 2
    assert not any("means to" in prompt or "good at" in prompt for prompt in setup)
    odile, bram, isla = story.state.mortals
    assert (odile.goals[0], bram.goals[0]) == ("find her sister", "bury his bone by himself")
    assert (odile.profession, odile.skills) == ("a piano tuner", ["tuning", "keeping her temper"])
    assert (isla.profession, isla.kind) == ("nine", "child")
    assert narration(story).count("Odile Marchand") == 1
    assert "Odile's father's yard" in story.journal
    assert re.findall(r"session: (\w+)", story.journal) == ["winter", "spring", "summer"]


def test_drawing_again_keeps_whoever_has_been_written():
    answers = {
        "Will these": ["4", "5", "Draw again"],
        "your own Mortal": "Odile, a tuner",
        "this Faerie": "Wisp, a moth",
    }
    state, drawn_once = playing(answers).states[0][0], playing({}).states[0][0]
    assert (state.mortals[0].name, state.faeries[0].name) == ("Odile", "Wisp")
    assert state.faeries[1].name != drawn_once.faeries[1].name


@pytest.mark.parametrize(
    ("typed", "kind", "called"),
    [
        ("Gaspard Roux, the widower", "Somebody living", "Gaspard"),
        ("my mother", "Somebody who has died", "Odile's mother"),
        ("A sheared pin.", "An object", "the sheared pin"),
        ("the man I married", "Somebody living", "“the man I married”"),
        ("The fear of the stairs", "Something that cannot", "the fear of the stairs"),
        ("I never posted it", "A secret", "“I never posted it.”"),
    ],
)
def test_whatever_is_named_comes_back_fit_for_a_sentence(typed, kind, called):
    story = playing(own_cast() | {"will matter later": [typed], "What kind of thing": [kind]})
    assert any(called in first_question(scene) for scene in scenes_of(story)[2:])


def test_the_dead_are_never_asked_to_be_on_hand_and_no_person_is_put_at_risk():
    for seed in range(4):
        story = playing({"will matter later": ["Gran", "Jo"], "What kind": ["2", "1"], "rely on": "3"}, seed)
        dead = [line.split("{thing}")[0] for line in words.wording.variants("things.asked.dead")]
        assert all(any(f"{line}Gran" in prompt for line in dead) for prompt in prompts(story) if "Gran" in prompt)
        assert not any("at risk" in prompt for prompt in prompts(story))


def test_a_fate_is_asked_only_after_a_failed_roll_and_what_is_lost_returns_once():
    lost = 0
    for seed in range(8):
        story = playing({"rely on": "3", "What has become of it": "Lost", "Faerie, .* do about": "Only watch"}, seed)
        for before, after, asked in scenes(story):
            if any("at risk" in question.prompt for question in asked):
                assert before.session > 1 and after.scene.attempts[0].outcome == "no"
                name = after.things[after.scene.thing].name
                assert sum(name in first_question(s) for s in scenes_of(story)[after.scenes_played :]) <= 1
                lost += 1
    assert lost


def test_one_more_thing_can_be_named_at_any_passage():
    story = playing({OPENING: ["/matters the photograph"]})
    assert any("the photograph" in first_question(scene) for scene in scenes_of(story)[1:])


@pytest.mark.parametrize("length", "123")
def test_the_place_changes_once_a_session_and_a_later_scene_lives_with_it(length):
    story = playing({"How long": length})
    changes = [thing for thing in story.state.things if thing.kind in ("stranger", "left", "part", "custom")]
    assert len({thing.kind for thing in changes}) == 3
    for thing, session in zip(changes, re.split(r"\n## \*The \w+ session", story.journal)[1:], strict=True):
        assert f":{thing.name}]" in session
        assert any(thing.name in first_question(scene) for scene in scenes_of(story)[thing.named :])


def test_a_change_is_laid_on_nobody_and_weighs_on_one_goal_unless_a_scene_goes_well_first():
    ends = set()
    for seed, length in enumerate("112222"):
        story = playing({"How long": length}, seed)
        for (before, _), (after, _) in pairwise(story.states):
            if before.change_due is not None and after.change_due is None:
                assert after.mortals == before.mortals
                assert after.is_unsettled == (after.session > 1)
        for blocks, (before, after, _) in zip(scenes_of(story), scenes(story), strict=True):
            is_goal = after.scene.goal is not None
            assert bool(re.search("Pool: .*the change", logged(blocks))) == (before.is_unsettled and is_goal)
            if before.is_unsettled:
                has_failed = after.scene.attempts[0].outcome == "no"
                assert after.is_unsettled == (has_failed and not is_goal)
                ends.add((is_goal, after.is_unsettled))
    assert ends == {(True, False), (False, False), (False, True)}


def test_a_goal_that_is_a_state_ends_its_clause_and_nobody_is_said_to_try_it():
    story = playing(own_cast() | {"means to…": "be taken home"})
    assert set(re.findall(r"be taken home(.)", story.journal)) == {".", "*"}
    assert not re.search("(try|tries|trying|sets out) to be taken home", story.journal)
    assert sum("overtaken this goal" in hint for hint in hints(story)) == 9


def test_any_description_is_set_off_from_the_sentence_that_introduces_it():
    answers = {"Will these": ["Write three", "5"], "third Mortal": "Isla, six, and knows every film"}
    said = narration(playing(own_cast() | answers | {"this Faerie": "Hum, nobody has ever seen her"}))
    assert "Isla (six, and knows every film)." in said and "Hum (nobody has ever seen her)" in said


def test_a_faerie_that_the_player_wrote_is_lent_no_stock_temper_or_want():
    tables = words.faeries()
    stock = [line for kind in (*tables.stances.values(), *tables.temperaments) for line in kind.seen]
    tempers = [line.replace("{Faerie}", "{faerie}") for line in stock if "{faerie}" in line.lower()]
    blank = {OPENING: "", "Then show": "", "^(It|Show|Tell|The goal)|manages it": ""}
    for is_written in (True, False):
        story = playing({"Will these": ["7"], "this Faerie": "Hum, a note" if is_written else ""} | blank)
        name, said = story.state.faeries[1].name, " ".join([narration(story), *hints(story)])
        lines = [fill(line, {"faerie": name, "mortal": m.called}) for line in tempers for m in story.state.mortals]
        assert any(line in said for line in lines) != is_written
        assert (f"{name} ever wanted" in said) != is_written


def test_no_wish_is_spoken_of_in_a_scene_that_had_none():
    for seed in range(4):
        story = playing({"wish\\? Such": "/skip", OPENING: "Written.", "Then show": ""}, seed)
        assert not any(re.search("wish|meant", prompt) for prompt in prompts(story) if "Then show" in prompt)
    assert {mistake.way for mistake in words.faeries().mistakes if "wish" in mistake.text} == {"literal", "late"}


def test_a_mortal_with_scenes_to_play_is_not_the_one_who_leaves():
    story = playing(own_cast() | {"Who\\? A|Which\\? Such|What is it called\\? Such": ["Bram", "Pat"]})
    assert [thing.name for thing in story.state.things if thing.name in ("Bram", "Pat")] == ["Pat"]


def test_a_mortal_can_die_and_be_succeeded_and_is_remembered():
    answers = {"A season has passed": ["Something has changed for Bram"], "What has changed": "Bram has died"}
    story = playing(own_cast() | answers | {"comes into the story": "Moss, a puppy"})
    later = story.journal.partition("The second session")[2]
    assert story.state.mortals[1].name == "Moss" and "Let Moss speak" in later and "Let Bram speak" not in later
    assert any("Bram" in first_question(scene) for scene in scenes_of(story)[6:])
    assert not story.state.threads


def test_death_is_not_offered_to_a_player_who_has_ruled_it_out():
    story = playing({"A season has passed": ["2"]}, lines=("death",))
    (menu,) = (question for question in story.player.asked if "What has changed" in question.prompt)
    assert "moved away" in str(menu.options) and "died" not in str(menu.options)


def test_a_goal_can_be_replaced_between_sessions():
    story = playing({"A season has passed": ["3"], "What has changed": "2", "means to…": "learn to swim"})
    assert "goal: to learn to swim*" in story.journal.partition("second session")[2].partition("third session")[0]
    assert len(story.state.mortals[1].goals) == 3


@pytest.mark.parametrize(("typed", "is_spent"), [("She has the key now.", True), ("", False)])
def test_an_advantage_is_spent_by_writing_how(typed, is_spent):
    story = playing({"went well earlier|earlier success|thanks to an earlier": typed})
    assert "gains an advantage" in story.journal
    assert ("+1 advantage" in story.journal) == is_spent
    assert any(mortal.advantages for mortal in story.state.mortals) != is_spent


@pytest.mark.parametrize(("typed", "is_paid"), [("It is paid.", True), ("", False)])
def test_a_debt_can_be_paid_before_the_goal_that_it_weighs_on(typed, is_paid):
    story = playing({"Does .* take|Do you let": "1", "helped|help that|once had": typed}, 0)
    assert "|Open]" in story.journal
    assert ("|Closed]" in story.journal) == is_paid
    assert ("1 debt" in story.journal) == ("the debt stands" in story.journal) != is_paid


def test_a_mortal_who_cannot_see_faeries_is_never_offered_a_bargain_or_asked_to_repay_one():
    met = 0
    for seed in range(6):
        for before, after, asked in scenes(playing({"take .*'s help|Do you let": "1"}, seed)):
            if before.session == 3 or (before.session == 2 and before.mortals[after.scene.lead].kind == "adult"):
                said = " ".join(question.prompt for question in asked)
                assert not re.search("take .*'s help\\?|handing over|makes up for it|putting it right", said)
                met += "the choice is yours" in said
    assert met


def test_turning_aside_rolls_nothing_and_chooses_the_last_question():
    story = playing({"What is it about": "really", "really want\\?": "to be asked to stay"})
    own = [scene for scene in scenes_of(story) if "turns aside, towards" in logged(scene)]
    assert len(own) == 6
    assert all("to be asked to stay" in first_question(scene) and "d:" not in logged(scene) for scene in own)
    assert "come of turning aside" in prompts(story)[-2] and "to be asked to stay" in prompts(story)[-2]


def test_the_two_tallies_choose_among_four_endings():
    endings = [solo_rules.ending(State(toward_goal=g, toward_want=w)) for g, w in [(3, 2), (3, 1), (2, 2), (2, 1)]]
    assert endings == ["both", "goal", "want", "neither"]


def test_the_framer_may_choose_the_spot_and_leave_their_own_mortal_out():
    answers = {
        "to frame a scene": ["Something else"],
        "Who is in it": "Bram, with Isla",
        "Where is it": "The coal hole",
    }
    story = playing(own_cast() | answers)
    assert "### S3 *The coal hole*" in story.journal
    assert f"@({story.states[0][0].faeries[0].name})" in logged(scenes_of(story)[2])


@pytest.mark.parametrize("passage", ["Odile waits.", "Isla waits.", "Bram waits.", "Odile, Bram and Isla wait."])
def test_no_faerie_appears_beside_its_own_mortal_whoever_is_written_in(passage):
    story = playing(own_cast() | {"not there in person": "all there", OPENING: passage})
    for before, after, _ in scenes(story):
        for use in after.scene.attempts[0].uses:
            assert before.mortals[use.seat].called not in passage
    assert ("@(" in story.journal) != ("," in passage)


@pytest.mark.parametrize(("passage", "counts"), [("She wedges it with the PIN.", True), ("She pinches it.", False)])
def test_an_enchanted_thing_counts_only_when_it_is_written_in(passage, counts):
    answers = {"Will these": ["5"], "has two powers": "Enchantment", "And the second": "Animal", "Which item": "a pin"}
    story = playing(answers | {"do about": ["1", "1", "2"], OPENING: passage})
    assert ("+1 the pin" in story.journal) == counts


def test_a_long_wonder_is_quoted_whole():
    story = playing({"Then show": LONG})
    assert narration(story).count(LONG) == 4
    assert "…" not in narration(story)


@pytest.mark.parametrize("choice", [1, 2])
def test_the_player_picks_the_wonder_to_lose_and_it_is_never_quoted_again(choice):
    story = playing({"must give up one": str(choice), "do about": ["1", "1", "1", "1", "1", "Only watch"]}, 5)
    lost = story.state.wonders[choice]
    assert [wonder for wonder in story.state.wonders if wonder.is_erased] == [lost]
    afterwards = story.journal.partition("is forgotten")[2] + str(story.game.status(story.state))
    assert lost.text.split()[0] not in afterwards and lost.retold.split()[0] not in afterwards
    assert told(markdown.parse(story.journal))[-1] == story.state.wonders[0].text


def test_what_is_erased_goes_in_order_and_spares_the_first_wonder():
    state, lost = State(wonders=[Wonder("first", 0), Wonder("second", 1), Wonder("third", 2)]), []
    while (loss := solo_rules.next_loss(state)) != "nothing":
        lost.append(loss)
        if loss == "wonder":
            solo_rules.wonders_at_risk(state)[0].is_erased = True
        else:
            state.erased.append(loss)
    assert lost == ["wonder", "form", "wonder", "name"] and not state.wonders[0].is_erased


def test_the_last_point_can_go_to_the_last_goal():
    story = playing({"What does it do": "Spend"}, 5)
    assert f"+1 {story.state.faeries[0].name}'s" in logged(scenes_of(story)[-1])
    assert "left ready play its part" in story.journal and "form" in story.state.erased


def test_status_holds_at_every_point_of_a_story():
    story = playing({"will matter later": ["the pin"]})
    for state, _ in story.states:
        assert dict(story.game.status(state))["Place"]
    assert ("Object", "the pin") in story.game.status(story.states[2][0])


def test_a_veiled_passage_is_never_a_wonder():
    assert playing({"Then show": "/veil"}).state.wonders == []


def test_a_player_who_writes_meets_no_stock_text_and_no_question_that_would_leave_an_answer_dangling():
    stock = [text for magic in words.stock_magic() for text in (magic.wondrous, magic.explained)]
    stock += [*words.faeries().farewells, *words.session(2).openings, *words.session(3).openings]
    stock += [trouble.text for number in (1, 2, 3) for trouble in words.session(number).troubles]
    stretches = [max(re.split(r"\{\w+\}", text), key=len) for text in stock]
    for seed in range(4):
        story = playing({"'s wish\\? Such": ""}, seed, sensible=False)
        said = narration(story)
        assert [stretch for stretch in stretches if stretch in said] == []
        assert "I wish" not in story.journal
        assert sum(hint.startswith("A spark") for hint in hints(story)) == 1
        assert [q.prompt for q in story.player.asked if q.kind == "write" and "?" in q.prompt] == []


def test_the_recap_puts_no_words_in_a_mortals_mouth():
    story = playing({})
    state = next(after for _, after, _ in scenes(story) if after.scene.goal is not None)
    recap = story.game.recap(state)
    assert "“" not in recap and state.mortals[state.scene.lead].goals[state.scene.goal] in recap


def test_a_second_story_in_a_library_opens_differently_even_with_the_same_seed(oracle):
    for _ in range(2):
        oracle("play", "requiem", "--seed", 1, typed="\n\n1\n" + ENTER_ALONE[:20])
    first, second = (told(markdown.parse(path.read_text())) for path in oracle.journals())
    assert len(first) > 8
    assert not {text for text in first if len(text) > 40} & set(second)


def test_a_place_without_our_seasons_has_its_own_weather():
    story = playing({"Where\\?$": "Kakka", OPENING: "", "Then show": ""})
    assert not re.search("session: (spring|summer|autumn|winter)", story.journal)
    temperate = (magic.wondrous for magic in words.stock_magic() if magic.seasons)
    assert not any(max(re.split(r"\{\w+\}", text), key=len) in story.journal for text in temperate)


def test_titles_and_quoted_stops_survive():
    assert phrases.short_name("Alderman Horace Thrupp") == "Alderman Thrupp"
    assert phrases.short_name("The Left Twin") == "The Left Twin"
    assert phrases.as_sentence('It says "Next."') == "It says ‘Next.’"
    assert phrases.in_third_person("Say what I saw", "she", "Odile") == "“Say what I saw”"
    assert phrases.in_third_person("Find my hat", "", "Odile") == "find Odile's hat"
