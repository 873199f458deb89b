"""What a character owns, what it is worth, and where a new thing goes."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from rules.common.documents import typed
from rules.common.holdings.trade import Payment, Surroundings
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.items import Armor, Focus, Item, Shield, Supply, Weapon

KINDS: dict[str, type[Item]] = {kind.kind: kind for kind in (Weapon, Armor, Shield, Focus, Supply)}
MAX_SUPPLIES = 60
_SLOTS = ("weapon", "sidearm", "armor", "shield", "focus")


class Lot(NamedTuple):
    """A number of like things that someone owns. `item` is None for a belonging that the catalogue doesn't know."""

    name: str
    held: int
    item: Item | None


def surroundings_of(board: LastWarBoard) -> Surroundings:
    return board.surroundings or Surroundings()


def catalogue(board: LastWarBoard) -> dict[str, Item]:
    return {id: typed(document, KINDS[kind]) for id, (kind, document) in surroundings_of(board).goods.items()}


def catalogue_item(board: LastWarBoard, id: str) -> Item:
    if (item := catalogue(board).get(id)) is None:
        raise Illegal("That is no longer in the catalogue.")
    return item


def owned_lots(board: LastWarBoard, fighter: Fighter) -> dict[str, Lot]:
    gear, named = fighter.sheet.gear.items, {item.name.casefold(): item for item in catalogue(board).values()}
    counts = Counter(item.id for item in gear)
    return {f"gear:{item.id}": Lot(item.name, counts[item.id], item) for item in gear} | {
        f"listed:{name}": Lot(name, count, named.get(name.casefold()))
        for name, count in Counter(fighter.belongings).items()
    }


def worn_or_held(fighter: Fighter) -> dict[str, Item]:
    """The items that are worn or held, by slot."""
    return {slot: item for slot in _SLOTS if (item := getattr(fighter.sheet.gear, slot))}


def packed_items(board: LastWarBoard, fighter: Fighter) -> dict[str, Item]:
    """The listed items that could be gear."""
    return {key: lot.item for key, lot in owned_lots(board, fighter).items() if lot.item and key.startswith("listed:")}


def total_worth(board: LastWarBoard, fighter: Fighter) -> int:
    """The value in Gold of all that the fighter owns (HO-18)."""
    priced = sum(lot.item.price * lot.held for lot in owned_lots(board, fighter).values() if lot.item)
    return priced + fighter.sheet.career.goods


def clear_strikes(fighter: Fighter, id: str) -> None:
    fighter.revise_vitals(strikes={other: n for other, n in fighter.sheet.vitals.strikes.items() if other != id})


def total_load(board: LastWarBoard, fighter: Fighter) -> int:
    """The Carry that supplies and belongings take (LW-13). Anything that the catalogue doesn't know counts 1."""
    stowed = [lot for key, lot in owned_lots(board, fighter).items() if key.startswith("listed:")]
    return fighter.sheet.load + sum(lot.held * (lot.item.carry if lot.item else 1) for lot in stowed)


def stow(table: Table, fighter: Fighter, slot: str, reason: str) -> None:
    """Moves an item from a slot to the belongings. It keeps its strikes, and an heirloom stays one."""
    sheet = fighter.sheet
    item: Item = getattr(sheet.gear, slot)
    start = replace(sheet.start, stowed_heirloom=item.name) if item.id == sheet.start.heirloom else sheet.start
    fighter.revise(gear=replace(sheet.gear, **{slot: None}), start=start)
    fighter.transact(Payment(reason, item=item.name, quantity=1))
    table.tell("LW-13", "{who} stows {item} among their belongings.", who=fighter, item=item.name)


def add_item(table: Table, fighter: Fighter, item: Item, is_new: bool = True) -> None:
    """Puts an item in its slot, and stows whatever it displaces."""
    gear = fighter.sheet.gear
    if isinstance(item, Supply):
        if len(gear.supplies) >= MAX_SUPPLIES:
            raise Illegal(f"A sheet has room for {MAX_SUPPLIES} supplies and tools.")
        fighter.revise(gear=replace(gear, supplies=(*gear.supplies, item)))
        return
    slot = "sidearm" if isinstance(item, Weapon) and gear.weapon and not gear.sidearm else item.kind
    if getattr(gear, slot):
        stow(table, fighter, slot, f"Stowed for {item.name}")
    fighter.revise(gear=replace(gear, **{slot: item}))
    if is_new:
        clear_strikes(fighter, item.id)
    if isinstance(item, Focus):
        fighter.revise_vitals(attuned=False)


def remove_items(fighter: Fighter, key: str, count: int, reason: str) -> None:
    where, _, id = key.partition(":")
    if where == "listed":
        fighter.transact(Payment(reason, item=id, quantity=-count))
        if id == fighter.sheet.start.stowed_heirloom and id not in fighter.belongings:
            fighter.revise(start=replace(fighter.sheet.start, stowed_heirloom=""))
        return
    for _ in range(count):
        gear = fighter.sheet.gear
        if slot := next((slot for slot in reversed(_SLOTS) if (held := getattr(gear, slot)) and held.id == id), ""):
            fighter.revise(gear=replace(gear, **{slot: None}))
        else:
            place = [supply.id for supply in gear.supplies].index(id)
            fighter.revise(gear=replace(gear, supplies=gear.supplies[:place] + gear.supplies[place + 1 :]))
    if all(item.id != id for item in fighter.sheet.gear.items):
        clear_strikes(fighter, id)
