"""Columns such as “Health restored”, which say in one cell what an entry holds as an ability."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from rules.common.abilities.model import Ability, Effect
from rules.common.columns import EffectColumns
from rules.common.documents import changed, plain, typed
from rules.common.entries import Creature, Entry
from rules.common.setup import Document
from rules.engine.errors import Malformed
from rules.registry import AnySystem

PREFIX = "effect-columns."
"""Of their paths."""
_UNCLEAR = "It already has abilities, and this fits none of them. Change them in the catalogue, or give all of: {}."


def effect_columns_of(system: AnySystem, kind: type[Entry]) -> EffectColumns | None:
    return system.columns.effects.get("sheet" if issubclass(kind, Creature) else kind.kind)


def with_effects(holder: Document, columns: EffectColumns, cells: Mapping[str, Any], is_whole: bool) -> Document:
    """An entry or a sheet, with the abilities that its cells' values make, by path.

    With every column there, they replace those that have no name of their own. With only some, they change amounts.
    """
    defaults = {field.path: field.default for field in columns.fields}
    said = {path: value for path, value in cells.items() if value not in (None, "", [], defaults[path])}
    columns.fold(folded := changed({}, said))
    made, held = _abilities(folded), _abilities(holder)
    names = {"", *[one.name for one in made]}
    replaced = [one for one in held if one.name in names]
    abilities: tuple[Ability, ...] | None
    if is_whole or not replaced:
        abilities = held if set(made) == set(replaced) else (*made, *[one for one in held if one not in replaced])
    elif (abilities := _adjusted(held, names, made)) is None or (said and not made):
        raise Malformed(_UNCLEAR.format(", ".join(field.label for field in columns.fields)))
    return holder if abilities == held else holder | {"abilities": plain(abilities)}


def _abilities(holder: Document) -> tuple[Ability, ...]:
    return typed(holder.get("abilities", ()), tuple[Ability, ...])


def _adjusted(
    held: tuple[Ability, ...], names: Collection[str], made: tuple[Ability, ...]
) -> tuple[Ability, ...] | None:
    """None if any effect that was made has no counterpart."""
    waiting = {(one.when, effect.does, effect.about): effect for one in made for effect in one.effects}

    def adjusted(ability: Ability, effect: Effect) -> Effect:
        new = waiting.pop((ability.when, effect.does, effect.about), effect) if ability.name in names else effect
        lasts = new.lasts if new.lasts.ends == "rounds" else effect.lasts
        return replace(effect, amount=new.amount, dice=new.dice, lasts=lasts)

    abilities = tuple(replace(one, effects=tuple(adjusted(one, effect) for effect in one.effects)) for one in held)
    return None if waiting else abilities
