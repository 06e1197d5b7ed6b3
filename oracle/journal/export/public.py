"""A journal's blocks as a book may show them, which is without the player's comments."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from oracle.journal.format import comments
from oracle.journal.format.blocks import Block, Heading, Mechanics, Passage, Prompt
from oracle.journal.format.markdown import parse

_PLAIN_PROMPT = re.compile(r"> \*\*(\d\d:\d\d)\*\*(?: ([^\s*][^*]*))?")


def public_blocks(body: str, stand_in: Callable[[str], str] | None = None) -> list[Block]:
    """`stand_in` gives something to put in each comment's place."""
    if "%" not in body and "<" not in body:
        return plain_page(body) or parse(body)

    def public(text: str, in_file: bool = False) -> str:
        return comments.replaced(text, stand_in, in_file) if stand_in else comments.without(text, in_file)

    blocks: list[Block] = []
    for block in parse(public(body, in_file=True)):
        if isinstance(block, Mechanics):
            blocks.append(Mechanics(tuple(map(comments.without, block.lines))))
        elif (text := public(block.text)).strip() or not isinstance(block, Passage):
            blocks.append(replace(block, text=text))
    return blocks


def plain_page(body: str) -> list[Block]:
    """Most pages are a title, then times and paragraphs, and can be read far more quickly. Any other gives nothing."""
    title, *paragraphs = body.strip("\n").split("\n\n")
    if "\\" in body or not title.startswith("# ") or "\n" in title or title[-1].isspace():
        return []
    blocks: list[Block] = [Heading("title", title[2:])]
    for paragraph in paragraphs:
        if not paragraph or "\n" in paragraph or paragraph[-1].isspace():
            return []
        if prompt := _PLAIN_PROMPT.fullmatch(paragraph):
            blocks.append(Prompt(prompt[1], prompt[2] or ""))
        elif not paragraph[0].isalnum():
            return []
        elif isinstance(above := blocks[-1], Passage):
            blocks[-1] = Passage(f"{above.text}\n\n{paragraph}")
        else:
            blocks.append(Passage(paragraph))
    return blocks
