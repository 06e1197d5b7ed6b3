"""Scripted players of the Requiem, and ways to look at what they played."""

import re
from itertools import pairwise

from requiem_measures import told, writer
from scripted import Story

from oracle.journal.format import markdown
from oracle.play.player import Notice


def playing(answers, seed=0, sensible=True, **options):
    """A finished story. Each answer is for questions that match its pattern, and a list is used up in turn."""
    rest = writer(seed, sensible)

    def answer(question):
        for pattern, typed in answers.items():
            if not re.search(pattern, question.prompt):
                continue
            if isinstance(typed, str):
                return typed
            if typed:
                return typed.pop(0)
        return rest(question)

    return Story("requiem", answer, seed, **options).finish()


def scenes(story):
    """Each scene's state before and after, and its questions."""
    for (before, _), (after, asked) in pairwise(story.states):
        if after.scenes_played > before.scenes_played:
            yield before, after, asked


def narration(story):
    return " ".join(told(markdown.parse(story.journal)))


def hints(story):
    return [item.text for item in story.player.shown if isinstance(item, Notice)]


def prompts(story):
    return [question.prompt for question in story.player.asked]
