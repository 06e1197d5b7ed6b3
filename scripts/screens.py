"""Plays the real command in a pseudo-terminal, and paints what is on its screen."""

import os
import sys
import time
from functools import cache
from pathlib import Path

import pexpect
import pyte
from PIL import Image, ImageDraw, ImageFont

from oracle.deck.cells import BLOCKS

CELL = 10, 20
MARGIN = 16
FONTS = Path(os.environ.get("FONTS", "/usr/share/fonts/truetype/dejavu"))
THEMES = {
    "dark": {"ground": "#16171d", "default": "#e2e0d8", "magenta": "#d58ae0", "red": "#f07a6e", "brown": "#e0b84a"},
    "light": {"ground": "#fbfaf6", "default": "#24242a", "magenta": "#9a2fae", "red": "#c22f22", "brown": "#94700a"},
}
_RULES = {"─": 1, "━": 2}


class DimmingScreen(pyte.Screen):
    """pyte has no faint text, so its blink stands in for it."""

    def select_graphic_rendition(self, *codes: int, **how: bool) -> None:
        changed, left = [], list(codes)
        while left:
            code = left.pop(0)
            if code in (38, 48):
                length = 2 if left[0] == 5 else 4
                changed += [code, *left[:length]]
                del left[:length]
            else:
                changed.append(5 if code == 2 else code)
        super().select_graphic_rendition(*changed)


class Session:
    def __init__(self, home: Path, *words: str, size: tuple[int, int] = (80, 24), **variables: str) -> None:
        self.screen = DimmingScreen(*size)
        self._stream = pyte.ByteStream(self.screen)
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "ORACLE_JOURNALS": str(home / "journals")}
        env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"} | variables
        self.child = pexpect.spawn(sys.executable, ["-m", "oracle", *words], dimensions=size[::-1], env=env, cwd=home)

    def watch(self, seconds: float) -> "Session":
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            try:
                self._stream.feed(self.child.read_nonblocking(65536, timeout=0.01))
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                break
        return self

    def sees(self, text: str, then: float = 0.8) -> "Session":
        """Waits for some words, and then long enough for Enter to count."""
        for _ in range(600):
            if text in "\n".join(self.watch(0.05).screen.display):
                return self.watch(then)
        raise TimeoutError(f"{text!r} never came:\n" + "\n".join(self.screen.display))

    def send(self, keys: str) -> "Session":
        self.child.send(keys.encode())
        return self

    def picture(self, theme: str = "dark") -> Image.Image:
        return painted(self.screen.buffer, self.screen.columns, self.screen.lines, THEMES[theme])


def painted(rows: dict, columns: int, lines: int, theme: dict[str, str]) -> Image.Image:
    wide, tall = CELL
    image = Image.new("RGB", (columns * wide + 2 * MARGIN, lines * tall + 2 * MARGIN), theme["ground"])
    draw = ImageDraw.Draw(image)
    for y in range(lines):
        for x in range(columns):
            cell, left, top = rows[y][x], MARGIN + x * wide, MARGIN + y * tall
            ink = _colour(cell.fg, theme)
            ground = theme["ground"] if cell.bg == "default" else _colour(cell.bg, theme)
            if cell.blink:
                ink = "#8b8b90"
            if cell.reverse:
                ink, ground = ground, ink
            image.paste(ground, (left, top, left + wide, top + tall))
            if cell.data and cell.data in BLOCKS:
                for at in range(4):
                    if BLOCKS.index(cell.data) >> at & 1:
                        across, down = left + at % 2 * wide // 2, top + at // 2 * tall // 2
                        image.paste(ink, (across, down, across + wide // 2, down + tall // 2))
            elif cell.data in _RULES:
                image.paste(ink, (left, top + tall // 2, left + wide, top + tall // 2 + _RULES[cell.data]))
            else:
                draw.text((left, top), cell.data, ink, _font(cell.bold, cell.italics))
    return image


def _colour(name: str, theme: dict[str, str]) -> str:
    if name in theme:
        return theme[name]
    return name if name in ("green", "blue", "cyan", "white", "black") else f"#{name}"


@cache
def _font(is_bold: bool, is_italic: bool) -> ImageFont.FreeTypeFont:
    face = {(True, True): "-BoldOblique", (True, False): "-Bold", (False, True): "-Oblique"}.get(
        (is_bold, is_italic), ""
    )
    return ImageFont.truetype(FONTS / f"DejaVuSansMono{face}.ttf", 16.5)
