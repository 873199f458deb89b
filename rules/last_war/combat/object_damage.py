"""Blows that land on things: an exposed item (LW-70), or a structure's component (HO-13)."""

from typing import Literal

from msgspec.structs import replace

from rules.common.battlefield import FEET, OTHER_SIDE
from rules.common.holdings.records import Component
from rules.common.holdings.structures import damaged, is_destroyed, mended, withstands
from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import AttackableObject, FighterStep, LastWarBoard
from rules.last_war.combat.damage import scale_damage
from rules.last_war.combat.feats import Feat
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import DEFAULT_TN, skill_check
from rules.last_war.combat.targeting import path_into_reach
from rules.last_war.combat.vehicles import keep_marks
from rules.last_war.downtime.checks import take_test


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


def stand_in_for(board: LastWarBoard, me: Fighter, id: str) -> Fighter | None:
    """Someone on an object's square, so that reach and paths are found as they are to a fighter."""
    thing = board.objects.get(id)
    if not (thing and thing.at):
        return None
    return replace(me, id=id, at=thing.at, size=1, riding="", side=OTHER_SIDE[me.side])


def reach_objection(board: LastWarBoard, me: Fighter, id: str, reach: int) -> str | None:
    stand_in = stand_in_for(board, me, id)
    is_beyond = stand_in and path_into_reach(board, me, stand_in, max(reach, FEET)) is None
    return f"{board.objects[id].component.name} is out of reach." if is_beyond else None


def object_objection(board: LastWarBoard, me: Fighter, feat: Feat, id: str) -> str | None:
    component = board.objects[id].component
    if feat.resolution != "attack" or is_destroyed(component):
        return f"That would do nothing to {component.name}."
    if component.massive and not feat.tier:
        return f"{component.name} is massive, and a hand weapon can't harm it."
    return reach_objection(board, me, id, feat.reach)


def damage_to_object(board: LastWarBoard, thing: AttackableObject, damage: int) -> int:
    return scale_damage(damage, {thing.interaction}, board.switches)


def attack_object(board: LastWarBoard, table: Table, id: str, damage: int) -> None:
    thing = board.objects[id]
    if not is_destroyed(thing.component):
        mark_object(board, table, id, damaged(thing.component, damage_to_object(board, thing, damage)))


def mark_object(board: LastWarBoard, table: Table, id: str, after: Component) -> None:
    thing, before = board.objects[id], board.objects[id].component
    board.objects[id] = replace(thing, component=after)
    if thing.vehicle and (owner := board.fighters.get(thing.owner)):
        keep_marks(owner, thing.vehicle.id, before.marks, after.marks)
    if is_destroyed(after):
        table.tell("HO-13", "{name} is destroyed.", tone="grave", name=after.name)
    elif after.marks > before.marks:
        text = "{name} takes a mark: {marks} of {integrity}."
        table.tell("HO-13", text, tone="hit", name=after.name, marks=after.marks, integrity=after.integrity)
    else:
        table.tell("HO-13", "{name} holds.", tone="miss", name=after.name)


def reinforcing_objection(board: LastWarBoard, me: Fighter, id: str) -> str | None:
    thing = board.objects.get(id)
    if not thing or is_destroyed(thing.component):
        return "There is nothing there to reinforce."
    if not thing.material:
        return f"Nothing is at hand to reinforce {thing.component.name} with."
    return reach_objection(board, me, id, FEET)


class Reinforce(FighterStep, frozen=True, tag="reinforce"):
    """A Crafting Test that adds the material's die to an object's Durability (LW-83)."""

    target: str

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if reinforcing_objection(board, fighter, self.target):
            return
        thing, dice = board.objects[self.target], skill_check(fighter, "crafting", board.switches)
        table.tell("LW-83", "{who} tries to reinforce {name}.", who=fighter, name=thing.component.name)
        if take_test(board, table, fighter, dice, DEFAULT_TN, by_rule=True):
            braced = mended(thing.component, thing.material)
            board.objects[self.target] = replace(thing, component=braced, material=0)
            text = "{name} now withstands {limit}."
            table.tell("LW-83", text, tone="good", name=braced.name, limit=withstands(braced))
