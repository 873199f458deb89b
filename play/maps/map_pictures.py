"""A map's picture as it is kept, and the copies that are sent."""

import threading
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from math import ceil, floor
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.core.files.storage import default_storage
from django.urls import reverse
from PIL import Image, ImageDraw

from campaigns import pictures
from campaigns.models import Campaign, Picture
from play.maps.backdrop import Backdrop
from rules.engine.maps import BattleMap, Fog

SIDE, PHONE_SIDE = 4096, 1600
ACROSS = 4
PARTS = range(ACROSS**2)
"""Players get a picture in parts, so that a change in the fog costs them only the part that it is in."""
_OVERLAP = 1 / 512
"""Of the picture. Parts that only met would show a hairline."""
_drawing = threading.Lock()
"""Every phone asks for the same new copy at once, and it is drawn for the first."""


class Placed(NamedTuple):
    """A picture's address, and where it lies, in squares."""

    url: str
    left: float
    top: float
    width: float
    height: float


def _shares(part: int | None) -> tuple[float, float, float, float]:
    """A part's left, top, right and bottom, as shares of the picture."""
    if part is None:
        return 0, 0, 1, 1
    top, left = (place / ACROSS for place in divmod(part, ACROSS))
    return left, top, min(left + 1 / ACROSS + _OVERLAP, 1), min(top + 1 / ACROSS + _OVERLAP, 1)


def _placed(backdrop: Backdrop, url: str, part: int | None = None) -> Placed:
    (left, top, right, bottom), across, down = _shares(part), backdrop.columns, backdrop.rows
    return Placed(
        url, left * across - backdrop.left, top * down - backdrop.top, (right - left) * across, (bottom - top) * down
    )


def for_gm(campaign: Campaign, backdrop: Backdrop | None) -> list[Placed]:
    return [_placed(backdrop, reverse("map-picture", args=[campaign.pk, backdrop.picture]))] if backdrop else []


def for_players(backdrop: Backdrop | None, map: BattleMap, url: str) -> list[Placed]:
    """A part's address changes when the fog on it does."""
    if not backdrop:
        return []
    return [
        _placed(backdrop, f"{url}?v={VisibleArea.of(backdrop, map, part).version}&part={part}", part) for part in PARTS
    ]


class VisibleArea(NamedTuple):
    """What players may see of a picture, or of one part of it."""

    backdrop: Backdrop
    width: int
    height: int
    fog: Fog
    part: int | None = None

    @classmethod
    def of(cls, backdrop: Backdrop, map: BattleMap, part: int | None = None) -> "VisibleArea":
        """All that is more than a square from a part counts as fog, so that the fog there makes no difference."""
        _, x, y, width, height = _placed(backdrop, "", part)
        left, right, rows = floor(x) - 1, ceil(x + width), range(floor(y) - 1, ceil(y + height) + 1)
        runs = [(row, max(first, left), min(last, right)) for row, first, last in map.fog if row in rows]
        for row in range(map.height):
            runs += [(row, 0, left - 1), (row, right + 1, map.width - 1)] if row in rows else [(row, 0, map.width - 1)]
        return cls(backdrop, map.width, map.height, tuple(run for run in runs if run[1] <= run[2]), part)

    @property
    def version(self) -> str:
        return sha256(repr(self).encode()).hexdigest()[:16]

    def mask(self, size: tuple[int, int]) -> Image.Image:
        """A mask of the visible pixels. One that is partly under fog is blanked."""
        backdrop, mask = self.backdrop, Image.new("L", size)
        across, down, draw = size[0] / backdrop.columns, size[1] / backdrop.rows, ImageDraw.Draw(mask)
        blocks = [(255, 0, 0, self.width, self.height), *[(0, x, row, last + 1, row + 1) for row, x, last in self.fog]]
        for shade, left, top, right, bottom in blocks:
            first = floor((left + backdrop.left) * across), floor((top + backdrop.top) * down)
            last = ceil((right + backdrop.left) * across) - 1, ceil((bottom + backdrop.top) * down) - 1
            draw.rectangle((first, (max(first[0], last[0]), last[1])), shade)
        return mask


@lru_cache(maxsize=1)
def _decoded(name: str) -> Image.Image:
    """Up to 64 MB."""
    with default_storage.open(name) as file:
        return Image.open(file).convert("RGBA")


@cached(LRUCache(32 * 2**20, getsizeof=lambda webp: len(webp) + 20_000))
def _copy(name: str, side: int, uncovered: VisibleArea | None) -> bytes:
    image = whole = _decoded(name)
    if uncovered:
        left, top, right, bottom = _shares(uncovered.part)
        box = (
            floor(left * whole.width),
            floor(top * whole.height),
            ceil(right * whole.width),
            ceil(bottom * whole.height),
        )
        part, mask = whole.crop(box), uncovered.mask(whole.size).crop(box)
        # Before it is shrunk, which would smear what is covered into what isn't.
        image = Image.composite(part, Image.new("RGBA", part.size), mask)
    if (scale := side / max(whole.size)) < 1:
        image = image.resize((max(round(image.width * scale), 1), max(round(image.height * scale), 1)), reducing_gap=1)
    image.save(written := BytesIO(), "WEBP", quality=80, method=0)
    return written.getvalue()


def copy_of(picture: Picture, for_phone: bool, uncovered: VisibleArea | None = None) -> bytes:
    """The picture as it is sent, or nothing if its file has gone."""
    if not (for_phone or uncovered):
        return pictures.content_of(picture)
    if not (picture.file and default_storage.exists(picture.file.name)):
        return b""
    with _drawing:
        return _copy(picture.file.name, PHONE_SIDE if for_phone else SIDE, uncovered)


def find(campaign: Campaign, backdrop: Backdrop | None) -> Picture | None:
    return campaign.pictures.filter(key=backdrop.picture, is_map=True).first() if backdrop else None
