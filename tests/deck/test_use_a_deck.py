"""Our own deck, and a player's."""

import re
import sys

import pytest
from driving import ROOT, Terminal
from PIL import Image

from oracle.chance.cards import deck
from oracle.deck.cells import SIZES
from oracle.deck.layout import pictures_in
from oracle.deck.pictures import OURS, DeckPictures, description, our_drawing

RED, BLUE = (255, 0, 0), (0, 0, 255)
CODES = [card.code for card in deck("tarot")]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "deck").mkdir()
    return tmp_path / "deck"


def add(folder, name, colour=RED, size=(110, 190)):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, colour).save(folder / name)


def ground(pictures, code):
    return pictures.cells(code, "small").grid()[0][0].ground


def test_every_card_has_a_picture_and_a_description_of_its_own():
    assert len({our_drawing(code) for code in [*CODES, "back"]}) == 79
    assert len({description(code) for code in CODES}) == 78
    for size, (columns, rows) in SIZES.items():
        grids = [DeckPictures().cells(code, size).grid() for code in CODES]
        assert {(len(grid[0]), len(grid)) for grid in grids} == {(columns, rows)}


def test_the_cells_are_those_of_the_drawings(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(ROOT / "scripts")])
    from build_deck import cells_of, inks_of, open_picture

    for code, file in pictures_in(OURS).items():
        made = cells_of(open_picture(file, 480), "small", inks_of(file)).grid()
        built = DeckPictures().cells(code, "small").grid()
        # Another version of the renderer may shade an edge differently.
        differing = sum(a != b for rows in zip(made, built, strict=True) for a, b in zip(*rows, strict=True))
        assert differing < 10, "python scripts/build_deck.py"


def test_a_players_picture_keeps_its_shape_and_a_missing_card_is_ours(folder):
    add(folder, "h1200/Major_Arcana/09.PNG")
    pictures = DeckPictures(folder)
    assert (ground(pictures, "M9"), len(pictures.cells("M9", "large").grid()[0])) == (RED, 16)
    assert pictures.cells("M0", "large") == DeckPictures().cells("M0", "large")


def test_drawings_backs_and_another_order_of_the_majors_are_followed(folder):
    (folder / "scalable/minor_arcana/cups").mkdir(parents=True)
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 7 9"><rect width="7" height="9" fill="blue"/></svg>'
    (folder / "scalable/minor_arcana/cups/ace.svg").write_text(drawing)
    for name, colour in (("h750/major_arcana/08.png", RED), ("card_backs/a.png", RED), ("card_backs/b.png", BLUE)):
        add(folder, name, colour)
    about = '[card_backs]\ndefault = "b"\n[remap_major_arcana]\n08 = "justice"\n11 = "strength"'
    (folder / "deck.toml").write_text(about)
    pictures = DeckPictures(folder)
    assert [ground(pictures, code) for code in ("ACu", "M11", "back")] == [BLUE, RED, BLUE]
    assert pictures.own_picture("M8", 100) is None


@pytest.mark.parametrize("fault", ["damaged", "huge", "not a drawing"])
def test_a_picture_that_cannot_be_shown_gets_one_line_and_our_card(folder, fault):
    (folder / "h750/major_arcana").mkdir(parents=True)
    if fault == "huge":
        Image.new("1", (6000, 6000)).save(folder / "h750/major_arcana/09.png")
    else:
        (folder / f"h750/major_arcana/09.{'png' if fault == 'damaged' else 'svg'}").write_text("<nothing")
    warnings = []
    pictures = DeckPictures(folder, warnings.append)
    assert [pictures.cells("M9", size) for size in SIZES] == [DeckPictures().cells("M9", size) for size in SIZES]
    assert len(warnings) == 1
    assert re.fullmatch(r".*09\.\w+ (is over the limit|cannot be read).*Our own card is shown instead.", warnings[0])


def test_the_setting_refuses_a_folder_with_no_cards_and_then_shows_them(oracle, folder):
    assert "no pictures of cards" in oracle("config", "deck", folder, fails=True).stderr
    add(folder, "h750/major_arcana/09.png")
    oracle("config", "deck", "deck")
    assert b"48;2;255;0;0" in Terminal("card", "hermit", env={"COLORTERM": "truecolor"}).sees("Drawn").raw
