"""Whole duels, against each kind of rival, with true things for answers."""

import itertools
import re
from statistics import mean

import pytest
from scripted import Story, at_random, enter_alone

from oracle import content
from oracle.games.magician import rules
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Narration, Passage, Prompt
from oracle.play.player import Notice

KINDS = {"invented": "1", "quarrel": "2", "voice": "3", "several": "4"}
BURDEN = "the voice that says I am a burden"
TRUE_THINGS = ["my sister", "my drinking", "my medication", "the house I grew up in"]
THIRTY_WORDS = "and so on " * 9 + "until it ends."


def duel(kind, seed, otherwise=enter_alone, stakes=TRUE_THINGS, passage="", **options):
    named, numbers = itertools.cycle(stakes), itertools.count()

    def answer(question):
        if question.prompt == "Who stands against you?":
            return KINDS[kind]
        if "unnamed" in question.prompt:
            return BURDEN if kind == "voice" else "my brother"
        if question.prompt == "What is your magician called?":
            return "Odile Marsh"
        if question.word_limit:
            return next(named)
        if question.kind == "write":
            return passage or f"Passage {next(numbers)}."
        return "" if question.kind == "text" else otherwise(question)

    return Story("magician", answer, seed, **options).finish()


def texts(story, *kinds):
    return [block.text for block in markdown.parse(story.journal) if isinstance(block, kinds)]


@pytest.fixture(scope="module")
def duels():
    """Some of each kind, played at random."""
    return {kind: [duel(kind, seed, at_random(seed), physical=seed % 2) for seed in range(10)] for kind in KINDS}


@pytest.mark.parametrize("kind", ["invented", "quarrel", "voice"])
def test_a_duel_is_short_and_mostly_in_the_players_words(kind):
    stories = [duel(kind, seed, stakes=["the long walks"], passage=THIRTY_WORDS) for seed in range(12)]
    own_words = [" ".join(texts(story, Narration)).replace(THIRTY_WORDS, "").split() for story in stories]
    assert mean(map(len, own_words)) <= 330
    assert mean(len(story.player.asked) for story in stories) <= 36


def test_a_duel_leaves_the_last_passage_as_a_keepsake(duels):
    stories = [story for played in duels.values() for story in played]
    for story in stories:
        keepsake = list(markdown.parse(story.journal))[-1]
        assert keepsake.label.startswith("Keepsake")
        assert keepsake.text == texts(story, Passage)[-1]


@pytest.mark.parametrize("kind", ["1", "2", "3"])
def test_a_player_who_writes_nothing_has_no_keepsake_and_is_not_spoken_for(kind):
    story = Story("magician", lambda question: kind if "stands against" in question.prompt else "").finish()
    assert "Keepsake" not in story.journal
    if kind != "1":
        assert "“" not in story.journal


def test_no_sentence_has_a_name_twice_or_speaks_as_the_player(duels):
    named_in_full = [duel("invented", seed, stakes=["Odile Marsh's boat", "her cat"]) for seed in range(4)]
    for story in (*duels["invented"], *duels["several"], *named_in_full):
        for text in texts(story, Narration, Prompt):
            assert not re.search(r"[{}]|\b(my|I)\b", re.sub("“.*?”", "", text)), text
            for sentence in re.split(r"[.?!]”? ", text):
                assert all(sentence.lower().count(mage.name.lower()) < 2 for mage in story.state.mages), sentence


@pytest.mark.parametrize("name", ["game", "invented", "tables"])
def test_no_line_has_room_for_a_name_twice(name):
    for sentence in re.split(r'[.?!]”? |["\n]', content.source(f"magician/{name}.toml").lower()):
        names = re.findall(r"\{(caster|target|you|rival|name|winner)\}", sentence)
        assert len(names) == len(set(names)), sentence


@pytest.mark.parametrize(("kind", "rival"), [("voice", BURDEN), ("quarrel", "your brother")])
def test_a_real_rival_is_named_once_and_then_has_a_stand_in(duels, kind, rival):
    for story in duels[kind]:
        assert story.journal.count(rival) == 1
        assert not re.search(r"\byou(?:'s| (?:has|is|takes|keeps|gives))\b", story.journal, re.I)


def test_the_ending_gives_back_a_quarrel_but_never_what_a_voice_says(duels):
    assert all("“Passage 0.”" in story.journal for story in (*duels["quarrel"], *duels["invented"]))
    assert not any("“Passage 0.”" in story.journal for story in duels["voice"])


@pytest.mark.parametrize("kind", ["invented", "quarrel", "voice"])
def test_the_narrator_only_ever_says_that_magic_rests_on_a_true_thing(duels, kind):
    for story in duels[kind]:
        lines = [text for text in texts(story, Narration) if re.search("sister|drinking|medication|grew up", text)]
        assert 1 <= len(lines) <= 2
        assert all("rests on" in line for line in lines)


@pytest.mark.parametrize("kind", ["quarrel", "voice"])
def test_enter_stops_a_real_duel_at_the_parley_with_no_roll_and_no_price(kind):
    for seed in range(5):
        story = duel(kind, seed)
        assert rules.outcome(story.state) == "peace"
        assert "lonelog" not in story.journal.partition("*A parley*")[2]


def test_the_helpline_is_shown_once_for_a_voice_and_kept_out_of_the_journal(duels):
    story = duels["voice"][0]
    assert sum("findahelpline" in item.text for item in story.player.shown if isinstance(item, Notice)) == 1
    assert "findahelpline" not in story.journal
