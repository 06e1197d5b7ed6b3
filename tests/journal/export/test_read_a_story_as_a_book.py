"""`--style story` is the player's book."""

import random
import re
import shutil
from functools import cache

import pytest
from book_text import book, html_text, keep, share
from driving import FIXTURES, ROOT
from scripted import Story, enter_alone

from oracle.games import catalogue
from oracle.journal.export.credits import Credits
from oracle.journal.export.passages import curled
from oracle.journal.format import markdown
from oracle.journal.format.blocks import Heading, Mechanics, Narration, Passage, Prompt

NOUNS = "kettle gate river letter garden window morning coat bridge lamp stairs winter bread voice road table"
STORY = ("--style", "story")


def writing(length, seed=0):
    """Passages of so many words, or of the limit. Short answers have five, and Enter takes whatever is offered."""
    luck = random.Random(seed)

    def answer(question):
        if question.kind == "write":
            count = min(length, question.word_limit or length)
        elif question.kind == "text" and not question.default:
            count = min(5, question.word_limit or 5)
        else:
            return ""
        return " ".join(luck.choices(NOUNS.split(), k=count)).capitalize() + "."

    return answer


@cache
def cards_played():
    return [Story(card, writing(30, at), at).finish() for at, card in enumerate(catalogue.CARDS)]


def page_of(oracle, game, tags, *blocks):
    head = (
        f"---\ntitle: A Tale\ngame: {game}\ncreated: 2026-03-01T20:00:00+01:00\ntags: [{tags}]\noracle_format: 1\n---\n"
    )
    path = oracle.library / "2026" / f"2026-03-01-2000-{game}.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(head + markdown.render([Heading("title", "A Tale"), *blocks]), "utf-8")


def answered(question, answer):
    return Prompt("20:00", question), Passage(answer)


def test_a_requiem_is_mostly_the_players(oracle):
    keep(oracle, Story("requiem", writing(60), 1).finish())
    assert share(oracle.passages(), book(oracle, "md", *STORY)) >= 0.85


@pytest.mark.parametrize(("flags", "least"), [((), 0.5), (("--no-prompts",), 0.8)])
def test_a_journey_is_mostly_the_players(oracle, flags, least):
    for story in cards_played():
        keep(oracle, story)
    assert share(oracle.passages(), book(oracle, "md", "--journey", *STORY, *flags)) >= least


def test_every_passage_of_every_released_journal_is_in_its_story(oracle):
    (oracle.library / "2026").mkdir(parents=True)
    for journal in [*FIXTURES.glob("library-2/journals/*.txt"), *ROOT.glob("journals/example-*.md")]:
        shutil.copy(journal, oracle.library / "2026" / f"{journal.stem}.md")
    passages = oracle.passages()
    assert len(passages) > 100
    for flags in ((), ("--no-prompts",)):
        text = book(oracle, "md", *STORY, *flags).lower()
        assert [passage for passage in passages if curled(passage).lower().rstrip(".") not in text] == []
        assert "lonelog" not in text


WONDER = "Fleck comes into the Colonel's nap backwards, and he lets the parachute drop nine floors."
TALE = (
    Heading("sitting", "Sunday 1 March 2026, 20:00"),
    Heading("part", "The laundry"),
    Mechanics(("[N:Lan|Good at sewing and judging character]",)),
    Narration("Faeries live behind the boiler."),
    Narration("Next comes Lan, good at sewing and judging character."),
    Heading("part", "The first session: summer"),
    Heading("scene", "Lan takes a step", 1),
    Mechanics(("=> Lan. The goal: to borrow the old parachute.",)),
    Narration("Lan is going to try to borrow the old parachute. One thing makes it hard. Colonel Wrona has a chain."),
    *answered("Show it being tried.", "Nobody has ever got past the chain, or past Colonel Wrona, to the parachute."),
    Narration("Lan's wish is overheard: “I wish he would let it drop.”"),
    *answered("Tell what Fleck does.", WONDER),
    Heading("sitting", "Tuesday 3 March 2026, 20:00"),
    Heading("scene", "How it is told now"),
    Narration(f"Here is how it was: “{WONDER}”"),
    *answered("Give another version.", "According to the second floor he had eaten a whole cheesecake that day."),
    Heading("scene", "A quiet week", 2),
    Prompt("20:00", "Show the week."),
    Narration("It rains until Friday."),
    Heading("scene", "The last of the magic"),
    Narration("One point is kept back."),
    Heading("part", "Epilogues"),
    Heading("scene", "Lan"),
    *answered("Let Lan speak.", "I have a shop in town now, with my own name over the door."),
    Heading("scene", "The first wonder"),
    Narration(f"It began so: “{WONDER}”"),
    Narration("But it was like this."),
    Narration(WONDER),
)


