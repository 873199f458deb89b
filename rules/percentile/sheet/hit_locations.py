"""Hit locations (PC-12)."""

from functools import cache
from typing import Literal

Location = Literal["head", "left_arm", "right_arm", "body", "left_leg", "right_leg"]
Part = Literal["head", "arm", "body", "leg"]

ROLLS: dict[Location, range] = {
    "head": range(1, 10),
    "left_arm": range(10, 25),
    "right_arm": range(25, 45),
    "body": range(45, 80),
    "left_leg": range(80, 90),
    "right_leg": range(90, 101),
}
PARTS: dict[Location, Part] = {
    "head": "head",
    "left_arm": "arm",
    "right_arm": "arm",
    "body": "body",
    "left_leg": "leg",
    "right_leg": "leg",
}
"""Left and right share a Critical table."""
NAMES = {location: location.replace("_", " ") for location in ROLLS}
ARMS: tuple[Location, ...] = ("right_arm", "left_arm")
LEGS: tuple[Location, ...] = ("right_leg", "left_leg")


@cache
def location_at(roll: int) -> Location:
    return next(location for location, rolls in ROLLS.items() if roll in rolls)


def reverse(roll: int) -> int:
    """
    >>> reverse(7), reverse(30), reverse(100)
    (70, 3, 100)
    """
    return 100 if roll == 100 else roll % 10 * 10 + roll // 10
