"""What the catalogue holds (PO-17, PO-18)."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.common.entries import Carriable, Entry
from rules.common.wording import counted, signed
from rules.engine.bag import Token

SMALLEST_BAG = 5
Condition = Literal["intact", "damaged", "broken"]
Power = Annotated[int, Meta(ge=0, le=20)]
CONDITIONS = {"intact": "Intact", "damaged": "Damaged", "broken": "Broken"}
_MARKS = {"": "None", "M": "M: Momentum", "!": "!: armor break"}


class Weapon(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "weapon", "weapon", "Weapons"

    power: Annotated[Power, Meta(description="Added once to a Trained fighter's draw.")] = 1

    @property
    def summary(self) -> str:
        return f"Power {self.power}"


class Armor(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "armor", "armor", "Armor"

    condition: Annotated[Condition, Meta(title="Starting condition", extra={"choices": CONDITIONS})] = "intact"

    @property
    def summary(self) -> str:
        return f"Starts {self.condition}"


class Shield(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "shield", "Shield", "Shields"

    @property
    def summary(self) -> str:
        return "Saves one step of Position, once a combat"


class Supply(Carriable, frozen=True, kw_only=True):
    """Anything else that is carried. One that mends is used up (PO-19)."""

    kind, noun, plural = "supply", "supply", "Supplies"

    wounds: Annotated[int, Meta(title="Wounds cleared", ge=0, le=20)] = 0
    fatigue: Annotated[int, Meta(title="Fatigue cleared", ge=0, le=20)] = 0

    @property
    def is_consumable(self) -> bool:
        return bool(self.wounds or self.fatigue)

    @property
    def summary(self) -> str:
        parts = [self.wounds and counted(self.wounds, "Wound"), self.fatigue and f"{self.fatigue} Fatigue"]
        return "Clears " + " and ".join(part for part in parts if part) if self.is_consumable else ""


class Tokens(Struct, frozen=True, forbid_unknown_fields=True):
    """Some like tokens (PO-3)."""

    value: Annotated[int, Meta(ge=0, le=20)] = 1
    mark: Annotated[Literal["", "M", "!"], Meta(extra={"choices": _MARKS})] = ""
    count: Annotated[int, Meta(title="How many", ge=1, le=20)] = 1


class Bag(Entry, frozen=True, kw_only=True):
    kind, noun, plural = "bag", "bag", "Bags"

    rows: Annotated[
        tuple[Tokens, ...],
        Meta(title="Tokens", max_length=16, description="At least 5 in all. M works for Heroes, and ! for enemies."),
    ] = (Tokens(count=SMALLEST_BAG),)
    for_heroes: Annotated[bool, Meta(title="For Heroes: players can see its tokens, and choose it")] = False

    def __post_init__(self) -> None:
        if sum(row.count for row in self.rows) < SMALLEST_BAG:
            raise ValueError(f"A bag needs at least {SMALLEST_BAG} tokens")

    @property
    def tokens(self) -> tuple[Token, ...]:
        return tuple(Token(row.value, row.mark) for row in self.rows for _ in range(row.count))

    @property
    def is_secret(self) -> bool:
        return not self.for_heroes

    @property
    def summary(self) -> str:
        return " ".join(f"{row.value}{row.mark}" + (f"×{row.count}" if row.count > 1 else "") for row in self.rows)


class Style(Entry, frozen=True, kw_only=True):
    kind, noun, plural = "style", "Combat Style", "Combat Styles"

    power: Annotated[int, Meta(title="Change to Power", ge=-10, le=10)] = 0

    @property
    def summary(self) -> str:
        return f"Power {signed(self.power)}"