def test_a_tale_keeps_only_what_its_passages_need(oracle):
    page_of(oracle, "requiem", "story", *TALE)
    assert book(oracle, "md", *STORY).split("---\n")[2].split("\n\n")[1:] == [
        "Faeries live behind the boiler.",
        "## I. Summer",
        "Colonel Wrona has a chain.",
        "Nobody has ever got past the chain, or past Colonel Wrona, to the parachute.",
        "“I wish he would let it drop.”",
        curled(WONDER),
        "⁂",
        "According to the second floor he had eaten a whole cheesecake that day.",
        "⁂",
        "It rains until Friday.",
        "## Epilogues",
        "### Lan",
        "I have a shop in town now, with my own name over the door.",
        "⁂",
        f"*{curled(WONDER)}*",
        "",
    ]
    assert "Written on 1 March 2026 and 3 March 2026." in book(oracle, "pdf", *STORY)


def test_a_character_sheet_does_not_open_a_tale(oracle):
    page_of(
        oracle, "requiem", "story", *(block for block in TALE if block != Narration("Faeries live behind the boiler."))
    )
    assert "sewing" not in book(oracle, "md", *STORY)


def test_those_whom_the_players_opening_leaves_out_are_introduced_after_it(oracle):
    opening = (
        Mechanics(("[N:Fleck|A moth made of lint]",)),
        Narration("Fleck is a moth made of lint."),
        *answered("Begin the story.", "Lan has worked the mangle since she was nine."),
    )
    page_of(oracle, "requiem", "story", *TALE[:5], *opening, *TALE[5:])
    text = book(oracle, "md", *STORY)
    assert "since she was nine.\n\nFleck is a moth made of lint.\n\n## I. Summer" in text
    assert "sewing" not in text


def test_without_prompts_a_tale_has_no_narration(oracle):
    page_of(oracle, "requiem", "story", *TALE)
    text = book(oracle, "md", *STORY, "--no-prompts")
    assert not re.search("boiler|has a chain|rains|like this", text)
    assert "I wish he would" in text and "## I. Summer" in text


def test_a_story_played_on_enter_alone_still_reads_as_one(oracle):
    story = Story("requiem", enter_alone, 2).finish()
    keep(oracle, story)
    told = [block.text for block in markdown.parse(story.journal) if isinstance(block, Narration)]
    text = book(oracle, "md", *STORY)
    assert [each for each in told[:-4] if "“" not in each and curled(each) not in text] == []
    assert len(re.findall(r"(?m)^## I+\b", text)) == 3


def test_a_card_keeps_its_questions_and_short_answers_once_and_closes_with_its_keepsake(oracle):
    law = Narration("“Be kind to the late.”", "The law")
    page_of(
        oracle,
        "emperor",
        "arcana",
        Narration("You are crowned."),
        law,
        Narration("The drains are a worry. You name an heir: “Tam”."),
        Heading("scene", "Year 3", 1),
        law,
        Narration("A general has won a war. It is raining."),
        *answered("What does the general ask?", "Whether I would rather have lost."),
        *answered("Put it in a line.", "Ask early"),
        Narration("Ask early", "Keepsake, your law"),
        *answered("Anything else?", "The cat is sick."),
    )
    assert book(oracle, "md", *STORY).split("\n\n")[3:] == [
        "*You are crowned.*",
        "*The law:* “Be kind to the late.”",
        "*You name an heir: “Tam”.*",
        "*A general has won a war.*",
        "> *What does the general ask?*",
        "Whether I would rather have lost.",
        "> *Anything else?*",
        "The cat is sick.",
        "> **Ask early**\n>\n> *Your law*\n",
    ]


