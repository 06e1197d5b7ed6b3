"""Reads English closely enough to tell what a passage needs in order to be followed."""

import re
from collections.abc import Iterator

from oracle.text import count_words

_SHORT_ANSWER = 10
_SHORT_SENTENCE = 5
_FEWEST_IN_A_REQUOTATION = 6

_QUOTATION = re.compile(r"“([^“”]*)”")
_SENTENCE_END = re.compile(r"(?<!\bMrs)(?<!\b[MD][rs])(?<!\bSt)[.!?…][”’]? +(?![a-z])")
_WORD = re.compile(r"[^\W_]+")
_REPLY = re.compile(
    r"(?:Yes|No|Not|Because|Only|Just|Nothing|That|This|They|It|To|By|With|Neither|Both|Badly|Mostly|Whether)\b"
    r"|(?:She|He) (?:does|doesn|did|didn|is|isn|can|won|will|has)(?:['’]t| not)?[.,:;]"
)
_NAME_AND_CLAUSE = re.compile(r"[^,]*, (?:who|which) [^,]*")
_OPENS_WITH_A_PRONOUN = re.compile(r"(?:It|Its|He|His|She|Her|They|Their|That|This|These|So|But|And)\b")
_PRONOUN = re.compile(r"(?i)\b(?:it|he|him|she|her|they|them|these|this(?=[.,?]))\b")
_ANTECEDENT = re.compile(r"(?i)\b(?:an?|the|your|some\w+|one|who)\b|“")
_SPEAKS = re.compile(r"\b(?:says?|asks?|tells?|said)\b(?!:)")
_COMMON_WORDS = """
    about after again also always another anything back because been before being both come comes could does done down
    each else even ever every everything first from give goes going have having here into just know last like long look
    made make makes many might more most much must never next nobody nothing once only other over same says should
    since some somebody someone something still such take takes tell than that their them then there these they thing
    things think this those though three through time today under until very want well were what when where whether
    which while will with without would write your yourself
"""
_COMMON = frozenset(_COMMON_WORDS.split())


def bare_words(text: str) -> str:
    """The words alone, with a space on each side, so that one text can be looked for in another."""
    return f" {' '.join(_WORD.findall(text.casefold()))} "


def sentences(paragraph: str) -> list[str]:
    """A quotation is never split."""
    found, start = [], 0
    for end in _SENTENCE_END.finditer(paragraph):
        sentence = paragraph[start : end.end()]
        if sentence.count("“") <= sentence.count("”"):
            found.append(sentence.strip())
            start = end.end()
    if rest := paragraph[start:].strip():
        found.append(rest)
    return found


def quotations(text: str) -> list[str]:
    return _QUOTATION.findall(text)


def whole_quotation(text: str) -> str:
    """What is inside the marks, if the text is one quotation and nothing else."""
    match = _QUOTATION.fullmatch(text.removesuffix("."))
    return match[1] if match else ""


def is_long(quotation: str) -> bool:
    return count_words(quotation) >= _FEWEST_IN_A_REQUOTATION


def quoted_answers(sentence: str) -> list[str]:
    """The quotations that give something written or named, and not those that a character speaks."""
    frame = _QUOTATION.sub("“”", sentence)
    if _SPEAKS.search(frame) or not _WORD.search(frame):
        return []
    return quotations(sentence)


def topics(text: str) -> set[str]:
    """The words that say what a text is about, without their plural endings."""
    words = _WORD.findall(text.casefold())
    return {word.removesuffix("s") for word in words if len(word) > 3 and word not in _COMMON}


def taken_as_known(text: str) -> set[str]:
    """The topics that a text expects its reader to have met: names, and whatever follows "the"."""
    return topics(" ".join(re.findall(r"(?<=\b[Tt]he )\w+|(?<=[a-z,] )[A-Z]\w+", text)))


def runs(text: str, length: int) -> Iterator[tuple[str, ...]]:
    """Each stretch of so many words."""
    words = _WORD.findall(text.casefold())
    return (tuple(words[at : at + length]) for at in range(len(words) - length + 1))


def follows_on(sentence: str) -> bool:
    """Whether a sentence needs the one before it."""
    return bool(_OPENS_WITH_A_PRONOUN.match(sentence))


def points_back(question: str) -> bool:
    """Whether a question has a pronoun before anything that it could stand for."""
    pronoun = _PRONOUN.search(question)
    return bool(pronoun and not _ANTECEDENT.search(question, 0, pronoun.start()))


def leans_on(question: str, answer: str) -> bool:
    """A short answer leans on its question. So does one that opens as only a reply could, or with no whole sentence."""
    answer = answer.lstrip()
    if count_words(answer) < _SHORT_ANSWER or answer[:1].islower():
        return True
    if "?" not in question:
        return False
    opening = re.split(r"(?<=[.!?…])\s", answer, maxsplit=1)[0]
    return bool(count_words(opening) < _SHORT_SENTENCE or _REPLY.match(opening) or _NAME_AND_CLAUSE.fullmatch(opening))
