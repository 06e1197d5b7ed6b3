"""The Requiem gives back what the player wrote, and says little of its own."""

import re
from itertools import pairwise
from statistics import mean

import pytest
from driving import ENTER_ALONE
from requiem_measures import logged, measure, scenes_of, told, writer
from scripted import Story, enter_alone

from oracle.games import phrases
from oracle.games.requiem import solo_rules, things, words
from oracle.games.requiem.story import Charm, Marvel
from oracle.games.requiem.story import Story as State
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Narration, Passage, Prompt
from oracle.text import count_words, excerpt, fill


def answering(answers, otherwise=enter_alone):
    """The first answer whose pattern is in the question."""
    return lambda q: next((a for pattern, a in answers.items() if re.search(pattern, q.prompt)), None) or otherwise(q)


def test_the_figures_that_the_manual_gives_are_within_their_targets():
    rows = [measure(seed) for seed in range(16)]
    figure = {name: mean(row[name] for row in rows) for name in rows[0]}
    assert figure["bring back a named person, object or secret"] >= 0.6
    assert figure["words of narration in a scene"] <= 70
    assert figure["powers in session 1"] > figure["powers in session 2"] > figure["powers in session 3"]
    assert 0.45 <= mean([figure["goals won in session 2"], figure["goals won in session 3"]]) <= 0.7
    assert figure["threads closed unwritten"] == 0 < figure["threads opened"]
    assert figure["narration repeated by a second story"] < 0.035
    assert not figure["opening repeated by a second story"]
    assert max(row["questions"] for row in rows) <= 150


def test_a_second_story_in_a_library_opens_differently_even_with_the_same_seed(oracle):
    for _ in range(2):
        oracle("play", "requiem", "--seed", 1, typed="\n1\n" + ENTER_ALONE[:30])
    first, second = (told(markdown.parse(path.read_text())) for path in oracle.journals())
    assert len(first) > 8
    assert not set(first) & set(second)


def test_true_answers_come_back_in_the_third_person():
    names = {"living person": "My sister", "an object": "a sheared pin", "secret in it": "I never posted the letter"}
    story = Story("requiem", answering(names, writer(0, sensible=True)), 3).finish()
    narration = " ".join(b.text for b in markdown.parse(story.journal) if isinstance(b, Narration | Prompt))
    assert f"{story.state.mortals[0].called}'s sister" in narration
    assert "the sheared pin" in narration
    assert re.search(r"“I never posted the letter\.?”", story.journal)
    assert not re.search(r"\b[Mm]y\b", re.sub("“.*?”", "", narration))


@pytest.mark.parametrize(
    ("typed", "kind", "name"),
    [
        ("Inspector Gaspard Roux", "person", "Inspector Roux"),
        ("Odile Marchand, the widow", "person", "Odile"),
        ("my sister Jean", "person", "Jean"),
        ("the pastor's sister, Auntie Comfort", "person", "Auntie Comfort"),
        ("Mr Rahman on plot ten", "person", "Mr Rahman"),
        ("The man from Leeds", "person", "the man from Leeds"),
        ("her sister", "person", "Oda's sister"),
        ("the man I married", "person", "“the man I married”"),
        ("Mrs Haddad", "person", "Mrs Haddad"),
        ("sheared pin", "object", "the sheared pin"),
        ("A letter from my mother.", "object", "the letter from Oda's mother"),
        ("Henri's metronome", "object", "Henri's metronome"),
    ],
)
def test_a_name_is_made_fit_for_a_sentence(typed, kind, name):
    assert things._as_name(typed, kind, "Oda") == name


def test_a_full_name_is_used_once_and_then_shortened():
    edits = iter(["3"])
    answers = {"Mortal called": "Odile Marchand", "first of three": "Play my husband's waltz"}
    rest = answering(answers, writer(1, sensible=True))
    story = Story("requiem", lambda q: next(edits, "") if q.prompt.startswith("Will these") else rest(q), 1).finish()
    narration = " ".join(told(markdown.parse(story.journal)))
    assert narration.count("Odile Marchand") == 1
    assert "to play Odile's husband's waltz" in narration
    assert phrases.short_name("The Left Twin") == "The Left Twin"


def test_there_are_sixty_situations_and_each_fills_and_is_short():
    situations = words.things().situations
    assert sum(not situation.gone for situation in situations) >= 60
    for situation in situations:
        slots = {"mortal": "Oda"} | dict.fromkeys(situation.needs, "the thing")
        assert count_words(fill(situation.text, slots)) <= 30 and fill(situation.question, slots)


