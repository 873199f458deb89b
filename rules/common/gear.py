"""What is wielded or worn: moving a thing between a sheet's `things` and its gear slots."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.common.documents import typed
from rules.common.entries import Carriable, Entry, Own
from rules.common.fields import fields_of
from rules.common.things import Thing, Wear, added, entries_in, in_order, stacked, without
from rules.engine.errors import Illegal, Stale

S = TypeVar("S", bound=Struct)
"""The sheet, which has `things`."""


class Slot(NamedTuple):
    """A field of a sheet that holds entries which are in use."""

    path: str
    kind: type[Carriable]
    verb: str = "Wield"
    state: str = "Wielded"
    remove: str = "Stow"
    room: int = 1
    """With room for more than one, the field is a tuple."""
    in_fight: bool = True
    """Whether it can be filled as a turn's choice."""

    @classmethod
    def worn(cls, path: str, kind: type[Carriable], room: int = 1) -> "Slot":
        return cls(path, kind, "Wear", "Worn", "Take off", room, in_fight=False)

    @classmethod
    def shield(cls, path: str, kind: type[Carriable]) -> "Slot":
        return cls(path, kind, "Take up", "On the arm")

    @property
    def id(self) -> str:
        return self.path.replace("gear.", "", 1)

    def entries(self, sheet: Any) -> tuple[Carriable, ...]:
        held = sheet
        for name in self.path.split("."):
            held = getattr(held, name)
        return tuple(held) if self.room > 1 else (held,) if held else ()

    def filled(self, sheet: S, entries: Sequence[Carriable]) -> S:
        return _replaced(sheet, self.path, tuple(entries) if self.room > 1 else next(iter(entries), None))


class InUse(NamedTuple):
    slot: Slot
    thing: Thing


def _replaced(part: S, path: str, value: Any) -> S:
    name, _, rest = path.partition(".")
    return replace(part, **{name: _replaced(getattr(part, name), rest, value) if rest else value})


def slots_in(sheet_type: type[Struct], entry_types: Sequence[type[Entry]]) -> Iterator[Slot]:
    """A slot for each field that holds entries which can be carried. A sheet without `things` has none."""
    if "things" not in sheet_type.__struct_fields__:
        return
    kinds = {kind.kind: kind for kind in entry_types if issubclass(kind, Carriable)}
    for field in fields_of(sheet_type):
        if field.kind == "entry" and field.source in kinds:
            room = field.high or 20 if field.many else 1
            yield Slot(field.path, kinds[field.source], "Equip", "Equipped", room=room)


