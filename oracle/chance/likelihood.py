"""The odds of a yes/no question, and the ways in which a player states them."""

import re
from typing import NamedTuple

from oracle.chance.typos import meant_word
from oracle.errors import OracleError, nearest
from oracle.text import fold, one_line

LOWEST_YES = {"almost-certain": 2, "likely": 4, "even": 6, "unlikely": 8, "remote": 10}
_OTHER_NAMES = {
    "almost-certain": "certain nearly-certain near-certain almost-certainly very-likely highly-likely "
    "extremely-likely sure-thing near-sure-thing has-to-be",
    "likely": "probable probably somewhat-likely",
    "even": "50-50 fifty-fifty evens even-odds toss-up coin-toss coin-flip",
    "unlikely": "improbable probably-not not-likely likely-not somewhat-unlikely",
    "remote": "very-unlikely highly-unlikely extremely-unlikely small-chance slim-chance long-shot longshot "
    "nearly-impossible almost-impossible impossible no-way",
}
_NAMES = {name: odds for odds, others in _OTHER_NAMES.items() for name in (odds, *others.split())}
_EVERYDAY_NAMES = (
    "even",
    "evens",
    "certain",
    "remote",
    "impossible",
    "no-way",
    "long-shot",
    "coin-toss",
    "coin-flip",
    "has-to-be",
)
"""Names that may well be part of a question, as in “Is the village remote?”"""

# These patterns are tried on words in lower case.
_SURELY_OF_CHANCE = re.compile(
    r"(?:un|im)?(?:lik[el]+y|likel(?:ier|iest|ihood)|probab\w+)|doubtful|odds|percent|\d+%|\d+(?:/|:| in | to )\d+"
)
_MAYBE_OF_CHANCE = re.compile(
    r"(?:un|im)?(?:chances?|sure|certain(?:ly|ty)?|possib\w+|plausible|expected)|doubt|doubtless|remote|iffy|dubious"
    r"|definitely|guaranteed|inevitable|hopeless|rare|rarely|cert|0?\.\d+"
)
_QUALIFIER = re.compile(
    r"very|v|quite|pretty|fairly|rather|really|somewhat|slightly|highly|extremely|super|most|more|less|almost|near"
    r"|nearly|not|no|a|an|bit|good|bad|fair|fat|slim|small|tiny|little|low|high|long|poor|outside|dead|even|about"
    r"|i|it|its|is|are|seems|think|though|but|so|still|now|\d+"
)
_VERB = "is|are|am|was|were|isnt|arent|wasnt"
_HELPING_VERB = "do|does|did|has|have|had|can|could|will|would|should|shall|might|doesnt|wont"
_DETERMINER = "the|a|an|this|that|these|those|my|your|his|her|our|their|any|another"
_PRONOUN = "i|im|you|he|hes|she|shes|it|its|we|they|theyre|there|theres|someone|somebody|anyone|something|nobody"
_ASKS = re.compile(f"{_VERB}|{_HELPING_VERB}")
_BEGINS_A_QUESTION = re.compile(f"{_ASKS.pattern}|{_DETERMINER}|{_PRONOUN}|how|what|if")
_LINKS = re.compile(rf"{_VERB}|be|been|(?:seem|look|sound|feel|become|think|find)s?|seemed|more|less|as|it|that|the")
_LEAD_IN = re.compile(r"^(?:(?:the )?odds(?: are| of)? |(?:i think )?(?:its|it is|it seems|thats) |seems |a )")
_NEAR_WORDS = ("lively", "unlike", "unlovely", "remove", "curtain", "provable", "provably", "probate", "possible")
"""Real words that are one slip away from a name."""
_MISSPELLABLE = [name for name in _NAMES if len(name) > len("evens")]
"""Too many real words are near “even”, such as Sven and seven."""

_WORD = re.compile(r"\d+(?: ?[/:] ?| in | to )\d+|\d+ ?%|\d*\.\d+|[^\W_]+(?:['’][^\W_]+)*")
_BREAK = re.compile(r"(?i)[()\[\]{}?？!;|,，–—…]|(?<!odds)[:：](?!(?<=\d.)\d)|\.(?!\d)|(?<!\S)[-/]+(?!\S)|--")
_MOST_WORDS = 6


class _Word(NamedTuple):
    """A word in lower case, and where it stands in what was typed."""

    plain: str
    start: int
    end: int


class _Clause(NamedTuple):
    """The words between two marks of punctuation, and the marks on each side."""

    words: list[_Word]
    before: str
    after: str


