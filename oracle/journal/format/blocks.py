"""The parts that a journal is made of."""

from collections.abc import Iterable
from typing import Literal

import msgspec

STAR = "★"
"""At the start of a prompt's text, it marks the entry as starred."""
KEEPSAKE = "Keepsake"
"""At the start of a label, it marks the narration as a keepsake."""


class Heading(msgspec.Struct, frozen=True, tag="heading"):
    """A journal's title, or the start of a sitting, a part or a scene."""

    kind: Literal["title", "sitting", "part", "scene"]
    text: str
    number: int = 0
    """A scene's number, if it has one."""


class Prompt(msgspec.Struct, frozen=True, tag="prompt"):
    """The time of an answer, and the question if there was one."""

    time: str
    text: str = ""
    veiled: bool = False


class Narration(msgspec.Struct, frozen=True, tag="narration"):
    """One paragraph in the game's voice."""

    text: str
    label: str = ""


class Mechanics(msgspec.Struct, frozen=True, tag="mechanics"):
    """Rolls, draws and notes, in Lonelog's notation."""

    lines: tuple[str, ...]


class Passage(msgspec.Struct, frozen=True, tag="passage"):
    """The player's own words, as typed."""

    text: str


Block = Heading | Prompt | Narration | Mechanics | Passage


def text_of(block: Block) -> str:
    return "\n".join(block.lines) if isinstance(block, Mechanics) else block.text


def mechanics_in(blocks: Iterable[Block]) -> list[str]:
    """Every line of mechanics among some blocks."""
    return [line for block in blocks if isinstance(block, Mechanics) for line in block.lines]
