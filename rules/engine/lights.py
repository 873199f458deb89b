"""Whether a map is dark, and the lights that are fixed on it."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.engine.maps import Point

MAX_LIGHTS = 200
MAX_RADIUS = 30
Radius = Annotated[float, Meta(ge=0, le=MAX_RADIUS)]
"""In squares."""


class Light(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    at: Point
    radius: Radius


class Lighting(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    is_dark: bool = False
    lights: Annotated[tuple[Light, ...], Meta(max_length=MAX_LIGHTS)] = ()
