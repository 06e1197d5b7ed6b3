"""Makes the manual's pictures, and the recording of the Fool's toss, by playing the real command.

python scripts/make_pictures.py    needs DejaVu Sans Mono, in the folder that FONTS names or where Debian puts it
"""

import tempfile
import time
from copy import deepcopy
from pathlib import Path

from PIL import Image, ImageOps
from screens import CELL, MARGIN, THEMES, Session, painted

DOCS = Path(__file__).parent.parent / "docs"
EVENING = {"ORACLE_NOW": "2026-12-29T21:04", "ORACLE_SEED": "134"}
ANSWER = "The man next door took my bins in. When I thanked him he said that they had been in his way. They had not."
FRAME = 0.04


def first_evening(home: Path) -> None:
    play = Session(home, **EVENING).sees("Number, then")
    save(play.picture(), "home.png", rows=20)
    play.send("\r").sees("0 words").send(ANSWER).sees("They had not")
    save(play.picture(), "page.png", rows=10)
    play.send("\r\r").sees("That is saved").send("\x03").sees("Add to today's page")
    play.send("9\r").sees("What goes in").send("\r").sees("Go on, with").send("\r").sees("book called")
    play.send("Small Mercies\r").sees("kind of file")
    save(play.picture(), "book.png", first_row=2)


def reading(home: Path) -> None:
    cards = ("--cards", "the fool, the moon reversed, queen of cups")
    play = Session(home, "reading", "--question", "Do I take the job?", *cards, **EVENING)
    save(play.sees("0 words").picture("light"), "reading.png", first_row=2)


def toss(home: Path) -> None:
    play = Session(home, "fool", **EVENING).sees("Which coin?")
    screens = [(deepcopy(play.screen.buffer), 2.0)]
    typed = [
        ("\r", 2.2),
        ("2", 0.5),
        ("\r", 1.2),
        *((letter, 0.06) for letter in "Under the dresser, with the batteries."),
    ]
    for keys, seconds in typed:
        play.send(keys)
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            screens.append((deepcopy(play.watch(FRAME).screen.buffer), FRAME))
    screens.append((deepcopy(play.watch(0.3).screen.buffer), 2.5))
    first, *rest = (painted(rows, 80, 24, THEMES["dark"]) for rows, _ in screens)
    durations = [round(1000 * seconds) for _, seconds in screens]
    first.save(DOCS / "toss.gif", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def save(picture: Image.Image, name: str, first_row: int = 0, rows: int = 24) -> None:
    top, bottom = MARGIN + first_row * CELL[1], MARGIN + rows * CELL[1]
    ground = picture.getpixel((0, 0))
    picture = ImageOps.expand(picture.crop((0, top, picture.width, bottom)), (0, MARGIN), ground)
    picture.quantize(128, dither=Image.Dither.NONE).save(DOCS / name, optimize=True)


if __name__ == "__main__":
    for make in (first_evening, reading, toss):
        with tempfile.TemporaryDirectory() as folder:
            make(Path(folder))