class SystemGear(Generic[S]):
    """One system's slots. A subclass says where a sheet keeps the wear of what is in them, and what can be used up."""

    supply: ClassVar[type[Carriable] | None] = None
    """The kind of entry that may be a consumable."""

    def __init__(self, *slots: Slot) -> None:
        self.slots = {slot.id: slot for slot in slots}

    # For a system to override.

    def wear_of(self, sheet: S, slot: Slot, entry: Any) -> Wear:
        """The wear on an entry that is in this slot."""
        return {}

    def wear_path(self, slot: Slot) -> str:
        """Where in a sheet the wear of this slot is kept, if it is."""
        return ""

    def after_putting_on(self, sheet: S, slot: Slot, entry: Any, wear: Wear) -> S:
        """The sheet with the wear of what has just gone into this slot."""
        return sheet

    def after_taking_off(self, sheet: S, slot: Slot, entry: Any) -> S:
        """The sheet without the wear of what has just left this slot."""
        return self.after_putting_on(sheet, slot, entry, {})

    def wear_in_words(self, thing: Thing) -> str:
        return ""

    def fits(self, sheet: S, slot: Slot, thing: Thing) -> bool:
        """Whether a thing of the slot's kind can go there as the sheet now is."""
        return True

    def use_order(self, thing: Thing) -> tuple[str, dict[str, str]] | None:
        """The key of the procedure that uses a thing up between fights, and its form's first values."""
        entry = thing.entry_as(self.supply) if self.supply else None
        return ("use_thing", {"thing": thing.key}) if entry and entry.is_consumable else None

    # For the web apps and the rules to call.

    def is_consumable(self, thing: Thing) -> bool:
        return self.use_order(thing) is not None

    def in_use(self, sheet: S) -> list[InUse]:
        """In the order of the slots, with like things in one slot stacked. Claws and hides are no things."""
        return [InUse(slot, thing) for slot in self.slots.values() for thing in self._in(sheet, slot)]

    def ways_to_use(self, sheet: S, thing: Thing) -> list[Slot]:
        """The slots that a thing can go into, the likeliest first."""
        return [slot for slot in self.slots.values() if self._takes(sheet, slot, thing)]

    def put_on(self, sheet: S, key: str, slot_id: str) -> S:
        """Move one thing from `things` to a slot. Whatever it displaces goes the other way."""
        things = _things(sheet)
        left, thing, slot = without(things, key), things[key], self.slots.get(slot_id)
        if slot is None or not self._takes(sheet, slot, thing):
            raise Illegal(f"{thing.name} can't go there.")
        sheet = replace(sheet, things=left)
        if slot.room == 1 and slot.entries(sheet):
            sheet = self._take_off(sheet, slot, 0)
        entry = typed(thing.entry, slot.kind)
        own = Own("" if thing.name == entry.name else thing.name, thing.price, thing.note)
        entry = replace(entry, own=None if own == Own() else own)
        return self.after_putting_on(slot.filled(sheet, [*slot.entries(sheet), entry]), slot, entry, thing.wear)

    def take_off(self, sheet: S, slot_id: str, key: str) -> S:
        """Move one thing from a slot to `things`, where it has the same key."""
        if slot := self.slots.get(slot_id):
            for place, entry in enumerate(slot.entries(sheet)):
                if not entry.is_natural and self._as_thing(sheet, slot, entry).key == key:
                    return self._take_off(sheet, slot, place)
        raise Stale("That is no longer in use.")

    def stripped(self, sheet: S) -> S:
        """The sheet with everything taken off."""
        for slot, thing in self.in_use(sheet):
            for _ in range(thing.count):
                sheet = self.take_off(sheet, slot.id, thing.key)
        return sheet

    def everything(self, sheet: S) -> list[Thing]:
        """What is in use, and then what is only carried."""
        return [*[thing for _, thing in self.in_use(sheet)], *in_order(_things(sheet))]

    def consumables(self, sheet: S) -> dict[str, tuple[Thing, Any]]:
        """Each that is carried or in use, with its entry, by key."""
        if not (kind := self.supply):
            return {}
        at_hand = [thing for slot in self.slots.values() if slot.kind is kind for thing in self._in(sheet, slot)]
        held = stacked([*at_hand, *[thing for thing in _things(sheet).values() if thing.kind == kind.kind]])
        return {key: (held[key], entry) for key, entry in entries_in(held, kind).items() if entry.is_consumable}

    def used_up(self, sheet: S, key: str, count: int = 1, at_hand: bool = False) -> S:
        """The sheet with fewer of a thing. Those only carried go first, unless it must be one `at_hand`."""
        carried = _things(sheet)[key].count if key in _things(sheet) and not at_hand else 0
        slots = [slot for slot, thing in self.in_use(sheet) if thing.key == key for _ in range(thing.count)]
        for slot in slots[::-1][: max(0, count - carried)]:
            sheet = self.take_off(sheet, slot.id, key)
        return replace(sheet, things=without(_things(sheet), key, count))

    def _in(self, sheet: S, slot: Slot) -> list[Thing]:
        entries = [entry for entry in slot.entries(sheet) if not entry.is_natural]
        return list(stacked(self._as_thing(sheet, slot, entry) for entry in entries).values())

    def _takes(self, sheet: S, slot: Slot, thing: Thing) -> bool:
        if not thing.entry or thing.kind != slot.kind.kind:
            return False
        held = slot.entries(sheet)
        has_room = len(held) < slot.room or (slot.room == 1 and not held[0].is_natural)
        return has_room and self.fits(sheet, slot, thing)

    def _as_thing(self, sheet: S, slot: Slot, entry: Carriable) -> Thing:
        own = entry.own or Own()
        thing = Thing.of(replace(entry, own=None), note=own.note, wear=self.wear_of(sheet, slot, entry))
        return replace(thing, name=own.name or thing.name, price=own.price)

    def _take_off(self, sheet: S, slot: Slot, place: int) -> S:
        entries = list(slot.entries(sheet))
        entry = entries.pop(place)
        sheet = replace(sheet, things=added(_things(sheet), self._as_thing(sheet, slot, entry)))
        return self.after_taking_off(slot.filled(sheet, entries), slot, entry)


def _things(sheet: Any) -> dict[str, Thing]:
    return getattr(sheet, "things", {})
