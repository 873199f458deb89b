"""Damage that has got past any defense (LW-28)."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from rules.last_war.combat.fighter import Fighter

_SOURCES = ("holy", "unholy")
"""The other tags qualify Wound alone."""


def kinds_of(type: str, tags: Collection[str]) -> tuple[str, ...]:
    return type, *[tag for tag in tags if type == "wound" or tag in _SOURCES]


def felt(fighter: Fighter, amount: int, kinds: Collection[str], switches: tuple[str, ...]) -> int:
    """One portion after type interactions. `kinds` are its type and its tags."""
    return scaled(amount, {effect.does for _, effect in fighter.effects() if effect.about in kinds}, switches)


def scaled(amount: int, reactions: Collection[str], switches: tuple[str, ...]) -> int:
    if "immune" in reactions:
        return 0
    if ("weak" in reactions) == ("resist" in reactions):
        return amount
    if "resist" in reactions:
        return -(-amount // 2)
    return -(-amount * 3 // 2) if "mild_weakness" in switches else amount * 2


def buffer_of(fighter: Fighter) -> int:
    return sum(boon.effect.amount for boon in fighter.boons if boon.effect.does == "buffer")


def _buffered(fighter: Fighter, amount: int) -> int:
    """The oldest buffer goes first. Gives what is left of the damage."""
    kept = []
    for boon in fighter.boons:
        if boon.effect.does == "buffer":
            taken = min(amount, boon.effect.amount)
            amount, boon = amount - taken, replace(boon, effect=replace(boon.effect, amount=boon.effect.amount - taken))
        if boon.effect.does != "buffer" or boon.effect.amount > 0:
            kept.append(boon)
    fighter.boons = kept
    return amount


def wound(fighter: Fighter, portions: Mapping[str, int], tags: Collection[str], switches: tuple[str, ...]) -> int:
    """Takes damage by type, and gives the Resolve lost. `Brink` must follow."""
    amount = 0
    for type, part in portions.items():
        if part > 0:
            amount += felt(fighter, part, kinds_of(type, tags), switches)
    lost = _buffered(fighter, amount) if fighter.boons else amount
    fighter.resolve -= lost
    if lost and fighter.conditions:
        # LW-40: Stasis is a stun that damage ends.
        fighter.conditions = [one for one in fighter.conditions if one.name != "stasis"]
    return lost
