"""What a chapter is made of: a journal's blocks, and two things that only a book has."""

from typing import NamedTuple

from oracle.journal.format.blocks import KEEPSAKE, STAR, Block, Narration, Prompt


class Ornament(NamedTuple):
    """Parts two scenes, in place of a heading that the player did not write."""


class Refrain(NamedTuple):
    """An earlier passage that returns to close a story."""

    text: str


Piece = Block | Ornament | Refrain


def keepsake_caption(keepsake: Narration) -> str:
    """What a keepsake is, such as "what you are tending"."""
    return keepsake.label.removeprefix(KEEPSAKE).lstrip(", ")


def prompt_words(prompt: Prompt) -> str:
    """A veiled question keeps only its star."""
    if not prompt.veiled:
        return prompt.text
    return f"{STAR} (veiled)" if prompt.text else "(veiled)"


def is_labelled_quotation(narration: Narration) -> bool:
    """Such words are the player's own, so they are not set as the game's are."""
    return bool(narration.label) and narration.text.startswith("“") and narration.text.endswith("”")
