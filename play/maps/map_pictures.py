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
from PIL import Image, ImageDraw

from campaigns import pictures
from campaigns.models import Campaign, Picture
from play.maps.backdrop import Backdrop
from rules.engine import shapes
from rules.engine.areas import Area, Tile
from rules.engine.shapes import SPAN, UNIT, Shape

SIDE, PHONE_SIDE = 4096, 1600
PART_SIDE, PHONE_PART_SIDE = 960, 560
"""Whatever the picture's own size, which would tell the map's."""
_OVERLAP = 0.02
"""Of a square. Parts that only met would show a hairline."""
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
    image = _decoded(name)
    if part:
        side = PHONE_PART_SIDE if for_phone else PART_SIDE
        # Masked before it is resized, which would smear what is unseen into what isn't.
        image = _masked(image, part).resize((side, side), Image.Resampling.BILINEAR)
    elif (scale := PHONE_SIDE / max(image.size)) < 1:
        image = image.resize((max(round(image.width * scale), 1), max(round(image.height * scale), 1)), reducing_gap=1)
    image.save(written := BytesIO(), "WEBP", quality=80, method=0)
    return written.getvalue()


def _masked(whole: Image.Image, part: Part) -> Image.Image:
    """The pixels that lie wholly in the part's tile, blank but for those that are known."""
    backdrop = part.backdrop
    across, down = whole.width / backdrop.columns, whole.height / backdrop.rows
    x, y = (part.tile[0] * shapes.SIDE + backdrop.left) * across, (part.tile[1] * shapes.SIDE + backdrop.top) * down
    left, top = ceil(x - 1e-6), ceil(y - 1e-6)
    right, bottom = floor(x + shapes.SIDE * across + 1e-6), floor(y + shapes.SIDE * down + 1e-6)
    image = whole.crop((left, top, max(right, left + 1), max(bottom, top + 1)))
    if part.shape == shapes.WHOLE:
        return image

    def pixel(vertex: shapes.Vertex) -> tuple[int, int]:
        return floor(x - left + vertex[0] / UNIT * across), floor(y - top + vertex[1] / UNIT * down)

    draw = ImageDraw.Draw(mask := Image.new("L", image.size))
    rings = sorted(shapes.rings_of(part.shape), key=lambda ring: -abs(pyclipper.Area(ring)))
    for ring in rings:
        draw.polygon([pixel(vertex) for vertex in ring], 255 if pyclipper.Orientation(ring) else 0)
    for start, end in (edge for ring in rings for edge in pairwise([*ring, ring[0]])):
        # A pixel that an edge runs through is partly unseen. The tile's own edges run through none.
        if not any(start[axis] == end[axis] in (0, SPAN) for axis in (0, 1)):
            draw.line([pixel(start), pixel(end)], 0, width=3)
    return Image.composite(image, Image.new("RGBA", image.size), mask)
