"""Decoding a picture of any depth and colour space, with no more than one whole copy of it in memory.

It stands outside `campaigns.pictures`, which needs the database, because `steelage inspect` has none.
"""

import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from io import BytesIO
from math import ceil
from typing import IO

from PIL import ExifTags, Image, ImageCms

from rules.engine.errors import Malformed

MAX_PIXELS = 200_000_000
"""Of any picture: 800 MB once decoded. A map of 60 × 40 squares, as Dungeondraft exports it, has 157 million."""
MAX_SIDE = 65_535
_LARGE, _STRIP = 30_000_000, 2_000_000
"""In pixels: what is decoded one at a time, and how much of it is copied at once."""
_decoding_large = threading.Lock()
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Pillow would only warn, and of pictures that are within our limit.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.simplefilter("error", Image.DecompressionBombWarning)


@contextmanager
def opened(file: IO[bytes], most_pixels: int, if_damaged: str) -> Iterator[Image.Image]:
    """Open a picture, reading only its header. Any failure to decode the rest becomes `Malformed` too."""
    remedy = "Export it smaller: for a map, 100 pixels to a square is plenty."
    try:
        image = Image.open(file, formats=["PNG", "JPEG", "WEBP", "GIF"])
        if image.width * image.height > most_pixels:
            raise Image.DecompressionBombError
        if max(image.size) > MAX_SIDE:
            raise Malformed(f"That picture is more than {MAX_SIDE:,} pixels long. {remedy}")
        with _decoding_large if image.width * image.height > _LARGE else nullcontext():
            yield image
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise Malformed(f"That picture has more than {most_pixels // 10**6} million pixels. {remedy}") from error
    except MemoryError as error:
        raise Malformed(f"The server doesn't have enough memory for a picture that large. {remedy}") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Malformed(if_damaged) from error


def _orientation(image: Image.Image) -> int:
    # A PNG's own `getexif` decodes all of it, in search of what no browser would heed.
    return Image.Image.getexif(image).get(ExifTags.Base.Orientation) or 1


def upright_size(image: Image.Image) -> tuple[int, int]:
    return (image.height, image.width) if _orientation(image) in (5, 6, 7, 8) else image.size


def shrunk(image: Image.Image, scale: float, progress: Callable[[float], None] = lambda share: None) -> Image.Image:
    """The picture upright, as sRGB with alpha, and never larger than it was. The original is closed."""
    turn, profile = _TURNS.get(_orientation(image)), image.info.get("icc_profile")
    width, height = (max(1, round(side * min(scale, 1))) for side in image.size)
    image.draft(None, (width, height))
    factor = max(1, min(image.width // width, image.height // height))
    across, down, rows = image.width / factor, image.height / factor, factor * ceil(_STRIP / image.width / factor)
    narrow = Image.new(_working_mode(image), (width, ceil(down)))
    for top in range(0, image.height, rows):
        progress(top / image.height)
        strip = _in_eight_bits(image.crop((0, top, image.width, min(top + rows, image.height)))).reduce(factor)
        narrow.paste(strip.resize((width, strip.height), box=(0, 0, across, strip.height)), (0, top // factor))
    image.close()
    small = _in_srgb(narrow.resize((width, height), box=(0, 0, width, down)), profile)
    return small if turn is None else small.transpose(turn)


def _working_mode(image: Image.Image) -> str:
    """A mode that can be resampled, in the colours that the picture's profile describes."""
    if image.mode == "CMYK":
        return "CMYK"
    colours = "L" if Image.getmodebase(image.mode) == "L" else "RGB"
    return f"{colours}A" if image.has_transparency_data else colours


def _in_eight_bits(strip: Image.Image) -> Image.Image:
    if not strip.mode.startswith("I"):
        return strip.convert(_working_mode(strip))
    # `convert` would cut 16-bit grey off at 255, which is nearly black.
    wide = strip.convert("I")
    grey = wide.point(lambda shade: shade / 257 + 0.5).convert("L")
    if (clear := strip.info.get("transparency")) is not None:
        grey.putalpha(wide.point([0 if shade == clear else 255 for shade in range(2**16)], "L"))
    return grey


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The picture in sRGB. A damaged or mismatched profile is ignored, as browsers ignore it."""
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):
            colours = image.convert(image.mode.removesuffix("A"))
            source, srgb = ImageCms.ImageCmsProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
            true = ImageCms.buildTransform(source, srgb, colours.mode, "RGB").apply(colours)
            true.putalpha(image.getchannel("A") if image.mode.endswith("A") else 255)
            return true
    return image.convert("RGBA")
