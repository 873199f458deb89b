"""What a character owns, what it is worth, and where a new thing goes."""

from rules.common.documents import typed
from rules.common.holdings.trade import Payment, Surroundings
from rules.common.things import Thing, added
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.gear import GEAR
from rules.last_war.sheet.items import KINDS, Item

MOST_AT_ONCE = 60


def surroundings_of(board: LastWarBoard) -> Surroundings:
    return board.surroundings or Surroundings()


def catalogue(board: LastWarBoard) -> dict[str, Item]:
    return {id: typed(document, KINDS[kind]) for id, (kind, document) in surroundings_of(board).goods.items()}


def catalogue_item(board: LastWarBoard, id: str) -> Item:
    if (item := catalogue(board).get(id)) is None:
        raise Illegal("That is no longer in the catalogue.")
    return item


def owned(fighter: Fighter) -> dict[str, Thing]:
    """What is in use and what is stowed, with like things counted together."""
    found: dict[str, Thing] = {}
    for thing in GEAR.everything(fighter.sheet):
        found[thing.key] = thing.counted(thing.count + (found[thing.key].count if thing.key in found else 0))
    return found


def total_worth(fighter: Fighter) -> int:
    """The value in Gold of all that the fighter owns (HO-18)."""
    return sum(thing.unit_price * thing.count for thing in GEAR.everything(fighter.sheet)) + fighter.sheet.career.goods


def gain(fighter: Fighter, thing: Thing, reason: str, deposit: str = "") -> None:
    fighter.revise(things=added(fighter.sheet.things, thing))
    if deposit:
        fighter.transact(Payment(reason, item=thing.name, quantity=thing.count, deposit=deposit))


def gain_item(table: Table, fighter: Fighter, item: Item, count: int, reason: str) -> None:
    """An item goes into use if a slot for it is empty, and is stowed if not."""
    gain(fighter, thing := Thing.of(item, count), reason)
    ways = GEAR.ways_to_use(fighter.sheet, thing)
    if slot := next((slot for slot in ways if not slot.entries(fighter.sheet)), None):
        fighter.take_sheet(GEAR.put_on(fighter.current_sheet(), thing.key, slot.id), 0)
    elif ways:
        table.tell("LW-13", "{who} stows {item}.", tone="quiet", who=fighter, item=item.name)


def give_up(fighter: Fighter, thing: Thing) -> None:
    """What is stowed goes before what is in use."""
    fighter.take_sheet(GEAR.used_up(fighter.current_sheet(), thing.key, thing.count), 0)
