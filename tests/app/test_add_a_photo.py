"""A photo in an entry, and in a book."""

import re
from base64 import b64decode
from io import BytesIO

import pillow_heif
import pytest
from driving import photo_bytes
from PIL import Image


def test_a_photo_is_copied_in_and_linked_from_the_page(oracle, tmp_path):
    (tmp_path / "my heron.jpg").write_bytes(photo_bytes())
    oracle("write", "--photo", "my heron.jpg", "A heron.")
    oracle("daily", "--no-prompt", typed="/photo 'my heron.jpg'\nAgain.\n\n")
    (photo,) = (oracle.library / "photos").iterdir()
    assert photo.read_bytes() == photo_bytes()
    assert oracle.text().count(f"![](../photos/{photo.name})") == 2


def test_a_file_that_is_no_picture_is_refused(oracle, tmp_path):
    (tmp_path / "notes.jpg").write_text("words")
    assert "is not a picture" in oracle("write", "--photo", "notes.jpg", fails=True).stderr
    assert not oracle.journals()


def picture(image, kind):
    file = BytesIO()
    image.save(file, kind)
    return file.getvalue()


def in_the_book(oracle):
    (data,) = re.findall(r'src="data:image/\w+;base64,([^"]+)', oracle("export", "--format", "html").stdout)
    return Image.open(BytesIO(b64decode(data)))


def test_a_heic_photo_shows_in_books(oracle, tmp_path):
    pillow_heif.register_heif_opener()
    (tmp_path / "weir.heic").write_bytes(picture(Image.new("RGB", (64, 48), "red"), "HEIF"))
    assert "HEIC" not in oracle("write", "--photo", "weir.heic").stderr
    shown = in_the_book(oracle)
    assert (shown.format, shown.size, shown.getpixel((5, 5))[0] > 240) == ("JPEG", (64, 48), True)


def test_a_grey_png_of_16_bits_looks_the_same_in_a_book(oracle, tmp_path):
    (tmp_path / "scan.png").write_bytes(picture(Image.new("I;16", (8, 8), 100 * 257), "PNG"))
    oracle("write", "--photo", "scan.png")
    assert in_the_book(oracle).getpixel((0, 0)) == (100, 100, 100)


@pytest.mark.filterwarnings("error")
def test_a_photo_of_200_megapixels_is_kept_and_shown(oracle, tmp_path):
    (tmp_path / "vast.jpg").write_bytes(picture(Image.new("L", (16_320, 12_240), 90), "JPEG"))
    oracle("write", "--photo", "vast.jpg")
    assert in_the_book(oracle).size == (1600, 1200)
