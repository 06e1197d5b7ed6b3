"""A menu's lines, with the chosen one lit where it stands, and perhaps a card beside them."""

from rich.text import Text

from oracle.play.player import CardFace, Question
from oracle.terminal.card_pictures import GAP, face_picture, face_words
from oracle.terminal.columns import Lines, beside, width_of, wrapped
from oracle.terminal.look import Look
from oracle.text import one_line

_FEWEST_IN_TWO_COLUMNS = 9
_NUMBER_WIDTH = 5
_PREVIEW_ROWS = 7
_NARROWEST_BESIDE = 56


def has_card(question: Question) -> bool:
    return bool(question.header or question.preview)


def while_choosing(look: Look, question: Question, lit: int, width: int, height: int) -> Lines:
    """`lit` is an option's number, or 0. A menu that has a card includes its question."""
    face = question.preview(lit or 1) if question.preview else question.header
    if not face:
        is_long = len(question.options) >= _FEWEST_IN_TWO_COLUMNS
        return _fitted(_options(look, question, lit, width), lit, width, height, prefers_columns=is_long)
    picture: Lines = []
    if width >= _NARROWEST_BESIDE:
        picture = face_picture(look, face)[:height]
        width -= width_of(picture) + GAP
    options = _options(look, question, lit, width)
    prompt = wrapped(look.console, question.prompt, width, "bold")
    if question.preview:  # The list must not jump as the words above it change.
        words = [line for paragraph in face_words(look, face, width) for line in paragraph]
        words = [*words, *[Text()] * _PREVIEW_ROWS][:_PREVIEW_ROWS]
    else:
        words = _header(look, face, width, height - len(prompt) - sum(map(len, options)))
    column = [*words, *prompt, *_fitted(options, lit, width, height - len(words) - len(prompt))]
    return beside([picture, column], GAP) if picture else column


def once_chosen(look: Look, question: Question, lit: int, width: int) -> Lines:
    """What stays on the screen. Of a menu with a card, that is only the question and the line chosen."""
    options = _options(look, question, lit, width, is_chosen=True)
    if not has_card(question):
        return [line for option in options for line in option]
    if not lit:
        return []
    return [*wrapped(look.console, question.prompt, width, "bold"), *options[lit - 1]]


def _options(look: Look, question: Question, lit: int, width: int, is_chosen: bool = False) -> list[Lines]:
    options = []
    for number, option in enumerate(question.options, 1):
        label, label_style, style = f" {number:>2})", look.accent, ""
        if number == lit:
            label = f"›{number:>2})"
            label_style = style = f"bold {look.accent}"
        elif is_chosen:
            label_style = style = "dim"
        words = wrapped(look.console, one_line(option), width - _NUMBER_WIDTH, style)
        if number == lit and not is_chosen:
            label_style = f"{label_style} reverse"
        options.append(beside([[Text(label, label_style)], words], 1))
    return options


def _header(look: Look, face: CardFace, width: int, height: int) -> Lines:
    """On a short screen the space between paragraphs goes first, and then the small print."""
    paragraphs = face_words(look, face, width)
    spaced = [line for paragraph in paragraphs for line in (*paragraph, Text())]
    if len(spaced) <= height:
        return spaced
    while len(paragraphs) > 2 and sum(map(len, paragraphs)) > height:
        paragraphs.pop()
    lines = [line for paragraph in paragraphs for line in paragraph]
    return [*lines, Text()] if len(lines) < height else lines


def _fitted(options: list[Lines], lit: int, width: int, height: int, prefers_columns: bool = False) -> Lines:
    """One column if it fits, then two, and otherwise the part that is around the lit line."""
    lines = [line for option in options for line in option]
    if len(lines) <= height and not prefers_columns:
        return lines
    half = (len(lines) + 1) // 2
    two_columns = beside([lines[:half], lines[half:]], 1)
    if len(lines) == len(options) and half <= height and width_of(two_columns) <= width:
        return two_columns
    if len(lines) <= height:
        return lines
    shown = max(1, height - 1)
    lit_row = sum(map(len, options[: max(0, lit - 1)]))
    first = max(0, min(lit_row - shown // 2, len(lines) - shown))
    return [*lines[first : first + shown], Text(f"     ↑ ↓ for all {len(options)}", "dim")]