class _Statement(NamedTuple):
    """Words that were meant as odds. `name` is blank if they are none that we know."""

    words: list[_Word]
    name: str = ""


def odds_called(typed: str) -> str:
    """One of the five odds, from any of its names."""
    name = _joined(_words(typed, 0, len(typed)))
    if name not in _NAMES:
        raise OracleError(f"The odds are {', '.join(LOWEST_YES)}.{nearest(name, LOWEST_YES)}")
    return _NAMES[name]


def split_odds(typed: str, given: str = "") -> tuple[str, str]:
    """The question and its odds, from `likely: Is it locked?`, `Is it locked (likely)?` and the like.

    `given` is odds that were stated apart from the question. Words that seem to be odds and name none are refused,
    unless the odds are known from elsewhere.
    """
    typed = one_line(typed)
    statements = _statements(typed)
    known = [statement for statement in statements if statement.name]
    if not given and not known:
        if statements:
            raise _not_odds(typed, statements[0].words)
        return typed, "even"
    odds = odds_called(given or known[0].name)
    for statement in known:
        if _NAMES[statement.name] != odds and statement.name not in _EVERYDAY_NAMES:
            raise OracleError(f"That gives the odds twice, as {odds} and as {_NAMES[statement.name]}. Give one.")
    if known and _NAMES[known[0].name] == odds:
        return _without(typed, known[0].words), odds
    return typed, odds


def _not_odds(typed: str, words: list[_Word]) -> OracleError:
    advice = "If that is part of the question, put even: before it."
    if meant := _misspelt(words):
        advice = f"Did you mean {meant}?"
    stated = typed[words[0].start : words[-1].end]
    return OracleError(f"“{stated}” is not among the odds: {', '.join(LOWEST_YES)}. {advice}")


def _statements(typed: str) -> list[_Statement]:
    clauses = _clauses(typed)
    found = []
    for clause in clauses:
        if whole := _whole_clause(typed, clause, clauses):
            found.append(whole)
        else:
            found += filter(None, (_at_the_start(typed, clause), _at_the_end(clause)))
    return found


def _whole_clause(typed: str, clause: _Clause, clauses: list[_Clause]) -> _Statement | None:
    """Odds that punctuation sets apart from the question."""
    words, name = clause.words, _name(clause.words)
    if len(clauses) == 1:
        if _joined(words) == name and name not in _EVERYDAY_NAMES:
            return _Statement(words, name)
        return None
    is_last = clause is clauses[-1]
    if name in _EVERYDAY_NAMES and clause.before == "," and (not is_last or "?" in clause.after):
        return None  # Is it old, dark, remote?
    if name:
        return _Statement(words, name)
    if _ASKS.fullmatch(words[0].plain):
        return None
    if _misspelt(words) or _is_all_chance(words):
        return _Statement(words)
    text = typed[words[0].start : words[-1].end]
    is_label = clause is clauses[0] and clause.after.startswith((":", ")"))
    # A capital suggests a name, as in `Marl: is he lying?` or `Last Chance Saloon: is it open?`
    is_name = text.istitle() and not any(_SURELY_OF_CHANCE.fullmatch(word.plain) for word in words)
    is_aside = clause.before.endswith(("(", "[")) or (is_last and "?" in clause.before and "?" not in clause.after)
    if (is_label or is_aside) and not is_name and any(map(_is_of_chance, words)):
        return _Statement(words)
    if is_label and text.islower() and len(words) <= 3:
        return _Statement(words)
    return None


def _at_the_start(typed: str, clause: _Clause) -> _Statement | None:
    """Odds that run on into the question, as in `unlikely the door is locked`."""
    words = clause.words
    leads = [(words[:length], words[length]) for length in range(min(_MOST_WORDS, len(words) - 1), 0, -1)]
    for lead, following in leads:
        name, is_bare = _name(lead), _joined(lead) in _NAMES
        if name == "even" and not _ASKS.fullmatch(following.plain):
            return None  # Even the dog is asleep?
        if name and _BEGINS_A_QUESTION.fullmatch(following.plain):
            return _Statement(lead, name)
        if is_bare and typed[following.start].isupper():
            return _Statement(lead, name)
        if is_bare and name not in _EVERYDAY_NAMES:
            return _Statement(lead)  # “Unlikely allies appear?” could be read either way.
    for lead, following in reversed(leads):
        is_followed = bool(_BEGINS_A_QUESTION.fullmatch(following.plain))
        if is_followed and _is_all_chance(lead) and not _ASKS.fullmatch(words[0].plain):
            return _Statement(lead)
        meant = _misspelt(lead)
        if meant and (is_followed or meant not in _EVERYDAY_NAMES):
            return _Statement(lead)
    if clause.before.endswith("--") and words[0].plain == "odds":
        return _Statement(words[:2])
    return None


