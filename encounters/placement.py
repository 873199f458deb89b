"""The square and facing of one of the party. Plans and their files share it."""

from msgspec import Struct

from rules.engine.geometry import Direction
from rules.engine.maps import Square


class Placement(Struct, frozen=True, forbid_unknown_fields=True):
    at: Square
    facing: Direction
