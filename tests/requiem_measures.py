"""Measures Requiems from their journals and questions. scripts/simulate runs it."""

import random
import re
import sys
from statistics import mean

from scripted import Story

from oracle.journal.format import markdown
from oracle.journal.format.blocks import Heading, Mechanics, Narration, Prompt
from oracle.text import count_words

SETUP = ("Who is playing", "Magic is going", "Will these", "How long", "A season has passed")


def writer(seed, sensible=False):
    """Plays alone with the offered cast and length, then chooses at random. Each name is a word of its own."""
    luck = random.Random(seed)

    def answer(question):
        if question.kind == "choose":
            if sensible or question.prompt.startswith(SETUP):
                return ""
            return str(luck.randint(1, len(question.options)))
        if question.kind == "write":
            return f"Written{luck.randrange(10**6)} and so on, and so on."
        if "a comma" in question.prompt:
            return f"Typed{luck.randrange(10**6)}, and so on"
        word = "Wished" if "wish" in question.prompt else "Named"
        return f"{word}{luck.randrange(10**6)}"

    return answer


def with_own_cast(otherwise):
    """Brings a place, three Mortals, and a Faerie with two new powers."""
    cast = ["Write three", "5"]

    def answer(question):
        if question.prompt.startswith("Magic is going"):
            return "A place of my own"
        if question.prompt.startswith("Will these") and cast:
            return cast.pop(0)
        return "2" if "has two powers" in question.prompt else otherwise(question)

    return answer


def scenes_of(story):
    """The blocks of each numbered scene, up to the next heading."""
    scenes, is_inside = [], False
    for block in markdown.parse(story.journal):
        if isinstance(block, Heading) and block.kind != "sitting":
            is_inside = bool(block.number)
            if is_inside:
                scenes.append([])
        if is_inside:
            scenes[-1].append(block)
    return scenes


def told(blocks):
    return [block.text for block in blocks if isinstance(block, Narration)]


def logged(blocks):
    return "\n".join(line for block in blocks if isinstance(block, Mechanics) for line in block.lines)


def first_question(scene):
    return next(block.text for block in scene if isinstance(block, Prompt))


def measure(seed, sensible=False):
    story = Story("requiem", writer(seed, sensible), seed).finish()
    own = Story("requiem", with_own_cast(writer(seed, sensible)), seed).finish()
    scenes, asked, journal = scenes_of(story), story.player.asked, story.journal
    names = [thing.name for thing in story.state.things]
    sessions = re.split(r"\n## \*The \w+ session", journal)[1:]
    won, lost = (sum(text.count(line) for text in sessions[1:]) for line in ("wins a goal", "does not win the goal"))
    lasting = {"stranger", "left", "part", "custom"}
    return {
        "questions": len(asked),
        "questions with one's own place and cast": len(own.player.asked),
        "share that are passages": mean(question.kind == "write" for question in asked),
        "lasting changes": sum(thing.kind in lasting for thing in story.state.things),
        "advantages gained": journal.count("gains an advantage"),
        "advantages that added a die": journal.count("+1 advantage"),
        "scenes that bring back a named thing": mean(any(n in first_question(s) for n in names) for s in scenes[2:]),
        **{f"powers in session {n}": len(re.findall(r"(?m)^@\(", text)) for n, text in enumerate(sessions, 1)},
        "goals won, of those rolled for": won / (won + lost),
        "goals won, of the six chances": won / 6,
        "words of narration in a scene": mean(count_words(" ".join(told(scene))) for scene in scenes),
    }


if __name__ == "__main__":
    seeds = int(sys.argv[1]) if sys.argv[1:] else 200
    for label, sensible in (("Random choices", False), ("Enter at every menu", True)):
        rows = [measure(seed, sensible) for seed in range(seeds)]
        print(f"{label}, {seeds} seeds: mean (least to most)")
        for name in rows[0]:
            values = [row[name] for row in rows]
            print(f"  {name}: {mean(values):.4g} ({min(values):.3g} to {max(values):.3g})")
