"""Blows that land on things: an exposed item (LW-70), or a structure's component (HO-13)."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.common.holdings.records import Component
from rules.common.holdings.structures import Interaction, damaged, is_destroyed
from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import AttackableObject, BoardStep, FighterStep, LastWarBoard
from rules.last_war.combat.damage import scale_damage
from rules.last_war.combat.feats import Feat
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.dice_ladder import Die

MAX_OBJECTS = 20


def strike_item(table: Table, bearer: Fighter, is_critical: bool, damage: int) -> None:
    """Puts one strike on the exposed item if the blow is a damaging critical. Any blow ends the exposure."""
    id, bearer.exposed = bearer.exposed, ""
    item = next((carried for carried in bearer.sheet.equipped if carried.id == id), None)
    if item and is_critical and damage and not item.imperishable:
        strikes = bearer.sheet.vitals.strikes
        bearer.revise_vitals(strikes=strikes | {id: strikes.get(id, 0) + 1})
        verb = "breaks" if bearer.sheet.is_broken(item) else "takes a strike"
        name = item.name if bearer.is_open else item.noun
        table.tell("LW-70", "{who}'s {item} {verb}.", tone="hit", who=bearer, item=name, verb=verb)


class ExposeItem(FighterStep, frozen=True, tag="expose"):
    who: Who
    item: Literal["weapon", "sidearm", "armor", "shield", "focus"] = "shield"

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        item = getattr(fighter.sheet.gear, self.item)
        if item is None or fighter.sheet.is_broken(item):
            raise Illegal(f"{fighter.name} has no {self.item} left to break.")
        fighter.exposed = item.id
        table.tell("LW-70", "{who}'s {item} is exposed to the next blow.", who=fighter, item=self.item)


class PlaceObject(BoardStep, frozen=True, tag="set_out"):
    name: Annotated[str, Meta(min_length=1, max_length=60)] = "The door"
    durability: Die = 8
    reinforcement: Annotated[int, Meta(ge=0, le=99, description="The sizes of its braces' dice, added up.")] = 0
    integrity: Annotated[int, Meta(ge=1, le=99)] = 3
    marks: Annotated[int, Meta(title="Marks so far", ge=0, le=98)] = 0
    massive: Annotated[bool, Meta(title="Massive: hand weapons can't harm it")] = False
    interaction: Annotated[Interaction, Meta(title="Toward the damage that it will take")] = "none"

    def run(self, board: LastWarBoard, table: Table) -> None:
        """Adds the object. If one has that name already, its values are replaced."""
        if self.marks >= self.integrity:
            raise Illegal(f"With that many marks, {self.name} is destroyed already.")
        same = [id for id, thing in board.objects.items() if thing.component.name == self.name]
        if not same and len(board.objects) >= MAX_OBJECTS:
            raise Illegal(f"A fight can have {MAX_OBJECTS} objects.")
        id = same[0] if same else f"object:{len(board.objects) + 1}"
        figures = {name: getattr(self, name) for name in ("name", "durability", "integrity", "marks", "massive")}
        braces = (self.reinforcement,) if self.reinforcement else ()
        board.objects[id] = AttackableObject(Component(id="object", braces=braces, **figures), self.interaction)
        table.tell("HO-13", "{name} can be attacked.", name=self.name)


def object_objection(board: LastWarBoard, feat: Feat, id: str) -> str | None:
    component = board.objects[id].component
    if feat.resolution != "attack" or is_destroyed(component):
        return f"That would do nothing to {component.name}."
    return (
        f"{component.name} is massive, and a hand weapon can't harm it."
        if component.massive and not feat.tier
        else None
    )


def damage_to_object(board: LastWarBoard, thing: AttackableObject, damage: int) -> int:
    return scale_damage(damage, {thing.interaction}, board.switches)


def attack_object(board: LastWarBoard, table: Table, id: str, damage: int) -> None:
    before, interaction = board.objects[id].component, board.objects[id].interaction
    if is_destroyed(before):
        return
    after = damaged(before, damage_to_object(board, board.objects[id], damage))
    board.objects[id] = AttackableObject(after, interaction)
    if is_destroyed(after):
        table.tell("HO-13", "{name} is destroyed.", tone="grave", name=after.name)
    elif after.marks > before.marks:
        text = "{name} takes a mark: {marks} of {integrity}."
        table.tell("HO-13", text, tone="hit", name=after.name, marks=after.marks, integrity=after.integrity)
    else:
        table.tell("HO-13", "{name} holds.", tone="miss", name=after.name)
