"""The parts of a sheet that abilities need."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from rules.common.abilities.model import Abilities, Ability, ActiveEffects, Effect, SpentUses, is_constant, is_live
from rules.common.entries import Endowed
from rules.common.sheets import SheetPart


class InForce(NamedTuple):
    """An effect that holds now, and the ability or condition that it is from."""

    name: str
    effect: Effect
    ability: Ability | None = None


class VitalsWithEffects(SheetPart, frozen=True, kw_only=True):
    active: ActiveEffects = ()
    uses_spent: SpentUses = ()


class SheetWithAbilities(Struct, frozen=True, kw_only=True, dict=True, forbid_unknown_fields=True):
    abilities: Abilities = ()

    def entries_in_use(self) -> Iterable[Endowed]:
        """Those whose abilities count: by default, all that are worn, wielded or known."""
        return entries_in(self)

    @cached_property
    def held_abilities(self) -> tuple[Ability, ...]:
        """Its own and its entries', each with a name."""
        return (*self.abilities, *[one for entry in self.entries_in_use() for one in abilities_of_entry(entry)])

    @cached_property
    def passives(self) -> tuple[InForce, ...]:
        """What holds whatever the board is like."""
        constant = [one for one in self.held_abilities if is_constant(one)]
        return tuple(InForce(one.name, effect, one) for one in constant for effect in one.effects)

    @cached_property
    def live_abilities(self) -> tuple[Ability, ...]:
        return tuple(one for one in self.held_abilities if is_live(one))


def abilities_of_entry(entry: Endowed) -> list[Ability]:
    return [one if one.name else replace(one, name=entry.name) for one in entry.abilities]


def entries_in(part: Any) -> Iterator[Endowed]:
    """The entries with abilities that a part of a sheet holds. A thing in the pack is plain JSON, and is left."""
    if isinstance(part, Endowed):
        if part.abilities:
            yield part
    elif isinstance(part, Struct | tuple | dict) and not isinstance(part, Ability):
        for inner in astuple(part) if isinstance(part, Struct) else part.values() if isinstance(part, dict) else part:
            if isinstance(inner, Struct | tuple | dict):
                yield from entries_in(inner)
