"""Opens a card's picture file, whether it is a drawing or a photograph."""

import warnings
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from oracle import files
from oracle.errors import OracleError

MOST_BYTES = 20 * files.MEGABYTE
MOST_PIXELS = 30_000_000


def open_picture(file: Path, longest_side: int) -> Image.Image:
    """Upright, on white, and no larger than is asked for."""
    try:
        data = files.read_bytes(file, MOST_BYTES)
        if file.suffix.lower() == ".svg":
            import resvg_py

            data = resvg_py.svg_to_bytes(svg_string=data.decode(), width=longest_side, height=longest_side)
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP")) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((longest_side, longest_side))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise OracleError(f"{file} is over the limit of {MOST_PIXELS // 1_000_000} megapixels.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise OracleError(f"{file} cannot be read as a picture.") from error
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")
