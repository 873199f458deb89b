"""A map's picture as it is kept, and the copies that are sent."""

import threading
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from math import ceil, floor
from typing import NamedTuple

from django.core.files.storage import default_storage
from PIL import Image, ImageDraw

from campaigns import pictures
from campaigns.models import Campaign, Picture
from play.maps.backdrop import Backdrop
from rules.engine.maps import BattleMap, Fog

SIDE, PHONE_SIDE = 4096, 1600
_drawing = threading.Lock()
"""Every phone asks for the same new copy at once, and it is drawn for the first."""


class VisibleArea(NamedTuple):
    """The part of a picture that players may see."""

    backdrop: Backdrop
    width: int
    height: int
    fog: Fog

    @classmethod
    def of(cls, backdrop: Backdrop, map: BattleMap) -> "VisibleArea":
        return cls(backdrop, map.width, map.height, map.fog)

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


@lru_cache(maxsize=12)
def _copy(name: str, side: int, uncovered: VisibleArea | None) -> bytes:
    with default_storage.open(name) as file:
        image = Image.open(file).convert("RGBA")
    if uncovered:
        # Before it is shrunk, which would smear what is covered into what isn't.
        image = Image.composite(image, Image.new("RGBA", image.size), uncovered.mask(image.size))
    image.thumbnail((side, side), reducing_gap=1)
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
