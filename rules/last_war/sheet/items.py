"""Equipment (LW-70)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from rules.common.entries import Carriable
from rules.common.things import Thing, Wear, figure_in
from rules.common.wording import counted
from rules.last_war.sheet.dice_ladder import Die, Tier
from rules.last_war.sheet.effect_kinds import DamageType, Tag, summarize
from rules.last_war.sheet.skills import Affinity, Skill

Feet = Annotated[int, Meta(ge=0, le=600)]


class Item(Carriable, frozen=True, kw_only=True):
    tier: Tier = 1
    price: Annotated[int, Meta(title="Price in Gold", ge=0, le=1_000_000)] = 0
    carry: Annotated[int, Meta(ge=0, le=99, description="When stowed.")] = 1
    imperishable: bool = False

    @property
    def breaks_at(self) -> int:
        """The strikes that break it."""
        return self.tier

    def _summary(self, *figures: object) -> str:
        return ", ".join(str(part) for part in (*figures, summarize(self.abilities)) if part)


class Weapon(Item, frozen=True, kw_only=True):
    kind, noun, plural = "weapon", "weapon", "Weapons"

    affinity: Affinity = "might"
    skill: Skill = "force"
    die: Die = 6
    count: Annotated[int, Meta(title="How many dice", ge=0, le=6)] = 1
    type: Annotated[DamageType, Meta(title="Damage type")] = "wound"
    tags: tuple[Tag, ...] = ()
    reach: Annotated[Feet, Meta(title="Reach or range in feet")] = 5
    requires: Annotated[Die, Meta(title="Requirement, in its Affinity")] = 4
    blocks: Annotated[bool, Meta(title="Can Block")] = False

    @property
    def summary(self) -> str:
        pool = self.affinity.title()
        if self.count:
            pool += f" + {self.count}d{self.die}"
        return self._summary(
            f"{pool} {self.type.title()}", self.reach > 5 and f"{self.reach} ft", self.blocks and "Blocks"
        )


UNARMED = Weapon(id="unarmed", name="Unarmed", count=0, tags=("bludgeoning",), imperishable=True)
"""The weapon that everyone has (LW-20)."""


class Armor(Item, frozen=True, kw_only=True):
    kind, noun, plural = "armor", "armor", "Armor"

    support: Die = 6
    requires: Annotated[Die, Meta(title="Might Requirement")] = 4

    @property
    def summary(self) -> str:
        return self._summary(f"Support d{self.support}", self.requires > 4 and f"needs Might d{self.requires}")


class Shield(Item, frozen=True, kw_only=True):
    kind, noun, plural = "shield", "shield", "Shields"

    die: Die = 6

    @property
    def summary(self) -> str:
        return self._summary(f"Block up to d{self.die}")


class Focus(Item, frozen=True, kw_only=True):
    kind, noun, plural = "focus", "Focus", "Foci"

    @property
    def summary(self) -> str:
        return self._summary(f"Tier {self.tier}")


class Supply(Item, frozen=True, kw_only=True):
    """Any other item. One with an ability "When used" is used up."""

    kind, noun, plural = "supply", "supply or tool", "Supplies and tools"

    @property
    def is_consumable(self) -> bool:
        return any(ability.when == "use" for ability in self.abilities)

    @property
    def summary(self) -> str:
        return self._summary()


class Resource(Item, frozen=True, kw_only=True):
    """A raw material that a search can find, and a crafting project can use (HO-22, LW-71)."""

    kind, noun, plural = "resource", "resource", "Resources"

    biome: Annotated[str, Meta(title="Where it is found", max_length=60)] = ""

    @property
    def summary(self) -> str:
        return self._summary(f"Tier {self.tier}", self.biome)


class Vehicle(Item, frozen=True, kw_only=True):
    """A cart, a wagon or a boat (LW-69, LW-84). Its marks are kept as an item's strikes are."""

    kind, noun, plural = "vehicle", "vehicle", "Vehicles"

    carry: Annotated[int, Meta(ge=0, le=99, description="Above 0 only for one that is carried about.")] = 0
    movement: Annotated[int, Meta(title="Movement in feet", ge=5, le=120, multiple_of=5)] = 30
    seats: Annotated[int, Meta(title="Seats, the driver's included", ge=1, le=30)] = 2
    capacity: Annotated[int, Meta(title="Carry of cargo", ge=0, le=9999)] = 40
    team: Annotated[int, Meta(title="Mounts that it takes to draw it", ge=0, le=8)] = 0
    crew: Annotated[int, Meta(title="People that it takes to move it", ge=1, le=30)] = 1
    handling: Annotated[Literal["maneuver", "labor", "influence"], Meta(title="Handling Skill")] = "maneuver"
    handling_tn: Annotated[int, Meta(title="Handling TN", ge=1, le=12)] = 4
    durability: Die = 8
    integrity: Annotated[int, Meta(ge=1, le=99)] = 3
    afloat: Annotated[bool, Meta(title="It goes by water")] = False

    @property
    def breaks_at(self) -> int:
        return self.integrity

    @property
    def summary(self) -> str:
        return self._summary(
            f"{self.movement} ft{' by water' if self.afloat else ''}",
            counted(self.seats, "seat"),
            f"cargo {self.capacity}",
            self.team and f"drawn by {self.team}",
            self.crew > 1 and f"crew of {self.crew}",
            f"{self.handling.title()} TN {self.handling_tn}",
            f"d{self.durability} Durability",
        )

    def flaws(self) -> Iterator[tuple[str, str]]:
        if self.crew > self.seats:
            yield "crew", "It has fewer seats than that, so it could never move."


KINDS: dict[str, type[Item]] = {kind.kind: kind for kind in (Weapon, Armor, Shield, Focus, Supply, Resource, Vehicle)}


def item_of(thing: Thing) -> Item | None:
    """None for a thing that is only named."""
    return thing.entry_as(KINDS[thing.kind]) if thing.kind in KINDS else None


def strikes_in(wear: Wear) -> int:
    return figure_in(wear, "strikes", 99)
