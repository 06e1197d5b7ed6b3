"""Fits the player's own words into a narrator's sentences. What cannot safely be reworded is quoted."""

import re

from oracle.text import bare, fold, one_line

# A capital I with nothing after it is a numeral, as in Henry I.
FIRST_PERSON = re.compile(r"\b(?:me|my|mine|myself|we|us|our|ours|ourselves)\b|\bi(?=['’]| \w)", re.I)
OWNED = re.compile(r"(?:my|her|his|their) ", re.I)
ARTICLE = re.compile(r"(?:the|an?) ", re.I)
_TITLE = re.compile(
    r"(?:Mrs?|Ms|Miss|Mx|Dr|Doctor|Madame|Monsieur|Master|Inspector|Sergeant|Constable|Captain|Professor|Father|Reverend"
    r"|Alderman|Councillor|Mayor|Judge|Nurse|Matron|Major|Colonel|General|Admiral|Officer|Detective|Rabbi|Imam|Pastor|Coach"
    r"|Prof|Rev|Sgt|Capt|Señor|Señora|Herr|Frau|Signor|Signora|Mother|Widow|Farmer|Chief|Baron|Count|Countess)\.?"
)
_FAMILIAR = re.compile(
    r"Sir|Dame|Lady|Lord|Aunt|Auntie|Uncle|Cousin|Granny|Grandma|Sister|Brother|Old|Little|Big|Doña|Don|Pani|Pan"
)
_THIRD_PERSON = {
    "she": {"my": "her", "me": "her", "myself": "herself"},
    "he": {"my": "his", "me": "him", "myself": "himself"},
    "they": {"my": "their", "me": "them", "myself": "themselves"},
    "it": {"my": "its", "me": "it", "myself": "itself"},
}


def inside_quotes(text: str) -> str:
    return re.sub(r'["“]([^"“”]*)["”]', r"‘\1’", text)


def as_sentence(typed: str) -> str:
    """Fit to stand between quotation marks, at the end of a sentence."""
    text = inside_quotes(bare(typed))
    return text if text.rstrip("’").endswith(("?", "…", ".", "!")) else f"{text}."


def as_name(typed: str) -> str:
    """Quoted, if it is in the first person."""
    text = bare(typed)
    return f"“{inside_quotes(text)}”" if FIRST_PERSON.search(text) else text


def without_my(text: str, owner: str) -> str:
    """“Find my sister” becomes “Find Odile's sister”, if that leaves nothing in the first person."""
    if [word.lower() for word in FIRST_PERSON.findall(text)] == ["my"] and not re.search("[Mm]y L(?:ord|ady)", text):
        return FIRST_PERSON.sub(lambda _: f"{owner}'s", text)
    return text


def in_third_person(typed: str, pronoun: str, name: str) -> str:
    """Something that a character does, fit to follow “to” or “at”: “Find my sister” becomes “find her sister”."""
    text = bare(typed)
    if not text[1:2].isupper():
        text = text[:1].lower() + text[1:]
    swaps = _THIRD_PERSON.get(pronoun, {"my": f"{name}'s"})
    reworded = FIRST_PERSON.sub(lambda word: swaps.get(word[0].lower(), word[0]), text)
    return as_name(typed) if FIRST_PERSON.search(reworded) else reworded


def with_small_article(text: str) -> str:
    return text[0].lower() + text[1:] if ARTICLE.match(text) else text


def is_named(name: str, passage: str) -> bool:
    """Whether the passage has those very words, with or without their article."""
    article = ARTICLE.match(name)
    words = fold(name[article.end() :] if article else name)
    return bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", fold(one_line(passage))))


def retold(typed: str, owner: str, definite: bool = True) -> str:
    """A person or a thing, fit for the middle of a sentence. If `definite`, “A pin” becomes “the pin”."""
    text = bare(typed)
    if FIRST_PERSON.search(without_my(text, owner)):
        return as_name(text)
    if owned := OWNED.match(text):
        text = f"{owner}'s {text[owned.end() :]}"
    elif article := ARTICLE.match(text):
        text = ("the " if definite else article[0].lower()) + text[article.end() :]
    return without_my(text, owner)


def as_yours(typed: str) -> str:
    """For speaking to the player: “My kids” becomes “your kids”. Any other words are quoted."""
    text = bare(typed)
    if re.match("[Mm]y ", text) and not FIRST_PERSON.search(text[3:]):
        return f"your {text[3:]}"
    return text and f"“{inside_quotes(text)}”"


def short_name(name: str) -> str:
    """What somebody is called after the first mention. Anything but a plain name stays whole."""
    first, *rest = name.split() or [""]
    if not rest or not all(
        word[0].isupper() and word.replace("-", "").rstrip(".").isalpha() for word in (first, *rest)
    ):
        return name
    if _TITLE.fullmatch(first):
        return f"{first} {rest[-1]}"
    if _FAMILIAR.fullmatch(first):
        return f"{first} {rest[0]}"
    return name if first == "The" else first
