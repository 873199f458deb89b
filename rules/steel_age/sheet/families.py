"""The families of melee weapons, and the paths that use them (SA-17)."""

from typing import Literal

Family = Literal["sword", "blade", "axe", "spear", "polearm", "bludgeon", "fist"]

PATH_FAMILIES: dict[str, tuple[tuple[Family, ...], str]] = {
    "Dueling": (("sword",), "a sword"),
    "Close Combat": (("blade", "fist"), "a short blade or fists"),
    "Reach": (("spear", "polearm"), "a spear or a polearm"),
    "Heavy Momentum": (("axe",), "an axe"),
}
SHIELD_PATH = "Shield & Defense"
