"""What a GM can paint on a map's squares."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.common.fields import Choices


class Brush(Struct, frozen=True):
    key: str
    """Also the terrain that it paints, unless it paints cover or height."""
    title: str
    help: str
    paints: Literal["terrain", "cover", "height"] = "terrain"
    settings: Sequence[tuple[str, Choices]] = ()
    """Labelled choices. A terrain keeps them as its `detail`; for cover or height, the one setting is the figure."""


DIFFICULT = Brush("difficult", "Difficult", "Each square costs two.")
LOW_COVER = Brush("cover", "Cover", "Low cover, for whoever is behind it.", "cover")