def _at_the_end(clause: _Clause) -> _Statement | None:
    """Odds that follow the question with no mark, as in `is it locked unlikely`. They are too unsure to be taken."""
    *question, last = clause.words
    if len(question) < 2:
        return None
    is_percentage = last.plain.endswith("%") and "?" not in clause.after
    if not is_percentage and (_name([last]) or _misspelt([last])) in ("", *_EVERYDAY_NAMES):
        return None
    while len(question) > 1 and _QUALIFIER.fullmatch(question[-1].plain) and not _LINKS.fullmatch(question[-1].plain):
        question.pop()
    if _LINKS.fullmatch(question[-1].plain):
        return None
    if re.fullmatch(_VERB, question[0].plain) and not _is_complete(question[1:], "?" in clause.after):
        return None
    return _Statement(clause.words[len(question) :])


def _is_complete(words: list[_Word], has_question_mark: bool) -> bool:
    """Whether the words after “is” make a question by themselves, as “it locked” does and “a storm” does not."""
    plain = [word.plain for word in words if not re.fullmatch(_DETERMINER, word.plain)]
    if len(plain) < 2:
        return False
    return not has_question_mark or bool(re.fullmatch(_PRONOUN, plain[0])) or plain[-1].endswith(("ed", "odds"))


def _name(words: list[_Word]) -> str:
    """The name of odds that the words give, as `it is unlikely` gives unlikely, or nothing."""
    name = _LEAD_IN.sub("", _joined(words).replace("-", " ")).removeprefix("a ").replace(" ", "-")
    for form in (name, name.removesuffix("-odds"), name.removesuffix("-chance"), name.removesuffix("-but")):
        if form in _NAMES:
            return form
    return ""


def _misspelt(words: list[_Word]) -> str:
    """The name of odds that the words narrowly miss, or nothing."""
    typed = _joined(words)
    if typed in _NAMES or typed in _NEAR_WORDS:
        return ""
    return meant_word(typed, _MISSPELLABLE)


def _is_of_chance(word: _Word) -> bool:
    return bool(_SURELY_OF_CHANCE.fullmatch(word.plain) or _MAYBE_OF_CHANCE.fullmatch(word.plain) or _misspelt([word]))


def _is_all_chance(words: list[_Word]) -> bool:
    """Whether the words speak of chance and of nothing else, as `pretty good odds` does."""
    others = [word for word in words if not _is_of_chance(word)]
    return len(others) < len(words) and all(_QUALIFIER.fullmatch(word.plain) for word in others)


def _without(typed: str, words: list[_Word]) -> str:
    """The question without those words, or the marks that set them apart."""
    before, after = typed[: words[0].start], typed[words[-1].end :]
    if before.endswith("(") and after.startswith(","):
        return before + after.lstrip(", ")
    if before.count("(") > before.count(")") and not before.rstrip().endswith("("):
        return before.rstrip(" ,;:-–—") + after
    before, after = before.rstrip(" ([{,;:|/-–—*#@\"“'"), after.lstrip(" )]}*\"”'")
    if not before or before.endswith(("?", ".", "!")):
        after = re.sub(r"^[ ,;:：|/.!?…–—-]*(?:but |that (?=\w+ \w+ \w))?", "", after)
    if after[:1].isalnum():
        return f"{before} {after}".strip()
    return before + after


def _clauses(typed: str) -> list[_Clause]:
    edges = [0, *(edge for mark in _BREAK.finditer(typed) for edge in mark.span()), len(typed)]
    runs = [words for start, end in zip(edges[::2], edges[1::2], strict=True) if (words := _words(typed, start, end))]
    ends = [0, *(words[-1].end for words in runs)]
    starts = [*(words[0].start for words in runs), len(typed)]
    marks = [typed[end:start].replace(" ", "").replace("？", "?") for end, start in zip(ends, starts, strict=True)]
    return [_Clause(words, marks[at], marks[at + 1]) for at, words in enumerate(runs)]


def _words(typed: str, start: int, end: int) -> list[_Word]:
    found = _WORD.finditer(typed, start, end)
    return [_Word(re.sub(r"'| (?=[%/:])|(?<=[/:]) ", "", fold(word[0])), *word.span()) for word in found]


def _joined(words: list[_Word]) -> str:
    return re.sub("[/:]", "-", "-".join(word.plain for word in words))
