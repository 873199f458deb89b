"""Drawing, dropping, tossing and using things (MA-14)."""

from typing import TypeVar

from rules.engine.maps import Square
from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.mastery.combat.board import Dropped, FighterStep, Fray
from rules.mastery.combat.dying import heal
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.standing_orders import Offer
from rules.mastery.sheet.dice_ladder import STEPS, pool
from rules.mastery.sheet.entries import BASH, UNARMED, Item, Weapon
from rules.mastery.sheet.model import MOST_CARRIED
from rules.mastery.sheet.terms import Style, title

T = TypeVar("T")
TOSS_FEET = 30


def without(things: tuple[T, ...], one: T) -> tuple[T, ...]:
    place = things.index(one)
    return things[:place] + things[place + 1 :]


def weapon_called(me: Fighter, id: str) -> Weapon | None:
    if id == BASH.id and me.sheet.shield:
        return BASH
    return UNARMED if id == UNARMED.id else me.sheet.weapons.get(id)


def is_in_hand(me: Fighter, weapon: Weapon) -> bool:
    return weapon is BASH or weapon is UNARMED or weapon.id == me.weapon.id


def gripped(me: Fighter, weapon: Weapon | None) -> Weapon | None:
    """What will be in hand, if this is declared."""
    return weapon if weapon and not is_in_hand(me, weapon) else me.sheet.gear.weapon


def readying(me: Fighter, weapon: Weapon, style: Style | None, stowing: bool) -> list[str]:
    """The deeds that it takes to hold this weapon in this style."""
    sheet, deeds = me.sheet, []
    if not is_in_hand(me, weapon):
        deeds += ["stow" if stowing else "drop"] * me.weapon.is_made + ["draw" if weapon.is_made else "grip"]
    if style and style != sheet.style:
        if sheet.shield:
            deeds.append("unstrap" if sheet.shield.strapped else "drop")
        deeds += ["stow"] * (sheet.style == "dual_wield")
        deeds.append("draw" if style in ("shield", "dual_wield") else "grip")
    return deeds


def let_go(board: Fray, me: Fighter, at: Square | None = None) -> None:
    """Empty the hand: onto a square, or else into the belt."""
    weapon, belt = me.sheet.gear.weapon, me.sheet.gear.belt
    if weapon and weapon.is_made and (at or len(belt) >= MOST_CARRIED):
        board.litter.append(Dropped(weapon, at or me.at, me.id))
    elif weapon:
        belt = (*belt, weapon)[:MOST_CARRIED]
    me.regear(weapon=None, belt=belt, grip=me.sheet.style)


def ready(board: Fray, table: Table, me: Fighter, weapon: Weapon, style: Style | None, stowing: bool) -> None:
    if not is_in_hand(me, weapon):
        me.regear(belt=without(me.sheet.gear.belt, weapon))
        let_go(board, me, None if stowing else me.at)
        me.regear(weapon=weapon)
    me.regear(grip=style or me.sheet.style)
    table.tell("MA-14", "{who} readies {weapon}, {style}.", who=me, weapon=weapon.name, style=title(me.sheet.style))


def take_up(board: Fray, me: Fighter, dropped: Dropped) -> None:
    gear = me.sheet.gear
    if gear.weapon is None:
        me.regear(weapon=dropped.weapon)
    elif len(gear.belt) < MOST_CARRIED:
        me.regear(belt=(*gear.belt, dropped.weapon))
    else:
        return
    board.litter.remove(dropped)


def within_reach(board: Fray, me: Fighter) -> dict[str, Dropped]:
    return {one.weapon.id: one for one in board.litter if one.at == me.at or one.at in board.grid.steps[me.at]}


def use(board: Fray, table: Table, me: Fighter, item: Item) -> None:
    rolls = table.roll(Roll(me.id, "item", item.name, pool(STEPS[item.heals]))) if item.heals else ()
    for rolled in rolls:
        heal(board, me, rolled.total)
        me.regear(quick=without(me.sheet.gear.quick, item))
    table.tell("MA-14", "{who} uses {item}.", *rolls, who=me, item=item.name)


class CatchIt(Offer, frozen=True):
    thing: str

    purpose, verb, refusal = "catch", "Catch", "Let it fall"

    def heading(self, board: Fray, me: Fighter) -> tuple[str, str]:
        return f"Catch {self.thing}?", f"1 of your {me.ap} AP."


class Catch(FighterStep, frozen=True, tag="catch"):
    """MA-26."""

    weapon: str

    def apply(self, board: Fray, table: Table, me: Fighter) -> None:
        tossed = within_reach(board, me).get(self.weapon)
        if tossed and me.ap and CatchIt(me.id, tossed.weapon.name).is_taken(table, me):
            me.ap -= 1
            take_up(board, me, tossed)
            table.tell("MA-26", "{who} catches {weapon}.", who=me, weapon=tossed.weapon.name)
