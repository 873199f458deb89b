"""A map's picture as it is kept, and the copies that are sent."""

import threading
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

import pyclipper
from cachetools import LRUCache, cached
from django.core.files.storage import default_storage
from django.urls import reverse
from PIL import Image, ImageDraw, ImageFilter

from campaigns import pictures
from campaigns.models import Campaign, Picture
from play.maps.backdrop import Backdrop
from rules.engine import shapes
from rules.engine.areas import Area, Tile
from rules.engine.maps import Point
from rules.engine.shapes import SPAN, UNIT, Shape

SIDE, PHONE_SIDE = 4096, 1600
PART_SIDE, PHONE_PART_SIDE = 960, 560
"""Whatever the picture's own size, which would tell the map's."""
_OVERLAP = 0.02
"""Of a square. Parts that only met would show a hairline."""
_ONLY_WHITE = [255 if level == 255 else 0 for level in range(256)]
_drawing = threading.Lock()
"""Every phone asks for the same new copy at once, and it is drawn for the first."""


class Placed(NamedTuple):
    """A picture's address, and where it lies, in squares."""

    id: str
    url: str
    left: float
    top: float
    width: float
    height: float


class Part(NamedTuple):
    """As much of a picture as is known in one tile."""

    backdrop: Backdrop
    tile: Tile
    shape: Shape

    @property
    def name(self) -> str:
        return f"{self.tile[0]}-{self.tile[1]}"

    @property
    def version(self) -> str:
        """The picture's key is a secret, so nothing can be worked back from this."""
        return sha256(repr(self).encode()).hexdigest()[:16]


def parts_of(backdrop: Backdrop | None, known: Area) -> list[Part]:
    return [Part(backdrop, tile, shape) for tile, shape in known.tiles.items()] if backdrop else []


def for_gm(campaign: Campaign, backdrop: Backdrop | None) -> list[Placed]:
    if not backdrop:
        return []
    url = reverse("map-picture", args=[campaign.pk, backdrop.picture])
    return [Placed("whole", url, -backdrop.left, -backdrop.top, backdrop.columns, backdrop.rows)]


def for_players(backdrop: Backdrop | None, known: Area, url: str) -> list[Placed]:
    """A part's address changes when more or less of it is known."""
    side = shapes.SIDE + 2 * _OVERLAP
    return [
        Placed(part.name, f"{url}?v={part.version}&part={part.name}", x - _OVERLAP, y - _OVERLAP, side, side)
        for part in parts_of(backdrop, known)
        for x, y in [(part.tile[0] * shapes.SIDE, part.tile[1] * shapes.SIDE)]
    ]


def copy_of(picture: Picture, for_phone: bool, part: Part | None = None) -> bytes:
    """The picture as it is sent, or nothing if its file has gone."""
    if not (for_phone or part):
        return pictures.content_of(picture)
    if not (picture.file and default_storage.exists(picture.file.name)):
        return b""
    with _drawing:
        return _copy(picture.file.name, for_phone, part)


def find(campaign: Campaign, backdrop: Backdrop | None) -> Picture | None:
    return campaign.pictures.filter(key=backdrop.picture, is_map=True).first() if backdrop else None


@lru_cache(maxsize=1)
def _decoded(name: str) -> Image.Image:
    """Up to 64 MB."""
    with default_storage.open(name) as file:
        return Image.open(file).convert("RGBA")


@cached(LRUCache(32 * 2**20, getsizeof=lambda webp: len(webp) + 20_000))
def _copy(name: str, for_phone: bool, part: Part | None) -> bytes:
    if part:
        image = _masked(_tile(name, part.backdrop, part.tile, PHONE_PART_SIDE if for_phone else PART_SIDE), part.shape)
    elif (scale := PHONE_SIDE / max((image := _decoded(name)).size)) < 1:
        image = image.resize((max(round(image.width * scale), 1), max(round(image.height * scale), 1)), reducing_gap=1)
    image.save(written := BytesIO(), "WEBP", quality=80, method=0, exact=True)
    return written.getvalue()


class _TilePicture(NamedTuple):
    image: Image.Image
    corner: Point
    """Where the tile's own corner lies on it."""
    scale: Point
    """Pixels to a square."""
    smear: int
    """How many pixels away the resizing may have carried a colour."""


@cached(LRUCache(48 * 2**20, getsizeof=lambda tile: 4 * tile.image.width**2))
def _tile(name: str, backdrop: Backdrop, tile: Tile, side: int) -> _TilePicture:
    """The pixels that lie wholly in a tile, at the size that is sent. Each step that shows more masks them again."""
    whole = _decoded(name)
    across, down = whole.width / backdrop.columns, whole.height / backdrop.rows
    x, y = (tile[0] * shapes.SIDE + backdrop.left) * across, (tile[1] * shapes.SIDE + backdrop.top) * down
    left, top = ceil(x - 1e-6), ceil(y - 1e-6)
    right, bottom = floor(x + shapes.SIDE * across + 1e-6), floor(y + shapes.SIDE * down + 1e-6)
    image = whole.crop((left, top, max(right, left + 1), max(bottom, top + 1)))
    wider, taller = side / image.width, side / image.height
    return _TilePicture(
        image.resize((side, side), Image.Resampling.BILINEAR),
        ((x - left) * wider, (y - top) * taller),
        (across * wider, down * taller),
        ceil(max(1, wider, taller) + max(wider, taller) / 2 + 0.5),
    )


def _masked(tile: _TilePicture, shape: Shape) -> Image.Image:
    """Blank but for the pixels that owe nothing to what is unseen."""
    if shape == shapes.WHOLE:
        return tile.image
    (left, top), (across, down), last = tile.corner, tile.scale, tile.image.width - 1

    def pixel(vertex: shapes.Vertex) -> tuple[int, int]:
        x, y = floor(left + vertex[0] / UNIT * across), floor(top + vertex[1] / UNIT * down)
        return min(max(x, 0), last), min(max(y, 0), last)

    draw = ImageDraw.Draw(mask := Image.new("L", tile.image.size))
    rings = sorted(shapes.rings_of(shape), key=lambda ring: -abs(pyclipper.Area(ring)))
    for ring in rings:
        draw.polygon([pixel(vertex) for vertex in ring], 255 if pyclipper.Orientation(ring) else 0)
    for start, end in (edge for ring in rings for edge in pairwise([*ring, ring[0]])):
        # A pixel that an edge runs through is partly unseen. The tile's own edges run through none.
        if not any(start[axis] == end[axis] in (0, SPAN) for axis in (0, 1)):
            draw.line([pixel(start), pixel(end)], 0)
    for radius in (tile.smear, 0), (0, tile.smear):
        mask = mask.filter(ImageFilter.BoxBlur(radius)).point(_ONLY_WHITE)
    image = Image.new("RGBA", mask.size)
    image.paste(tile.image, mask=mask.convert("1", dither=Image.Dither.NONE))
    return image