@pytest.mark.parametrize("lines", [(), ("loss",)])
def test_what_is_lost_comes_back_once_as_an_absence(lines):
    story = Story("requiem", answering({"has become of": "4"}, writer(2, sensible=True)), 2, lines=lines).finish()
    gone = [thing for thing in story.state.things if thing.is_mourned]
    assert gone
    for thing in (thing for thing in gone if thing.kind != "secret"):
        assert sum(thing.name.rstrip(".") in q.prompt for q in story.player.asked if "has become of" in q.prompt) == 1


@pytest.mark.parametrize(("passage", "counts"), [("She wedges it with the PINS.", True), ("She pinches it.", False)])
def test_an_enchanted_thing_counts_only_when_it_is_written_in(passage, counts):
    def answer(question):
        if question.kind == "write" and story.state.session == 2 and not story.state.charms:
            story.state.charms.append(Charm(0, "the sheared pin from the winch", "enchantment", True))
        return passage if question.kind == "write" else ""

    story = Story("requiem", answer, 0)
    assert ("+1 the sheared pin" in story.finish().journal) == counts


def test_no_stock_wonder_result_or_farewell_is_told_over_the_players_own():
    for seed in range(6):
        story = Story("requiem", writer(seed), seed).finish()
        narration = " ".join(told(markdown.parse(story.journal)))
        stock = [text for wonder in words.wonders() for text in (wonder.wondrous, wonder.explained)]
        stock += [text for outcome in ("yes", "no", "great") for text in words.wording.variants(f"results.{outcome}")]
        stretches = [max(re.split(r"\{\w+\}", text), key=len) for text in stock]
        assert [stretch for stretch in stretches if len(stretch) > 15 and stretch in narration] == []
        assert not told(markdown.parse(story.journal.partition("## *Epilogues")[0])[-1:])


@pytest.mark.parametrize(("choice", "change"), [("1", 1), ("2", -1)])
def test_a_bargain_taken_gives_a_die_and_a_debt_and_one_refused_gives_neither(choice, change):
    story = Story("requiem", answering({"take .*'s help": choice}, writer(4, sensible=True)), 4).finish()
    offered = 0
    for (before, _), (after, asked) in pairwise(story.states):
        if any("'s help?" in question.prompt for question in asked):
            offered += 1
            lead = after.scene.cast[0]
            assert any(use.seat for use in after.scene.attempts[0].uses) == (change > 0)
            assert any(debt.scene == before.scenes_played for debt in after.threads) == (change > 0)
            moved = sum(a.fondness[lead] - b.fondness[lead] for a, b in zip(after.faeries, before.faeries, strict=True))
            assert moved in (0, change)
    assert offered > 2
    assert story.journal.count("|Closed]") == story.journal.count("|Open]") == offered * (change > 0)


def test_the_forgetting_and_the_last_words():
    answer = writer(5, sensible=True)
    story = Story("requiem", answering({"What does it do": "2", "keep one Wonder": "3"}, answer), 5).finish()
    state, blocks = story.state, markdown.parse(story.journal)
    assert len(state.wonders) == 3
    second = story.journal.partition("The second session")[2].partition("The third session")[0]
    assert all(wonder.text in second and wonder.retold.strip() in second for wonder in state.wonders)
    assert len(state.erased) + sum(wonder.is_erased for wonder in state.wonders) == 4 - state.faeries[0].points >= 3
    assert "form" in state.erased and state.faeries[0].form == "a thing with no shape left"
    assert told(blocks)[-1] == state.wonders[0].text
    assert state.wonders[0].retold.strip() in " ".join(told(blocks)[-3:])
    assert f"+1 {state.faeries[0].name}'s" in logged(scenes_of(story)[-1])


def test_what_is_erased_goes_in_order_and_spares_the_first_wonder_and_a_kept_one():
    state = State(wonders=[Marvel("first", 0), Marvel("second", 1), Marvel("kept", 2, keeper="Pim")])
    lost = []
    while loss := solo_rules.next_loss(state):
        lost.append(getattr(loss, "text", loss))
        state.erased.append(loss) if isinstance(loss, str) else setattr(loss, "is_erased", True)
    assert lost == ["second", "form", "name"]


def test_a_veiled_passage_is_never_a_wonder():
    story = Story("requiem", lambda q: "/veil" if q.kind == "write" and story.state.session == 1 else "", 0)
    assert story.finish().state.wonders == []


def test_the_two_tallies_choose_among_four_endings():
    tallies = [(3, 2), (3, 1), (2, 2), (2, 1)]
    assert [solo_rules.ending(State(toward_goal=g, toward_want=w)) for g, w in tallies] == [
        "both",
        "goal",
        "want",
        "neither",
    ]
    story = Story("requiem", lambda q: "Turn aside" if any("Turn aside" in o for o in q.options) else "", 0).finish()
    assert (story.state.toward_goal, story.state.toward_want) == (0, 6)
    assert "put that wish before the goals" in story.journal


