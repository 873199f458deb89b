"""Putting stored things back in order: after an edit to the catalogue, or as they come in from a file."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from rules.common.documents import plain, typed
from rules.common.entries import MAX_NOTE, Carriable
from rules.common.setup import Document
from rules.common.things import MAX_COUNT, Thing, Things
from rules.engine.errors import Malformed
from rules.registry import AnySystem


def restacked(things: Iterable[Thing]) -> Things:
    """Unlike `stacked`, it refuses nothing, since these are held already. Too large a stack is split."""
    result: Things = {}
    for thing in things:
        left = thing.count
        for pile in _piles(thing):
            held = result[key].count if (key := pile.key) in result else 0
            count = min(MAX_COUNT, left + held)
            result[key], left = pile.counted(count), left + held - count
            if not left:
                break
    return result


def _piles(thing: Thing) -> Iterator[Thing]:
    yield thing
    for number in range(2, MAX_COUNT):
        yield replace(thing, note=f"{thing.note[: MAX_NOTE - 12]} Pile {number}".strip())


def refreshed_things(stored: Document, edited: Mapping[tuple[str, str], Document]) -> Document:
    """Stored things with new copies of the entries that have been edited, which are given by kind and id."""

    def fresh(thing: Thing) -> Thing:
        if not (thing.entry and (entry := edited.get((thing.kind, thing.entry_id)))):
            return thing
        return replace(thing, entry=entry, name=entry["name"] if thing.name == thing.entry.get("name") else thing.name)

    things = typed(stored, dict[str, Thing]).values()
    if not any((thing.kind, thing.entry_id) in edited for thing in things):
        return stored
    result: Document = plain(restacked(map(fresh, things)))
    return result


def check_stored(system: AnySystem, stored: Document) -> None:
    """Raise `Malformed` unless each thing has a sound entry and lies under its own key."""
    kinds = {kind.kind: kind for kind in system.entry_types if issubclass(kind, Carriable)}
    for key, thing in typed(stored, dict[str, Thing]).items():
        if thing.entry is not None:
            if thing.kind not in kinds:
                raise Malformed(f"“{thing.name}” is of a kind that can't be carried in {system.name}.")
            typed(thing.entry, kinds[thing.kind])
        if key != thing.key:
            raise Malformed(f"“{thing.name}” is stored under the wrong key. It should be “{thing.key}”.")