@pytest.mark.parametrize("kind", ["md", "html", "pdf"])
def test_the_fools_coin_is_found_on_the_day_that_it_was_found(oracle, kind):
    page_of(
        oracle,
        "fool",
        "arcana",
        Heading("sitting", "Sunday 1 March 2026, 20:00"),
        Narration("The coin goes up."),
        *answered("Where did it go?", "Under the cooker."),
        Heading("sitting", "Monday 9 March 2026, 20:00"),
        Narration("The coin turns up in a glove."),
        *answered("And now?", "Relief."),
    )
    assert re.search(r"(?is)cooker.*9 *March *2026.*turns up in a glove.*Relief", book(oracle, kind, *STORY))


def test_scenes_keep_only_the_titles_that_the_player_gave(oracle):
    oracle("play", "free", typed="/scene The ferry\nOne.\n\n/scene\nTwo.\n\n")
    assert book(oracle, "md", *STORY).endswith("## The ferry\n\nOne.\n\n⁂\n\nTwo.\n")


@pytest.mark.parametrize("style", ["full", "story"])
@pytest.mark.parametrize("kind", ["md", "html", "pdf"])
def test_the_designers_are_credited_once_at_the_back(oracle, kind, style):
    for story in cards_played()[:4]:
        keep(oracle, story)
    text = book(oracle, kind, "--style", style)
    text = html_text(text) if kind == "html" else text
    assert [text.count(name) for name in ("Alex Wilcox", "the oracle project")] == [1, 1]
    assert "Alex Wilcox" in text[-300:]


def test_a_book_knows_the_credit_of_every_game():
    for game in catalogue.all_built_in():
        credits = Credits()
        assert credits.taken_from(markdown.render([Mechanics((f"({game.credit})",))]), game.id, "") == ""
        assert credits.sentences() == [game.credit]


def test_the_opened_question_is_the_epigraph(oracle):
    keep(oracle, Story("world", writing(30), sealed="Shall I stay?").finish())
    keep(oracle, cards_played()[0])
    for kind in ("md", "html", "pdf"):
        text = book(oracle, kind, "--journey", *STORY)
        assert text.index("Shall I stay?") < text.index("The World")


def test_a_diary_leaves_out_its_machinery(oracle):
    oracle("write", "Saw [[Old Weir|the weir]] and [a note](notes/a.md) in the #garden today. #birds #walks/river")
    oracle("write", "![Recording](../attachments/a.m4a)\n\n(audio)\n\n`see. #this`\n\n#work")
    assert book(oracle, "md", *STORY).split("2026\n\n")[-1] == (
        "Saw the weir and a note in the #garden today.\n\n`see. #this`\n"
    )
    assert "#birds" in book(oracle, "html")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\"It's 'here',\" she said.", "“It’s ‘here’,” she said."),
        ("the '90s, rock 'n' roll, the cats' bowls", "the ’90s, rock ’n’ roll, the cats’ bowls"),
        ('*"Go"* and "*stay*" ("or not") "wait—"', "*“Go”* and “*stay*” (“or not”) “wait—”"),
        ("`it's` [it's](http://a.b/it's) http://a.b/it's", "`it's` [it’s](http://a.b/it's) http://a.b/it's"),
        ('```\nsay("hi")\n```', '```\nsay("hi")\n```'),
    ],
)
def test_quotation_marks_are_of_one_kind_outside_code_and_addresses(typed, shown):
    assert curled(typed) == shown
