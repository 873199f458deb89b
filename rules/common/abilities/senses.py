"""Light and sight that abilities give."""

from collections.abc import Iterable, Iterator
from typing import Any

from rules.common.abilities.model import ActiveEffect, Effect, is_constant

_FEET, _BRIGHTEST = 5, 30


def _held(sheet: Any, active: Iterable[ActiveEffect]) -> Iterator[Effect]:
    for passive in getattr(sheet, "passives", ()):
        yield passive.effect
    for one in active:
        yield from one.effects
        for ability in filter(is_constant, one.abilities):
            yield from ability.effects


def light_from(sheet: Any, active: Iterable[ActiveEffect]) -> int:
    """Its radius in squares."""
    feet = max((one.amount for one in _held(sheet, active) if one.does == "light"), default=0)
    return max(0, min(feet // _FEET, _BRIGHTEST))


def has_night_sight(sheet: Any, active: Iterable[ActiveEffect]) -> bool:
    return any(one.does == "night_sight" for one in _held(sheet, active))
