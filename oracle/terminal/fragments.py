"""Hands rich's styled lines to prompt_toolkit, so that what moves looks like what stays."""

from functools import cache

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.output import ColorDepth, Output, create_output
from rich.color import Color, ColorType
from rich.console import Console
from rich.style import Style

from oracle.terminal.columns import Lines

_DEPTHS = {"truecolor": ColorDepth.TRUE_COLOR, "256": ColorDepth.DEPTH_8_BIT}


def fragments(console: Console, lines: Lines) -> StyleAndTextTuples:
    pieces: StyleAndTextTuples = []
    for line in lines:
        whole = console.get_style(line.style)
        pieces += [(style_words(whole + segment.style), segment.text) for segment in line.render(console)]
        pieces.append(("", "\n"))
    return pieces[:-1]


@cache
def style_words(style: Style) -> str:
    words = [name for name in ("bold", "dim", "italic", "reverse") if getattr(style, name)]
    if style.color:
        words.append(f"fg:{_colour_name(style.color)}")
    if style.bgcolor:
        words.append(f"bg:{_colour_name(style.bgcolor)}")
    return " ".join(words)


def colour_depth(console: Console) -> ColorDepth:
    if console.no_color:
        return ColorDepth.MONOCHROME
    return _DEPTHS.get(console.color_system or "", ColorDepth.DEPTH_4_BIT)


def output_below_the_text() -> Output:
    """What is drawn follows the text, so there is no need to ask the terminal where the cursor is."""
    output = create_output()
    setattr(output, "enable_cpr", False)  # noqa: B010
    return output


def _colour_name(colour: Color) -> str:
    if colour.type in (ColorType.DEFAULT, ColorType.STANDARD):
        return f"ansi{colour.name}"
    return colour.get_truecolor().hex
