"""Someone in a conflict."""

from typing import Any, Literal

from msgspec import Struct

from rules.common.vitals import CombatantWithVitals
from rules.position.sheet.entries import Condition
from rules.position.sheet.model import Sheet


class Hand(Struct, frozen=True, forbid_unknown_fields=True):
    """A draw as it lies on the table, open to everyone (PO-6)."""

    tokens: tuple[tuple[int, str], ...]
    total: int
    exchange: int


class Fighter(CombatantWithVitals[Sheet], kw_only=True):
    sheet: Sheet
    wounds: int = 0
    fatigue: int = 0
    armor: Condition | Literal["none"] = "none"
    shield: Literal["none", "available", "used"] = "none"
    aware: bool = True
    """Whether they can respond."""
    spent: bool = False
    """Whether their next Exchange goes by."""
    paired_in: int = 0
    opponent: str = ""
    hand: Hand | None = None

    hiding_rule = "PO-5"

    @property
    def is_overcome(self) -> bool:
        return self.wounds >= self.sheet.nature.wound_capacity or self.sheet.vitals.dead

    @property
    def is_up(self) -> bool:
        # Not through `is_overcome`, since a forecast asks this more than anything else.
        sheet = self.sheet
        return self.wounds < sheet.nature.wound_capacity and not (self.out or sheet.vitals.dead)

    @property
    def is_affected(self) -> bool:
        """Whether it may have a modifier or a reroll."""
        return bool(self.active or self.sheet.passives)

    @property
    def is_protected(self) -> bool:
        """PO-4, PO-12: whether armor would stop a Wound."""
        return self.armor in ("intact", "damaged") and self.sheet.uses_gear

    @property
    def is_dead(self) -> bool:
        return self.sheet.vitals.dead

    @property
    def vitality(self) -> int:
        return -self.wounds

    bookkeeping = frozenset({"Shield", "Reserve"})

    def figures(self) -> dict[str, int | str]:
        health = {"Wounds": self.wounds, "Fatigue": self.fatigue}
        return {**health, "Armor": self.armor, "Shield": self.shield, "Reserve": self.sheet.reserve}

    def take_sheet(self, sheet: Sheet, round: int) -> None:
        super().take_sheet(sheet, round)
        vitals, gear = sheet.vitals, sheet.gear
        self.wounds = min(self.wounds, sheet.nature.wound_capacity)
        wear = vitals.armor if gear.armor and vitals.armor_id in ("", gear.armor.id) else None
        self.armor = (wear or gear.armor.condition) if gear.armor else "none"
        self.shield = ("used" if vitals.shield_used else "available") if gear.shield else "none"

    def vitals(self) -> dict[str, Any]:
        worn = self.sheet.gear.armor
        armor = None if self.armor == "none" or (worn and worn.condition == self.armor) else self.armor
        armor_id = worn.id if worn and armor else ""
        return super().vitals() | {"armor": armor, "armor_id": armor_id, "shield_used": self.shield == "used"}
