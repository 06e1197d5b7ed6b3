"""The one grammar of tags, used by filters, privacy, import and `oracle tags`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from oracle.journal.format import structure
from oracle.text import fold, front_matter_pattern

PRIVATE = "private"
OTHER_SIGNS = ("@", "＃", "::", "---", "[[")
"""Text with a tag in it has one of these, if it has no # before a word."""

# Not inside a word, an address or a link to a heading. Chinese and Japanese put no space before a tag.
_START = re.compile(r"[#@＃](?<![/&#].)(?<!\[\[.)(?<!\]\(.)(?:\[\[([^\]\n]+)\]\]|(\S+))")
_LANGUAGE = re.compile(r"[A-Za-z](?:#|\+\+)(?!\w)")  # Such as c# and c++.
_JOINERS = "-_/"
# Properties among the words: Logseq's, and a note's front matter that came in with its text.
_LOGSEQ_PROPERTY = re.compile(r"(?im)^[ \t*-]*(tags?|private):: *(.*)")
_FRONT_MATTER = re.compile(f"^{front_matter_pattern()}", re.M)
_YAML_PROPERTY = re.compile(r"(?im)^(tags?|private) *:(?!:)(.*(?:\n[ \t]*- .*)*)")
_LINK_TO_PRIVATE = re.compile(r"(?i)\[\[private\]\]")  # To Logseq, a link is a tag.


def as_tag(name: str) -> str:
    """A name from anywhere, spelt so that it reads back as one tag: "St. Ives" gives St-Ives."""
    name = name.strip().lstrip("#@＃")
    if _LANGUAGE.fullmatch(name):
        return name
    parts = []
    for part in re.sub("['’]", "", name).split("/"):
        spaced = "".join(letter if _is_letter(letter) or letter == "_" else " " for letter in part)
        words = [re.sub("__+", "-", word.strip("_")) for word in spaced.split()]
        parts.append("-".join(words))
    return "/".join(part.strip("-") for part in parts if part.strip("-"))


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """What two spellings of one tag have in common. Case, accents, punctuation and a decorating emoji do not count."""
    parts = []
    for part in fold(as_tag(name)).replace("_", "-").split("/"):
        if any(letter.isalnum() for letter in part):
            part = "".join(letter for letter in part if not _is_picture(letter)).strip("-")
        parts.append(part.replace("\ufe0f", ""))
    return "/".join(parts)


def has_tag(tags: Iterable[str], wanted: str) -> bool:
    """Whether a tag is among these. A parent, such as places, finds its children, such as places/weir."""
    parent = f"{key_of(wanted)}/"
    return any(f"{key_of(tag)}/".startswith(parent) for tag in tags)


def distinct(tags: Iterable[str]) -> list[str]:
    """Each tag once, as it was first spelt."""
    spellings: dict[str, str] = {}
    for tag in tags:
        if key_of(tag):
            spellings.setdefault(key_of(tag), tag)
    return list(spellings.values())


def tags_in(text: str) -> list[str]:
    """The tags in a passage. Code has none, except that #private counts wherever it stands."""
    found = []
    if "#" in text or "@" in text or "＃" in text:
        placed = list(_marked(text))
        in_code = structure.in_code(text, [place for place, _ in placed])
        found += [tag for place, tag in placed if place not in in_code or has_tag([tag], PRIVATE)]
    if "::" in text or "---" in text:
        found += _in_properties(text)
    if "[[" in text and _LINK_TO_PRIVATE.search(text):
        found.append(PRIVATE)
    return found


def is_only_tags(line: str) -> bool:
    return all(word.startswith("#") for word in line.split())


def tags_on(line: str) -> list[str]:
    """The tags beside an entry's time. Where they stand alone, as an import leaves them, each word is one tag."""
    if is_only_tags(line):
        return [as_tag(word) for word in line.split()]
    return tags_in(line)


def is_private(text: str) -> bool:
    return may_be_private(text) and has_tag(tags_in(text), PRIVATE)


def may_be_private(raw: str) -> bool:
    """A quick test for the private tag that never misses one, on a file's text or any part of it."""
    lowered = raw.encode(errors="replace").lower()  # Far quicker than lowering text that is not ASCII.
    at = lowered.find(b"private")
    while at >= 0:
        start = lowered.rfind(b"\n", 0, at) + 1
        end = lowered.find(b"\n", at)
        if end < 0:
            end = len(lowered)
        if not _is_a_games_plain_line(lowered[start:end]):
            return True
        at = lowered.find(b"private", end)
    return False


def _is_a_games_plain_line(line: bytes) -> bool:
    """Whether a line is quoted, as a game's are, and has nothing that could mark a word as a tag."""
    return line.startswith(b"> ") and not any(sign.encode() in line for sign in ("#", "@", "＃", "[[", "::"))


def as_private(text: str) -> str:
    if is_private(text) or not text.strip():
        return text
    return f"{text.rstrip()}\n\n#{PRIVATE}"


def _marked(text: str) -> Iterator[tuple[int, str]]:
    """Each tag that has a # or an @ before it, and where its name starts."""
    at = 0
    while match := _START.search(text, at):
        if _is_within_a_word(text, match.start()):
            at = match.start() + 1
            continue
        if match[1]:
            yield match.start(1), as_tag(match[1])
            at = match.end()
            continue
        at = match.start(2)
        while name := _name_at_start_of(text[at : match.end()]):
            yield at, name
            at += len(name)
            if text[at : at + 1] != "#":
                break
            at += 1  # Another follows with no space between.


def _is_within_a_word(text: str, at: int) -> bool:
    """As the @ of an address is. Chinese and Japanese put no space before a tag."""
    before = text[max(0, at - 1) : at]
    return before.isalnum() and not "\u3000" <= before <= "\u9fff"


@lru_cache(maxsize=4096)
def _name_at_start_of(word: str) -> str:
    """The tag that a word starts with. It ends at any punctuation but a single - or _ or / between letters."""
    if language := _LANGUAGE.match(word):
        return language[0]
    end = 0
    for at, letter in enumerate(word):
        if _is_letter(letter):
            end = at + 1
        elif letter not in _JOINERS or at != end or at == 0:
            break
    return word[:end]


def _in_properties(text: str) -> Iterator[str]:
    properties = _LOGSEQ_PROPERTY.findall(text)
    for front_matter in _FRONT_MATTER.findall(text):
        for name, value in _YAML_PROPERTY.findall(front_matter):
            is_list = "," in value or "\n" in value or "[" in value
            properties.append((name, value if is_list else ",".join(value.split())))
    for name, value in properties:
        if name.lower() != PRIVATE:
            yield from filter(None, map(as_tag, re.split(r"[,\n#]|\]\]", value)))
        elif value.strip(" \"'").lower() in ("true", "yes"):
            yield PRIVATE


def _is_letter(letter: str) -> bool:
    """Whether a character can be part of a tag. A digit, an accent and an emoji can."""
    return unicodedata.category(letter)[0] in "LNM" or _is_picture(letter)


def _is_picture(letter: str) -> bool:
    return letter in "\u200d\ufe0f" or (letter > "\u2000" and unicodedata.category(letter) in ("So", "Sk"))
