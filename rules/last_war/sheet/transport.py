"""What a character's mounts and vehicles haul (LW-85)."""

from typing import NamedTuple

from rules.common.documents import typed
from rules.common.things import Thing, in_order
from rules.last_war.sheet.items import Vehicle, strikes_in
from rules.last_war.sheet.model import Sheet


class Haulage(NamedTuple):
    cargo: int
    """The load that is beyond the character's own Carry."""
    capacity: int

    @property
    def is_overloaded(self) -> bool:
        return self.cargo > self.capacity

    @property
    def hindrance(self) -> int:
        """On a handling Test."""
        return 2 if self.is_overloaded else int(self.cargo * 2 > self.capacity)


def vehicles_of(sheet: Sheet) -> list[tuple[Thing, Vehicle]]:
    return [(thing, vehicle) for thing in in_order(sheet.things) if (vehicle := thing.entry_as(Vehicle))]


def beasts_of(sheet: Sheet) -> dict[str, Sheet]:
    """The living mounts and companions that can bear a rider, by key."""
    kept = {key: typed(companion.sheet, Sheet) for key, companion in sheet.companions.items()}
    return {key: beast for key, beast in kept.items() if beast.nature.capacity and not beast.vitals.dead}


def burden_of(beast: Sheet) -> int:
    return 2 * beast.affinities.might if beast.nature.burden is None else beast.nature.burden


def haulage(sheet: Sheet) -> Haulage:
    """The roomiest vehicles get their teams first, from the weakest beasts. One in harness bears nothing itself."""
    burdens, capacity = sorted(map(burden_of, beasts_of(sheet).values())), 0
    for thing, vehicle in sorted(vehicles_of(sheet), key=lambda pair: -pair[1].capacity):
        if strikes_in(thing.wear) < vehicle.integrity:
            drawn = min(thing.count, len(burdens) // vehicle.team) if vehicle.team else thing.count
            burdens, capacity = burdens[drawn * vehicle.team :], capacity + drawn * vehicle.capacity
    return Haulage(max(0, sheet.load - sheet.carry), capacity + sum(burdens))
