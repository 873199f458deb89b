"""Drawing, dropping, tossing and retrieving things (MA-14)."""

from typing import TypeVar

from rules.common.drawing import slots_for
from rules.common.spacing import squares_around
from rules.engine.maps import Square
from rules.engine.steps import Table
from rules.mastery.combat.board import DroppedWeapon, FighterStep, MasteryBoard
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.standing_answers import ReactionOffer
from rules.mastery.sheet.entries import SHIELD_BASH, UNARMED, Weapon
from rules.mastery.sheet.gear import GEAR
from rules.mastery.sheet.model import MAX_CARRIED
from rules.mastery.sheet.terms import Style, title

T = TypeVar("T")


def without(things: tuple[T, ...], thing: T) -> tuple[T, ...]:
    place = things.index(thing)
    return things[:place] + things[place + 1 :]


def weapon_by_id(me: Fighter, id: str) -> Weapon | None:
    if id == SHIELD_BASH.id and me.sheet.shield:
        return SHIELD_BASH
    return UNARMED if id == UNARMED.id else me.sheet.weapons.get(id)


def is_in_hand(me: Fighter, weapon: Weapon) -> bool:
    return weapon is SHIELD_BASH or weapon is UNARMED or weapon.id == me.weapon.id


def held_if_declared(me: Fighter, weapon: Weapon | None) -> Weapon | None:
    """The weapon that will be in hand if this one is declared."""
    return weapon if weapon and not is_in_hand(me, weapon) else me.sheet.gear.weapon


def actions_to_ready(me: Fighter, weapon: Weapon, style: Style | None, stowing: bool) -> list[str]:
    """The actions that it takes to hold this weapon in this style."""
    sheet, needed = me.sheet, []
    if not is_in_hand(me, weapon):
        if me.weapon.is_crafted:
            needed.append("stow" if stowing else "drop")
        needed.append("draw" if weapon.is_crafted else "grip")
    if style and style != sheet.style:
        if sheet.shield:
            needed.append("unstrap" if sheet.shield.strapped else "drop")
        if sheet.style == "dual_wield":
            needed.append("stow")
        needed.append("draw" if style in ("shield", "dual_wield") else "grip")
    return needed


def empty_hand(board: MasteryBoard, me: Fighter, at: Square | None = None) -> None:
    """Drops the weapon in hand on a square. With no square, it goes into the belt if there is room."""
    weapon, belt = me.sheet.gear.weapon, me.sheet.gear.belt
    if weapon and weapon.is_crafted and (at or len(belt) >= MAX_CARRIED):
        board.litter.append(DroppedWeapon(weapon, at or me.at, me.id))
    elif weapon:
        belt = (*belt, weapon)[:MAX_CARRIED]
    me.change_gear(weapon=None, belt=belt, grip=me.sheet.style)


def ready_weapon(
    board: MasteryBoard, table: Table, me: Fighter, weapon: Weapon, style: Style | None, stowing: bool
) -> None:
    if not is_in_hand(me, weapon):
        me.change_gear(belt=without(me.sheet.gear.belt, weapon))
        empty_hand(board, me, None if stowing else me.at)
        me.change_gear(weapon=weapon)
    me.change_gear(grip=style or me.sheet.style)
    board.note_abilities(me)
    table.tell("MA-14", "{who} readies {weapon}, {style}.", who=me, weapon=weapon.name, style=title(me.sheet.style))


def pick_up(board: MasteryBoard, me: Fighter, dropped: DroppedWeapon) -> None:
    gear = me.sheet.gear
    if gear.weapon is None:
        me.change_gear(weapon=dropped.weapon)
    elif len(gear.belt) < MAX_CARRIED:
        me.change_gear(belt=(*gear.belt, dropped.weapon))
    else:
        return
    board.litter.remove(dropped)
    board.note_abilities(me)


def dropped_within_reach(board: MasteryBoard, me: Fighter) -> dict[str, DroppedWeapon]:
    return {
        dropped.weapon.id: dropped
        for dropped in board.litter
        if dropped.at in me.squares or dropped.at in squares_around(board.grid, me)
    }


def retrieval_slot(me: Fighter, key: str) -> str:
    """Where a thing from the pack would go: a weapon to the belt, and an item among the quick ones. Else nowhere."""
    thing = me.sheet.things.get(key)
    return next((slot.id for slot in slots_for(GEAR, me, thing)), "") if thing else ""


def retrieve(board: MasteryBoard, table: Table, me: Fighter, key: str) -> None:
    name, slot = me.sheet.things[key].name, retrieval_slot(me, key)
    # Holding a shield ready is a change of style, which has its own cost.
    me.change_gear(grip=me.sheet.style)
    me.take_sheet(GEAR.put_on(me.current_sheet(), key, slot), board.round)
    table.tell("MA-14", "{who} gets {item} out of a pack.", who=me, item=name if me.is_open else "something")


class OfferCatch(ReactionOffer, frozen=True):
    thing: str

    purpose, verb, refusal = "catch", "Catch", "Let it fall"

    def heading(self, board: MasteryBoard, me: Fighter) -> tuple[str, str]:
        return f"Catch {self.thing}?", f"1 of your {me.ap} AP."


class Catch(FighterStep, frozen=True, tag="catch"):
    """Offers the chance to catch a tossed weapon (MA-26)."""

    weapon: str

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        tossed = dropped_within_reach(board, me).get(self.weapon)
        if tossed and me.ap and OfferCatch(me.id, tossed.weapon.name).is_taken(table, me):
            me.ap -= 1
            pick_up(board, me, tossed)
            table.tell("MA-26", "{who} catches {weapon}.", who=me, weapon=tossed.weapon.name)