def test_each_place_has_its_own_weather_and_each_trouble_its_spots():
    for place in words.places().values():
        assert len(place.seasons) == 4
        assert all(trouble.spots and set(trouble.spots) <= set(place.spots) for trouble in place.troubles)
    for seed in range(6):
        journal = Story("requiem", answering({"Where\\?$": "Kakka"}), seed).finish().journal
        assert not re.search("session: (spring|summer|autumn|winter)", journal)
        assert not any(max(re.split(r"\{\w+\}", w.wondrous), key=len) in journal for w in words.wonders() if w.seasons)


def test_the_story_export_is_a_short_story(oracle):
    long = "Pim carries the whole tray up the loft ladder without spilling a single one."
    oracle("play", "requiem", "--seed", 2, typed="\n" * 8 + f"{long}\n\n")
    for _ in range(150):
        if "What is it called?" in oracle("resume", typed="\n").stdout:
            break
    oracle("resume", typed="The *Last* Bun\n")
    tale = oracle("export", "--style", "story").stdout
    assert "\n# The \\*Last\\* Bun\n" in tale
    assert not re.search(r"\((adult|child|animal)\)|Your Faerie|\bYes\.|session|lonelog", tale)
    assert tale.count("\n> ") == 0 < tale.count(long)


@pytest.mark.parametrize(
    ("question", "answer", "is_kept"),
    [
        ("Does she go?", "She doesn't. She goes home by the long way, and says nothing to anybody at all.", True),
        ("Why now?", "Because the inspector has come back for the pin, and will not go away without it.", True),
        ("Show it.", "the key to the loft, which has been in the flour bin since the day of the flood", True),
        (
            "Who is it, and how is it done?",
            "Auntie Comfort, who never misses the funeral announcements on a Sunday.",
            True,
        ),
        ("What does Odile try?", "Odile lifts the lid of the piano for the first time since the funeral.", False),
        ("It works. Show how.", "By dusk the fan is whole again, and the tray of screws is quite empty.", False),
    ],
)
def test_an_answer_that_leans_on_its_question_keeps_it(oracle, question, answer, is_kept):
    oracle("play", "requiem", typed="\n")
    with oracle.journals()[0].open("a") as file:
        file.write(markdown.render([Narration("A scene."), Prompt("21:04", question), Passage(answer)]))
    assert (question in oracle("export", "--style", "story").stdout) == is_kept


def test_what_the_players_faerie_does_and_where_a_goal_is_set_are_never_forced_into_a_sentence():
    answers = {"Your Faerie": "It becomes a hawk over the yard", "Where is it set": "Her kitchen table"}
    for seed in range(6):
        story = Story("requiem", answering(answers, writer(seed)), seed).finish()
        narration = " ".join(told(markdown.parse(story.journal)))
        assert "hawk" not in narration and "helps (“It becomes a hawk over the yard”)" in story.journal
        assert len(re.findall(r"(?m)^> \*\S+(?: \S+)?'s kitchen table\.\*$", story.journal)) == 9
        first = re.search(rf"@\({story.states[0][0].faeries[0].name}\) ([\w ]+):", story.journal)[1]
        assert first == "Animal Form" or "animal-form" not in story.state.faeries[0].powers


def test_a_goals_scene_states_nothing_but_its_place_and_has_whoever_the_player_named_there():
    def answer(question):
        if "Where is it set" in question.prompt:
            return " and ".join(mortal.called for mortal in story.state.mortals[1:]) + "'s landing"
        return otherwise(question)

    for seed in range(4):
        otherwise = writer(seed)
        story = Story("requiem", answer, seed)
        goals = [s for at, s in enumerate(scenes_of(story.finish())) if at % 6 > 2]
        openings = [told(s[: [isinstance(b, Passage) for b in s].index(True)]) for s in goals]
        assert not re.search(
            r"Named\d", str([o for o in openings if not re.search("claim|price|promised|about", o[0])])
        )
        casts = [
            state.scene.cast for state, _ in story.states if state.scene and state.scene.spot and state.scene.framer
        ]
        assert sum(sorted(cast) == [1, 2] for cast in casts) >= len(casts) / 2


def test_titles_and_quoted_stops_survive():
    assert phrases.short_name("Alderman Horace Thrupp") == "Alderman Thrupp"
    assert phrases.as_sentence('It says "Next."') == "It says ‘Next.’"
    assert (
        excerpt("It was a long afternoon. Across the corridor, Mr. Oddie's marrow grew.", 55)
        == "It was a long afternoon."
    )
