"""How large a map's picture is, and how many squares it is likely to show."""

import re
from io import BytesIO

from PIL import ExifTags, Image

from rules.common.reading import MB, kind_of
from rules.engine.errors import Malformed
from rules.engine.maps import MAX_SIDE

MAX_BYTES = 100 * MB
MAX_PIXELS = 150_000_000
_USUAL_SQUARES = (140, 100, 70, 150, 256, 128, 72, 50)
"""In pixels, as map makers export them."""
_USUAL_SIDE = 24

# Pillow would warn of a picture that is within our limit.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS


def is_picture(file: bytes) -> bool:
    return kind_of(file).endswith("picture")


def pixels_of(file: bytes) -> tuple[int, int]:
    """Across and down, once upright. It is decoded, since only that shows whether it is whole."""
    try:
        image = Image.open(BytesIO(file), formats=["PNG", "JPEG", "WEBP", "GIF"])
        width, height = image.size
        if width * height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image.draft("RGB", (1, 1))
        image.load()
        is_on_its_side = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise Malformed(f"That picture has more than {MAX_PIXELS // 10**6} million pixels.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Malformed("That picture is cut off or damaged. Save or download it again.") from error
    return (height, width) if is_on_its_side else (width, height)


def guess(name: str, width: int, height: int) -> tuple[float, float]:
    """Columns and rows: from the name if it fits the picture's shape, or else from its size.

    >>> guess("Crypt [10x15].png", 700, 1050), guess("30x25-3000x2500.jpg", 3000, 2500), guess("inn.png", 2800, 1400)
    ((10, 15), (30, 25), (20, 10))
    """
    for pair in re.findall(r"(?<![0-9])([0-9]{1,3}) ?(?:x|×|by) ?([0-9]{1,3})(?![0-9])", name.lower()):
        for columns, rows in (map(int, pair), map(int, pair[::-1])):
            if 0 < columns <= MAX_SIDE and 0 < rows <= MAX_SIDE and 0.9 < columns / rows * height / width < 1.1:
                return columns, rows
    named = [int(side) for side in re.findall(r"(?<![0-9x])([1-9][0-9]{1,2}) ?(?:px|ppi|dpi|ppg)", name.lower())]
    for side in (*named, *_USUAL_SQUARES):
        if not (width % side or height % side) and all(4 <= one // side <= MAX_SIDE for one in (width, height)):
            return width // side, height // side
    side_of_square = max(width, height) / _USUAL_SIDE
    return max(round(width / side_of_square, 2), 1), max(round(height / side_of_square, 2), 1)
