"""Drawing, dropping, tossing and retrieving things (MA-14)."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from rules.common.drawing import slots_for
from rules.common.spacing import squares_around
from rules.common.things import Thing, in_order
from rules.engine.maps import Square
from rules.engine.steps import Table
from rules.mastery.combat.board import DroppedItem, DroppedWeapon, FighterStep, MasteryBoard
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.lights import brightest_at_hand, handle_light
from rules.mastery.combat.standing_answers import ReactionOffer
from rules.mastery.sheet.entries import SHIELD_BASH, UNARMED, Item, Weapon
from rules.mastery.sheet.gear import GEAR
from rules.mastery.sheet.model import MAX_CARRIED
from rules.mastery.sheet.terms import Style, title

T = TypeVar("T")
COMPONENTS = "components"
WHOLE_STACK = "-all"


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


def toss(board: MasteryBoard, table: Table, me: Fighter, id: str, target: Fighter) -> None:
    """Tosses the quick item with this id, or with none the weapon in hand. It lands at the target's feet."""
    item = quick_item(me, id)
    thing = item or me.weapon
    table.tell("MA-14", "{who} tosses {thing} to {whom}.", who=me, whom=target, thing=thing.name)
    table.then(Catch(target.id, thing.id))
    if item is None:
        empty_hand(board, me, target.at)
        return
    me.change_gear(quick=without(me.sheet.gear.quick, item))
    board.dropped_items += (DroppedItem(item, target.at, me.id),)
    if item.light and me.light and not brightest_at_hand(me):
        handle_light(board, table, me, "extinguish")


def quick_item(me: Fighter, id: str) -> Item | None:
    return next((item for item in me.sheet.gear.quick if item.id == id), None)


def pick_up(board: MasteryBoard, me: Fighter, dropped: DroppedWeapon | DroppedItem) -> None:
    gear = me.sheet.gear
    if isinstance(dropped, DroppedItem):
        board.dropped_items = without(board.dropped_items, dropped)
        _keep_at_hand(me, dropped.entry)
    elif gear.weapon is None or len(gear.belt) < MAX_CARRIED:
        board.litter.remove(dropped)
        me.change_gear(**{"belt": (*gear.belt, dropped.weapon)} if gear.weapon else {"weapon": dropped.weapon})
    board.note_abilities(me)


def _keep_at_hand(me: Fighter, item: Item) -> None:
    """With no room for another quick item, the oldest goes into the pack."""
    if len(me.sheet.gear.quick) >= MAX_CARRIED:
        oldest = next(thing for slot, thing in GEAR.in_use(me.sheet) if slot.id == "quick")
        me.sheet = GEAR.take_off(me.sheet, "quick", oldest.key)
    me.change_gear(quick=(*me.sheet.gear.quick, item))


def on_the_ground(board: MasteryBoard) -> list[DroppedWeapon | DroppedItem]:
    return [*board.litter, *board.dropped_items]


def dropped_within_reach(board: MasteryBoard, me: Fighter) -> dict[str, DroppedWeapon | DroppedItem]:
    return {
        dropped.entry.id: dropped
        for dropped in on_the_ground(board)
        if dropped.at in me.squares or dropped.at in squares_around(board.grid, me)
    }


def retrieval_slot(me: Fighter, key: str) -> str:
    """Where a thing from the pack would go: a weapon to the belt, and an item among the quick ones. Else nowhere."""
    thing = me.sheet.things.get(key)
    return next((slot.id for slot in slots_for(GEAR, me, thing)), "") if thing else ""


def retrievable(me: Fighter) -> dict[str, str]:
    """The name of all that one retrieval could get, by key. A key that ends in `WHOLE_STACK` is for all of a thing."""
    found = {}
    for thing in in_order(me.sheet.things):
        if retrieval_slot(me, thing.key):
            found[thing.key] = thing.name
            if thing.count > 1:
                found[thing.key + WHOLE_STACK] = f"{thing.name}: all {thing.count}"
    if any(spell.stored for spell in me.sheet.spells) and not me.has_components:
        found[COMPONENTS] = "Spell components"
    return found


def retrieve(board: MasteryBoard, table: Table, me: Fighter, keys: Sequence[str]) -> None:
    """With no keys, it gets one of each thing. Whatever there is no room for stays in the pack."""
    keys = keys or [key for key in retrievable(me) if not key.endswith(WHOLE_STACK)]
    got = Counter[str]()
    # Holding a shield ready is a change of style, which has its own cost.
    me.change_gear(grip=me.sheet.style)
    for wanted in dict.fromkeys(keys):
        key = wanted.removesuffix(WHOLE_STACK)
        thing = me.sheet.things.get(key)
        for _ in range(0 if thing is None else 1 if key == wanted else min(thing.count, MAX_CARRIED)):
            if slot := retrieval_slot(me, key):
                got[me.sheet.things[key].name] += 1
                me.take_sheet(GEAR.put_on(me.current_sheet(), key, slot), board.round)
    if COMPONENTS in keys:
        me.has_components, got["spell components"] = True, 1
    names = ", ".join(Thing(name, count).label for name, count in got.items())
    table.tell("MA-14", "{who} gets {item} out of a pack.", who=me, item=names if me.is_open else "something")


class OfferCatch(ReactionOffer, frozen=True):
    thing: str

    purpose, verb, refusal = "catch", "Catch", "Let it fall"

    def heading(self, board: MasteryBoard, me: Fighter) -> tuple[str, str]:
        return f"Catch {self.thing}?", f"1 of your {me.ap} AP."


class Catch(FighterStep, frozen=True, tag="catch"):
    """Offers the chance to catch a tossed weapon or item (MA-26)."""

    weapon: str
    """The id of either."""

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        tossed = dropped_within_reach(board, me).get(self.weapon)
        if tossed and me.ap and OfferCatch(me.id, tossed.entry.name).is_taken(table, me):
            me.ap -= 1
            pick_up(board, me, tossed)
            table.tell("MA-26", "{who} catches {thing}.", who=me, thing=tossed.entry.name)
