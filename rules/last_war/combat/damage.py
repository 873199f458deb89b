"""Damage that has got past any defense (LW-28)."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from rules.common.abilities.stopping import after_damage
from rules.engine.steps import Table
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter

_SOURCE_TAGS = ("holy", "unholy")
"""The tags that apply to damage of any type. The other tags qualify only Wound."""


def damage_kinds(type: str, tags: Collection[str]) -> tuple[str, ...]:
    return type, *[tag for tag in tags if type == "wound" or tag in _SOURCE_TAGS]


def damage_after_resistance(fighter: Fighter, amount: int, kinds: Collection[str], switches: tuple[str, ...]) -> int:
    """One portion of damage after Resistance, Weakness and Immunity. `kinds` are its type and its tags."""
    return scale_damage(amount, {effect.does for _, effect in fighter.effects() if effect.about in kinds}, switches)


def scale_damage(amount: int, interactions: Collection[str], switches: tuple[str, ...]) -> int:
    if "immune" in interactions:
        return 0
    if ("weak" in interactions) == ("resist" in interactions):
        return amount
    if "resist" in interactions:
        return -(-amount // 2)
    return -(-amount * 3 // 2) if "mild_weakness" in switches else amount * 2


def total_buffer(fighter: Fighter) -> int:
    return sum(max(one.amount, 0) for active in fighter.active for one in active.effects if one.does == "buffer")


def _spend_buffers(fighter: Fighter, amount: int) -> int:
    """Takes damage off the fighter's buffers, the oldest first, and returns what is left of it."""
    kept = []
    for active in fighter.active:
        if [effect.does for effect in active.effects] != ["buffer"]:
            kept.append(active)
            continue
        (buffer,) = active.effects
        taken = min(amount, max(buffer.amount, 0))
        amount -= taken
        if buffer.amount > taken:
            kept.append(replace(active, effects=(replace(buffer, amount=buffer.amount - taken),)))
    fighter.active = tuple(kept)
    return amount


def _is_felt(board: LastWarBoard, fighter: Fighter, type: str, tags: Collection[str]) -> bool:
    return damage_after_resistance(fighter, 1, damage_kinds(type, tags), board.switches) > 0


def deal_damage(
    board: LastWarBoard, table: Table, fighter: Fighter, portions: Mapping[str, int], tags: Collection[str] = ()
) -> int:
    """Deals damage by type, and returns the Resolve lost. The caller must then queue `CheckBrink`."""
    amount = 0
    for type, part in portions.items():
        if part > 0:
            amount += damage_after_resistance(fighter, part, damage_kinds(type, tags), board.switches)
    lost = _spend_buffers(fighter, amount) if fighter.active else amount
    fighter.resolve -= lost
    if lost and board.has_abilities:
        felt = [type for type, part in portions.items() if part > 0 and _is_felt(board, fighter, type, tags)]
        after_damage(board, table, fighter, felt)
    if lost and fighter.conditions:
        # Stasis is a stun that damage ends (LW-40).
        fighter.conditions = [condition for condition in fighter.conditions if condition.name != "stasis"]
    return lost
