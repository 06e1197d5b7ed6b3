"""What a story is called. A title given in play is a line of mechanics, and is then put at the head of the file."""

import re

from oracle.journal.format import markdown
from oracle.journal.format.blocks import Block, Heading, mechanics_in
from oracle.journal.format.escapes import unescape_inline
from oracle.journal.library import Journal

MARK = "\n[Title:"
_FORMERLY = "It was called “"
_HEADING = re.compile(r"\s*# (.+)")


def title_line(title: str) -> str:
    return f"[Title:{title}]"


def former_title_note(title: str) -> str:
    """The line that tells a title which was edited in before /title from one edited in since."""
    return f"{_FORMERLY}{title}”."


def former_title_in(text: str) -> str:
    """The title that the first such line in some text recalls, or nothing."""
    match = re.search(rf"(?m)^\({_FORMERLY}(.*)”\.\)$", text)
    return match[1] if match else ""


def title_of(journal: Journal) -> str:
    """A journal's title: the latest that was given in play, or by hand in the front matter or the heading."""
    front = journal.front
    if front.is_page:
        return front.title
    body = journal.body()
    match = _HEADING.match(body)
    heading = unescape_inline(match[1].strip()) if match else front.title
    at_the_head = heading if _is_nearer(front.title, heading, front.game) else front.title
    if MARK not in body:
        return at_the_head
    mechanics = "\n".join(mechanics_in(journal.blocks()))
    given: list[str] = re.findall(r"(?m)^\[Title:(.+)\]$", mechanics)
    if given and given[-1] == front.title:
        at_the_head = heading
    has_been_edited = heading != front.title or f"\n({_FORMERLY}" in mechanics
    is_edited_since = has_been_edited and former_title_note(at_the_head) not in mechanics
    return given[-1] if given and not is_edited_since else at_the_head


def titled_blocks(journal: Journal) -> list[Block]:
    """A journal's blocks, headed by the title that it has now."""
    blocks = journal.blocks()
    if blocks and isinstance(blocks[0], Heading) and blocks[0].kind == "title" and not journal.is_page:
        blocks[0] = Heading("title", title_of(journal))
    return blocks


def with_title_settled(whole: Journal, part: Journal) -> Journal:
    """A part of a story, with the whole one's title at its head, since the line that gave it may have been cut."""
    if whole.is_page:
        return part
    title = title_of(whole)
    heading = markdown.render_block(Heading("title", title))
    body = part.body()
    if match := _HEADING.match(body):
        body = body[match.end() :]
    return part._replace(front=part.front._replace(title=title), held=f"\n{heading}\n{body}")


def _is_nearer(one: str, other: str, game: str) -> bool:
    """Whether `one` is more like the game's own name, which makes `other` the one that was edited."""
    words = set(game.split("-"))

    def shared(title: str) -> int:
        return len(words.intersection(re.findall(r"\w+", title.lower())))

    return shared(one) > shared(other)
