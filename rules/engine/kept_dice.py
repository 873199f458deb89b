"""Dice that are to come up again: those of an undone command, and those that the GM has set."""

from msgspec import Struct

from rules.engine.errors import Malformed
from rules.engine.pool import Faces
from rules.engine.rolls import Roll


class Thrown(Struct, frozen=True, omit_defaults=True):
    owner: str
    faces: Faces
    key: str = ""
    """The roll's own. Without one, these are for whatever the owner rolls next."""
    typed: bool = False


def take(kept: list[Thrown], roll: Roll) -> Faces | None:
    for thrown in kept:
        if thrown.owner == roll.owner and thrown.key in (roll.key, "") and fits(thrown.faces, roll):
            kept.remove(thrown)
            return thrown.faces
    return None


def fits(faces: Faces, roll: Roll) -> bool:
    try:
        roll.source.check(faces)
    except Malformed:
        return False
    return True
