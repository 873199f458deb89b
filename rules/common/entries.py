"""Catalogue entries: content that a GM can edit."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from rules.common.abilities.model import Abilities, Effect
from rules.common.descriptions import Description, IsTold, Notes, PictureKey, Text
from rules.common.emblems import EMBLEMS
from rules.common.setup import Entrant, Name, SheetDocument, Size

GRADES = ["rabble", "soldier", "elite", "horror", "boss"]
HIDDEN = Meta(extra={"hidden": True})
"""Marks a field that the rules keep, and no form shows."""
MAX_PRICE = 1_000_000
MAX_NAME = 100
MAX_NOTE = 500
"""Of a thing."""
Price = Annotated[int, Meta(ge=0, le=MAX_PRICE)]
"""In the campaign's coin."""


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: ClassVar[str]
    noun: ClassVar[str]
    plural: ClassVar[str]

    id: Annotated[str, Meta(pattern=r"^[\w-]{1,80}$", extra={"hidden": True})]
    name: Name
    text: Text = ""
    is_hidden: Annotated[bool, HIDDEN] = False
    """Until the GM reveals it, as with all that an adventure brings."""

    @property
    def is_secret(self) -> bool:
        """Whether only the GM may know of it."""
        return self.is_hidden

    @property
    def summary(self) -> str:
        """Its figures in a line."""
        return ""

    def flaws(self) -> Iterator[tuple[str, str]]:
        """Figures that could never take effect, by field. The form refuses them, but a stored entry still opens."""
        return iter(())


class Own(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a `Thing` has that its entry doesn't: a name, a price or a note of its own."""

    name: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    price: Price | None = None
    note: Annotated[str, Meta(max_length=MAX_NOTE)] = ""


class Endowed(Entry, frozen=True, kw_only=True):
    """An entry that can have abilities."""

    abilities: Abilities = ()


class Carriable(Endowed, frozen=True, kw_only=True):
    """An entry of which there can be things: it can be held, given, bought and sold."""

    price: Price = 0
    natural: Annotated[bool, Meta(title="Part of the body: it is never taken off, sold or looted")] = False
    own: Annotated[Own | None, HIDDEN] = None
    """Only on the copy in a gear slot, so that it follows that copy from hand to belt or to the ground."""

    @property
    def effects(self) -> list[Effect]:
        """Those of using it."""
        return [effect for one in self.abilities if one.when == "use" for effect in one.effects]

    @property
    def is_weapon(self) -> bool:
        """Whether its abilities on a hit are only for hits that are made with it."""
        return self.kind in ("weapon", "bow")

    @property
    def is_natural(self) -> bool:
        return self.natural

    @property
    def is_consumable(self) -> bool:
        return False


class Creature(Entry, frozen=True, kw_only=True):
    """An entry with a whole sheet."""

    emblem: Annotated[str, Meta(extra={"choices": EMBLEMS})] = "helm"
    sheet: Annotated[SheetDocument, HIDDEN] = {}


class Foe(Creature, frozen=True, kw_only=True):
    kind, noun, plural = "foe", "foe", "Foes"

    grade: Annotated[str, Meta(extra={"choices": GRADES})] = "soldier"
    size: Size = 1
    traits: Annotated[tuple[str, ...], Meta(extra={"source": "trait"})] = ()
    purse: Annotated[Price, Meta(title="Coin carried")] = 0
    rating: Annotated[int, HIDDEN] = 0
    """How many of it are a match for the demo's party. It is measured, so only a starter entry has one that holds."""
    is_told: IsTold = False
    notes: Notes = ""
    picture: PictureKey = ""

    @property
    def description(self) -> Description:
        return Description(self.text, self.is_told, self.notes, self.picture, self.grade == "boss")

    @property
    def is_secret(self) -> bool:
        return True

    @property
    def summary(self) -> str:
        return self.grade.title() + (f", {self.size} × {self.size} squares" if self.size > 1 else "")

    def entrant(self, id: str) -> Entrant:
        return Entrant(
            id,
            self.name,
            "foes",
            self.sheet,
            emblem=self.emblem,
            traits=self.traits,
            purse=self.purse,
            kind=self.name,
            description=self.description,
            size=self.size,
        )


class ReadyMade(Creature, frozen=True, kw_only=True):
    kind, noun, plural = "ready-made", "ready-made character", "Ready-made characters"
