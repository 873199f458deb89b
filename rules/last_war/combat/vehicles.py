"""Vehicles in a fight: setting one out, who is aboard, and how far it can go (LW-84, LW-85)."""

from msgspec.structs import replace

from rules.common.holdings.structures import is_destroyed
from rules.common.moving.walkable import make_room
from rules.common.things import added, without
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import riders_of
from rules.last_war.sheet.items import strikes_in
from rules.last_war.sheet.transport import beasts_of, vehicles_of

OVERLOADED = 2
"""The Hindrance of a load that is over capacity. It also halves Movement."""


def passengers_of(board: LastWarBoard, id: str) -> list[Fighter]:
    return [fighter for fighter in board.fighters.values() if fighter.aboard == id]


def _team_of(board: LastWarBoard, owner: Fighter) -> int:
    """The owner's beasts that can pull: any but those in this fight that are helpless or ridden."""
    busy = {one.key for one in board.followers(owner) if one.is_helpless or riders_of(board, one)}
    return len(beasts_of(owner.sheet).keys() - busy)


def driving_objection(board: LastWarBoard, me: Fighter) -> str | None:
    """Why the fighter can't move the vehicle that they are aboard."""
    thing = board.objects[me.aboard]
    vehicle, name, owner = thing.vehicle, thing.component.name, board.fighters.get(thing.owner)
    assert vehicle
    if thing.driver not in ("", me.id):
        return f"{name} has been driven in this round."
    if sum(not one.is_helpless for one in passengers_of(board, me.aboard)) < vehicle.crew:
        return f"{name} takes a crew of {vehicle.crew}."
    if owner and vehicle.team and _team_of(board, owner) < vehicle.team:
        return f"{name} takes a team of {vehicle.team}."
    return f"{me.name} is Restrained." if me.has("restrained") else None


def vehicle_movement(board: LastWarBoard, me: Fighter) -> int:
    thing = board.objects[me.aboard]
    if not thing.vehicle or driving_objection(board, me):
        return 0
    return laden_movement(thing.vehicle.movement, thing.laden)


def laden_movement(feet: int, laden: int) -> int:
    return feet // 10 * 5 if laden >= OVERLOADED else feet


def drive_along(board: LastWarBoard, driver: Fighter) -> None:
    """Brings the vehicle, its passengers and any of its team to where the driver now is."""
    thing = board.objects[driver.aboard] = replace(board.objects[driver.aboard], at=driver.at, driver=driver.id)
    for passenger in passengers_of(board, driver.aboard):
        passenger.at = driver.at
    if thing.vehicle and thing.vehicle.team and (owner := board.fighters.get(thing.owner)):
        for beast in board.followers(owner):
            if beast.sheet.nature.capacity and not (beast.is_helpless or riders_of(board, beast)):
                beast.at = driver.at
                make_room(board, beast)


def boarding_objection(board: LastWarBoard, me: Fighter, id: str) -> str | None:
    thing = board.objects.get(id)
    if not (thing and thing.vehicle and thing.at) or is_destroyed(thing.component):
        return "That isn't a vehicle that can be boarded."
    name, aboard = thing.component.name, [one for one in passengers_of(board, id) if one.is_up]
    if me.riding or me.aboard or me.size > 1 or me.has("prone") or riders_of(board, me):
        return f"{me.name} can't board now."
    if me.at != thing.at and thing.at not in board.grid.steps[me.at]:
        return f"{name} is out of reach."
    if any(one.side != me.side for one in aboard):
        return f"The enemy holds {name}."
    if any(
        one.is_up and one is not me and not one.aboard and thing.at in one.squares for one in board.fighters.values()
    ):
        return f"Someone stands in the way of {name}."
    return f"{name} is full." if len(aboard) >= thing.vehicle.seats else None


def keep_marks(owner: Fighter, entry_id: str, before: int, after: int) -> None:
    """Writes a vehicle's marks to its owner's sheet, if they still have it."""
    for thing, _ in vehicles_of(owner.sheet):
        if thing.entry_id == entry_id and strikes_in(thing.wear) == before != after:
            marked = replace(thing, count=1, wear=thing.wear | {"strikes": after})
            owner.revise(things=added(without(owner.sheet.things, thing.key), marked))
            return
