"""How large a map's picture is, and how many squares it is likely to show."""

import re
from io import BytesIO

from campaigns import pixels
from rules.common.file_checks import MB, kind_of
from rules.engine.maps import MAX_SIDE

MAX_BYTES = 100 * MB
MAX_PIXELS = pixels.MAX_PIXELS
_USUAL_SQUARES = (140, 100, 70, 150, 256, 128, 72, 50)
"""In pixels, as map makers export them."""
_USUAL_SIDE = 24


def is_picture(file: bytes) -> bool:
    return kind_of(file).endswith("picture")


def pixels_of(file: bytes) -> tuple[int, int]:
    """A picture's width and height, once upright. A damaged one is refused."""
    damaged = "That picture is cut off or damaged. Save or download it again."
    with pixels.opened(BytesIO(file), MAX_PIXELS, damaged) as image:
        size = pixels.upright_size(image)
        # A PNG has checksums, a JPEG can be decoded at an eighth of its size, and a WebP was checked on opening.
        if image.format == "PNG":
            image.verify()
        elif image.format != "WEBP":
            image.draft(None, (1, 1))
            image.load()
    return size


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
