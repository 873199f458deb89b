"""Weapons, armour and supplies (PC-22)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from rules.common.abilities.sentences import amount_in_words, summary
from rules.common.entries import Carriable
from rules.common.wording import capitalized
from rules.engine.errors import Malformed
from rules.percentile.sheet.hit_locations import NAMES, ROLLS, Location

HEALING = ("heal", "heal_by_toughness")
Group = Literal["basic", "two-handed", "brawling", "bow", "thrown", "blackpowder", "engineering", "explosive"]


class Weapon(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "weapon", "weapon", "Weapons"

    skill: Literal["melee", "ranged"] = "melee"
    damage: Annotated[int, Meta(ge=0, le=30)] = 4
    adds_strength: Annotated[bool, Meta(title="Adds the Strength Bonus to its Damage")] = True
    range: Annotated[int, Meta(title="Range in feet", ge=0, le=2000, description="0 for a melee weapon.")] = 0
    group: Annotated[Group, Meta(description="The last three can Misfire. A brawling one can't be dropped.")] = "basic"
    pistol: Annotated[bool, Meta(title="Pistol: can shoot while Engaged")] = False
    large_shield: Annotated[bool, Meta(title="Large shield: lets Melee oppose any shot")] = False

    def __post_init__(self) -> None:
        if self.is_ranged != bool(self.range):
            raise Malformed("A ranged weapon needs a range, and a melee weapon's range is 0.")

    @property
    def is_ranged(self) -> bool:
        return self.skill == "ranged"

    @property
    def can_misfire(self) -> bool:
        return self.group in ("blackpowder", "engineering", "explosive")

    @property
    def needs_both_arms(self) -> bool:
        if self.is_ranged:
            return not self.pistol and self.group not in ("thrown", "explosive")
        return self.large_shield or self.group == "two-handed"

    @property
    def summary(self) -> str:
        parts = [f"Damage SB + {self.damage}" if self.adds_strength else f"Damage {self.damage}"]
        if self.is_ranged:
            parts.append(f"{self.range} ft")
        if self.group != "basic":
            parts.append(self.group)
        if self.pistol:
            parts.append("Pistol")
        if self.large_shield:
            parts.append("large shield")
        return ", ".join(parts)


UNARMED = Weapon(id="unarmed", name="Bare hands", damage=0, group="brawling")


class Armour(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "armour", "piece of armour", "Armour"

    locations: Annotated[tuple[Location, ...], Meta(title="Covers")] = ("body",)
    points: Annotated[int, Meta(title="Armour Points", ge=0, le=20)] = 1

    def flaws(self) -> Iterator[tuple[str, str]]:
        if not self.locations:
            yield "locations", "Armour that covers nothing would never stop a blow."

    @property
    def summary(self) -> str:
        everywhere = set(self.locations) == set(ROLLS)
        return f"Armour {self.points}: {'all over' if everywhere else ', '.join(NAMES[one] for one in self.locations)}"


class Supply(Carriable, frozen=True, kw_only=True):
    """Anything else that is carried. One with an ability on use is used up (PC-5)."""

    kind, noun, plural = "supply", "supply", "Supplies"

    @property
    def restores_wounds(self) -> bool:
        return any(effect.does in HEALING for effect in self.effects)

    @property
    def is_consumable(self) -> bool:
        return bool(self.effects)

    @property
    def summary(self) -> str:
        if any(one.does not in (*HEALING, "cure") for one in self.effects):
            return summary(self.abilities)
        healing = [one for one in self.effects if one.does in HEALING]
        amount = " + ".join(amount_in_words(one) if one.does == "heal" else "TB" for one in healing)
        parts = [f"restores {amount} {'Wound' if amount == '1' else 'Wounds'}"] if amount else []
        cures = [f"ends {one.about.replace('-', ' ').title()}" for one in self.effects if one.does == "cure"]
        return capitalized(", ".join([*parts, *cures]))
