"""Blows that land on things: an exposed item (LW-70), or a structure's component (HO-13)."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.common.holdings.records import Component
from rules.common.holdings.structures import Interaction, damaged, is_destroyed
from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import FighterStep, Target, War, WarStep
from rules.last_war.combat.damage import scaled
from rules.last_war.combat.feats import Feat
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.dice_ladder import Die

MOST_OBJECTS = 20


def strike_item(table: Table, bearer: Fighter, is_critical: bool, damage: int) -> None:
    """One strike on what is exposed for a damaging critical, however long its chain. Any blow ends the exposure."""
    id, bearer.exposed = bearer.exposed, ""
    item = next((one for one in bearer.sheet.equipped if one.id == id), None)
    if item and is_critical and damage and not item.imperishable:
        strikes = bearer.sheet.vitals.strikes
        bearer.revise_vitals(strikes=strikes | {id: strikes.get(id, 0) + 1})
        verb = "breaks" if bearer.sheet.is_broken(item) else "takes a strike"
        name = item.name if bearer.is_open else item.noun
        table.tell("LW-70", "The {item} of {who} {verb}.", tone="hit", who=bearer, item=name, verb=verb)


class Expose(FighterStep, frozen=True, tag="expose"):
    who: Who
    item: Literal["weapon", "sidearm", "armor", "shield", "focus"] = "shield"

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        item = getattr(fighter.sheet.gear, self.item)
        if item is None or fighter.sheet.is_broken(item):
            raise Illegal(f"{fighter.name} has no {self.item} left to break.")
        fighter.exposed = item.id
        table.tell("LW-70", "The {item} of {who} is exposed to the next blow.", who=fighter, item=self.item)


class SetOut(WarStep, frozen=True, tag="set_out"):
    name: Annotated[str, Meta(min_length=1, max_length=60)] = "The door"
    durability: Die = 8
    reinforcement: Annotated[int, Meta(ge=0, le=99, description="The sizes of its braces' dice, added up.")] = 0
    integrity: Annotated[int, Meta(ge=1, le=99)] = 3
    marks: Annotated[int, Meta(title="Marks so far", ge=0, le=98)] = 0
    massive: Annotated[bool, Meta(title="Massive: hand weapons can't harm it")] = False
    interaction: Annotated[Interaction, Meta(title="Toward the damage that it will take")] = "none"

    def run(self, board: War, table: Table) -> None:
        """Setting out the same name again changes its figures."""
        if self.marks >= self.integrity:
            raise Illegal(f"With that many marks, {self.name} is destroyed already.")
        same = [id for id, one in board.objects.items() if one.component.name == self.name]
        if not same and len(board.objects) >= MOST_OBJECTS:
            raise Illegal(f"A fight can have {MOST_OBJECTS} objects.")
        id = same[0] if same else f"object:{len(board.objects) + 1}"
        figures = {name: getattr(self, name) for name in ("name", "durability", "integrity", "marks", "massive")}
        braces = (self.reinforcement,) * bool(self.reinforcement)
        board.objects[id] = Target(Component(id="object", braces=braces, **figures), self.interaction)
        table.tell("HO-13", "{name} can be attacked.", name=self.name)


def object_objection(board: War, feat: Feat, id: str) -> str | None:
    component = board.objects[id].component
    if feat.resolution != "attack" or is_destroyed(component):
        return f"That would do nothing to {component.name}."
    return (
        f"{component.name} is massive, and a hand weapon can't harm it."
        if component.massive and not feat.tier
        else None
    )


def felt_by(board: War, thing: Target, damage: int) -> int:
    return scaled(damage, {thing.interaction}, board.switches)


def batter(board: War, table: Table, id: str, damage: int) -> None:
    before, interaction = board.objects[id].component, board.objects[id].interaction
    if is_destroyed(before):
        return
    after = damaged(before, felt_by(board, board.objects[id], damage))
    board.objects[id] = Target(after, interaction)
    if is_destroyed(after):
        table.tell("HO-13", "{name} is destroyed.", tone="grave", name=after.name)
    elif after.marks > before.marks:
        text = "{name} takes a mark: {marks} of {integrity}."
        table.tell("HO-13", text, tone="hit", name=after.name, marks=after.marks, integrity=after.integrity)
    else:
        table.tell("HO-13", "{name} holds.", tone="miss", name=after.name)
