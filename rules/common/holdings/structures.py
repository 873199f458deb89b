"""Damage to a component, and mending it."""

from math import ceil
from typing import Literal

from msgspec.structs import replace

from rules.common.holdings.records import Component
from rules.engine.errors import Illegal

Interaction = Literal["none", "resist", "weak", "immune"]


def is_destroyed(component: Component) -> bool:
    return component.marks >= component.integrity


def withstands(component: Component, braced: bool = True) -> int:
    """The damage that a component ignores: its durability and the sizes of its braces' dice (HO-14)."""
    return component.durability + (sum(component.braces) if braced else 0)


def damaged(
    component: Component,
    damage: int,
    interaction: Interaction = "none",
    by_hand: bool = False,
    braced: bool = True,
    weakness: float = 2,
) -> Component:
    """HO-13: one mark, however large the blow."""
    if is_destroyed(component):
        raise Illegal(f"{component.name} is destroyed already.")
    if by_hand and component.massive:
        raise Illegal(f"{component.name} is massive, and a hand weapon can't harm it.")
    felt = {"none": damage, "resist": -(-damage // 2), "weak": ceil(damage * weakness), "immune": 0}[interaction]
    return replace(component, marks=component.marks + (felt > withstands(component, braced)))


def check_mendable(component: Component, reinforcing: bool) -> None:
    """Refuse a repair or a reinforcement that the rules don't allow (HO-15)."""
    if is_destroyed(component):
        raise Illegal(f"{component.name} is destroyed. It can only be rebuilt, as a project.")
    if not (reinforcing or component.marks):
        raise Illegal(f"{component.name} has no mark to repair.")


def mended(component: Component, brace: int = 0) -> Component:
    """The component after a successful check: one mark fewer, or with `brace` one more die."""
    check_mendable(component, bool(brace))
    return (
        replace(component, braces=(*component.braces, brace))
        if brace
        else replace(component, marks=component.marks - 1)
    )
