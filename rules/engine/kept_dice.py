"""Dice that are to come up again: those of an undone command, and those that the GM has set."""

from msgspec import Struct

from rules.engine.dice import Faces, Roll
from rules.engine.errors import Malformed


class Thrown(Struct, frozen=True, array_like=True):
    key: str
    """A roll's key, or just an owner for whatever they roll next."""
    faces: Faces


def take(kept: list[Thrown], roll: Roll) -> Faces | None:
    for thrown in kept:
        if thrown.key in (roll.key, roll.owner) and _fits(thrown.faces, roll):
            kept.remove(thrown)
            return thrown.faces
    return None


def _fits(faces: Faces, roll: Roll) -> bool:
    try:
        roll.source.check(faces)
    except Malformed:
        return False
    return True
