"""Small operations on words, shared by every layer."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

PASSAGE_LIMIT = 1_000_000
LINE_ENDS = "\n\r\x0b\x0c\x85\u2028\u2029"

_ESCAPE_CODE = re.compile(
    r"\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f]"
)
_LINE_BREAK = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_SURROGATES = re.compile("[\ud800-\udfff]+")
# Han, hiragana, katakana, and Thai with its neighbours, each at about the length of a word.
_UNSPACED_WORD = (
    "[\u3005\u3400-\u9fff\U00020000-\U000323af]{1,2}|[\u3041-\u309f]{1,3}|[\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f]+"
    "|[\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff]{1,5}"
)
SENTENCE_END = r"(?<!\bMrs)(?<!\b[MD][rs])(?<!\bSt)[.!?…][\"”’]?"
"""A pattern for the mark that ends a sentence, with any closing quotation mark. The stop in “Dr.” is not one."""
_SHORTEST_ALONE = 25  # Letters. A shorter last sentence says too little by itself.
_SLOT = re.compile(r"\{(\w+)\}")
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]")
# Marks that make another letter, and not an accented one: kana voicing, Hangul's parts, and the breve of й.
_JOINING = frozenset(map(chr, (0x3099, 0x309A, 0x306, 0x308, *range(0x1161, 0x11C3))))
_OWN_LETTERS = "йїў"
_PLAIN_LETTERS = {"’": "'", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"}
_ASCII = bytes(range(128))


def clean(text: str) -> str:
    """Text with Unix line ends, and nothing in it that a terminal would obey."""
    if text.replace("\n", " ").isprintable():
        return text
    return _ESCAPE_CODE.sub("", _LINE_BREAK.sub("\n", _SURROGATES.sub(_as_letters, text)))


def _as_letters(surrogates: re.Match[str]) -> str:
    """Mends surrogates, which are bytes that the locale could not read, or the two halves of an escaped letter."""
    try:
        return surrogates[0].encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    except UnicodeEncodeError:
        return surrogates[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def trim(passage: str) -> str:
    """A passage without blank lines around it. The first line keeps its indent."""
    return re.sub(r"\A\s*\n", "", passage.rstrip())


def one_line(text: str) -> str:
    return " ".join(text.split())


def front_matter_pattern(opening: str = "---", closing: str = "---") -> str:
    """A pattern for a block of properties between two fences. Its one group is the lines inside."""
    return rf"{opening}[ \t]*\n((?s:.*?))(?m:^){closing}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def fill(template: str, slots: Mapping[str, object]) -> str:
    """Fills {slot}, or {Slot} with a capital, in one pass, so that a value is never read as a template."""

    def value(match: re.Match[str]) -> str:
        text = str(slots[match[1].lower()])
        return capital(text) if match[1][0].isupper() else text

    return _SLOT.sub(value, template)


def bare(text: str) -> str:
    """A short answer fit to stand inside a sentence: no quotation marks around it, no full stop."""
    text = one_line(text)
    if re.fullmatch(r'["“][^"“”]*["”]\.?', text):
        text = text.rstrip(".")[1:-1]
    return text.rstrip(".!,;: ") or text


def excerpt(text: str, limit: int = 140) -> str:
    """The opening of a passage: whole sentences if any fit, otherwise whole words."""
    text = one_line(text)
    if len(text) <= limit:
        return text
    if sentences := re.match(rf".{{20,}}{SENTENCE_END}(?= )", text[: limit + 1]):
        return sentences[0]
    words = text[:limit].rsplit(" ", 1)[0]
    return words.rstrip(",;:") + "…"


def closing_words(text: str, limit: int = 130) -> str:
    """The end of a passage, where its point usually is: whole sentences, with the cut marked."""
    text = one_line(text)
    if len(text) <= limit:
        return text
    starts = [0, *(match.end() for match in re.finditer(rf"{SENTENCE_END} +|[。！？](?=.)", text))]
    fitting = [start for start in starts if len(text) - start <= limit]
    longer = [start for start in starts if limit < len(text) - start <= limit * 2]
    # One sentence may run over the limit, and so may two if the last is too short to stand alone.
    if longer and (not fitting or len(text) - fitting[0] < _SHORTEST_ALONE):
        tail = text[longer[-1] :]
    elif fitting:
        tail = text[fitting[0] :]
    else:
        tail = text[-limit:].split(" ", 1)[-1]
    return tail if tail == text else f"… {tail}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """The items as a sentence has them: a, b and c."""
    names = [str(item) for item in items]
    if len(names) < 2:
        return "".join(names)
    others = ", ".join(names[:-1])
    if any(f" {conjunction} " in name for name in names):
        others += ","
    return f"{others} {conjunction} {names[-1]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number and its noun: 1 day, 2 days."""
    if number != 1:
        noun = plural or f"{noun}s"
    return f"{number:,} {noun}"


def named_or_counted(names: Sequence[str], noun: str, plural: str = "") -> str:
    """The names if there are only a few, and otherwise how many there are."""
    return listed(names) if len(names) < 4 else counted(len(names), noun, plural)


def count_words(text: str) -> int:
    """How many words a text has. For scripts that put no spaces between words, it is an estimate."""
    if max(text, default="") > "\u0e00":
        text = re.sub(_UNSPACED_WORD, " word ", text)
    return len([word for word in text.split() if any(map(str.isalnum, word))])


def fold(text: str) -> str:
    """Text without case or accents, for comparing."""
    if text.isascii():
        return text.lower()
    # Most text has few distinct letters beyond ASCII, and replacing those is far quicker than normalising it all.
    data = text.encode("utf-8", "replace").lower()
    letters = set(data.translate(None, _ASCII).decode())
    if not letters.isdisjoint(_JOINING) and not unicodedata.is_normalized("NFC", text):
        return fold(unicodedata.normalize("NFC", text))
    for letter in letters:
        if (folded := _fold_letter(letter)) != letter:
            data = data.replace(letter.encode(), folded.encode())
    return data.decode()


@cache
def _fold_letter(letter: str) -> str:
    if letter.casefold() in _OWN_LETTERS:
        return letter.casefold()
    plain = unicodedata.normalize("NFC", _without_accents(letter))
    return _PLAIN_LETTERS.get(plain, plain)


def _without_accents(text: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())


def slug(text: str) -> str:
    """A name made of letters, digits and hyphens, legal in a file name on every system."""
    name = re.sub(r"[\W_]+", "-", _without_accents(fold(text)).replace("'", ""))[:60].strip("-")
    return f"{name}-1" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name) else name


def fingerprint(text: str | bytes) -> str:
    """Ten hex digits by which a text can be recognised without being kept."""
    from hashlib import blake2s

    data = text.encode() if isinstance(text, str) else text
    return blake2s(data, digest_size=5).hexdigest()


def roman(number: int) -> str:
    """An arcana card's numeral."""
    if number == 0:
        return "0"
    units = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
    return "X" * (number // 10) + units[number % 10]
