"""Setting out an object or a vehicle on the map (LW-83, LW-84)."""

from typing import Annotated

from msgspec import Meta

from rules.common.holdings.records import Component
from rules.common.holdings.structures import Interaction
from rules.common.placement import free_square
from rules.engine.errors import Illegal
from rules.engine.maps import Square, square_called
from rules.engine.steps import Table
from rules.last_war.combat.board import AttackableObject, BoardStep, LastWarBoard
from rules.last_war.sheet.dice_ladder import Die
from rules.last_war.sheet.items import Vehicle, strikes_in
from rules.last_war.sheet.transport import haulage, vehicles_of

MAX_OBJECTS = 20
Where = Annotated[str, Meta(max_length=6, description="Such as C4. Leave it empty to put it beside whoever is acting.")]


def _square(board: LastWarBoard, name: str) -> Square:
    if name:
        return square_called(name, board.grid.map)
    seen = [fighter for fighter in board.fighters.values() if not fighter.hiding]
    near = next((fighter.at for fighter in seen if fighter.id == board.turn), seen[0].at if seen else (0, 0))
    taken = {square for fighter in board.fighters.values() for square in fighter.squares}
    return free_square(board.grid, near, taken.union(at for at, _ in board.landmarks()))


def _set_out(board: LastWarBoard, table: Table, rule: str, thing: AttackableObject, id: str = "") -> None:
    if not id and len(board.objects) >= MAX_OBJECTS:
        raise Illegal(f"A fight can have at most {MAX_OBJECTS} objects.")
    board.objects[id or f"object:{len(board.objects) + 1}"] = thing
    table.tell(rule, "{name} is here, and can be attacked.", name=thing.component.name)


class PlaceObject(BoardStep, frozen=True, tag="set_out"):
    name: Annotated[str, Meta(min_length=1, max_length=60)] = "The door"
    durability: Die = 8
    reinforcement: Annotated[int, Meta(ge=0, le=99, description="The sizes of its braces' dice, added up.")] = 0
    integrity: Annotated[int, Meta(ge=1, le=99)] = 3
    marks: Annotated[int, Meta(title="Marks so far", ge=0, le=98)] = 0
    massive: Annotated[bool, Meta(title="Massive: hand weapons can't harm it")] = False
    interaction: Annotated[Interaction, Meta(title="Toward the damage that it will take")] = "none"
    square: Where = ""
    material: Annotated[Die | None, Meta(title="Material at hand to reinforce it")] = 6

    def run(self, board: LastWarBoard, table: Table) -> None:
        """Adds the object. If one has that name already, its values are replaced."""
        if self.marks >= self.integrity:
            raise Illegal(f"With that many marks, {self.name} is destroyed already.")
        id = next((id for id, thing in board.objects.items() if thing.component.name == self.name), "")
        if id and board.objects[id].vehicle:
            raise Illegal(f"A vehicle here is called {self.name}. Choose another name.")
        at = (board.objects[id].at if id and not self.square else None) or _square(board, self.square)
        figures = {name: getattr(self, name) for name in ("name", "durability", "integrity", "marks", "massive")}
        component = Component(id="object", braces=(self.reinforcement,) if self.reinforcement else (), **figures)
        _set_out(board, table, "LW-83", AttackableObject(component, self.interaction, at, self.material or 0), id)


class PlaceVehicle(BoardStep, frozen=True, tag="set_out_vehicle"):
    vehicle: Vehicle
    owner: Annotated[
        str, Meta(description="Its marks are kept on their sheet. None for anyone's.", extra={"source": "combatant"})
    ] = ""
    square: Where = ""

    def run(self, board: LastWarBoard, table: Table) -> None:
        vehicle, marks, laden = self.vehicle, 0, 0
        alike = [thing for thing in board.objects.values() if thing.vehicle and thing.vehicle.id == vehicle.id]
        if owner := board.fighters.get(self.owner):
            held = [pair for pair in vehicles_of(owner.sheet) if pair[1].id == vehicle.id]
            if not held:
                raise Illegal(f"{owner.name} has no {vehicle.name}.")
            if any(thing.owner == owner.id for thing in alike):
                raise Illegal(f"{owner.name}'s {vehicle.name} is here already.")
            thing, vehicle = min(held, key=lambda pair: strikes_in(pair[0].wear))
            marks, laden = strikes_in(thing.wear), haulage(owner.sheet).hindrance
            if marks >= vehicle.integrity:
                raise Illegal(f"{owner.name}'s {vehicle.name} is broken.")
        name = f"{vehicle.name[:55]} {len(alike) + 1}" if alike else vehicle.name
        component = Component(
            id="object", name=name, durability=vehicle.durability, integrity=vehicle.integrity, marks=marks
        )
        at = _square(board, self.square)
        placed = AttackableObject(
            component, at=at, material=6, vehicle=vehicle, owner=owner.id if owner else "", laden=laden
        )
        _set_out(board, table, "LW-84", placed)
