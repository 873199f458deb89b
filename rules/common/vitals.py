"""Copying the figures that a fight changes between a sheet and its fighter."""

from functools import cache
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.common.combat import Combatant
from rules.common.fields import Field, fields_of

S = TypeVar("S", bound=Struct)
"""The sheet, which has a part called `vitals`."""


@cache
def _in_common(fighter: type[Combatant], vitals: type[Struct]) -> tuple[str, ...]:
    return tuple(name for name in vitals.__struct_fields__ if name in fighter.__struct_fields__)


@cache
def _bounded(fighter: type[Combatant], vitals: type[Struct]) -> tuple[Field, ...]:
    fields = [field for field in fields_of(vitals) if field.path in _in_common(fighter, vitals)]
    return tuple(field for field in fields if field.kind in ("number", "rows"))


class CombatantWithVitals(Combatant, Generic[S], kw_only=True):
    """While in play, it keeps each of its sheet's `vitals` in its own field of the same name, if it has one."""

    def maxima(self) -> dict[str, int]:
        """The vitals that have a maximum. The sheet holds None while one is full, so that it follows the maximum."""
        return {}

    def take_sheet(self, sheet: Any, round: int) -> None:
        """A system extends this to make the figures agree with each other."""
        self.sheet, granted = sheet, [one for one in self.active if one.granted]
        for name in _in_common(type(self), sheet.vitals.__class__):
            setattr(self, name, getattr(sheet.vitals, name))
        if granted:
            self.active = (*granted, *[one for one in self.active if not one.granted])
        for name, most in self.maxima().items():
            held = getattr(self, name)
            setattr(self, name, most if held is None else min(held, most))

    def vitals(self) -> dict[str, Any]:
        """What goes back to the sheet. A system extends this for whatever it keeps in another form."""
        return {name: getattr(self, name) for name in _in_common(type(self), self.sheet.vitals.__class__)}

    def current_sheet(self) -> S:
        """Its figures are cut to the sheet's bounds, or the sheet could never be opened again."""
        vitals = self.vitals()
        if self.active and "active" in vitals:
            vitals["active"] = tuple(one for one in self.active if not one.granted)
        for field in _bounded(type(self), self.sheet.vitals.__class__):
            value = vitals[field.path]
            if field.high is not None and field.kind == "rows":
                vitals[field.path] = value[-field.high :]
            elif field.high is not None and value > field.high:
                vitals[field.path] = field.high
            elif field.low is not None and value < field.low:
                vitals[field.path] = field.low
        for name, most in self.maxima().items():
            if getattr(self, name) == most:
                vitals[name] = None
        sheet: S = replace(self.sheet, vitals=replace(self.sheet.vitals, **vitals))
        return sheet
