"""Writes blocks as Markdown, and reads them back."""

import re
from collections.abc import Iterable

from oracle.journal.format import citations
from oracle.journal.format.blocks import STAR, Block, Heading, Mechanics, Narration, Passage, Prompt
from oracle.journal.format.escapes import (
    MARKER,
    OURS,
    escape_inline,
    escape_passage,
    unescape_inline,
    unescape_line,
    with_code_marked,
)
from oracle.text import one_line, trim

VEILED = "*(veiled)*"


def render(blocks: Iterable[Block]) -> str:
    """Text to append to a journal. Each block brings the blank line that goes before it."""
    text = ""
    previous: Block | None = None
    for block in blocks:
        if isinstance(block, Narration) and isinstance(previous, Narration):
            text += f">\n{render_block(block)}\n"
        elif isinstance(block, Mechanics) and isinstance(previous, Mechanics):
            text = text.removesuffix("```\n") + render_block(block).removeprefix("```lonelog\n") + "\n"
        else:
            text += f"\n{render_block(block)}\n"
        previous = block
    return text


def render_block(block: Block) -> str:
    match block:
        case Passage(text):
            return escape_passage(text)
        case Prompt(time, text, veiled=True):
            return f"> **{time}** {STAR} {VEILED}" if text == STAR else f"> **{time}** {VEILED}"
        case Prompt(time, text):
            return f"> **{time}** {inline(text)}".rstrip()
        case Narration(text, label):
            return f"> **{inline(label)}:** *{inline(text)}*" if label else f"> *{inline(text)}*"
        case Mechanics(lines):
            return "\n".join(["```lonelog", *(one_line(line).lstrip("` ") for line in lines), "```"])
        case Heading("title", text):
            return "# " + re.sub("#$", r"\\#", inline(text))
        case Heading("sitting", text):
            return f"## {text}"
        case Heading("part", text):
            return f"## *{inline(text)}*"
        case _:
            number = f"S{block.number} " if block.number else ""
            return f"### {number}*{inline(block.text)}*"


def inline(text: str) -> str:
    return escape_inline(one_line(text))


def parse(body: str) -> list[Block]:
    """Reads a journal below its front matter. Whatever is not recognisably ours is the player's."""
    return [block for block, _ in placed(body)]


def placed(body: str) -> list[tuple[Block, range]]:
    """Each block, and the numbers of its lines."""
    blocks: list[tuple[Block, range]] = []
    prose: list[str] = []
    prose_rows: list[int] = []
    mechanics: list[str] | None = None
    is_marked = False
    row = 0

    def add(block: Block | None, rows: range) -> None:
        nonlocal is_marked
        is_marked = False
        if prose_rows and (text := trim("\n".join(prose))):
            blocks.append((Passage(text), range(prose_rows[0], prose_rows[-1] + 1)))
        prose.clear()
        prose_rows.clear()
        if block:
            blocks.append((block, rows))

    for row, (line, is_code) in enumerate(with_code_marked(body.split("\n"), has_mechanics=True)):
        if mechanics is not None and not line.startswith(("```", "> **")):
            mechanics.append(line)
            continue
        if mechanics is not None:
            is_closed = line.rstrip() == "```"
            end = row + 1 if is_closed else row
            add(Mechanics(tuple(filter(None, mechanics))), range(row - len(mechanics) - 1, end))
            mechanics = None
            if is_closed:
                continue
        if not is_code and line.rstrip() == "```lonelog":
            mechanics = []
        elif not is_code and line.startswith(("#", ">")) and (ours := _block(line, has_title=bool(blocks))):
            add(ours, range(row, row + 1))
        elif not is_code and line.rstrip() == ">" and not prose and blocks and isinstance(blocks[-1][0], Narration):
            continue  # The gap between two paragraphs of narration.
        else:
            if line.strip():
                prose_rows.append(row)
            if line == MARKER and not is_code:
                is_marked = True
            else:
                prose.append(line if is_code else unescape_line(line, is_marked))
    if mechanics:
        add(Mechanics(tuple(filter(None, mechanics))), range(row - len(mechanics), row + 1))
    else:
        add(None, range(0))
    return blocks


def _block(line: str, has_title: bool) -> Block | None:
    """The block that a line of ours stands for, or None if the line is the player's."""
    match = OURS.fullmatch(citations.without(line).rstrip())
    if not match or (match["title"] and has_title):
        return None
    if match["time"]:
        if match["prompt"] in (VEILED, f"{STAR} {VEILED}"):
            return Prompt(match["time"], match["prompt"].removesuffix(VEILED).strip(), veiled=True)
        return Prompt(match["time"], unescape_inline(match["prompt"]))
    if match["narration"]:
        return Narration(unescape_inline(match["narration"]), unescape_inline(match["label"] or ""))
    if match["scene"]:
        return Heading("scene", unescape_inline(match["scene"]), int(match["number"] or 0))
    if match["part"]:
        return Heading("part", unescape_inline(match["part"]))
    if match["title"]:
        return Heading("title", unescape_inline(match["title"]))
    return Heading("sitting", match["sitting"])
