"""Measures Requiems from their journals and questions. scripts/simulate runs it."""

import random
import re
import sys
from itertools import pairwise
from statistics import mean

from scripted import Story

from oracle.journal.format import markdown
from oracle.journal.format.blocks import Heading, Mechanics, Narration, Passage, Prompt
from oracle.text import count_words

NAMED = re.compile(r"\bNamed\d+")


def writer(seed, sensible=False):
    """Takes the default cast and length, then chooses at random. Each thing that it names is a word of its own."""
    luck = random.Random(seed)

    def answer(question):
        if question.kind == "choose":
            is_setup = question.prompt.startswith(("Will these", "And these", "How long", "A season passes"))
            return "" if is_setup or sensible else str(luck.randint(1, len(question.options)))
        if question.kind == "write":
            return f"Written{luck.randrange(10**6)} " + "and so on " * 8
        word = "Wished" if "wish" in question.prompt or question.prompt.startswith("Today") else "Named"
        return f"{word}{luck.randrange(10**6)}"

    return answer


def scenes_of(story):
    """The blocks of each numbered scene, up to the next heading."""
    scenes, inside = [], False
    for block in markdown.parse(story.journal):
        if isinstance(block, Heading) and block.kind != "sitting":
            inside = bool(block.number)
            scenes += [[]] * inside
        if inside:
            scenes[-1].append(block)
    return scenes


def told(blocks):
    return [block.text for block in blocks if isinstance(block, Narration)]


def logged(blocks):
    return "\n".join(line for block in blocks if isinstance(block, Mechanics) for line in block.lines)


def sentences(story):
    """Of six words or more: a shorter one, such as “It works”, is nobody's to repeat."""
    paragraphs = told(markdown.parse(story.journal))
    return [s for text in paragraphs for s in re.split(r"(?<=[.?!])\s+", text) if count_words(s) > 5]


def measure(seed, sensible=False):
    story = Story("requiem", writer(seed, sensible), seed).finish()
    scenes = scenes_of(story)
    assert len(scenes) == 18
    things = [NAMED.search(thing.name)[0] for thing in story.state.things]
    obstacles = set(NAMED.findall(story.journal)) - set(things)

    def brings_back(number, names):
        """Whether the game opens the scene with a name that an earlier scene gave it."""
        opening = scenes[number][: next(at for at, block in enumerate(scenes[number]) if isinstance(block, Passage))]
        said = " ".join(block.text for block in opening if isinstance(block, Narration | Prompt))
        earlier = markdown.render(block for scene in scenes[:number] for block in scene)
        return any(name in said and name in earlier for name in names)

    sessions = re.split(r"\n## \*The \w+ session", story.journal)[1:]
    before = "\n".join(told(markdown.parse(story.journal))).lower()
    second = Story("requiem", writer(seed + 1000, sensible), seed + 1000, told_before=before).finish()
    seen = set(sentences(story))
    unwritten = 0
    for earlier, block in pairwise(markdown.parse(story.journal)):
        if isinstance(block, Mechanics) and not isinstance(earlier, Passage):
            unwritten += logged([block]).count("|Closed]")
    return {
        "bring back a named person, object or secret": mean(brings_back(n, things) for n in range(2, 18)),
        "bring back any of those, or an obstacle": mean(brings_back(n, [*things, *obstacles]) for n in range(2, 18)),
        "words of narration in a scene": mean(count_words(" ".join(told(scene))) for scene in scenes),
        "words in the story's wordiest scene": max(count_words(" ".join(told(scene))) for scene in scenes),
        **{
            f"powers in session {n}": len(re.findall(r"(?m)^@\(.*\((?:free|\d point)", text))
            for n, text in enumerate(sessions, 1)
        },
        **{f"goals won in session {n}": sessions[n - 1].count("wins a goal") / 3 for n in (2, 3)},
        "threads opened": story.journal.count("|Open]"),
        "threads closed unwritten": unwritten,
        "narration repeated by a second story": mean(sentence in seen for sentence in sentences(second)),
        "opening repeated by a second story": sentences(second)[0] in seen
        or told(scenes_of(second)[0]) == told(scenes[0]),
        "questions": len(story.player.asked),
    }


if __name__ == "__main__":
    seeds = int(sys.argv[1]) if sys.argv[1:] else 200
    for label, sensible in (("Random choices", False), ("Enter at every menu", True)):
        rows = [measure(seed, sensible) for seed in range(seeds)]
        print(f"{label}, {seeds} seeds: mean (least to most)")
        for name in rows[0]:
            values = [row[name] for row in rows]
            print(f"  {name}: {mean(values):.3g} ({min(values):.3g} to {max(values):.3g})")
