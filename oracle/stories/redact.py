"""Takes the words of a deleted or private entry out of a save."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from oracle.journal.entries import Entry
from oracle.journal.format import markdown
from oracle.journal.format.tags import is_private
from oracle.journal.quotations import Words
from oracle.play.save import Save, Scene

GONE = "…"
_FEWEST_LETTERS = 16  # With its tag. A shorter answer might be the id of an option.


def without_words(save: Save, holds_them: Callable[[str], bool]) -> Save:
    """A copy of the save with a mark in place of the words, so that the game replays along the same path.

    Drafts are left alone.
    """
    changed = with_each_text(save, lambda text: GONE if holds_them(text) else text)
    if any(holds_them(mark.words) or holds_them(mark.wrote) for mark in save.marks):
        changed.forget_marks()
    return changed


def with_each_text(save: Save, change: Callable[[str], str]) -> Save:
    """A copy in which all the text that the game holds has been through `change`."""

    def changed(value: Any) -> Any:
        if isinstance(value, dict):
            return {changed(key): changed(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(changed, value))
        return change(value) if isinstance(value, str) else value

    def values_of(record: dict[str, Any]) -> dict[str, Any]:
        return {field: changed(value) for field, value in msgspec.to_builtins(record).items()}

    scenes = [
        Scene(
            scene.number,
            values_of(scene.state),
            values_of(scene.kit),
            [replace(step, value=changed(step.value)) for step in scene.steps],
        )
        for scene in save.scenes
    ]
    return replace(save, scenes=scenes)


def without_hidden(save: Save, entries: Iterable[Entry]) -> Save:
    """A copy of the save without the words that have been made private since the game was given them."""
    entries = [entry for entry in entries if entry.is_hidden]
    texts = [entry.text for entry in entries]
    # An entry may have been reworded too. Its question and time still say which answer it was.
    prompts = {entry.prompt for entry in entries if entry.question}
    texts += [mark.words for mark in save.marks if not prompts.isdisjoint(markdown.parse(mark.wrote))]
    hidden = Words(text for text in texts if len(text) >= _FEWEST_LETTERS)
    # What still has its tag in the save was never given to the game.
    return without_words(save, lambda text: hidden.are_woven_into(text) and not is_private(text))
