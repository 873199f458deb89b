"""Where a map's picture lies under its grid."""

from math import ceil
from typing import Annotated

from msgspec import Meta, Struct

from rules.engine.maps import MAX_SIDE

_SLIVER = 0.05
"""A last column or row with less of the picture than this is left off."""


Span = Annotated[float, Meta(ge=1, le=MAX_SIDE)]


Offset = Annotated[float, Meta(ge=-1, le=1)]


class Backdrop(Struct, frozen=True, forbid_unknown_fields=True):
    """A map's picture, with its size and offset in squares."""

    picture: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{0,32}\Z")]
    """The key of one of the campaign's pictures."""
    columns: Span
    rows: Span
    left: Offset = 0
    top: Offset = 0
    """How far into the picture the grid starts."""

    @property
    def squares(self) -> tuple[int, int]:
        """The width and height of the map that covers it."""
        width, height = (
            min(max(ceil(side - _SLIVER), 1), MAX_SIDE) for side in (self.columns - self.left, self.rows - self.top)
        )
        return width, height
